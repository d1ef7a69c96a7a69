/* Comparing and showing bytes as an array of numbers. */
#ifndef BASE_NUMBERS_H
#define BASE_NUMBERS_H

#include "boardbench_dataset.h"
#include "boardbench_kernel.h"

struct numbers {
    struct bb_bytes bytes;
    enum bb_number_type type;
    double tolerance; /* as a share of the greater of two numbers; 0 to compare the bytes */
    bool of_largest;  /* the share is of the largest expected number instead */
};

/* The index of the first number that differs or that only one side has; SIZE_MAX if none does. */
size_t numbers_first_difference(struct numbers expected, struct numbers actual);

/* Shows both sides from around that index, in a few lines. */
void numbers_print_difference(FILE *out, struct numbers expected, struct numbers actual);

#endif
