/* The allocations of one call as a case's cost. Verification has counted them already. */
#include "measure/state.h"

static bool take_round(struct arena *scratch, struct experiment *experiment,
                       struct experiment_case *const *cases, size_t count,
                       struct bb_failure *failure)
{
    (void)scratch;
    for (size_t i = 0; i < count; i++) {
        const struct allocations *allocations = &cases[i]->result.allocations;
        if (!allocations->counted)
            return bb_fail(failure,
                           "the allocations of %s cannot be counted: %s; use another --metric",
                           cases[i]->target->target->name, UNCOUNTED_REASON);
        cases[i]->next_round = round_of_count(experiment->arena, allocations->calls);
        cases[i]->plan = (struct slice_plan){1, 1, 1};
    }
    return true;
}

const struct backend BACKEND_ALLOCATIONS = {&METRIC_ALLOCATIONS, .prepare = verify_only,
                                            .round = take_round};
