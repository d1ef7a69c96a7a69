#include "sudoku/boards.h"

/* An order of nine lines that keeps each three together. */
static void shuffle_lines(size_t lines[9], struct bb_random *random)
{
    size_t bands[3];

    bb_random_order(random, bands, 3);
    for (size_t band = 0; band < 3; band++) {
        size_t within[3];
        bb_random_order(random, within, 3);
        for (size_t i = 0; i < 3; i++)
            lines[3 * band + i] = 3 * bands[band] + within[i];
    }
}

void sudoku_permute(char board[SUDOKU_CELLS], struct bb_random *random)
{
    char original[SUDOKU_CELLS];
    size_t rows[9];
    size_t columns[9];
    size_t digits[9];

    memcpy(original, board, sizeof original);
    shuffle_lines(rows, random);
    shuffle_lines(columns, random);
    bb_random_order(random, digits, 9);
    for (size_t cell = 0; cell < SUDOKU_CELLS; cell++) {
        board[cell] = original[9 * rows[cell / 9] + columns[cell % 9]];
        if (board[cell] != '.')
            board[cell] = (char)('1' + digits[board[cell] - '1']);
    }
}
