/* Choosing what to show of some results. */
#ifndef MODEL_FILTER_H
#define MODEL_FILTER_H

#include "model/results.h"

/* An empty list admits everything. */
struct filter {
    struct strings kernels; /* patterns; in another tool's file, for the benchmarks' names */
    struct strings builds;
    struct strings datasets;
    struct strings assignments; /* KEY=V1,V2; a dataset that has no such setting is left out */
};

/*
 * Hides the cases of `count` runs that were not asked for. Fails if a pattern matches nothing in
 * any run, or if no case is left.
 */
bool results_filter(struct arena *arena, struct results *runs, size_t count,
                    const struct filter *wanted, struct bb_failure *failure);

/*
 * Sets the baseline of each dataset to the kernel that `patterns` choose there. Otherwise, where
 * the baseline is hidden and several kernels are shown, it becomes the first of those.
 */
bool results_choose_baselines(struct arena *arena, struct results *runs, size_t count,
                              struct strings patterns, struct bb_failure *failure);

/* Renames KERNEL or FAMILY/KERNEL. Fails if there is none, or the new name is taken. */
bool results_rename_kernel(struct arena *arena, struct results *runs, size_t count,
                           const char *kernel, const char *label, struct bb_failure *failure);

#endif
