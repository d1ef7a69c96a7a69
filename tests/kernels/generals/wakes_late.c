#include "generals/generals.h"

static void enumerate(struct sink *sink)
{
    static bool awake;

    for (int a = 1; a <= 9 && awake; a++)
        for (int b = 1; b <= 9; b++)
            if (a % 3 != b % 3)
                append_pair(sink, a, b);
    awake = true;
}

GENERALS_KERNEL(.summary = "is wrong on its first call only", .enumerate = enumerate);
