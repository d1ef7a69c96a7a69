#include "generals/generals.h"

static void enumerate(struct sink *sink)
{
    for (int a = 1; a <= 9; a++)
        for (int b = 1; b <= 9; b++)
            if (a % 3 != b % 3)
                append_pair(sink, a, a == 9 && b == 8 ? 7 : b);
}

GENERALS_KERNEL(.summary = "lists 54 legal pairs, one of them twice", .enumerate = enumerate);
