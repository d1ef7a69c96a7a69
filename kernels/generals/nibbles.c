/*
 * Both loop counters in one byte, read and written through masks and shifts: A in the high four
 * bits and B in the low four. They are macros because a function's parameters would be more
 * variables.
 *
 * Extra memory: one byte.
 */
#include "generals.h"

#define HIGH 0xF0
#define LOW 0x0F

#define GET_A(byte) ((HIGH & (byte)) >> 4)
#define GET_B(byte) (LOW & (byte))
#define SET_A(byte, point) ((byte) = (unsigned char)((LOW & (byte)) | (point) << 4))
#define SET_B(byte, point) ((byte) = (unsigned char)((HIGH & (byte)) | (point)))

static void enumerate(struct sink *sink)
{
    unsigned char both = 0;

    for (SET_A(both, 1); GET_A(both) <= 9; SET_A(both, GET_A(both) + 1))
        for (SET_B(both, 1); GET_B(both) <= 9; SET_B(both, GET_B(both) + 1))
            if (GET_A(both) % 3 != GET_B(both) % 3)
                append_pair(sink, GET_A(both), GET_B(both));
}

GENERALS_KERNEL(.summary = "one byte, a nibble per general", .enumerate = enumerate,
                .extra_bytes = sizeof(unsigned char));
