#include "measure/long_pass.h"

#include <math.h>

/* Of timed calls, so that whatever comes back within 100 ms is seen. */
static const double PASS_SECONDS = 0.11;
static const double REPEAT_SECONDS = 0.132; /* a little longer, to reach as far as the first */
static const double LONGEST_PASS_SECONDS = 1;
/* A call that is longer cannot come back within the pass. */
static const double LONG_CALL_SECONDS = 50e-3;

/* Slow calls that come by the clock fall elsewhere in each pass, as noise does. They are taken for
 * real if they hold this share of every pass, and are so many batches long. */
static const double SURE_SHARE = 0.08;
static const double SURE_HEIGHT = 4;

/* A slow start that is longer is not the branch predictor's. */
static const double LONGEST_LEARNING_SECONDS = 3e-3;

enum {
    ENOUGH_IN_ROUND = 16, /* rare calls, for a round to hold them without care */
    ENOUGH_IN_PASS = 128, /* and for a pass to show their rate */
    MOST_PASSES = 3,
    PASSES_AT_ONCE = 8,
};

/* A pass that is under way. */
struct attempt {
    struct long_pass *pass;
    double seconds;            /* of the next one; 0 if no more are needed */
    struct cost_series series; /* of the last */
    struct cost_series least;  /* each batch's cost in the pass where it was least */
    struct cost_series spikes; /* likewise, its excess over its neighbours in the same pass */
    bool is_in_doubt;          /* whether a pass had too few large spikes to be sure of them */
};

static bool create_worker(struct arena *arena, const struct experiment *experiment,
                          const struct attempt *attempt, struct worker **worker,
                          struct bb_failure *failure)
{
    const struct experiment_case *measured = attempt->pass->measured;

    if (!case_worker(arena, experiment, measured, worker, failure))
        return false;
    struct job *job = (*worker)->job;
    (*worker)->program = module_placement(measured->target->target->module, 0);
    job->plan.calls = job->slice.warming_calls = attempt->pass->batch_calls;
    job->seconds = attempt->seconds;
    job->most_wall_seconds = attempt->pass->care.most_stretch * attempt->seconds;
    /* A benchmark's pool may be too small to have a slow input in it. */
    if (measured->dataset->dataset->family->benchmark)
        job->pool = (struct pool){0};
    return true;
}

/* The branch predictor learns a case's only input, as it would in the user's loop. It must do so
 * again after each rival's turn, and a fresh process shows how long that takes. */
static double learning_seconds(struct arena *arena, const struct attempt *attempt)
{
    const struct long_pass *pass = attempt->pass;
    const size_t calls = series_warming(arena, attempt->series) * pass->batch_calls;

    return pass->measured->pool.count > 1
               ? 0
               : fmin(2 * (double)calls * pass->measured->plan.call_seconds,
                      LONGEST_LEARNING_SECONDS);
}

static void keep_series(struct arena *arena, const struct experiment *experiment,
                        struct attempt *attempt, const struct worker *worker)
{
    struct experiment_case *measured = attempt->pass->measured;
    const struct job *job = worker->job;
    const size_t count = job->outcome == JOB_DONE ? job->series_count : 0;

    attempt->series = (struct cost_series){
        memcpy(arena_alloc(arena, count + 1, sizeof(float)), job->series, count * sizeof(float)),
        count};
    if (job->outcome != JOB_DONE) {
        measured->target->fault = fault_describe(experiment, measured, measured->dataset, worker);
        return;
    }
    attempt->pass->refill_seconds = fmin(attempt->pass->refill_seconds, job->refill_seconds);
    attempt->pass->learning_seconds =
        fmax(attempt->pass->learning_seconds, learning_seconds(arena, attempt));
    if (job->verification.private_bytes > measured->private_bytes)
        measured->private_bytes = job->verification.private_bytes;
}

/* Each in a fresh process, so that it makes the same calls as the last, and as a round will. */
static bool run_attempts(struct arena *arena, const struct experiment *experiment,
                         struct attempt *attempts, size_t count, struct bb_failure *failure)
{
    struct arena processes = {0};
    struct worker *workers[PASSES_AT_ONCE] = {0};
    struct attempt *running[PASSES_AT_ONCE];
    size_t started = 0;
    size_t at_once = experiment->cores;
    bool ran = true;

