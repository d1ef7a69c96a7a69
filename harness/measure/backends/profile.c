/* A profile of each case: its instructions by callgrind and, if it is timed, samples of its time.
 */
#include "measure/profile.h"
#include "measure/backends/callgrind.h"

/* A shorter call is made twice, so that it is counted as it is timed: with warm caches. */
static const double LONGEST_WARMED_SECONDS = 0.01;

static bool take_samples(struct arena *arena, const struct experiment *experiment,
                         struct experiment_case *profiled, struct bb_bytes *samples,
                         struct bb_failure *failure)
{
    struct worker *worker = NULL;

    if (!case_worker(arena, experiment, profiled, &worker, failure))
        return false;
    worker->program = module_placement(profiled->target->target->module, 0);
    if (!worker_ask(worker, JOB_SAMPLE, failure))
        return false;
    if (worker->job->outcome == JOB_DONE)
        *samples = worker->output;
    else
        profiled->target->fault = fault_describe(experiment, profiled, profiled->dataset, worker);
    return true;
}

/* Returns why it could not, or NULL. */
static const char *take_counts(struct arena *arena, const struct experiment *experiment,
                               struct experiment_case *profiled, struct simulation *simulation)
{
    const bool is_timed = profiled->plan.calls > 0;
    const double seconds =
        is_timed ? profiled->plan.slice_seconds / (double)calls_per_slice(profiled->plan) : 0;
    const size_t calls = is_timed && seconds < LONGEST_WARMED_SECONDS ? 2 : 1;
    struct bb_failure cause;

    if (seconds > CALLGRIND_LONGEST_SECONDS)
        return "a call is too long for callgrind; choose a smaller dataset";
    if (!process_require("valgrind", "valgrind", "counting", &cause) ||
        !callgrind_simulate(arena, experiment, profiled, calls, simulation, &cause))
        return arena_copy_until(experiment->arena, cause.message, "\n");
    const char *skipped = profiled->target->skipped;
    profiled->target->skipped = NULL;
    return skipped;
}

static bool take_profile(struct arena *arena, const struct experiment *experiment,
                         struct experiment_case *profiled, struct bb_failure *failure)
{
    struct profile *profile = arena_alloc(experiment->arena, 1, sizeof *profile);
    struct bb_bytes samples = {0};
    struct simulation simulation = {0};

    if (profiled->plan.calls > 0 && !take_samples(arena, experiment, profiled, &samples, failure))
        return false;
    const char *uncounted =
        case_is_active(profiled) ? take_counts(arena, experiment, profiled, &simulation) : NULL;
    if (process_interrupt())
        return bb_fail(failure, "interrupted");
    if (!profile_make(experiment->arena, profiled->target->target->module, samples, &simulation,
                      profile, failure))
        return false;
    profile->uncounted = uncounted;
    profiled->result.profile = profile;
    profiled->next_round = round_of_count(experiment->arena, profile->total.instructions);
    return true;
}

static bool take_round(struct arena *scratch, struct experiment *experiment,
                       struct experiment_case *const *cases, size_t count,
                       struct bb_failure *failure)
{
    bool ran = true;

    for (size_t i = 0; ran && i < count; i++) {
        progress_update(experiment->plan->settings.progress, "profiling", (double)i / (double)count,
                        0);
        ran = take_profile(scratch, experiment, cases[i], failure);
    }
    return ran;
}

static bool calibrate(struct experiment *experiment, struct bb_failure *failure)
{
    return verify_modules(experiment, JOB_CALIBRATE, failure);
}

const struct backend BACKEND_PROFILE_TIME = {&METRIC_INSTRUCTIONS, .prepare = calibrate,
                                             .round = take_round};
const struct backend BACKEND_PROFILE_COUNTS = {&METRIC_INSTRUCTIONS, .prepare = verify_only,
                                               .round = take_round};
