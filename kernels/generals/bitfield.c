/*
 * Both loop counters in one byte, as bit-fields: the compiler writes the masks and shifts.
 *
 * Extra memory: one byte.
 */
#include "generals.h"

/* ISO C leaves bit-fields of char to the implementation; gcc and clang have them. */
__extension__ struct points {
    unsigned char a : 4;
    unsigned char b : 4;
};

static void enumerate(struct sink *sink)
{
    struct points at = {0};

    for (at.a = 1; at.a <= 9; at.a++)
        for (at.b = 1; at.b <= 9; at.b++)
            if (at.a % 3 != at.b % 3)
                append_pair(sink, at.a, at.b);
}

GENERALS_KERNEL(.summary = "one struct of two 4-bit fields", .enumerate = enumerate,
                .extra_bytes = sizeof(struct points));
