/* Makes a kernel of a solution to LeetCode's problem 289, pasted as it is. */
#ifndef LIFE_LEETCODE_H
#define LIFE_LEETCODE_H

#include "life.h"
#include "pasted.h"

void gameOfLife(int **board, int boardSize, int *boardColSize);

static inline size_t leetcode_row_sizes(size_t height, size_t width)
{
    (void)width;
    return height * sizeof(int);
}

static inline void leetcode_step(const struct int_grid *grid, void *scratch)
{
    int *row_sizes = scratch;

    for (size_t row = 0; row < grid->height; row++)
        row_sizes[row] = (int)grid->width;
    gameOfLife(grid->cells, (int)grid->height, row_sizes);
}

#define LIFE_LEETCODE_KERNEL(...) \
    LIFE_KERNEL(.int_step = leetcode_step, .scratch_bytes = leetcode_row_sizes, __VA_ARGS__)

#endif
