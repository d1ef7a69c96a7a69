#include "measure/turns.h"

#include "base/clock.h"
#include "base/machine.h"
#include "base/shim.h"
#include "measure/order.h"
#include "stats/speedup.h"

#include <math.h>

/* One slice in so many has more warming calls than the least, so that no period hides in them. */
enum { LONGER_WARMING = 4 };

/* Fresh pages are slow to get, so large processes start a placement at a time, and reuse them. */
static const size_t LARGE_SHIFT_BYTES = (size_t)256 << 20;

/* With its warming calls and the switch of process, a slice takes up to this many times its plan.
 */
static const double SLICE_STRETCH = 2;

/* One placement of one case. */
struct runner_process {
    struct experiment_case *measured;
    struct schedule schedule;
    size_t placement;
    struct bb_random random; /* the same for every case at this placement */
    size_t next_input;
    struct worker *worker;

    double *slices; /* seconds per call */
    size_t disturbed;
    double calls; /* as results count them: each repeat of an expression, of the mean size */
    struct timing total;
};

/* Processes that are alive together. */
struct shift {
    const struct experiment *experiment;
    struct runner_process *processes;
    size_t count;
    bool avoids_ticks;
    const struct order_step *steps;
    double *step_calls;
    const struct runner_process *culprit; /* or NULL */
    bool failed;
    struct bb_failure *failure;
};

static void drop_if_faulty(struct shift *shift, const struct runner_process *process)
{
    if (process->worker->job->outcome != JOB_DONE)
        shift->culprit = process;
}

/* Planted calls are spread over the slices as evenly as whole calls can be. */
static struct slice next_slice(struct runner_process *process, size_t number)
{
    const size_t least = process->schedule.warming_calls;
    const uint64_t bits = bb_random_bits(&process->random);
    const size_t warming =
        least + (least > 0 && bits % LONGER_WARMING == 0 ? 1 + bits / LONGER_WARMING % least : 0);
    const size_t calls = calls_per_slice(process->measured->plan);
    const size_t hundredths = calls * process->measured->target->target->planted_percent;
    const struct slice slice = {process->next_input + warming, warming, calls,
                                (number + 1) * hundredths / 100 - number * hundredths / 100};

    process->next_input = slice.first_input + calls;
    return slice;
}

/* To Google Benchmark, a slice is a benchmark of one iteration. */
static double time_slice(void *context, size_t step)
{
    struct shift *shift = context;
    struct runner_process *process = &shift->processes[shift->steps[step].index];
    const struct experiment_dataset *dataset = process->measured->dataset;
    struct job *job = process->worker->job;

    if (shift->culprit || shift->failed)
        return 0;
    job->slice = next_slice(process, shift->steps[step].slice);
    if (shift->avoids_ticks)
        clock_avoid_tick(SLICE_STRETCH * process->measured->plan.slice_seconds);
    shift->failed = !worker_ask(process->worker, JOB_SLICE, shift->failure);
    if (!shift->failed)
        drop_if_faulty(shift, process);

    const struct timing timing = job->timing;
    shift->step_calls[step] =
        (double)dataset->repeats * (dataset->has_items && timing.items > 0
                                        ? timing.items / (double)dataset->items
                                        : (double)job->slice.calls);
    process->disturbed += timing.lost_core;
    process->total.cpu_seconds += timing.cpu_seconds;
    for (size_t i = 0; i < COUNTER_COUNT; i++)
        process->total.counters[i] += timing.counters[i];
    return timing.seconds;
}

/* The processes load, set up and settle on every core, before any of them is timed. */
static bool start_shift(struct arena *arena, struct shift *shift, struct worker **workers,
                        struct bb_random *random)
{
    for (size_t i = 0; i < shift->count; i++) {
        struct runner_process *process = &shift->processes[i];
        if (!case_worker(arena, shift->experiment, process->measured, &workers[i], shift->failure))
            return false;
        process->worker = workers[i];
        workers[i]->program =
            module_placement(process->measured->target->target->module, process->placement);
        workers[i]->job->seed = bb_random_bits(random);
        workers[i]->job->reads_counters = process->placement == 0;
        workers[i]->job->slice =
            (struct slice){process->next_input, process->schedule.settling_calls};
    }
    if (!workers_ask(workers, shift->count, shift->experiment->cores, JOB_SLICE, shift->failure))
        return false;
    for (size_t i = 0; i < shift->count; i++)
        drop_if_faulty(shift, &shift->processes[i]);
    return true;
}

