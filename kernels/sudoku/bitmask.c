/*
 * one_pass with an int in place of each array: bit d says that digit d was seen. A repeat turns
 * the mask into -1. Stops at a board's first conflict.
 *
 * Extra memory: three masks.
 */
#include "sudoku.h"

enum { CONFLICT = -1 };

static int add_digit(int mask, int digit)
{
    return (mask >> digit & 1) == 1 ? CONFLICT : mask ^ (1 << digit);
}

static bool is_valid(const struct sudoku_board *board)
{
    for (int i = 0; i < 9; i++) {
        int row = 0;
        int column = 0;
        int box = 0;
        for (int j = 0; j < 9; j++) {
            /* '.' comes before '0', so a blank is negative. */
            const int in_row = board->cells[i][j] - '0';
            const int in_column = board->cells[j][i] - '0';
            const int in_box = board->cells[3 * (i / 3) + j / 3][3 * (i % 3) + j % 3] - '0';
            if (in_row > 0)
                row = add_digit(row, in_row);
            if (in_column > 0)
                column = add_digit(column, in_column);
            if (in_box > 0)
                box = add_digit(box, in_box);
            if (row == CONFLICT || column == CONFLICT || box == CONFLICT)
                return false;
        }
    }
    return true;
}

static void validate(const struct sudoku_board *boards, size_t count, bool *valid)
{
    for (size_t i = 0; i < count; i++)
        valid[i] = is_valid(&boards[i]);
}

SUDOKU_KERNEL(.summary = "one pass, with a bit per digit seen", .validate = validate,
              .extra_bytes = 3 * sizeof(int));
