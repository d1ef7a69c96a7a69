/*
 * In place, with two more cell values as markers. A cell that is already decided still tells its
 * neighbours what it was: DYING was alive, BORN was dead. A second pass removes the markers.
 *
 * Extra memory: none.
 */
#include "life.h"

enum { DEAD = 0, ALIVE = 1, DYING = 2, BORN = 3 };

static int live_neighbours(const struct int_grid *grid, size_t row, size_t col)
{
    int *const *cells = grid->cells;
    const bool up = row > 0;
    const bool down = row + 1 < grid->height;
    const bool left = col > 0;
    const bool right = col + 1 < grid->width;
    int count = 0;

    if (up && left && (cells[row - 1][col - 1] == ALIVE || cells[row - 1][col - 1] == DYING))
        count++;
    if (up && (cells[row - 1][col] == ALIVE || cells[row - 1][col] == DYING))
        count++;
    if (up && right && (cells[row - 1][col + 1] == ALIVE || cells[row - 1][col + 1] == DYING))
        count++;
    if (left && (cells[row][col - 1] == ALIVE || cells[row][col - 1] == DYING))
        count++;
    if (right && (cells[row][col + 1] == ALIVE || cells[row][col + 1] == DYING))
        count++;
    if (down && left && (cells[row + 1][col - 1] == ALIVE || cells[row + 1][col - 1] == DYING))
        count++;
    if (down && (cells[row + 1][col] == ALIVE || cells[row + 1][col] == DYING))
        count++;
    if (down && right && (cells[row + 1][col + 1] == ALIVE || cells[row + 1][col + 1] == DYING))
        count++;
    return count;
}

static void step(const struct int_grid *grid, void *scratch)
{
    (void)scratch;
    for (size_t row = 0; row < grid->height; row++) {
        for (size_t col = 0; col < grid->width; col++) {
            const int count = live_neighbours(grid, row, col);
            int *cell = &grid->cells[row][col];
            if (*cell == ALIVE && (count < 2 || count > 3))
                *cell = DYING;
            else if (*cell == DEAD && count == 3)
                *cell = BORN;
        }
    }
    for (size_t row = 0; row < grid->height; row++) {
        for (size_t col = 0; col < grid->width; col++) {
            int *cell = &grid->cells[row][col];
            if (*cell == DYING)
                *cell = DEAD;
            else if (*cell == BORN)
                *cell = ALIVE;
        }
    }
}

LIFE_KERNEL(.summary = "in place: 2 marks a death, 3 a birth", .int_step = step);
