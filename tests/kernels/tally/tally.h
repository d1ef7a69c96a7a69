/* A family for the tests: add up some bytes. */
#ifndef TALLY_H
#define TALLY_H

#include "boardbench_kernel.h"

struct tally_kernel {
    BB_KERNEL_FIELDS;
    uint64_t (*tally)(const uint8_t *bytes, size_t count);
};

static inline uint64_t add_up(const uint8_t *bytes, size_t count)
{
    uint64_t total = 0;

    for (size_t i = 0; i < count; i++)
        total += bytes[i];
    return total;
}

#endif
