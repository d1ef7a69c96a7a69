/* Choosing what to show of some results. */
#ifndef RESULTS_NARROW_H
#define RESULTS_NARROW_H

#include "results/results.h"

/* An empty list admits everything. */
struct narrowing {
    struct names kernels; /* patterns; in another tool's file, for the benchmarks' names */
    struct names builds;
    struct names datasets;
    struct names assignments; /* KEY=V1,V2; a dataset that has no such setting is left out */
};

/*
 * Hides the cases of `count` runs that were not asked for. Fails if a pattern matches nothing in
 * any run, or if no case is left.
 */
bool results_narrow(struct arena *arena, struct results *runs, size_t count,
                    const struct narrowing *wanted, struct bb_failure *failure);

#endif
