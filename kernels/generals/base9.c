/*
 * One byte counts down from 80 to 0 as a number of two base-9 digits: A's point and B's, each
 * less one.
 *
 * Extra memory: one byte.
 */
#include "generals.h"

static void enumerate(struct sink *sink)
{
    unsigned char i = 81;

    while (i--) {
        if (i / 9 % 3 == i % 9 % 3)
            continue;
        append_pair(sink, i / 9 + 1, i % 9 + 1);
    }
}

GENERALS_KERNEL(.summary = "one byte as two base-9 digits", .enumerate = enumerate,
                .extra_bytes = sizeof(unsigned char));
