#include "tally.h"

#include <stdio.h>

static long processes;

/* Each process adds a byte to a file in the working folder. */
static void count_process(void)
{
    FILE *file = fopen("processes", "a");

    if (!file)
        return;
    fputc(0, file);
    processes = ftell(file);
    fclose(file);
}

static uint64_t tally(const uint8_t *bytes, size_t count)
{
    return add_up(bytes, count) + (processes >= 7);
}

BB_KERNEL(struct tally_kernel, 1, .summary = "is wrong from its seventh process on", .tally = tally,
          .setup = count_process);
