/*
 * In place, two bits per cell: bit 0 is this generation and bit 1 the next, so a cell that is
 * already decided still shows its neighbours what it was. The 3x3 window is clamped to the board,
 * in place of a bounds check per neighbour.
 *
 * Extra memory: none.
 */
#include "life.h"

static int min(int a, int b)
{
    return a < b ? a : b;
}

static int max(int a, int b)
{
    return a > b ? a : b;
}

static void step(const struct int_grid *grid, void *scratch)
{
    int *const *cells = grid->cells;
    const int height = (int)grid->height;
    const int width = (int)grid->width;

    (void)scratch;
    for (int row = 0; row < height; row++) {
        for (int col = 0; col < width; col++) {
            int count = -cells[row][col];
            for (int r = max(row - 1, 0); r < min(row + 2, height); r++)
                for (int c = max(col - 1, 0); c < min(col + 2, width); c++)
                    count += cells[r][c] & 1;
            /* The OR turns a live cell's 2 into 3, so one test covers survival and birth. */
            if ((count | cells[row][col]) == 3)
                cells[row][col] |= 2;
        }
    }
    for (int row = 0; row < height; row++)
        for (int col = 0; col < width; col++)
            cells[row][col] >>= 1;
}

LIFE_KERNEL(.summary = "in place: the next state in bit 1", .int_step = step);
