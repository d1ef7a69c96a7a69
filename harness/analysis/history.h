/* Several runs in the order of time. */
#ifndef ANALYSIS_HISTORY_H
#define ANALYSIS_HISTORY_H

#include "results/results.h"

struct history {
    const struct results **runs;
    size_t count;
};

/* By date if every run has one, or else as given. */
struct history history_of(struct arena *arena, const struct results *runs, size_t count);

/* The case in `run` that measures the same as `of` does in `home`, or NULL if none is shown. */
const struct result_case *history_find(const struct results *run, const struct results *home,
                                       const struct result_case *of);

/* Whether every case shown of that run is also in a later one. */
bool history_repeats(struct history history, size_t index);

#endif
