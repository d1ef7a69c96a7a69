/* One long pass of each case, which finds what short slices would miss. */
#ifndef MEASURE_LONG_PASS_H
#define MEASURE_LONG_PASS_H

#include "measure/state.h"
#include "stats/rare_calls.h"

struct pass_care {
    double least_share;  /* of the time, from which rare calls matter */
    double most_stretch; /* of the pass, by set-up, restoring and checking */
};

struct long_pass {
    struct experiment_case *measured;
    size_t batch_calls;   /* in each batch of the pass */
    size_t round_batches; /* of those, in one process of a round with the case's present plan */
    struct pass_care care;
    struct rare_calls rare;  /* its `rate` is 0 unless such a round is too short to hold them */
    size_t settling_batches; /* of a slow start */
    double refill_seconds;   /* of calls, to get back what other processes took of the caches */
    double learning_seconds; /* of calls, for the branch predictor to learn an only input */
};

/* The caller sets the first four fields of each. A kernel's fault is recorded with its target. */
bool long_passes_take(struct arena *arena, struct experiment *experiment, struct long_pass *passes,
                      size_t count, struct bb_failure *failure);

#endif
