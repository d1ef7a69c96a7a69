/*
 * Without the puzzle's rule: a loop variable for each general. Two points share a file when they
 * are equal modulo 3.
 *
 * Extra memory: two ints.
 */
#include "generals.h"

static void enumerate(struct sink *sink)
{
    for (int a = 1; a <= 9; a++)
        for (int b = 1; b <= 9; b++)
            if (a % 3 != b % 3)
                append_pair(sink, a, b);
}

GENERALS_KERNEL(.summary = "two ordinary loop variables", .enumerate = enumerate,
                .extra_bytes = 2 * sizeof(int));
