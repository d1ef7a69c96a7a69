/*
 * Boards as lists of rows, as LeetCode, Python and NumPy print them, and lists of such boards.
 * Nothing recurses, so no depth of nesting can exhaust the stack.
 */
#include "sudoku/reader.h"

#include <ctype.h>

enum { MAX_DEPTH = 8 };

const char *json_find_boards(const char *at)
{
    for (at += strcspn(at, "[\n"); *at == '['; at += 1 + strcspn(at + 1, "[\n")) {
        const char *inner = scan_space(at + 1);
        /* Not a wiki's [[link]]. */
        if (*inner == '[' && (!isalpha((unsigned char)inner[1]) ||
                              strncmp(inner + 1, "null", 4) == 0 || !strncmp(inner + 1, "None", 4)))
            return at;
    }
    return NULL;
}

static const char *skip_comma(const char *at)
{
    at = scan_space(at);
    return *at == ',' ? scan_space(at + 1) : at;
}

static bool take_cell(const struct reader *reader, const char **cursor, char *cell)
{
    const char *at = *cursor;
    const char quote = *at;
    const bool quoted = quote == '"' || quote == '\'';

    *cell = '.';
    if (scan_word(cursor, "null") || scan_word(cursor, "None"))
        return true;
    at = quoted ? scan_blanks(at + 1) : at;
    if (cell_of(*at))
        *cell = cell_of(*at++);
    else if (!quoted || *at != quote)
        return scan_expected(reader->failure, reader->text, at,
                             "a cell: 1 to 9, or '.' or 0 for a blank");
    if (isdigit((unsigned char)at[-1]) && *at == '.')
        at += at[1] == '0' ? 2 : 1;
    if (quoted ? *at != quote : !strchr(" \t\n,]", *at))
        return scan_expected(reader->failure, reader->text, at, "one character per cell");
    *cursor = at + quoted;
    return true;
}

/* An innermost list: a row, or a whole board. */
static bool take_cells(const struct reader *reader, const char **cursor, char cells[SUDOKU_CELLS],
                       size_t *count)
{
    const char *start = *cursor;
    const char *at = scan_space(start + 1);
    char cell = '.';

    for (*count = 0; *at != ']'; at = skip_comma(at)) {
        if (!take_cell(reader, &at, &cell))
            return false;
        cells[(*count)++ % SUDOKU_CELLS] = cell;
    }
    *cursor = at + 1;
    return *count == 9 || *count == SUDOKU_CELLS ||
           scan_fail(reader->failure, reader->text, start, "this row has %zu cells, not 9", *count);
}

/* A list of innermost lists: the nine rows of a board, or any number of whole boards. */
static bool take_rows(const struct reader *reader, const char **cursor)
{
    const char *start = *cursor;
    const char *at = scan_space(start + 1);
    char board[SUDOKU_CELLS];
    char cells[SUDOKU_CELLS];
    size_t rows = 0;
    size_t count = 0;

    for (; *at != ']'; at = skip_comma(at)) {
        const char *row = at;
        if (*at != '[')
            return scan_expected(reader->failure, reader->text, at, "'[' to open a row, or ']'");
        if (!take_cells(reader, &at, cells, &count))
            return false;
        if (count == 9)
            memcpy(board + 9 * (rows++ % 9), cells, 9);
        else if (!reader_add(reader, row, cells))
            return false;
    }
    *cursor = at + 1;
    if (rows != 0 && rows != 9)
        return scan_fail(reader->failure, reader->text, start, "this grid has %zu rows, not 9",
                         rows);
    return rows == 0 || reader_add(reader, start, board);
}

static bool opens_rows(const char *at)
{
    at = scan_space(at + 1);
    return *at != '[' || *scan_space(at + 1) != '[';
}

static bool take_lists(const struct reader *reader, const char **cursor)
{
    const char *at = *cursor;
    size_t depth = 0;

    do {
        at = skip_comma(at);
        if (*at == ']' && depth > 0) {
            depth--;
            at++;
        } else if (*at != '[') {
            return scan_expected(reader->failure, reader->text, at, "'[' to open a board, or ']'");
        } else if (opens_rows(at)) {
            if (!take_rows(reader, &at))
                return false;
        } else if (++depth + 2 > MAX_DEPTH) {
            return scan_fail(reader->failure, reader->text, at,
                             "brackets nest past the limit of %d; give a list of boards",
                             MAX_DEPTH);
        } else {
            at++;
        }
    } while (depth > 0);
    *cursor = at;
    return true;
}

bool json_read_boards(const struct reader *reader, const char **cursor)
{
    bool is_solution = false;
    const char *at = *cursor;

    do {
        const size_t size = reader->boards->size;
        if (!take_lists(reader, &at))
            return false;
        if (is_solution)
            reader->boards->size = size;
        *cursor = at;
        at = json_find_boards(at);
        is_solution = at && memmem(*cursor, (size_t)(at - *cursor), "solution", 8);
    } while (at);
    *cursor = strchrnul(*cursor, '\n');
    *cursor += **cursor == '\n';
    return true;
}
