#include "measure/worker/tasks.h"

#include "measure/order.h"
#include "measure/shim.h"

struct round {
    struct runner *runners;
    struct order_step *steps;
    size_t step_count;
    double planned_seconds;
    size_t batches_done;
};

static void plan_block(struct arena *arena, struct round *round, size_t first, size_t count,
                       struct bb_random *random)
{
    struct order_case *cases = arena_alloc(arena, count, sizeof *cases);
    const size_t start = bb_random_below(random, round->runners[first].orders->pool.count);
    size_t step_count = 0;

    for (size_t i = 0; i < count; i++) {
        struct runner *runner = &round->runners[first + i];
        const struct pace *pace = &runner->orders->pace;
        cases[i] = (struct order_case){runner->orders->group, pace->slices};
        runner->next_input = start;
        round->planned_seconds += pace->slice_seconds * (double)pace->slices;
    }
    const struct order_step *steps = order_slices(arena, cases, count, random, &step_count);
    for (size_t i = 0; i < step_count; i++)
        *ARENA_PUSH(arena, round->steps, round->step_count) =
            (struct order_step){first + steps[i].index, steps[i].slice};
}

/* One iteration of a slice, to Google Benchmark, is one batch. */
static double time_batch(void *context, size_t step)
{
    struct round *round = context;
    struct runner *runner = &round->runners[round->steps[step].index];
    struct job *job = runner->bench->job;
    const struct pace *pace = &runner->orders->pace;
    struct round_times *times = &runner->orders->times;
    /* A slice's batches leave each remainder once, so its planted calls are spread evenly. */
    const size_t planted =
        (pace->planted_calls + round->batches_done++ % pace->batches) / pace->batches;
    struct batch batch = {pace->calls + planted, pace->slice_seconds};

    if (!batch_run(runner, &batch)) {
        bb_fail(&job->failure, "ran out of memory in a round; lower --memory-budget");
        bench_abort(runner->bench, JOB_FAILED);
    }
    times->cpu[round->steps[step].slice] += batch.cpu_seconds / (double)pace_calls_per_slice(*pace);
    for (size_t i = 0; i < COUNTER_COUNT; i++)
        times->counters[i] +=
            batch.counters[i] / (double)pace_calls_per_slice(*pace) / (double)pace->slices;
    job->fraction_done =
        job->fraction_done + pace->slice_seconds / (double)pace->batches / round->planned_seconds;
    return batch.real_seconds;
}

bool task_round(struct arena *arena, struct runner *runners, size_t count, struct bb_random *random,
                struct bb_failure *failure)
{
    struct round round = {.runners = runners};
    struct bb_failure no_counters;

    counters_open(arena, &runners->bench->counters, &no_counters);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && runners[end].orders->block == runners[first].orders->block)
            end++;
        plan_block(arena, &round, first, end - first, random);
    }

    struct shim_slice *slices = arena_alloc(arena, round.step_count, sizeof *slices);
    for (size_t i = 0; i < round.step_count; i++)
        slices[i].iterations = runners[round.steps[i].index].orders->pace.batches;
    if (!shim_run(slices, round.step_count, time_batch, &round))
        return bb_fail(failure, "Google Benchmark did not run the slices as it was asked to");
    for (size_t i = 0; i < round.step_count; i++) {
        struct job_case *orders = runners[round.steps[i].index].orders;
        orders->times.real[round.steps[i].slice] =
            slices[i].seconds / (double)pace_calls_per_slice(orders->pace);
    }
    return true;
}
