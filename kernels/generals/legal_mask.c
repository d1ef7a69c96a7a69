/*
 * Which pairs are legal is known beforehand, so nothing need be tested. A mask has a bit for each
 * legal pair, and the loop goes from one set bit to the next.
 *
 * Bit 16 * a + b stands for the pair (a + 1, b + 1), so that a shift and an AND give the points.
 * That takes 144 bits: a word for each rank of A, all three the same.
 *
 * Extra memory: the mask and A's rank.
 */
#include "generals.h"

/* B's points on the left file, and those that B may take when A is on `file`. */
#define LEFT_FILE UINT64_C(0111)
#define OFF_FILE(file) (0777 & ~(LEFT_FILE << (file)))

static const uint64_t LEGAL = OFF_FILE(0) | OFF_FILE(1) << 16 | OFF_FILE(2) << 32;

static void enumerate(struct sink *sink)
{
    for (int32_t rank = 0; rank < 3; rank++) {
        for (uint64_t mask = LEGAL; mask != 0; mask &= mask - 1) {
            const int32_t bit = __builtin_ctzll(mask);
            append_pair(sink, 3 * rank + (bit >> 4) + 1, (bit & 15) + 1);
        }
    }
}

GENERALS_KERNEL(.summary = "walks the set bits of a mask of legal pairs", .enumerate = enumerate,
                .extra_bytes = sizeof(uint64_t) + sizeof(int32_t));
