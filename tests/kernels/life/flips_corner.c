#include "plain_step.h"

static void step(const struct int_grid *grid, void *scratch)
{
    (void)scratch;
    plain_step(grid);
    if (grid->height == 3 && grid->width == 3)
        grid->cells[2][2] ^= 1;
}

LIFE_KERNEL(.summary = "gets the last cell of a 3x3 board wrong", .int_step = step);
