#include "workflows/profiles.h"

#include "measure/experiment.h"
#include "measure/program_profiles.h"

#include <math.h>

/* The two cases alone. */
static struct plan narrow(const struct plan *plan, struct comparison comparison)
{
    const struct plan_case *cases[2] = {&plan->cases[comparison.baseline],
                                        &plan->cases[comparison.subject]};
    struct plan narrowed = *plan;

    narrowed.datasets = &plan->datasets[cases[0]->dataset];
    narrowed.dataset_count = 1;
    narrowed.targets = NULL;
    narrowed.cases = NULL;
    narrowed.comparisons = NULL;
    narrowed.target_count = narrowed.case_count = narrowed.comparison_count = 0;
    for (size_t side = 0; side < 2; side++)
        plan_add_case(&narrowed, plan_add_target(&narrowed, plan->targets[cases[side]->target]), 0);
    plan_compare(&narrowed, 1, 0);
    return narrowed;
}

bool profiles_of_kernels(const struct plan *plan, struct comparison comparison,
                         const struct result_case *const measured[2],
                         const struct result_case *profiled[2], struct bb_failure *failure)
{
    const struct plan narrowed = narrow(plan, comparison);
    struct results *results = arena_alloc(plan->arena, 1, sizeof *results);

    if (!experiment_run(&narrowed,
                        measured[0]->exact ? &BACKEND_PROFILE_COUNTS : &BACKEND_PROFILE_TIME,
                        STOP_WHEN_SURE, results, failure))
        return false;
    const struct result_comparison *pair = results->comparisons;
    const struct result_unmeasured *missing =
        pair->subject_missing ? pair->subject_missing : pair->baseline_missing;
    profiled[0] = pair->baseline;
    profiled[1] = pair->subject;
    return !missing ||
           bb_fail(failure, "%s cannot be profiled: %s", missing->kernel, missing->reason);
}

/* A busy machine also keeps it from the CPU, but not so much in every round. */
static bool mostly_waits(const struct result_case *measured)
{
    for (size_t i = 0; i < measured->round_count; i++)
        if (measured->rounds[i].cpu_cost > measured->rounds[i].cost / 25)
            return false;
    return true;
}

bool profiles_of_programs(const struct plan *plan, struct comparison comparison,
                          const struct result_case *const measured[2],
                          const struct result_case *profiled[2], struct bb_failure *failure)
{
    const size_t cases[2] = {comparison.baseline, comparison.subject};
    struct result_case *made = arena_alloc(plan->arena, 2, sizeof *made);
    struct profile *profiles = arena_alloc(plan->arena, 2, sizeof *profiles);
    /* Counts on one side alone would serve nothing. */
    const double seconds =
        measured[0]->exact ? 0 : fmax(measured[0]->rounds->cpu_cost, measured[1]->rounds->cpu_cost);

    for (size_t side = 0; side < 2; side++) {
        made[side].profile = &profiles[side];
        profiled[side] = &made[side];
        progress_update(plan->settings.progress, "profiling", (double)side / 2, 0);
        if (mostly_waits(measured[1]))
            profiles[side].uncounted = "it mostly waits, or reports a time of its own";
        else if (!program_profile(plan->arena,
                                  plan->targets[plan->cases[cases[side]].target].command,
                                  plan->settings.limits, seconds, &profiles[side], failure))
            return false;
    }
    return true;
}
