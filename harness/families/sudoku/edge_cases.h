/* The boards that a Sudoku kernel must get right before it is timed. */
#ifndef FAMILIES_SUDOKU_EDGE_CASES_H
#define FAMILIES_SUDOKU_EDGE_CASES_H

#include "boardbench_dataset.h"

bool sudoku_edge_case(size_t index, struct bb_random *random, struct bb_buffer *input);

#endif
