/* The tasks that follow the job's slice plan, and the two that make single calls. */
#include "runner/region.h"
#include "runner/sampler.h"
#include "runner/tasks.h"

#include "base/clock.h"

#include <math.h>
#include <sys/mman.h>

enum { RIVALS = 8, REFILL_TRIALS = 3, STEADY_BATCHES = 8 };

/* Calls are back at their speed when they are within this of it. */
static const double REFILLED_RATIO = 1.04;
static const double LONGEST_REFILL_SECONDS = 50e-3;

static void warm_up(struct slice slice)
{
    region_resume();
    runner.next_input = batch_input_before(slice.first_input, slice.warming_calls);
    batch_run_planned(slice.warming_calls, &(struct timing){0});
}

void task_slice(void)
{
    struct job *job = runner.job;
    const struct slice slice = job->slice;
    const size_t calls = slice.calls + slice.planted_calls;

    warm_up(slice);
    job->timing = (struct timing){0};
    batch_run_planned(calls, &job->timing);
    if (calls > 0)
        job->timing.items *= (double)slice.calls / (double)calls;
}

/* The seconds of so many batches, per call or, where a benchmark gives them, per item. */
static double time_batches(size_t batches, double *seconds)
{
    const size_t calls = batches * runner.job->plan.calls;
    struct timing timing = {0};

    batch_run_planned(calls, &timing);
    *seconds += timing.seconds;
    return timing.seconds / (timing.items > 0 ? timing.items : (double)calls);
}

/*
 * How long the kernel must run to be back at its speed, once rivals as large as itself have had the
 * caches. What is restored before each call does not count. Noise only lengthens a trial.
 */
static double refill_seconds(void)
{
    const struct job *job = runner.job;
    const size_t held = runner_private_bytes();
    const size_t restored = runner.workspace->opened;
    const size_t kept = held > restored ? held - restored : 0;
    const size_t bytes = (size_t)fmin((double)(RIVALS * kept), 2 * (double)job->last_cache_bytes);
    double least = LONGEST_REFILL_SECONDS;

    if (bytes == 0 || held + bytes > job->memory_budget)
        return 0;
    char *rivals = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (rivals == MAP_FAILED)
        return 0;
    for (size_t trial = 0; trial < REFILL_TRIALS && least > 0; trial++) {
        double seconds = 0;
        /* After the page faults, or a trial that was cut short. */
        while (seconds < (trial == 0 ? 20e-9 * (double)kept / 64 : least))
            time_batches(1, &seconds);
        const double steady = time_batches(STEADY_BATCHES, &seconds);
        for (volatile char *line = rivals; line < rivals + bytes; line += 64)
            *line = 1;
        double refilling = seconds = 0;
        for (size_t done = 0; refilling < least; done += 1 + done / 2) {
            if (time_batches(1 + done / 2, &seconds) < REFILLED_RATIO * steady)
                break;
            refilling = seconds;
        }
        least = fmin(least, refilling);
    }
    munmap(rivals, bytes);
    return least;
}

void task_long_pass(void)
{
    struct job *job = runner.job;
    double seconds = 0;

    warm_up(job->slice);
    const int64_t start = clock_nanoseconds(CLOCK_MONOTONIC);
    for (job->series_count = 0; job->series_count < MOST_SERIES && seconds < job->seconds &&
                                clock_since(CLOCK_MONOTONIC, start) < job->most_wall_seconds;)
        job->series[job->series_count++] = (float)time_batches(1, &seconds);
    job->verification.private_bytes = runner_private_bytes();
    job->refill_seconds = refill_seconds();
}

void task_count(void)
{
    for (size_t i = 0; i < runner.job->slice.calls; i++) {
        runner.next_input = 0;
        if (!batch_run(&(struct batch){.calls = 1}))
            runner_fail(JOB_FAILED, "a case is too large to be counted; choose a smaller dataset");
    }
}

void task_apply(void)
{
    if (batch_run(&(struct batch){.calls = 1}))
        runner_output(bb_contents(&runner.answer));
    else
        skip_for_memory();
}

void task_sample(void)
{
    if (!sampler_open(&runner.arena, &runner.job->failure))
        runner_abort(JOB_FAILED);
    while (!sampler_is_done())
        batch_run_planned(runner.job->plan.calls, &(struct timing){0});
    sampler_close();
    runner_output(sampler_addresses());
}
