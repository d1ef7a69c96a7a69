#include "measure/state.h"

#include "base/clock.h"
#include "base/machine.h"
#include "binary/fingerprint.h"
#include "stats/speedup.h"

#include <math.h>

/* The datasets of a sweep share the budget of so many. */
static const double MOST_BUDGETS = 5;

struct block {
    struct stop_state state;
    double fraction; /* 1 once it has stopped */
    double weight;   /* the seconds that a round of it is planned to take */
};

struct loop {
    struct experiment *experiment;
    struct stop_rule rule;
    const char *stage;
    struct block *blocks; /* by the cases' `block` */
    double fraction;      /* of all, before this round and ... */
    double step;          /* ... what a round adds to it */
};

const struct backend *backend_for(const struct metric *metric)
{
    static const struct backend *const all[] = {&BACKEND_TIME, &BACKEND_CALLGRIND, &BACKEND_PROCESS,
                                                &BACKEND_ALLOCATIONS, NULL};
    size_t i = 0;

    while (all[i] && all[i]->metric != metric)
        i++;
    return all[i];
}

static struct experiment start(const struct plan *plan, const struct backend *backend)
{
    struct arena *arena = plan->arena;
    const struct experiment experiment = {
        arena,
        plan,
        .targets = arena_alloc(arena, plan->target_count, sizeof *experiment.targets),
        .datasets = arena_alloc(arena, plan->dataset_count, sizeof *experiment.datasets),
        .cases = arena_alloc(arena, plan->case_count, sizeof *experiment.cases),
        .measures = backend->round != NULL,
        .cores = machine_core_count(),
        .confidence = STANDARD_CONFIDENCE};

    for (size_t i = 0; i < plan->target_count; i++)
        experiment.targets[i].target = &plan->targets[i];
    for (size_t i = 0; i < plan->dataset_count; i++)
        experiment.datasets[i] =
            (struct experiment_dataset){&plan->datasets[i], .items = 1, .repeats = 1};
    for (size_t i = 0, first = 0; i < plan->case_count; i++) {
        const struct plan_case *planned = &plan->cases[i];
        first = planned->dataset == plan->cases[first].dataset ? first : i;
        experiment.cases[i] = (struct experiment_case){&experiment.targets[planned->target],
                                                       &experiment.datasets[planned->dataset],
                                                       planned->group,
                                                       plan->in_pairs ? planned->group : first,
                                                       planned->left_out,
                                                       .result.threads = 1};
    }
    return experiment;
}

/* Without binutils, a run goes on without the sizes. */
static bool read_modules(struct experiment *experiment, bool with_sizes, struct bb_failure *failure)
{
    struct arena arena = {0};
    struct experiment_target **targets = NULL;
    struct listing *listings =
        arena_alloc(&arena, experiment->plan->target_count, sizeof *listings);
    struct bb_failure missing;
    size_t count = 0;
    bool read = true;

    for (size_t i = 0; read && i < experiment->plan->target_count; i++) {
        const struct module *module = experiment->plan->targets[i].module;
        if (!module)
            continue;
        read = fingerprint_module(module->path, &experiment->targets[i].fingerprint, failure);
        listings[count] =
            (struct listing){module->path, module->kernel->family->descriptor->untimed};
        *ARENA_PUSH(&arena, targets, count) = &experiment->targets[i];
    }
    if (read && with_sizes && count > 0 && !listing_read(&arena, listings, count, false, &missing))
        strings_add(experiment->arena, &experiment->notes,
                    arena_format(experiment->arena, "The results have no code sizes: %s.",
                                 missing.message));
    for (size_t i = 0; i < count; i++) {
        targets[i]->code_bytes = listings[i].bytes;
        targets[i]->vector_bits = listings[i].vector_bits;
    }
    arena_free(&arena);
    return read;
}

static bool is_live(const struct experiment *experiment, struct comparison comparison)
{
    return case_is_active(&experiment->cases[comparison.subject]) &&
           case_is_active(&experiment->cases[comparison.baseline]);
}

size_t experiment_cases_to_measure(struct arena *arena, const struct experiment *experiment,
                                   struct experiment_case ***cases)
{
    const struct plan *plan = experiment->plan;
    bool *is_alone = arena_alloc(arena, plan->case_count, sizeof *is_alone);
    size_t count = 0;

    for (size_t i = 0; plan->in_pairs && i < plan->comparison_count; i++)
        is_alone[plan->comparisons[i].subject] = is_alone[plan->comparisons[i].baseline] =
            !is_live(experiment, plan->comparisons[i]);
    *cases = NULL;
    for (size_t i = 0; i < plan->case_count; i++)
        if (case_is_active(&experiment->cases[i]) && !plan->cases[i].verify_only && !is_alone[i])
            *ARENA_PUSH(arena, *cases, count) = &experiment->cases[i];
    return count;
}

struct result_round round_of_count(struct arena *arena, double cost)
{
    double *slice = arena_alloc(arena, 1, sizeof *slice);

    *slice = fmax(cost, ZERO_COST);
    return (struct result_round){*slice, slice, 1, *slice};
}

static void tick(void *context, double fraction_of_round)
{
    const struct loop *loop = context;

    progress_update(loop->experiment->plan->settings.progress, loop->stage,
                    loop->fraction + loop->step * fraction_of_round, 0);
}

