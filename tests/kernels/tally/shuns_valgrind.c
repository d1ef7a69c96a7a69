#include "tally.h"

#include <stdlib.h>
#include <string.h>

static uint64_t tally(const uint8_t *bytes, size_t count)
{
    const char *preloaded = getenv("LD_PRELOAD");

    if (preloaded && strstr(preloaded, "vgpreload"))
        __builtin_trap();
    return add_up(bytes, count);
}

BB_KERNEL(struct tally_kernel, 1, .summary = "meets an illegal instruction under valgrind only",
          .tally = tally);
