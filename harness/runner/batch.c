#include "runner/batch.h"

#include "base/clock.h"
#include "runner/benchmark.h"
#include "runner/region.h"

/* A generous guess at restoring and checking, per byte of input. */
static const double SECONDS_PER_BYTE = 2e-8;

bool batch_times_itself(void)
{
    return runner.is_benchmark && !benchmark_is_expression(runner.kernel);
}

/* Without a pool, the numbers go round as a size_t does. */
static size_t input_after(size_t input, size_t calls)
{
    const size_t count = runner.job->pool.count;

    return count > 0 ? (input + calls) % count : input + calls;
}

size_t batch_input_before(size_t input, size_t calls)
{
    const size_t count = runner.job->pool.count;

    return input_after(input, count > 0 ? count - calls % count : 0 - calls);
}

__attribute__((noinline)) static void time_calls(const struct bb_family *family, const void *kernel,
                                                 void *const *staged, size_t calls)
{
    void (*const run)(const void *, void *) = family->run;
    const size_t stride = family->rescan ? 0 : 1;

    region_start();
    if (family->rescan && family->run_repeatedly)
        family->run_repeatedly(kernel, *staged, calls);
    else
        for (; calls > 0; calls--, staged += stride)
            run(kernel, *staged);
    region_stop();
}

/* Returns the items that a benchmark says it did. */
static double check_answers(void *const *staged, size_t count)
{
    struct job *job = runner.job;
    double items = 0;

    if (!workspace_intact(runner.workspace))
        runner_abort(JOB_OVERRAN);
    for (size_t i = 0; i < count && !runner.is_empty; i++) {
        job->running_input = input_after(runner.next_input, i);
        runner.answer.size = 0;
        job->running_step = runner.is_benchmark ? JOB_IN_KERNEL : JOB_IN_COLLECT;
        runner.family.collect(runner.kernel, staged[i], &runner.answer);
        job->running_step = JOB_IN_KERNEL;
        items += (double)job->facts.items;
        if (!job->unchecked && job->pool.count > 0 &&
            !pool_accepts(runner.store, job->pool, job->running_input, &runner.family,
                          bb_contents(&runner.answer)))
            runner_abort(JOB_WRONG);
    }
    return items;
}

/* A benchmark's input is its number. */
static bool stage_inputs(bool fenced, void **staged, size_t count)
{
    bool fits = true;

    workspace_reset(runner.workspace, fenced);
    runner.job->running_step = runner.is_benchmark ? JOB_IN_KERNEL : JOB_IN_STAGE;
    for (size_t i = 0; fits && i < count; i++) {
        const size_t index = input_after(runner.next_input, i);
        fits =
            workspace_stage(runner.workspace, &runner.family, runner.kernel,
                            runner.is_benchmark ? (struct bb_bytes){&index, sizeof index}
                                                : pool_input(runner.store, runner.job->pool, index),
                            &staged[i]);
    }
    runner.job->running_step = JOB_IN_KERNEL;
    return fits;
}

static void finish_inputs(struct batch *batch, void *const *staged, size_t count)
{
    batch->timing.items += check_answers(staged, count);
    runner.next_input = input_after(runner.next_input, count);
}

static bool run_calls(struct batch *batch)
{
    const struct bb_family *family = &runner.family;
    const size_t count = family->rescan ? 1 : batch->calls;
    const size_t bytes = runner.is_benchmark
                             ? 0
                             : pool_input(runner.store, runner.job->pool, runner.next_input).size;
    const double before = batch->timing.seconds;

    runner_announce(batch->expected_seconds + SECONDS_PER_BYTE * (double)(count * bytes));
    /* An input that is rescanned stays as it is, so the only one is staged once. */
    const bool is_staged = family->rescan && runner.job->pool.count == 1 && runner.staged.size > 0;
    if (!is_staged) {
        runner.staged.size = 0;
        bb_append(&runner.staged, count * sizeof(void *));
    }
    void **staged = runner.staged.data;
    if (!is_staged && !stage_inputs(batch->fenced, staged, count))
        return false;
    if (family->rescan && runner.job->task != JOB_APPLY) {
        family->run(runner.kernel, staged[0]); /* to warm the caches */
        check_answers(staged, 1);
    }
    time_calls(family, runner.kernel, staged, batch->calls);
    batch->whole_seconds = batch->timing.seconds - before;
    finish_inputs(batch, staged, count);
    return true;
}

/* A body runs whole as it is staged, and starts and stops the region itself. */
static bool run_bodies(struct batch *batch)
{
    const int64_t start = clock_nanoseconds(CLOCK_MONOTONIC);

    for (size_t i = 0; i < batch->calls; i++) {
        void *staged = NULL;
        runner_announce(batch->expected_seconds);
        if (!stage_inputs(batch->fenced, &staged, 1))
            return false;
        finish_inputs(batch, &staged, 1);
    }
    batch->whole_seconds = clock_since(CLOCK_MONOTONIC, start);
    return true;
}

bool batch_run(struct batch *batch)
{
    region_aim(&batch->timing, batch->allocations);
    const bool fits = batch_times_itself() ? run_bodies(batch) : run_calls(batch);
    region_aim(NULL, NULL);
    return fits;
}

void batch_run_planned(size_t calls, struct timing *timing)
{
    const struct slice_plan plan = runner.job->plan;
    struct batch batch = {.expected_seconds = plan.slice_seconds, .timing = *timing};

    /* A few calls more than the plan has make larger batches, and not one more with its overhead.
     */
    for (size_t batches = (calls + plan.calls / 2) / plan.calls; calls > 0; calls -= batch.calls) {
        batch.calls = batches > 1 ? calls / batches-- : calls;
        if (!batch_run(&batch))
            runner_fail(JOB_FAILED, "a case has outgrown its memory; raise --memory-budget");
    }
    *timing = batch.timing;
}

struct empty_kernel {
    void (*call)(void *staged);
};

static void do_nothing(void *staged)
{
    (void)staged;
}

/* A family's `run` at its thinnest: one more indirect call. */
static void run_empty(const void *kernel, void *staged)
{
    ((const struct empty_kernel *)kernel)->call(staged);
}

static void run_empty_repeatedly(const void *kernel, void *staged, size_t count)
{
    for (; count > 0; count--)
        run_empty(kernel, staged);
}

double batch_overhead(size_t calls)
{
    const struct bb_family thinnest = {
        .run = run_empty,
        .rescan = true,
        .run_repeatedly = runner.family.run_repeatedly ? run_empty_repeatedly : NULL};
    /* Read through volatile, or the compiler would remove what is to be measured. */
    const struct bb_family *volatile const family = &thinnest;
    const struct empty_kernel kernel = {do_nothing};
    const void *const real = runner.kernel;
    void *const staged = NULL;
    struct batch batch = {.calls = calls};

    if (runner.is_benchmark) {
        runner.kernel = benchmark_empty_kernel(!batch_times_itself());
        runner.is_empty = true;
        batch_run(&batch);
        runner.kernel = real;
        runner.is_empty = false;
    } else {
        region_aim(&batch.timing, NULL);
        time_calls(family, &kernel, &staged, calls);
        region_aim(NULL, NULL);
    }
    return batch.timing.seconds;
}
