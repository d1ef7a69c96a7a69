/* Between the family's boards and the layout that a Life kernel asks for. */
#ifndef FAMILIES_LIFE_STAGING_H
#define FAMILIES_LIFE_STAGING_H

#include "boardbench_family.h"
#include "life/board.h"

/* Follows the board in an answer when the kernel left a cell that is neither 0 nor 1. */
struct stray_cell {
    size_t row;
    size_t col;
    int64_t value;
};

void *life_stage(const void *kernel, struct bb_bytes input, struct bb_workspace *workspace);
void life_run(const void *kernel, void *staged);
void life_collect(const void *kernel, const void *staged, struct bb_buffer *answer);

/* What converting takes besides the int matrix, if that is timed. */
size_t life_conversion_bytes(const void *kernel, struct bb_bytes input);

#endif
