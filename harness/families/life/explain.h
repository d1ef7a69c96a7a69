/* Showing how a Life answer is wrong. */
#ifndef FAMILIES_LIFE_EXPLAIN_H
#define FAMILIES_LIFE_EXPLAIN_H

#include "boardbench_dataset.h"

/* Maps of the input, both answers and the cells that differ, around the first of those. */
void life_explain(FILE *out, struct bb_bytes input, struct bb_bytes expected,
                  struct bb_bytes actual);

#endif
