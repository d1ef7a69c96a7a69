#include "plain_step.h"

static void step(const struct int_grid *grid, void *scratch)
{
    (void)scratch;
    plain_step(grid);
    grid->cells[0][-1] = 0;
}

LIFE_KERNEL(.summary = "writes before the first cell", .int_step = step);
