#include "plain_step.h"

static void step(const struct int_grid *grid, void *scratch)
{
    (void)scratch;
    plain_step(grid);
    grid->cells[0][0] = 2;
}

LIFE_KERNEL(.summary = "leaves a 2 on the board", .int_step = step);
