/* A board per line, as 81 characters, with any other fields before and after it. */
#include "sudoku/reader.h"

#include <ctype.h>

/* A field this long is taken for a damaged board, unless the line also has a sound one. */
enum { LONG_FIELD = 40, NEARLY_A_BOARD = 70 };

static const char FIELD_ENDS[] = " \t\n,;:|#\"'=/&()[]{}<>";

struct field {
    const char *start;
    const char *end;
    size_t characters;
    size_t cells;
    const char *intruder; /* the first character that is no cell, or NULL */
};

static bool copy_cells(const char *start, char board[SUDOKU_CELLS])
{
    bool all_cells = true;

    for (size_t i = 0; i < SUDOKU_CELLS; i++) {
        board[i] = cell_of(start[i]);
        all_cells &= board[i] != '\0';
    }
    return all_cells;
}

bool line_starts_with_board(struct line line, char board[SUDOKU_CELLS])
{
    return line.end - line.start >= SUDOKU_CELLS && strchr(FIELD_ENDS, line.start[SUDOKU_CELLS]) &&
           copy_cells(line.start, board);
}

static struct field take_field(const char *at)
{
    struct field field = {at, at + strcspn(at, FIELD_ENDS)};

    for (; at < field.end; at++) {
        field.characters += ((unsigned char)*at & 0xC0) != 0x80;
        field.cells += cell_of(*at) != '\0';
        if (!field.intruder && !cell_of(*at))
            field.intruder = at;
    }
    return field;
}

/* Such as 4.30021E+78. */
static bool is_rounded(struct field field)
{
    const char *at = field.intruder;
    uint64_t exponent = 0;

    return at && at > field.start && scan_word(&at, "E+") && scan_number(&at, &exponent) &&
           at == field.end && exponent >= LONG_FIELD;
}

/* Told from a hash or a name, which may stand before a board. */
static bool is_damaged(struct field field)
{
    if (!field.intruder)
        return field.cells >= LONG_FIELD;
    return field.characters == SUDOKU_CELLS || is_rounded(field) ||
           (field.characters >= NEARLY_A_BOARD && 10 * field.cells >= 9 * field.characters);
}

static bool fail_for_field(const struct reader *reader, struct field field)
{
    if (is_rounded(field))
        return scan_fail(reader->failure, reader->text, field.start,
                         "a spreadsheet has turned this board into a rounded number; import the "
                         "original again, with the column as text");
    if (field.intruder)
        return scan_expected(reader->failure, reader->text, field.intruder,
                             "a cell: 1 to 9, or '.' or 0 for a blank");
    return scan_fail(reader->failure, reader->text, field.start,
                     "this board has %zu cells; write each board as one line of 81", field.cells);
}

/* A puzzle with spaces or separators in it must not be passed over for the solution after it. */
static bool check_before(const struct reader *reader, const char *start, const char *board)
{
    const char *stretch = start;

    for (const char *at = start; at < board; at++) {
        if (isalpha((unsigned char)*at) && !cell_of(*at))
            stretch = at + 1;
        else if (at - stretch >= SUDOKU_CELLS)
            return scan_fail(reader->failure, reader->text, stretch,
                             "this may be a board with gaps in it; write it as 81 characters, "
                             "with '.' for a blank");
    }
    return true;
}

/* A second board is the first's solution, but a JSON list on one line would lose all the rest. */
static bool check_after(const struct reader *reader, struct line line, const char *at)
{
    size_t boards = 1;

    if (*line.start != '[' && *line.start != '{')
        return true;
    while (at < line.end) {
        const struct field field = take_field(at);
        if (!field.intruder && field.cells == SUDOKU_CELLS && ++boards > 2)
            return scan_fail(reader->failure, reader->text, at,
                             "this line is a list of boards; put each on a line of its own");
        at = field.end + 1;
    }
    return true;
}

bool line_find_board(const struct reader *reader, struct line line, char board[SUDOKU_CELLS],
                     const char **found)
{
    struct field long_field = {0};

    *found = NULL;
    for (const char *at = line.start; at < line.end;) {
        const struct field field = take_field(at);
        if (!field.intruder && field.cells == SUDOKU_CELLS) {
            *found = at;
            copy_cells(at, board);
            return check_before(reader, line.start, at) && check_after(reader, line, field.end);
        }
        if (is_damaged(field))
            return fail_for_field(reader, field);
        if (!long_field.start && field.characters >= LONG_FIELD)
            long_field = field;
        at = field.end + 1;
    }
    return !long_field.start || fail_for_field(reader, long_field);
}
