/* RLE's first line: "x = 3, y = 3, rule = B3/S23". */
#include "life/rle_header.h"

#include <inttypes.h>

bool is_rle_header(struct line line)
{
    const char *at = line.start;

    return (scan_word(&at, "x") || scan_word(&at, "y")) && scan_word(&at, "=");
}

static bool scan_side(const char **cursor, const char *name, uint64_t *side)
{
    if (!scan_word(cursor, name) || !scan_word(cursor, "=") || !scan_number(cursor, side))
        return false;
    scan_word(cursor, ",");
    return true;
}

/* A web page may have put the runs on the header's line. They start with the first word of runs. */
static const char *find_runs(const char *at, const char *end)
{
    const char *word = end;

    for (; at < end; at++) {
        if (*at == ' ' || *at == '\t')
            word = at;
        else if (*at == '$' || *at == '!')
            return word;
    }
    return end;
}

bool scan_rle_header(struct pattern *pattern, struct line line, struct box *declared,
                     const char **runs, struct bb_failure *failure)
{
    const char *at = line.start;
    uint64_t width = 0;
    uint64_t height = 0;
    const bool has_sides = *at == 'y' || *at == 'Y'
                               ? scan_side(&at, "y", &height) && scan_side(&at, "x", &width)
                               : scan_side(&at, "x", &width) && scan_side(&at, "y", &height);

    if (!has_sides)
        return scan_expected(failure, pattern->text, scan_blanks(at),
                             "a header like 'x = 3, y = 3'");
    if (width > LIFE_MAX_SIDE || height > LIFE_MAX_SIDE)
        return scan_fail(failure, pattern->text, line.start,
                         "the pattern is %" PRIu64 "x%" PRIu64 ", past the limit of %dx%d", width,
                         height, LIFE_MAX_SIDE, LIFE_MAX_SIDE);
    *declared = (struct box){.bottom = height, .right = width};
    *runs = find_runs(at, line.end);
    if (at >= *runs)
        return true;
    if (!scan_word(&at, "rule") || !scan_word(&at, "="))
        return scan_expected(failure, pattern->text, scan_blanks(at), "'rule = B3/S23'");
    return scan_rule(pattern, at, *runs, failure);
}
