/* Plaintext (.cells): a line per row, '.' for dead and 'O' or '*' for alive, '!' for comments. */
#include "life/pattern.h"

static bool is_comment(struct line line)
{
    return *line.start == '!' ||
           (*line.start == '#' && (line.end - line.start == 1 || !scan_only(line, "#.O*")));
}

/* Where no cell is a dot, blanks may be the dead cells, and so cannot be taken for layout. */
static bool has_dots(const char *cursor)
{
    struct line line;

    while (scan_line(&cursor, &line))
        if (!is_comment(line) && scan_find(line, '.'))
            return true;
    return false;
}

static bool scan_row(struct pattern *pattern, struct line line, size_t row, bool may_be_spaced,
                     struct bb_failure *failure)
{
    const bool is_spaced = may_be_spaced && line.end - line.start > 1 && line.start[1] == ' ';
    size_t col = 0;

    for (const char *at = line.start; at < line.end;) {
        const char *first = at;
        uint64_t cells = 0;
        size_t count = 0;
        for (; at < line.end && count < 64; count++) {
            const bool alive = (*at == 'O') | (*at == 'o') | (*at == '*');
            if (alive == (*at == '.'))
                return scan_expected(failure, pattern->text, at, "'.' or 'O'");
            cells |= (uint64_t)alive << count;
            at++;
            if (is_spaced && at < line.end && *at++ != ' ')
                return scan_expected(failure, pattern->text, at - 1, "a space between all cells");
        }
        if (!pattern_add_word(pattern, first, row, col, count, cells, failure))
            return false;
        col += count;
    }
    return true;
}

bool scan_plaintext(struct pattern *pattern, const char *start, struct bb_failure *failure)
{
    const bool dotted = has_dots(start);
    const ptrdiff_t indentation = scan_blanks(start) - start;
    struct line line;
    size_t row = 0;

    while (scan_line(&start, &line)) {
        if (scan_word(&(const char *){line.start}, "!Name:"))
            return scan_fail(failure, pattern->text, line.start,
                             "a second pattern starts here; keep one board per file");
        if (is_comment(line))
            continue;
        if (!dotted && line.start < line.end && line.start - line.margin != indentation)
            return scan_fail(failure, pattern->text, line.start,
                             "this row is indented unlike the first; write dead cells as '.'");
        if (!scan_row(pattern, line, row++, dotted, failure))
            return false;
    }
    return true;
}
