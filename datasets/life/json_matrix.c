/*
 * Rows of 0 and 1 in brackets, as JSON, LeetCode, Python and NumPy print them. They are scanned
 * here, not by Jansson, which would build an object per cell and could not say where a bad cell
 * stands. Nothing recurses, so no depth of nesting can exhaust the stack.
 */
#include "life/pattern.h"

#include <ctype.h>

static bool take(const char **cursor, char symbol)
{
    *cursor = scan_space(*cursor);
    if (**cursor != symbol)
        return false;
    ++*cursor;
    return true;
}

const char *find_json_matrix(struct line line)
{
    for (const char *at = line.start; at < line.end; at++)
        if (*at == '[' && *scan_space(at + 1) == '[')
            return at;

    /* A row per line, without brackets around them all. */
    const char *cell = scan_space(line.start + (*line.start == '['));
    bool alive = false;
    cell += *cell == '"' || *cell == '\'';
    if (*line.start == '[' && (*cell == ']' || scan_cell(&cell, '.', &alive)) &&
        strchr("],", line.end[-1]))
        return line.start;
    return NULL;
}

static bool take_cell(const struct pattern *pattern, const char **cursor, bool *alive,
                      struct bb_failure *failure)
{
    const char *start = scan_space(*cursor);
    const bool quoted = *start == '"' || *start == '\'';

    if (*start == '[')
        return scan_fail(failure, pattern->text, start,
                         "brackets nest past the limit of 2; give one matrix, as a list of rows");
    *cursor = start + quoted;
    if (scan_cell(cursor, '.', alive) && (!quoted || take(cursor, *start)))
        return true;
    if (isdigit((unsigned char)start[quoted]))
        return scan_fail(failure, pattern->text, start, "this cell is neither 0 nor 1");
    return scan_expected(failure, pattern->text, start + quoted, "a cell, 0 or 1");
}

static bool scan_row(struct pattern *pattern, const char **cursor, size_t row,
                     struct bb_failure *failure)
{
    const char *start = scan_space(*cursor);
    size_t col = 0;
    bool alive = false;

    if (!take(cursor, '['))
        return scan_expected(failure, pattern->text, *cursor,
                             row ? "'[' to open a row, or ']'" : "'[' to open a row");
    do {
        if (!take_cell(pattern, cursor, &alive, failure) ||
            !pattern_add_word(pattern, *cursor, row, col++, 1, alive, failure))
            return false;
        const char *after = *cursor;
        if (!take(cursor, ',') && *cursor == after && *after != ']')
            return scan_expected(failure, pattern->text, after, "',' or ']' after a cell");
    } while (!take(cursor, ']'));
    return pattern_end_row(pattern, start, row, col, failure);
}

/* The rest of an object or a statement may follow, but no more cells. */
static bool check_rest(const struct pattern *pattern, const char *at, struct bb_failure *failure)
{
    const char *more = strpbrk(at, "[]");
    struct line line;

    while (!more && scan_line(&at, &line))
        if (isdigit((unsigned char)*line.start) || scan_find(line, '$') ||
            (line.start < line.end && scan_only(line, ".O*")))
            more = line.start;
    return !more || scan_fail(failure, pattern->text, more,
                              "expected nothing after the matrix; keep one board per file");
}

static bool scan_rule_member(struct pattern *pattern, struct bb_failure *failure)
{
    const char *at = strstr(pattern->text->content, "\"rule\"");

    if (!at || !scan_word(&at, "\"rule\"") || !take(&at, ':') || !take(&at, '"'))
        return true;
    return scan_rule(pattern, at, at + strcspn(at, "\"\n"), failure);
}

bool scan_json_matrix(struct pattern *pattern, const char *start, struct bb_failure *failure)
{
    struct line line;
    size_t row = 0;

    scan_line(&start, &line);
    const char *at = find_json_matrix(line);
    const char next = *scan_space(at + 1);
    if (next == ']')
        return scan_fail(failure, pattern->text, at, "no board: the matrix has no rows");
    if (!scan_rule_member(pattern, failure))
        return false;

    const bool enclosed = next == '[';
    at += enclosed;
    do {
        if (!scan_row(pattern, &at, row++, failure))
            return false;
        take(&at, ',');
    } while (enclosed ? !take(&at, ']') : *scan_space(at) == '[');
    return check_rest(pattern, at, failure);
}
