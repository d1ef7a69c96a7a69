/*
 * Xiangqi's two generals, A and B, each stand on one of nine palace points, and may not share a
 * file. List the legal pairs, in any order.
 *
 *     1 2 3
 *     4 5 6
 *     7 8 9
 *
 * The puzzle (Beauty of Programming, 1.2) allows one variable. The sink stands in for printing,
 * and does not count.
 */
#ifndef GENERALS_H
#define GENERALS_H

#include "boardbench_kernel.h"

#define GENERALS_CONTRACT 1

enum { SINK_CAPACITY = 81 };

struct pair {
    int32_t a;
    int32_t b;
};

/* Empty on entry. */
struct sink {
    size_t count;
    struct pair pairs[SINK_CAPACITY];
};

static inline void append_pair(struct sink *sink, int32_t a, int32_t b)
{
    sink->pairs[sink->count++] = (struct pair){a, b};
}

struct generals_kernel {
    BB_KERNEL_FIELDS;
    void (*enumerate)(struct sink *sink);
};

#define GENERALS_KERNEL(...) BB_KERNEL(struct generals_kernel, GENERALS_CONTRACT, __VA_ARGS__)

#endif
