#include "plain_step.h"

#include <unistd.h>

static void step(const struct int_grid *grid, void *scratch)
{
    (void)scratch;
    plain_step(grid);
    for (;;)
        pause();
}

LIFE_KERNEL(.summary = "never returns", .int_step = step);
