#include "tally.h"

static uint64_t tally(const uint8_t *bytes, size_t count)
{
    return add_up(bytes, count) ^ 1;
}

BB_KERNEL(struct tally_kernel, 1, .summary = "is wrong in the low byte, which the spot check sees",
          .tally = tally);
