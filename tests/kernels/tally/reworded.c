/*
 * plain.c, but for its name, its summary and this comment, which moves every line.
 */
#include "tally.h"

static uint64_t tally(const uint8_t *bytes, size_t count)
{
    return add_up(bytes, count);
}

BB_KERNEL(struct tally_kernel, 1, .summary = "the same code under a much longer summary",
          .tally = tally);
