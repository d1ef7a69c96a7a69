#include "measure/worker/batch.h"

#include "system/clock.h"

#include <unistd.h>

/* How many times its expected length a batch may take, on top of the timeout. */
static const double PATIENCE = 20;
/* A generous guess at restoring and checking, per byte of input. */
static const double SECONDS_PER_BYTE = 2e-8;

void runner_announce(const struct runner *runner, double expected_seconds)
{
    struct job *job = runner->bench->job;

    job->running_case = (size_t)(runner->orders - job->cases);
    job->running_input = runner->next_input;
    job->allowance = job->limits.timeout + PATIENCE * expected_seconds;
    job->heartbeat++;
}

void bench_abort(struct bench *bench, enum job_outcome outcome)
{
    struct job *job = bench->job;

    job->outcome =
        file_append(job->answer, bb_contents(&bench->answer), &job->failure) ? outcome : JOB_FAILED;
    _exit(EXIT_FAILURE);
}

/* The timed region. A stride of 0 runs the first input every time. */
__attribute__((noinline)) static void time_calls(void (*run)(const void *, void *),
                                                 const void *kernel, void *const *staged,
                                                 size_t stride, struct batch *batch)
{
    const int64_t cpu_start = clock_nanoseconds(CLOCK_PROCESS_CPUTIME_ID);
    const int64_t start = clock_nanoseconds(CLOCK_MONOTONIC);

    for (size_t left = batch->calls; left > 0; left--, staged += stride)
        run(kernel, *staged);
    batch->real_seconds = clock_since(CLOCK_MONOTONIC, start);
    batch->cpu_seconds = clock_since(CLOCK_PROCESS_CPUTIME_ID, cpu_start);
}

__attribute__((noinline, visibility("default"))) void
boardbench_counted_call(const struct runner *runner, void *staged)
{
    runner->family->run(runner->kernel.whole, staged);
    __asm__ volatile("" ::: "memory"); /* or the call would become a jump out of this function */
}

static void check_answers(const struct runner *runner, void *const *staged, size_t count)
{
    struct bench *bench = runner->bench;
    const struct pool pool = runner->orders->pool;

    if (!workspace_intact(bench->workspace))
        bench_abort(bench, JOB_OVERRAN);
    for (size_t i = 0; i < count; i++) {
        const size_t index = (runner->next_input + i) % pool.count;
        const uint64_t expected = pool_entry(bench->store, pool, index)->expected;
        bench->job->running_input = index;
        bench->answer.size = 0;
        runner->family->collect(runner->kernel.whole, staged[i], &bench->answer);
        if (bench->job->kind != JOB_APPLY && checksum(bb_contents(&bench->answer)) != expected)
            bench_abort(bench, JOB_WRONG);
    }
}

static void make_calls(const struct runner *runner, void *const *staged, struct batch *batch)
{
    struct bench *bench = runner->bench;
    const struct bb_family *family = runner->family;

    if (family->rescan && bench->job->kind != JOB_APPLY) {
        family->run(runner->kernel.whole, staged[0]); /* to warm the caches */
        check_answers(runner, staged, 1);
    }
    counters_start(&bench->counters);
    if (bench->job->kind == JOB_COUNT)
        boardbench_counted_call(runner, staged[0]);
    else
        time_calls(family->run, runner->kernel.whole, staged, family->rescan ? 0 : 1, batch);
    counters_stop(&bench->counters, batch->counters);
}

bool batch_run(struct runner *runner, struct batch *batch)
{
    struct bench *bench = runner->bench;
    const struct bb_family *family = runner->family;
    const void *kernel = runner->kernel.whole;
    const struct pool pool = runner->orders->pool;
    const size_t count = family->rescan ? 1 : batch->calls;
    const size_t bytes = count * pool_input(bench->store, pool, runner->next_input).size;

    runner_announce(runner, batch->expected_seconds + SECONDS_PER_BYTE * (double)bytes);
    bench->staged.size = 0;
    void **staged = bb_append(&bench->staged, count * sizeof *staged);
    workspace_reset(bench->workspace, batch->fenced);
    bench->workspace->calls.threads = runner->orders->threads;
    for (size_t i = 0; i < count; i++) {
        const size_t index = (runner->next_input + i) % pool.count;
        if (!workspace_stage(bench->workspace, family, kernel,
                             pool_input(bench->store, pool, index), &staged[i]))
            return false;
    }
    if (runner->orders->threads > 1)
        machine_spread(&bench->cores, true);
    make_calls(runner, staged, batch);
    if (runner->orders->threads > 1)
        machine_spread(&bench->cores, false);
    check_answers(runner, staged, count);
    runner->next_input = (runner->next_input + count) % pool.count;
    return true;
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

double batch_overhead(size_t calls)
{
    /* Read through volatile, or the compiler would remove what is to be measured. */
    void (*volatile const run)(const void *, void *) = run_empty;
    const struct empty_kernel kernel = {do_nothing};
    void *const staged = NULL;
    struct batch batch = {.calls = calls};

    time_calls(run, &kernel, &staged, 0, &batch);
    return batch.real_seconds;
}
