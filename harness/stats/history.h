/* Several runs in the order of time. */
#ifndef STATS_HISTORY_H
#define STATS_HISTORY_H

#include "model/results.h"

struct history {
    const struct results **runs;
    size_t count;
    struct history_index *indexes; /* one for each run */
};

/* By date if every run has one, or else as given. */
struct history history_of(struct arena *arena, const struct results *runs, size_t count);

/* The case in `run` that measures the same as `measured` does in `own_run`, or NULL if none is
 * shown. */
const struct result_case *history_find(struct history history, size_t run, size_t own_run,
                                       const struct result_case *measured);

/* The first run of the same program and metric as that one. */
size_t history_first_alike(struct history history, size_t run);

/* The file names of the programs whose runs are taken for one program's, with that run's. */
struct strings history_programs(struct arena *arena, struct history history, size_t run);

/* Whether every case shown of that run is also in a later one. */
bool history_repeats(struct history history, size_t run);

#endif
