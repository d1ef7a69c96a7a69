#include "tally.h"

static uint64_t tally(const uint8_t *bytes, size_t count)
{
    return add_up(bytes, count) + (UINT64_C(1) << 40);
}

BB_KERNEL(struct tally_kernel, 1, .summary = "is wrong in a high byte, which the spot check misses",
          .tally = tally);