static bool take_slices(struct arena *arena, struct shift *shift, struct bb_random *random)
{
    struct order_case *order = arena_alloc(arena, shift->count, sizeof *order);
    size_t count = 0;
    struct cores cores;

    machine_pin(&cores);
    for (size_t i = 0; i < shift->count; i++) {
        const struct runner_process *process = &shift->processes[i];
        order[i] =
            (struct order_case){process->measured->group * MOST_PLACEMENTS + process->placement,
                                process->schedule.slices};
        if (process->measured->result.threads <= 1)
            sched_setaffinity(process->worker->process.id, sizeof cores.pinned, &cores.pinned);
    }
    shift->steps = order_slices(arena, order, shift->count, random, &count);
    shift->step_calls = arena_alloc(arena, count, sizeof *shift->step_calls);
    double *seconds = arena_alloc(arena, count, sizeof *seconds);
    const bool ran = shim_run(seconds, count, time_slice, shift);
    machine_spread(&cores, true);
    for (size_t i = 0; i < count && !shift->culprit && !shift->failed; i++) {
        struct runner_process *process = &shift->processes[shift->steps[i].index];
        /* A coarse clock can read no time at all. */
        process->slices[shift->steps[i].slice] = fmax(seconds[i] / shift->step_calls[i], 1e-12);
        process->total.seconds += seconds[i];
        process->calls += shift->step_calls[i];
    }
    return !shift->failed &&
           (ran ||
            bb_fail(shift->failure, "Google Benchmark did not run the slices as it was asked to"));
}

static bool run_shift(struct shift *shift, struct bb_random *random)
{
    struct arena arena = {0};
    struct worker **workers = arena_alloc(&arena, shift->count, sizeof(struct worker *));
    const bool ran = start_shift(&arena, shift, workers, random) &&
                     (shift->culprit || take_slices(&arena, shift, random));

    if (ran)
        workers_kill(workers, shift->count);
    if (ran && shift->culprit) {
        struct experiment_case *culprit = shift->culprit->measured;
        culprit->target->fault =
            fault_describe(shift->experiment, culprit, culprit->dataset, shift->culprit->worker);
    }
    arena_free(&arena);
    return ran;
}

/* How many of them may live together: whole placements if one fits, and at least one process. */
static size_t shift_size(const struct experiment *experiment,
                         const struct runner_process *processes, size_t count)
{
    const size_t room = experiment_spare_bytes(experiment);
    const size_t limit = worker_limit();
    size_t bytes = processes[0].measured->private_bytes;
    size_t whole = 0;
    size_t size = 1;

    for (; size < count; size++) {
        whole = processes[size].placement != processes[size - 1].placement ? size : whole;
        bytes += processes[size].measured->private_bytes;
        if (size == limit || bytes > room || (whole > 0 && bytes > LARGE_SHIFT_BYTES))
            return whole > 0 ? whole : size;
    }
    return size;
}

static void keep_counters(const struct runner_process *process, struct result_round *round)
{
    const double *counters = process->total.counters;

    /* fmax makes 0 of a NaN. */
    round->cycles = fmax(counters[COUNTER_CYCLES] / process->calls, 0);
    round->instructions = fmax(counters[COUNTER_INSTRUCTIONS] / process->calls, 0);
    round->branch_misses = fmax(counters[COUNTER_BRANCH_MISSES] / process->calls, 0);
    round->has_cache_misses = !isnan(counters[COUNTER_L1_MISSES]);
    round->cache_misses = fmax(counters[COUNTER_L1_MISSES] / process->calls, 0);
    round->last_level_misses = fmax(counters[COUNTER_LAST_LEVEL_MISSES] / process->calls, 0);
}

