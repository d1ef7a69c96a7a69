/* Makes a kernel of a solution to LeetCode's problem 36, pasted as it is. */
#ifndef SUDOKU_LEETCODE_H
#define SUDOKU_LEETCODE_H

#include "pasted.h"
#include "sudoku.h"

bool isValidSudoku(char **board, int boardSize, int *boardColSize);

/* A solution may write on its board, so it gets a copy. */
static inline void leetcode_validate(const struct sudoku_board *boards, size_t count, bool *valid)
{
    struct sudoku_board copy;
    char *rows[9];
    int row_sizes[9];

    for (size_t i = 0; i < count; i++) {
        copy = boards[i];
        for (size_t row = 0; row < 9; row++) {
            rows[row] = copy.cells[row];
            row_sizes[row] = 9;
        }
        valid[i] = isValidSudoku(rows, 9, row_sizes);
    }
}

#define SUDOKU_LEETCODE_KERNEL(...) SUDOKU_KERNEL(.validate = leetcode_validate, __VA_ARGS__)

#endif
