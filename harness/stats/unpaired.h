/* Comparing measurements that were not taken in turn. */
#ifndef STATS_UNPAIRED_H
#define STATS_UNPAIRED_H

#include "stats/changes.h"

/* From every round of both cases, as estimate_ratio describes. */
struct estimate unpaired_speedup(const struct result_case *measured,
                                 const struct result_case *baseline);

/* The runs of one side, of one metric. The rounds of cases that share a name count together. */
struct run_set {
    const struct results *items;
    size_t count;
};

struct unpaired_request {
    struct run_set before;
    struct run_set after;
    double threshold; /* a share, such as 0.02 */
    bool strict;      /* whether a case that has times only in the old runs is to fail */
};

/* Adds a change for each case and each failure, and any warnings about the cases. */
void changes_unpaired(struct arena *arena, const struct unpaired_request *request,
                      struct changes *changes, struct strings *warnings);

#endif
