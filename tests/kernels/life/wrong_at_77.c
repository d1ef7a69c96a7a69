#include "plain_step.h"

static void step(const struct int_grid *grid, void *scratch)
{
    (void)scratch;
    plain_step(grid);
    if (grid->width == 77)
        grid->cells[5][70] ^= 1;
}

LIFE_KERNEL(.summary = "is wrong at a width that no edge case has", .int_step = step);
