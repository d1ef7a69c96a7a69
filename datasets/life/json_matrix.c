/*
 * A JSON array of rows of 0 and 1, as LeetCode prints it. It is scanned here, not by Jansson,
 * which would build an object per cell and could not say where a bad cell stands.
 */
#include "life/pattern.h"

static const char *skip_space(const char *at)
{
    return at + strspn(at, " \t\n");
}

static bool take(const char **cursor, char symbol)
{
    *cursor = skip_space(*cursor);
    if (**cursor != symbol)
        return false;
    ++*cursor;
    return true;
}

static bool scan_row(struct pattern *pattern, const char **cursor, size_t row,
                     struct bb_failure *failure)
{
    const char *start = skip_space(*cursor);
    size_t col = 0;

    if (!take(cursor, '['))
        return scan_expected(failure, pattern->text, *cursor, "'[' to open a row");
    do {
        const bool alive = take(cursor, '1');
        if (!alive && !take(cursor, '0'))
            return scan_expected(failure, pattern->text, *cursor, "a cell, 0 or 1");
        if (!pattern_add(pattern, *cursor, row, col++, 1, alive, failure))
            return false;
    } while (take(cursor, ','));
    if (!take(cursor, ']'))
        return scan_expected(failure, pattern->text, *cursor, "',' or ']' after a cell, 0 or 1");

    if (row == 0)
        pattern->plane_width = col;
    if (col != pattern->plane_width)
        return scan_fail(failure, pattern->text, start, "row %zu has %zu cells, but row 1 has %zu",
                         row + 1, col, pattern->plane_width);
    return true;
}

bool scan_json_matrix(struct pattern *pattern, const char *start, struct bb_failure *failure)
{
    const char *at = strchr(start, '[') + 1;
    size_t row = 0;

    if (*skip_space(at) == ']')
        return scan_fail(failure, pattern->text, at, "no board: the matrix has no rows");
    do {
        if (!scan_row(pattern, &at, row++, failure))
            return false;
    } while (take(&at, ','));
    if (!take(&at, ']'))
        return scan_expected(failure, pattern->text, at, "',' or ']' after a row");
    if (!take(&at, '\0'))
        return scan_expected(failure, pattern->text, at, "nothing after the matrix");
    pattern->plane_height = row;
    return true;
}
