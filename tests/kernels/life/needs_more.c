#include "plain_step.h"

static void step(const struct int_grid *grid, void *scratch)
{
    (void)scratch;
    plain_step(grid);
    __builtin_trap();
}

LIFE_KERNEL(.summary = "needs an instruction set that no CPU has", .int_step = step,
            .needs = "abacus9");
