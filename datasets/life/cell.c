/* A matrix's cell. It is not read by strtod, which would round 0.99999999999999999 to 1. */
#include "life/pattern.h"

#include <ctype.h>

static const char *skip_zeros(const char *at)
{
    while (*at == '0')
        at++;
    return at;
}

bool scan_cell(const char **cursor, char point, bool *alive)
{
    const char *at = *cursor;

    if ((*at | 1) != '1') {
        *alive = scan_word(cursor, "true");
        return *alive || scan_word(cursor, "false");
    }
    *alive = *at++ == '1';
    if (*at == '.' || *at == point)
        at = skip_zeros(at + 1);
    if (*at == 'e' || *at == 'E') {
        at += 1 + (at[1] == '+' || at[1] == '-');
        if (*at != '0')
            return false;
        at = skip_zeros(at);
    }
    if (isdigit((unsigned char)*at) || *at == '.')
        return false;
    *cursor = at;
    return true;
}
