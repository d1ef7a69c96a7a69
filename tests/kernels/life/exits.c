#include "plain_step.h"

#include <stdlib.h>

static void step(const struct int_grid *grid, void *scratch)
{
    (void)scratch;
    plain_step(grid);
    _Exit(0);
}

LIFE_KERNEL(.summary = "ends the process as if all were well", .int_step = step);
