/* Run-length encoding: "x = 3, y = 3, rule = B3/S23", then runs such as "bo$2bo$3o!". */
#include "life/pattern.h"

#include <ctype.h>
#include <inttypes.h>

static bool scan_header(struct pattern *pattern, struct line line, struct bb_failure *failure)
{
    const char *at = line.start;
    uint64_t width = 0;
    uint64_t height = 0;

    if (!scan_word(&at, "x") || !scan_word(&at, "=") || !scan_number(&at, &width) ||
        !scan_word(&at, ",") || !scan_word(&at, "y") || !scan_word(&at, "=") ||
        !scan_number(&at, &height))
        return scan_expected(failure, pattern->text, scan_blanks(at),
                             "a header like 'x = 3, y = 3'");
    if (width > LIFE_MAX_SIDE || height > LIFE_MAX_SIDE)
        return scan_fail(failure, pattern->text, line.start,
                         "the pattern is %" PRIu64 "x%" PRIu64 ", past the limit of %dx%d", width,
                         height, LIFE_MAX_SIDE, LIFE_MAX_SIDE);
    pattern->height = height;
    pattern->width = width;

    scan_word(&at, ",");
    if (at == line.end)
        return true;
    if (!scan_word(&at, "rule") || !scan_word(&at, "="))
        return scan_expected(failure, pattern->text, scan_blanks(at), "'rule = B3/S23'");
    return scan_rule(pattern, at, line.end, failure);
}

/* Lines may break anywhere, even inside a count, and comment lines may come between them. */
static const char *skip_layout(const char *at)
{
    while (*at == '\n' || *at == ' ' || *at == '\t') {
        const bool new_line = *at == '\n';
        at = scan_blanks(at + 1);
        if (new_line && *at == '#')
            at = strchrnul(at, '\n');
    }
    return at;
}

/* A run without a count is of one. Counts stop growing once they are past the limit. */
static size_t scan_count(const char **cursor)
{
    size_t count = 0;

    if (!isdigit((unsigned char)**cursor))
        return 1;
    for (; isdigit((unsigned char)**cursor); *cursor = skip_layout(*cursor + 1))
        if (count <= LIFE_MAX_SIDE)
            count = count * 10 + (size_t)(**cursor - '0');
    return count;
}

static bool scan_runs(struct pattern *pattern, const char *at, struct bb_failure *failure)
{
    const size_t declared_height = pattern->height;
    size_t row = 0;
    size_t col = 0;

    for (at = skip_layout(at); *at != '!' && *at != '\0'; at = skip_layout(at + 1)) {
        const char *run = at;
        const size_t count = scan_count(&at);
        if (count < 1 || count > LIFE_MAX_SIDE)
            return scan_fail(failure, pattern->text, run,
                             "a run must be from 1 to the limit of %d long", LIFE_MAX_SIDE);
        if (*at == '\0')
            return scan_fail(failure, pattern->text, run, "the file ends inside a run");
        if (*at == '$') {
            row += count;
            col = 0;
            continue;
        }
        if (!strchr("boBO.", *at))
            return scan_expected(failure, pattern->text, at, "'b', 'o' or '$'");
        if (!pattern_add(pattern, run, row, col, count, *at == 'o' || *at == 'O', failure))
            return false;
        col += count;
    }
    const size_t rows = row + (col > 0);
    if (*at == '\0' && rows < declared_height)
        return scan_fail(failure, pattern->text, at,
                         "the file ends without '!' after %zu of %zu rows; it may be cut short",
                         rows, declared_height);
    return true;
}

bool scan_rle(struct pattern *pattern, const char *start, struct bb_failure *failure)
{
    const char *next = start;
    struct line header;

    if (tolower((unsigned char)*start) != 'x')
        return scan_runs(pattern, start, failure);
    scan_line(&next, &header);
    return scan_header(pattern, header, failure) && scan_runs(pattern, header.end, failure);
}
