/*
 * What does member order cost? A record has a char, an int and a char. A kernel keeps records in
 * a layout of its own, and adds up all their members in 64 bits.
 */
#ifndef LAYOUT_H
#define LAYOUT_H

#include "boardbench_kernel.h"

#define LAYOUT_CONTRACT 1

/* A record as a kernel is handed it. The chars are 0 to 127, since char's sign is not portable. */
struct fields {
    int value;
    char tag;
    char flag;
};

struct layout_kernel {
    BB_KERNEL_FIELDS;

    /* `table` is 64-byte aligned and has room for `count` times this. */
    size_t record_bytes;

    void (*fill)(void *table, const struct fields *source, size_t count); /* untimed */
    int64_t (*sum)(const void *table, size_t count);
};

#define LAYOUT_KERNEL(...) BB_KERNEL(struct layout_kernel, LAYOUT_CONTRACT, __VA_ARGS__)

#endif
