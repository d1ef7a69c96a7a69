#include "plain_step.h"

#include <stdlib.h>

static void step(const struct int_grid *grid, void *scratch)
{
    (void)scratch;
    plain_step(grid);
    if (grid->width == 64)
        abort();
}

LIFE_KERNEL(.summary = "crashes on wide boards", .int_step = step);
