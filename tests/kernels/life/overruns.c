#include "plain_step.h"

static void step(const struct int_grid *grid, void *scratch)
{
    (void)scratch;
    plain_step(grid);
    grid->cells[grid->height - 1][grid->width] = 0;
}

LIFE_KERNEL(.summary = "writes past the last cell", .int_step = step);