    for (struct attempt *attempt = attempts; ran && attempt < attempts + count; attempt++) {
        if (attempt->seconds == 0 || !case_is_active(attempt->pass->measured))
            continue;
        if (attempt->pass->measured->result.threads > 1)
            at_once = 1;
        running[started] = attempt;
        ran = create_worker(&processes, experiment, attempt, &workers[started++], failure);
    }
    ran = ran && workers_ask(workers, started, at_once, JOB_LONG_PASS, failure);
    if (ran)
        workers_kill(workers, started);
    for (size_t i = 0; ran && i < started; i++)
        keep_series(arena, experiment, running[i], workers[i]);
    arena_free(&processes);
    return ran;
}

static bool is_too_rare(const struct long_pass *pass, struct rare_calls rare)
{
    return rare.share >= pass->care.least_share &&
           ENOUGH_IN_ROUND * rare.gap > (double)pass->round_batches;
}

static double seconds_for_rate(struct rare_calls rare)
{
    const double enough = PASS_SECONDS * ENOUGH_IN_PASS * rare.gap / (double)rare.count;

    return fmin(fmax(enough, REPEAT_SECONDS), LONGEST_PASS_SECONDS);
}

/*
 * Sets what all of its passes so far agree on, and the length of the next. A spike must stand out
 * within each pass: where the core changes speed, the least costs have spikes that no pass had.
 */
static void judge(struct arena *arena, struct attempt *attempt, size_t number)
{
    struct long_pass *pass = attempt->pass;
    const struct cost_series spikes = series_spikes(arena, attempt->series);
    const struct rare_calls last = rare_calls_find(arena, spikes);

    attempt->least =
        number == 0 ? attempt->series : series_least(arena, attempt->least, attempt->series);
    attempt->spikes = number == 0 ? spikes : series_least(arena, attempt->spikes, spikes);
    attempt->is_in_doubt = attempt->is_in_doubt || last.share < SURE_SHARE ||
                           last.share * last.gap < SURE_HEIGHT * (1 - last.share);
    const struct rare_calls all = rare_calls_find(arena, attempt->spikes);
    const bool is_repeated = is_too_rare(pass, all);
    const bool is_real = is_repeated || (!attempt->is_in_doubt && is_too_rare(pass, last));
    const bool is_longest = attempt->seconds > REPEAT_SECONDS; /* it alone shows the rate */

    pass->rare = !is_real ? (struct rare_calls){0} : is_repeated && !is_longest ? all : last;
    pass->settling_batches = series_settling(arena, attempt->least);
    attempt->seconds = 0;
    if (number == 0 && (is_real || pass->settling_batches > 0))
        attempt->seconds = REPEAT_SECONDS;
    else if (number == 1 && is_real)
        attempt->seconds = seconds_for_rate(pass->rare);
}

/* A first pass, and two more to confirm what it found. The last is long enough for the rate. */
static bool take_together(struct arena *arena, const struct experiment *experiment,
                          struct attempt *attempts, size_t count, struct bb_failure *failure)
{
    for (size_t number = 0; number < MOST_PASSES; number++) {
        if (!run_attempts(arena, experiment, attempts, count, failure))
            return false;
        for (size_t i = 0; i < count; i++)
            if (attempts[i].seconds > 0)
                judge(arena, &attempts[i], number);
    }
    return true;
}

bool long_passes_take(struct arena *arena, struct experiment *experiment, struct long_pass *passes,
                      size_t count, struct bb_failure *failure)
{
    const size_t room = experiment_spare_bytes(experiment);

    for (size_t next = 0; next < count;) {
        struct attempt attempts[PASSES_AT_ONCE];
        size_t taken = 0;
        size_t bytes = 0;
        progress_update(experiment->plan->settings.progress, "looking for rare calls",
                        (double)next / (double)count, 0);
        for (; next < count && taken < PASSES_AT_ONCE && taken < worker_limit(); next++) {
            const struct experiment_case *measured = passes[next].measured;
            if (measured->plan.call_seconds > LONG_CALL_SECONDS)
                continue;
            /* Twice, for what stands in for its rivals. */
            bytes += 2 * measured->private_bytes;
            if (taken > 0 && bytes > room)
                break;
            passes[next].refill_seconds = LONGEST_PASS_SECONDS;
            attempts[taken++] = (struct attempt){&passes[next], PASS_SECONDS};
        }
        if (!take_together(arena, experiment, attempts, taken, failure))
            return false;
    }
    return true;
}
