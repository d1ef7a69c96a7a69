/*
 * The 3x3 window is a 9-bit index into a table of next states:
 *
 *     8 5 2
 *     7 4 1      bit 4 is the cell
 *     6 3 0
 *
 * A move to the right drops the left column and shifts a new one in, so a cell costs three reads
 * and no counting. The table and the second board are made outside the timed region.
 *
 * Extra memory: the table and a second board.
 */
#include "life.h"

enum { WINDOWS = 512, CENTRE = 1 << 4 };

static int table[WINDOWS];

static void fill_table(void)
{
    for (uint32_t window = 0; window < WINDOWS; window++)
        table[window] =
            __builtin_popcount(window) == 3 || __builtin_popcount(window & ~(uint32_t)CENTRE) == 3;
}

static void step(const struct int_grid *grid, void *scratch)
{
    int *const *cells = grid->cells;
    const size_t height = grid->height;
    const size_t width = grid->width;
    int *next = scratch;

    for (size_t row = 0; row < height; row++) {
        int window = (row > 0 && cells[row - 1][0] == 1 ? 4 : 0) + (cells[row][0] == 1 ? 2 : 0) +
                     (row + 1 < height && cells[row + 1][0] == 1 ? 1 : 0);
        for (size_t col = 0; col < width; col++) {
            const size_t right = col + 1;
            /* Rows are tested first: led by one test three times, gcc 12 branches on a cell. */
            window = window % 64 * 8 +
                     (row > 0 && right < width && cells[row - 1][right] == 1 ? 4 : 0) +
                     (right < width && cells[row][right] == 1 ? 2 : 0) +
                     (row + 1 < height && right < width && cells[row + 1][right] == 1 ? 1 : 0);
            next[row * width + col] = table[window];
        }
    }
    for (size_t row = 0; row < height; row++)
        for (size_t col = 0; col < width; col++)
            cells[row][col] = next[row * width + col];
}

static size_t second_board(size_t height, size_t width)
{
    return height * width * sizeof(int);
}

LIFE_KERNEL(.summary = "a sliding 9-bit window indexes a table", .int_step = step,
            .setup = fill_table, .extra_bytes = sizeof table, .scratch_bytes = second_board);
