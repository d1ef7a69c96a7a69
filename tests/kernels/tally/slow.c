#include "tally.h"

#include <unistd.h>

static uint64_t tally(const uint8_t *bytes, size_t count)
{
    usleep(300000);
    return add_up(bytes, count);
}

BB_KERNEL(struct tally_kernel, 1, .summary = "sleeps for 300 ms", .tally = tally);
