/*
 * In place, with no marks in the cells: before a row is overwritten it is saved, and the saved row
 * serves the one below it. Each column of three cells is summed once and used three times.
 *
 * Extra memory: two rows.
 */
#include "life.h"

#include <string.h>

/* `below` is NULL under the last row. */
static int column_sum(const int *above, const int *here, const int *below, size_t col)
{
    return above[col] + here[col] + (below ? below[col] : 0);
}

static void step(const struct int_grid *grid, void *scratch)
{
    const size_t width = grid->width;
    int *above = memset(scratch, 0, width * sizeof(int));
    int *here = above + width;

    for (size_t row = 0; row < grid->height; row++) {
        int *cells = grid->cells[row];
        const int *below = row + 1 < grid->height ? grid->cells[row + 1] : NULL;

        memcpy(here, cells, width * sizeof(int));
        int west = 0;
        int middle = column_sum(above, here, below, 0);
        for (size_t col = 0; col < width; col++) {
            const int east = col + 1 < width ? column_sum(above, here, below, col + 1) : 0;
            const int neighbours = west + middle + east - here[col];
            cells[col] = (neighbours | here[col]) == 3;
            west = middle;
            middle = east;
        }

        int *spare = above;
        above = here;
        here = spare;
    }
}

static size_t two_rows(size_t height, size_t width)
{
    (void)height;
    return 2 * width * sizeof(int);
}

LIFE_KERNEL(.summary = "in place, with two saved rows", .int_step = step,
            .scratch_bytes = two_rows);
