/* Calls for a compiler's profile. Nothing is timed or checked. */
#include "measure/state.h"

/* The same every time, so that the profile is too: so many items, in at most so many calls. */
enum { TRAINING_ITEMS = 1 << 20, MOST_CALLS = 64 };

/* A kernel's fault is left for verification to report. */
static bool train_case(struct arena *arena, const struct experiment *experiment,
                       const struct experiment_case *trained, struct bb_failure *failure)
{
    const uint64_t calls = 1 + TRAINING_ITEMS / trained->dataset->items;
    struct worker *worker = NULL;

    if (!case_worker(arena, experiment, trained, &worker, failure) ||
        !worker_ask(worker, JOB_DESCRIBE, failure))
        return false;
    struct job *job = worker->job;
    if (job->outcome != JOB_DONE || kernel_lacks(arena, &job->description))
        return true;
    if (trained->dataset->dataset->family->benchmark)
        job->pool = (struct pool){0};
    job->unchecked = true;
    job->timeout += job->time_budget;
    job->plan.calls = 1;
    job->slice.calls = calls < MOST_CALLS ? calls : MOST_CALLS;
    return worker_run(worker, JOB_SLICE, failure);
}

static bool train(struct experiment *experiment, struct bb_failure *failure)
{
    const size_t count = experiment->plan->case_count;
    bool ran = inputs_make(experiment, failure);

    for (size_t i = 0; ran && i < count; i++) {
        struct arena arena = {0};
        progress_update(experiment->plan->settings.progress, "training", (double)i / (double)count,
                        0);
        ran = !case_is_active(&experiment->cases[i]) ||
              train_case(&arena, experiment, &experiment->cases[i], failure);
        arena_free(&arena);
    }
    return ran;
}

const struct backend BACKEND_TRAIN = {&METRIC_TIME, .prepare = train};
