#include "tally.h"

static uint64_t tally(const uint8_t *bytes, size_t count)
{
    return add_up(bytes, count);
}

BB_KERNEL(struct tally_kernel, 1, .summary = "right", .tally = tally);
