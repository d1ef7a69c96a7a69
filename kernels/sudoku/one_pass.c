/*
 * One double loop does the work of three: step (i, j) looks at cell j of row i, of column i and
 * of box i. Stops at a board's first conflict.
 *
 * Extra memory: three arrays of nine flags.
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
    for (int i = 0; i < 9; i++) {
        bool row[9] = {false};
        bool column[9] = {false};
        bool box[9] = {false};
        for (int j = 0; j < 9; j++)
            if (repeats(row, board->cells[i][j]) || repeats(column, board->cells[j][i]) ||
                repeats(box, board->cells[3 * (i / 3) + j / 3][3 * (i % 3) + j % 3]))
                return false;
    }
    return true;
}

static void validate(const struct sudoku_board *boards, size_t count, bool *valid)
{
    for (size_t i = 0; i < count; i++)
        valid[i] = is_valid(&boards[i]);
}

SUDOKU_KERNEL(.summary = "row, column and box i in one loop", .validate = validate,
              .extra_bytes = 3 * sizeof(bool[9]));
