/* Layout inputs: an array of `struct fields`, with zeroes in the padding. */
#ifndef DATASETS_LAYOUT_RECORDS_H
#define DATASETS_LAYOUT_RECORDS_H

#include "boardbench_dataset.h"
#include "layout/layout.h"

/* Appends records whose ints span their whole range, so that a 32-bit sum would overflow. */
void layout_generate(size_t count, struct bb_random *random, struct bb_buffer *records);

/* A line per record: its char, int and char, as numbers. */
void layout_write(FILE *out, struct bb_bytes records);

#endif
