/* A right Life step, for the faulty kernels to spoil. */
#ifndef PLAIN_STEP_H
#define PLAIN_STEP_H

#include "life/life.h"

static inline void plain_step(const struct int_grid *grid)
{
    for (size_t row = 0; row < grid->height; row++) {
        for (size_t col = 0; col < grid->width; col++) {
            int total = 0;
            for (size_t r = row - (row > 0); r <= row + 1 && r < grid->height; r++)
                for (size_t c = col - (col > 0); c <= col + 1 && c < grid->width; c++)
                    total += grid->cells[r][c] & 1;
            if (total == 3 || (total == 4 && grid->cells[row][col] == 1))
                grid->cells[row][col] |= 2;
        }
    }
    for (size_t row = 0; row < grid->height; row++)
        for (size_t col = 0; col < grid->width; col++)
            grid->cells[row][col] >>= 1;
}

#endif
