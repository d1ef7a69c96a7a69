/*
 * The rule as it is stated: check the rows, then the columns, then the boxes, each with an array
 * of flags for the digits seen so far. Stops at a board's first conflict.
 *
 * Extra memory: nine flags.
 */
#include "sudoku.h"

/* Notes the digit in `cell`, if there is one, and tells whether it was seen before. */
static bool repeats(bool seen[9], char cell)
{
    if (cell == '.')
        return false;
    if (seen[cell - '1'])
        return true;
    seen[cell - '1'] = true;
    return false;
}

static bool is_valid(const struct sudoku_board *board)
{
    for (int row = 0; row < 9; row++) {
        bool seen[9] = {false};
        for (int col = 0; col < 9; col++)
            if (repeats(seen, board->cells[row][col]))
                return false;
    }
    for (int col = 0; col < 9; col++) {
        bool seen[9] = {false};
        for (int row = 0; row < 9; row++)
            if (repeats(seen, board->cells[row][col]))
                return false;
    }
    for (int box = 0; box < 9; box++) {
        bool seen[9] = {false};
        for (int cell = 0; cell < 9; cell++)
            if (repeats(seen, board->cells[3 * (box / 3) + cell / 3][3 * (box % 3) + cell % 3]))
                return false;
    }
    return true;
}

static void validate(const struct sudoku_board *boards, size_t count, bool *valid)
{
    for (size_t i = 0; i < count; i++)
        valid[i] = is_valid(&boards[i]);
}

SUDOKU_KERNEL(.summary = "rows, then columns, then boxes", .validate = validate,
              .extra_bytes = sizeof(bool[9]));
