/* One call of one module, for its answer. Nothing is timed, and the answer is not checked. */
#ifndef MEASURE_APPLY_H
#define MEASURE_APPLY_H

#include "job/worker.h"
#include "plan/plan.h"

struct apply_result {
    const char *fault;      /* what the kernel did instead of answering, or NULL */
    struct bb_bytes answer; /* the arena's */
};

/* `threads` may be 0 for all cores. Fails if the module cannot run here, or passes the memory
 * budget. */
bool apply_module(struct arena *arena, const struct module *module, struct bb_bytes input,
                  size_t threads, struct limits limits, struct apply_result *applied,
                  struct bb_failure *failure);

#endif
