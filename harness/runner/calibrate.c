#include "runner/tasks.h"

#include "base/clock.h"

#include <math.h>

/* Restoring and checking can outweigh a fast kernel; they may stretch a slice only so many times.
 */
static const double MAX_STRETCH = 2;
/* A call that is longer than this needs no trials. */
static const double LONG_CALL_SECONDS = 50e-3;

enum { ATTEMPTS = 3, MAX_CALLS = 1 << 20 };

static size_t clamp(double value, size_t most)
{
    return (size_t)fmax(1, fmin(round(value), (double)most));
}

/* How many inputs like the one just staged fit the cache, beside the scratch that they share. */
static size_t inputs_that_fit(void)
{
    const struct workspace *workspace = runner.workspace;
    const double room = fmin((double)runner.job->cache_bytes, (double)workspace->limit / 4);
    const double scratch = (double)workspace->scratch_bytes;

    if (batch_times_itself() || runner.family.rescan)
        return MAX_CALLS;
    return clamp(floor((room - scratch) / ((double)workspace->used - scratch + 1)), MAX_CALLS);
}

/* How long to time a batch of which that share is timed, the rest being restoring and checking. */
static double batch_seconds(double timed_share)
{
    const double least = batch_times_itself() ? 0 : 1 - runner.job->most_shortening;

    return runner.job->seconds * fmax(least, fmin(1, MAX_STRETCH * timed_share));
}

struct slice_plan calibrate(double call_seconds, double whole_seconds)
{
    const double seconds = runner.job->seconds;
    const size_t fit = inputs_that_fit();
    struct slice_plan plan = {.calls = 1, .overhead_seconds = INFINITY};
    double wall_seconds = whole_seconds;
    double timed_seconds = batch_seconds(call_seconds / whole_seconds);

    /* The best of a few trials, since noise only ever adds. */
    for (size_t attempt = 0; attempt < ATTEMPTS && wall_seconds < LONG_CALL_SECONDS &&
                             (attempt == 0 || wall_seconds < 10 * seconds || plan.calls > 1);
         attempt++) {
        struct batch batch = {clamp(timed_seconds / call_seconds, fit),
                              10 * seconds + wall_seconds};
        const int64_t start = clock_nanoseconds(CLOCK_MONOTONIC);
        if (!batch_run(&batch))
            break;
        wall_seconds = clock_since(CLOCK_MONOTONIC, start);
        const double per_call = batch.timing.seconds / (double)batch.calls;
        call_seconds = attempt == 0 ? per_call : fmin(call_seconds, per_call);
        plan.calls = batch.calls;
        timed_seconds = batch_seconds(batch.timing.seconds / wall_seconds);
    }
    plan.batches = clamp(seconds / (call_seconds * (double)plan.calls),
                         clamp(MAX_STRETCH * seconds / wall_seconds, MAX_CALLS));
    plan.call_seconds = call_seconds;
    plan.slice_seconds = wall_seconds * (double)plan.batches;
    for (size_t attempt = 0; attempt < ATTEMPTS; attempt++)
        plan.overhead_seconds =
            fmin(plan.overhead_seconds, batch_overhead(plan.calls) / (double)plan.calls);
    return plan;
}
