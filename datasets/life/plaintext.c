/* Plaintext (.cells): a line per row, '.' for dead and 'O' or '*' for alive, '!' for comments. */
#include "life/pattern.h"

bool scan_plaintext(struct pattern *pattern, const char *start, struct bb_failure *failure)
{
    struct line line;
    size_t row = 0;

    while (scan_line(&start, &line)) {
        if (*line.start == '!')
            continue;
        for (const char *at = line.start; at < line.end; at++) {
            if (!strchr(".Oo*", *at))
                return scan_expected(failure, pattern->text, at, "'.' or 'O'");
            if (!pattern_add(pattern, at, row, (size_t)(at - line.start), 1, *at != '.', failure))
                return false;
        }
        /* A blank line is a dead row, except before the pattern. */
        if (row > 0 || line.start < line.end)
            row++;
    }
    return true;
}
