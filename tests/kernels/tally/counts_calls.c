#include "tally.h"

#include <stdio.h>

static unsigned long calls;

/* Appends this copy's number of calls to a file in the working folder. */
__attribute__((destructor)) static void report(void)
{
    FILE *file = fopen("calls", "a");

    if (!file)
        return;
    fprintf(file, "%lu\n", calls);
    fclose(file);
}

static uint64_t tally(const uint8_t *bytes, size_t count)
{
    calls++;
    return add_up(bytes, count);
}

BB_KERNEL(struct tally_kernel, 1, .summary = "counts its calls", .tally = tally);
