/* The one way to measure: verify the cases of a plan, then take rounds until a rule says stop. */
#ifndef MEASURE_EXPERIMENT_H
#define MEASURE_EXPERIMENT_H

#include "model/results.h"
#include "plan/plan.h"
#include "stats/stopping.h"

struct experiment;
struct experiment_case;

/* A metric, and how to measure it. measure/state.h has what its functions work on. */
struct backend {
    const struct metric *metric;
    /* Fails, naming the package, if a tool is missing. May be NULL. */
    bool (*check)(struct bb_failure *failure);
    /* Verifies the cases, and finds what else the rounds need. */
    bool (*prepare)(struct experiment *experiment, struct bb_failure *failure);
    /*
     * Fills in the `next_round` of the cases. If it drops a target, it may leave them all empty,
     * and the round is taken again. `scratch` lasts for this call. May be NULL, to measure nothing.
     */
    bool (*round)(struct arena *scratch, struct experiment *experiment,
                  struct experiment_case *const *cases, size_t count, struct bb_failure *failure);
    /* Adds what is known only after the rounds. May be NULL. */
    bool (*finish)(struct experiment *experiment, struct bb_failure *failure);
};

extern const struct backend BACKEND_VERIFY;
/* Each case makes a fixed number of calls and exits, so that an instrumented one leaves a profile.
 */
extern const struct backend BACKEND_TRAIN;
extern const struct backend BACKEND_TIME;
extern const struct backend BACKEND_CALLGRIND;
extern const struct backend BACKEND_PROCESS;

/* For the plans of plan/programs.h. */
extern const struct backend BACKEND_COMMANDS;
extern const struct backend BACKEND_GBENCH;
extern const struct backend BACKEND_COMMAND_COUNTS;
extern const struct backend BACKEND_GBENCH_COUNTS;
extern const struct backend BACKEND_ALLOCATIONS;
/* These two give each case a `profile`: with samples of its time, or with counts alone. */
extern const struct backend BACKEND_PROFILE_TIME;
extern const struct backend BACKEND_PROFILE_COUNTS;

const struct backend *backend_for(const struct metric *metric);

/*
 * Fills in the results, which belong to the plan's arena. A target's fault is recorded there, and
 * the others go on. So this fails only when the harness cannot continue, or is interrupted; the
 * rounds finished by then are still in the results, which are marked as partial.
 */
bool experiment_run(const struct plan *plan, const struct backend *backend, struct stop_rule rule,
                    struct results *results, struct bb_failure *failure);

#endif