/* Keeps the round of each case that has one, and charges its block a share of the time. */
static bool keep_round(const struct loop *loop, struct experiment_case *const *cases, size_t count,
                       double seconds)
{
    double total = 0;
    bool is_kept = false;

    for (size_t i = 0; i < count; i++)
        loop->blocks[cases[i]->block].weight = 0;
    for (size_t i = 0; i < count; i++) {
        const double weight =
            fmax(cases[i]->plan.slice_seconds * (double)cases[i]->plan.slices, 1e-9);
        loop->blocks[cases[i]->block].weight += weight;
        total += weight;
    }
    for (size_t i = 0; i < count; i++) {
        struct result_case *result = &cases[i]->result;
        struct block *block = &loop->blocks[cases[i]->block];
        if (i == 0 || cases[i]->block != cases[i - 1]->block)
            block->state.seconds += seconds * block->weight / total;
        if (cases[i]->next_round.slice_count == 0 || !case_is_active(cases[i]))
            continue;
        *ARENA_PUSH(loop->experiment->arena, result->rounds, result->round_count) =
            cases[i]->next_round;
        result->disturbed_slices += cases[i]->next_round.disturbed_slices;
        block->state.rounds = result->round_count;
        is_kept = true;
    }
    return is_kept;
}

static void count_settled(struct arena *arena, const struct loop *loop)
{
    const struct experiment *experiment = loop->experiment;
    const struct plan *plan = experiment->plan;

    for (size_t i = 0; i < plan->case_count; i++)
        loop->blocks[i].state =
            (struct stop_state){loop->blocks[i].state.rounds, loop->blocks[i].state.seconds};
    for (size_t i = 0; i < plan->comparison_count; i++) {
        const struct experiment_case *subject = &experiment->cases[plan->comparisons[i].subject];
        const struct experiment_case *baseline = &experiment->cases[plan->comparisons[i].baseline];
        struct block *block = &loop->blocks[subject->block];
        if (block->fraction >= 1 || !is_live(experiment, plan->comparisons[i]))
            continue;
        if (subject->result.round_count > 0 && subject->result.rounds->placement_count == 1)
            block->state.turn_rounds = subject->result.placements;
        stopping_count(
            loop->rule,
            paired_speedup(arena, &subject->result, &baseline->result, experiment->confidence),
            plan->settings.threshold, i, &block->state);
    }
}

static void decide(struct arena *arena, struct loop *loop)
{
    const double before = loop->fraction;
    double done = 0;
    double total = 0;

    if (loop->rule.rounds == 0)
        count_settled(arena, loop);
    for (size_t i = 0; i < loop->experiment->plan->case_count; i++) {
        struct block *block = &loop->blocks[i];
        if (block->fraction < 1)
            block->fraction =
                stopping_fraction(loop->rule, loop->experiment->confidence, block->state);
        done += block->weight * block->fraction;
        total += block->weight;
    }
    loop->fraction = done / total;
    loop->step = fmin(loop->fraction - before, (1 - loop->fraction) / 2);
}

/* Sets `more` to whether there was anything left to measure. */
static bool take_round(struct arena *arena, struct loop *loop, const struct backend *backend,
                       bool *more, struct bb_failure *failure)
{
    struct experiment *experiment = loop->experiment;
    const int64_t start = clock_nanoseconds(CLOCK_MONOTONIC);
    struct experiment_case **cases = NULL;
    const size_t active = experiment_cases_to_measure(arena, experiment, &cases);
    size_t count = 0;

    for (size_t i = 0; i < active; i++) {
        cases[i]->next_round = (struct result_round){0};
        if (loop->blocks[cases[i]->block].fraction < 1)
            cases[count++] = cases[i];
    }
    *more = count > 0;
    if (count == 0)
        return true;
    tick(loop, 0);
    if (!backend->round(arena, experiment, cases, count, failure))
        return false;
    if (keep_round(loop, cases, count, clock_since(CLOCK_MONOTONIC, start))) {
        experiment->round++;
        decide(arena, loop);
    }
    return true;
}

static bool take_rounds(struct experiment *experiment, const struct backend *backend,
                        struct stop_rule rule, struct bb_failure *failure)
{
    const struct plan *plan = experiment->plan;
    struct loop loop = {experiment, rule, backend->metric->exact ? "counting" : "measuring",
                        arena_alloc(plan->arena, plan->case_count, sizeof *loop.blocks)};
    size_t comparisons = 0;
    bool ran = true;

    loop.rule.most_seconds *= fmin(1, MOST_BUDGETS / (double)plan->dataset_count);
    if (backend->metric->exact) {
        loop.rule.rounds = 1;
        loop.step = 1;
    }
    for (size_t i = 0; i < plan->comparison_count; i++)
        comparisons += is_live(experiment, plan->comparisons[i]);
    experiment->confidence = stopping_confidence(loop.rule, comparisons);
    experiment->ticker = (struct ticker){tick, &loop};
    for (bool more = true; ran && more;) {
        struct arena arena = {0};
        ran = take_round(&arena, &loop, backend, &more, failure);
        arena_free(&arena);
    }
    experiment->ticker = (struct ticker){0};
    return ran;
}

bool experiment_run(const struct plan *plan, const struct backend *backend, struct stop_rule rule,
                    struct results *results, struct bb_failure *failure)
{
    struct experiment experiment = start(plan, backend);
    struct bb_failure later;
    bool ran = (!backend->check || backend->check(failure)) &&
               read_modules(&experiment, experiment.measures, failure) &&
               backend->prepare(&experiment, failure) &&
               (!backend->round || take_rounds(&experiment, backend, rule, failure));

    if (experiment.round > 0 && backend->finish)
        ran = backend->finish(&experiment, ran ? failure : &later) && ran;
    experiment_collect(&experiment, backend->metric, results);
    results->partial = !ran;
    return ran;
}
