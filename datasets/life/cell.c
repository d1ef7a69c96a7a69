/* A matrix's cell. It is not read by strtod, which would round 0.99999999999999999 to 1. */
#include "life/pattern.h"

#include <ctype.h>

bool scan_cell(const char **cursor, char point, bool *alive)
{
    const char *at = *cursor;

    if ((*at | 1) != '1') {
        *alive = scan_word(cursor, "true");
        return *alive || scan_word(cursor, "false");
    }
    *alive = *at == '1';
    at = scan_zero_fraction(at + 1, point);
    if (isalnum((unsigned char)*at) || *at == '.')
        return false;
    *cursor = at;
    return true;
}
