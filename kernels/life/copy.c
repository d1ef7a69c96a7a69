/*
 * The obvious way: write the next generation to a second board, then copy it back. Each of a
 * cell's eight neighbours gets a bounds check and a test of its own.
 *
 * Extra memory: a second board.
 */
#include "life.h"

static int live_neighbours(const struct int_grid *grid, size_t row, size_t col)
{
    int *const *cells = grid->cells;
    const bool up = row > 0;
    const bool down = row + 1 < grid->height;
    const bool left = col > 0;
    const bool right = col + 1 < grid->width;
    int count = 0;

    if (up && left && cells[row - 1][col - 1] == 1)
        count++;
    if (up && cells[row - 1][col] == 1)
        count++;
    if (up && right && cells[row - 1][col + 1] == 1)
        count++;
    if (left && cells[row][col - 1] == 1)
        count++;
    if (right && cells[row][col + 1] == 1)
        count++;
    if (down && left && cells[row + 1][col - 1] == 1)
        count++;
    if (down && cells[row + 1][col] == 1)
        count++;
    if (down && right && cells[row + 1][col + 1] == 1)
        count++;
    return count;
}

static void step(const struct int_grid *grid, void *scratch)
{
    int *next = scratch;

    for (size_t row = 0; row < grid->height; row++) {
        for (size_t col = 0; col < grid->width; col++) {
            const int count = live_neighbours(grid, row, col);
            next[row * grid->width + col] =
                count == 3 || (count == 2 && grid->cells[row][col] == 1);
        }
    }
    for (size_t row = 0; row < grid->height; row++)
        for (size_t col = 0; col < grid->width; col++)
            grid->cells[row][col] = next[row * grid->width + col];
}

static size_t second_board(size_t height, size_t width)
{
    return height * width * sizeof(int);
}

LIFE_KERNEL(.summary = "eight tests per cell, into a second board", .int_step = step,
            .scratch_bytes = second_board);