/* From the processes of one case, in the order of their placements. */
static struct result_round make_round(struct arena *arena, struct runner_process *const *processes)
{
    const size_t placements = processes[0]->measured->result.placements;
    double costs[MOST_PLACEMENTS];
    double cpu_costs[MOST_PLACEMENTS];
    size_t disturbed = 0;

    for (size_t i = 0; i < placements; i++) {
        costs[i] = processes[i]->total.seconds / processes[i]->calls;
        cpu_costs[i] = processes[i]->total.cpu_seconds / processes[i]->calls;
        disturbed += processes[i]->disturbed;
    }
    struct result_round round = round_of_placements(arena, costs, cpu_costs, placements);
    round.slices = processes[0]->slices;
    round.slice_count = processes[0]->measured->plan.slices;
    round.disturbed_slices = disturbed;
    keep_counters(processes[0], &round);
    return round;
}

/* By placement, and then by case. `by_case` gets MOST_PLACEMENTS entries for each case. */
static size_t list_processes(const struct experiment *experiment, const struct schedule *schedules,
                             struct experiment_case *const *cases, size_t count,
                             struct bb_random *random, struct runner_process *processes,
                             struct runner_process **by_case)
{
    size_t listed = 0;

    for (size_t placement = 0; placement < MOST_PLACEMENTS; placement++) {
        const struct bb_random shared = {bb_random_bits(random)};
        for (size_t i = 0; i < count; i++) {
            const struct schedule schedule = schedules[cases[i] - experiment->cases];
            struct runner_process **own = &by_case[i * MOST_PLACEMENTS];
            if (placement >= cases[i]->result.placements)
                continue;
            own[placement] = &processes[listed++];
            *own[placement] = (struct runner_process){
                cases[i],
                schedule,
                placement,
                shared,
                schedule.is_from_start ? 0 : shared.state % cases[i]->pool.count,
                .slices = placement > 0 ? own[0]->slices + placement * schedule.slices
                                        : arena_alloc(experiment->arena, cases[i]->plan.slices,
                                                      sizeof(double))};
        }
    }
    return listed;
}

/*
 * A timer tick can take 60 us in a virtual machine, and is then most of the noise. Slices keep
 * clear of it only if all rivals' can, so that none pays for ticks that another is spared.
 */
static bool fit_between_ticks(struct experiment_case *const *cases, size_t count)
{
    double longest = 0;

    for (size_t i = 0; i < count; i++)
        longest = fmax(longest, SLICE_STRETCH * cases[i]->plan.slice_seconds);
    return longest < (double)clock_tick_nanoseconds() * 1e-9 / 2;
}

bool turns_take(const struct experiment *experiment, const struct schedule *schedules,
                struct experiment_case *const *cases, size_t count, struct bb_random *random,
                struct result_round *rounds, bool *dropped, struct bb_failure *failure)
{
    struct arena arena = {0};
    struct runner_process *processes =
        arena_alloc(&arena, count * MOST_PLACEMENTS, sizeof *processes);
    struct runner_process **by_case = arena_alloc(&arena, count * MOST_PLACEMENTS, sizeof(void *));
    const size_t listed =
        list_processes(experiment, schedules, cases, count, random, processes, by_case);
    const bool avoids_ticks = fit_between_ticks(cases, count);
    bool ran = true;

    for (size_t first = 0; ran && !*dropped && first < listed;) {
        struct shift shift = {experiment, processes + first,
                              shift_size(experiment, processes + first, listed - first),
                              avoids_ticks, .failure = failure};
        ran = run_shift(&shift, random);
        *dropped = shift.culprit != NULL;
        first += shift.count;
    }
    for (size_t i = 0; ran && !*dropped && i < count; i++)
        rounds[i] = make_round(experiment->arena, &by_case[i * MOST_PLACEMENTS]);
    arena_free(&arena);
    return ran;
}
