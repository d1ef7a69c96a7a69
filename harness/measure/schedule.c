#include "measure/schedule.h"

#include "measure/long_pass.h"

#include <math.h>

/* A case whose calls are longer than this takes fewer than the least slices, in proportion. */
static const double LONG_CALL_SECONDS = 50e-3;
/* What a switch of process costs a call no longer shows in one of this length. */
static const double UNWARMED_CALL_SECONDS = 1e-3;
/* Nor does what a new process costs. */
static const double UNSETTLED_CALL_SECONDS = 0.5;
static const double PASS_BATCH_SECONDS = 0.1e-3;
/* A round with rare calls has no warming calls, which could hide one, and so longer slices. */
static const double RARE_SLICE_SECONDS = 0.5e-3;
/* It holds a few of them, in case they come by the clock, unless that takes longer than this. */
static const double SEVERAL_RARE_SECONDS = 50e-3;
/* A large run has wider intervals, and less time for each case. */
static const struct pass_care USUAL_CARE = {.least_share = 0.01, .most_stretch = 3};
static const struct pass_care LARGE_RUN_CARE = {.least_share = 0.04, .most_stretch = 1.5};

enum {
    SEVERAL_RARE = 4,
    MOST_RARE_SLICES = 32,
    MOST_SMALL_CASES = 16,
    WARMING_SHARE = 4, /* one call for so many of a slice */
    /* These make a multiple of a hundred calls, so that each percent is a whole number of them. */
    PLANTED_SLICES = 25,
    PLANTED_BATCHES = 4,
};

/* Cases that are to make the same calls: two revisions, or else one case alone. */
struct peers {
    struct experiment_case *cases[2];
    size_t count;
    struct slice_plan plan; /* its `slices` are those of one process */
    const struct long_pass *passes;
    double learning_seconds; /* the longest among its rivals */
};

static size_t at_least_one(double value)
{
    return (size_t)fmax(1, round(value));
}

static double timed_seconds(struct slice_plan plan)
{
    return plan.call_seconds * (double)calls_per_slice(plan);
}

/* Slices of twice the usual length or more are fewer. */
static size_t slices_per_process(const struct experiment *experiment, const struct peers *peers)
{
    const struct slicing slicing = experiment->plan->slicing;
    const struct experiment_case *first = peers->cases[0];
    const double seconds = first->dataset->dataset->family->benchmark
                               ? fmax(timed_seconds(peers->plan), peers->plan.slice_seconds / 2)
                               : timed_seconds(peers->plan);
    const double in_same_time = (double)slicing.most * 2 * slicing.seconds / seconds;
    const double if_long = floor((double)slicing.least * LONG_CALL_SECONDS / seconds);
    const double all =
        fmin((double)slicing.most, fmax(in_same_time, fmin(if_long, (double)slicing.least)));

    return at_least_one(all / (double)first->result.placements);
}

/* Two revisions take the slower one's plan, or a large slowdown would make its slices very long. */
static size_t find_peers(struct arena *arena, const struct experiment *experiment,
                         struct peers **sets)
{
    struct experiment_case **cases = NULL;
    const size_t case_count = experiment_cases_to_measure(arena, experiment, &cases);
    size_t count = 0;

    for (size_t i = 0; i < case_count; i++) {
        struct peers *last = count > 0 ? &(*sets)[count - 1] : NULL;
        if (!experiment->plan->in_pairs || !last || last->count == 2 ||
            last->cases[0]->block != cases[i]->block)
            last = ARENA_PUSH(arena, *sets, count);
        last->cases[last->count++] = cases[i];
        if (last->count == 1 || cases[i]->plan.call_seconds > last->plan.call_seconds)
            last->plan = cases[i]->plan;
        last->plan.slices = slices_per_process(experiment, last);
    }
    return count;
}

static bool is_large_run(const struct experiment *experiment, size_t set_count)
{
    return !experiment->plan->in_pairs && set_count > MOST_SMALL_CASES;
}

/* In a large run, a kernel's quickest build stands for its others on that dataset. */
static const struct peers *stand_in(const struct experiment *experiment, const struct peers *sets,
                                    size_t count, size_t index)
{
    const struct experiment_case *own = sets[index].cases[0];
    const struct peers *best = NULL;
    size_t first = index;

    if (!is_large_run(experiment, count))
        return &sets[index];
    while (first > 0 && sets[first - 1].cases[0]->dataset == own->dataset)
        first--;
    for (const struct peers *peers = sets + first;
         peers < sets + count && peers->cases[0]->dataset == own->dataset; peers++)
        if (strcmp(peers->cases[0]->target->target->name, own->target->target->name) == 0 &&
            (!best || peers->plan.call_seconds < best->plan.call_seconds))
            best = peers;
    return best;
}

static bool shows_nothing(const struct peers *peers)
{
    return peers->passes->rare.count == 0 && peers->passes->settling_batches == 0 &&
           case_is_active(peers->cases[0]);
}

/* Of the sets that stand for themselves or else, the second time, of those that cannot rely on
 * their stand-ins. */
static bool take_passes(struct arena *arena, struct experiment *experiment, struct peers *sets,
                        size_t count, bool is_second, struct bb_failure *failure)
{
    struct long_pass *passes = arena_alloc(arena, 2 * count + 1, sizeof *passes);
    const struct pass_care care = is_large_run(experiment, count) ? LARGE_RUN_CARE : USUAL_CARE;
    size_t taken = 0;

    for (struct peers *peers = sets; peers < sets + count; peers++) {
        const struct peers *other = stand_in(experiment, sets, count, (size_t)(peers - sets));
        if (is_second == (other == peers))
            continue;
        if (is_second && shows_nothing(other)) {
            peers->passes = other->passes;
            continue;
        }
        const size_t calls = at_least_one(
            fmin((double)peers->plan.calls, PASS_BATCH_SECONDS / peers->plan.call_seconds));
        peers->passes = passes + taken;
        for (size_t i = 0; i < peers->count; i++)
            passes[taken++] = (struct long_pass){peers->cases[i], calls,
                                                 calls_per_round(peers->plan) / calls, care};
    }
    return long_passes_take(arena, experiment, passes, taken, failure);
}

/* Rivals all get the time to learn their input, or one that noise cheated of it would seem slow. In
 * a large run that would make one case's noise costly for all. */
static void share_learning(const struct experiment *experiment, struct peers *sets, size_t count)
{
    const bool is_large = is_large_run(experiment, count);

    for (size_t first = 0, end = 0; first < count; first = end) {
        double longest = 0;
        for (; end < count &&
               (is_large ? end == first : sets[end].cases[0]->block == sets[first].cases[0]->block);
             end++)
            for (size_t i = 0; i < sets[end].count; i++)
                longest = fmax(longest, sets[end].passes[i].learning_seconds);
        for (size_t i = first; i < end; i++)
            sets[i].learning_seconds = longest;
    }
}

static void plan_for_rare(struct peers *peers, const struct rare_calls *rare, size_t count,
                          double refill_seconds)
{
    const struct long_pass *pass = peers->passes;
    const double batch_seconds = peers->plan.call_seconds * (double)pass->batch_calls;
    const double wall_per_call = peers->plan.slice_seconds / (double)calls_per_slice(peers->plan);
    double gap = 0;
    double rate = 0;

    for (size_t i = 0; i < count; i++) {
        gap = fmax(gap, rare[i].gap);
        rate = fmax(rate, rare[i].rate);
    }
    const double least = fmax((double)pass->round_batches,
                              fmin(SEVERAL_RARE * gap, SEVERAL_RARE_SECONDS / batch_seconds));
    const double slice_seconds = fmax(RARE_SLICE_SECONDS, 20 * refill_seconds);
    const size_t length = rare_calls_length(
        rare, count, (size_t)least,
        at_least_one(fmin(MOST_RARE_SLICES, fmax(least, gap) * batch_seconds / slice_seconds)),
        &peers->plan.slices);
    peers->plan.calls = pass->batch_calls;
    peers->plan.batches = length / peers->plan.slices;
    peers->plan.slice_seconds = wall_per_call * (1 + rate) * (double)calls_per_slice(peers->plan);
}

static void lengthen_slices(struct slice_plan *plan, size_t times)
{
    plan->batches *= times;
    plan->slice_seconds *= (double)times;
}

static struct schedule make_schedule(const struct experiment *experiment, struct peers *peers)
{
    struct slice_plan *plan = &peers->plan;
    struct schedule schedule = {0};
    struct rare_calls rare[2];
    size_t rare_count = 0;
    size_t settled = 0;
    double refill_seconds = peers->learning_seconds;
    bool is_planted = false;

    for (size_t i = 0; i < peers->count; i++) {
        const struct rare_calls *found = &peers->passes[i].rare;
        /* A slow call that never came back is part of the start, if a round could reach it. */
        const bool is_once = found->share > 0 && found->rate == 0 &&
                             found->last < SEVERAL_RARE * peers->passes->round_batches;
        settled = (size_t)fmax((double)settled, fmax((double)peers->passes[i].settling_batches,
                                                     is_once ? (double)found->last + 1 : 0));
        refill_seconds = fmax(refill_seconds, peers->passes[i].refill_seconds);
        is_planted = is_planted || peers->cases[i]->target->target->planted_percent > 0;
        if (found->rate > 0)
            rare[rare_count++] = *found;
    }
    if (rare_count > 0) {
        plan_for_rare(peers, rare, rare_count, refill_seconds);
        schedule.is_from_start = true;
    } else {
        lengthen_slices(plan, at_least_one(refill_seconds / timed_seconds(*plan)));
        plan->slices = slices_per_process(experiment, peers);
        schedule.warming_calls = (size_t)round(refill_seconds / plan->call_seconds);
        if (plan->call_seconds < UNWARMED_CALL_SECONDS &&
            !peers->cases[0]->dataset->dataset->family->descriptor->rescan)
            schedule.warming_calls = at_least_one(fmax(
                (double)schedule.warming_calls, (double)calls_per_slice(*plan) / WARMING_SHARE));
    }
    if (is_planted && !schedule.is_from_start) {
        plan->slices = PLANTED_SLICES;
        lengthen_slices(plan, calls_per_slice(*plan) % PLANTED_BATCHES == 0 ? 1 : PLANTED_BATCHES);
    }
    schedule.slices = plan->slices;
    if (plan->call_seconds < UNSETTLED_CALL_SECONDS)
        schedule.settling_calls =
            settled * peers->passes->batch_calls +
            (schedule.is_from_start ? plan->calls : at_least_one((double)schedule.warming_calls));
    return schedule;
}

static bool apply_schedule(struct experiment *experiment, struct peers *peers,
                           struct schedule *schedules, struct bb_failure *failure)
{
    const struct schedule schedule = make_schedule(experiment, peers);

    for (size_t i = 0; i < peers->count; i++) {
        struct experiment_case *measured = peers->cases[i];
        schedules[measured - experiment->cases] = schedule;
        measured->plan = peers->plan;
        measured->plan.slices *= measured->result.placements;
        if (schedule.is_from_start && measured->dataset->dataset->family->benchmark &&
            !benchmark_inputs_enlarge(experiment, measured, calls_per_round(peers->plan), failure))
            return false;
    }
    return true;
}

bool schedules_make(struct experiment *experiment, struct schedule **schedules,
                    struct bb_failure *failure)
{
    struct arena arena = {0};
    struct peers *sets = NULL;
    const size_t count = find_peers(&arena, experiment, &sets);
    bool made = take_passes(&arena, experiment, sets, count, false, failure) &&
                take_passes(&arena, experiment, sets, count, true, failure);

    if (made)
        share_learning(experiment, sets, count);
    *schedules = arena_alloc(experiment->arena, experiment->plan->case_count, sizeof **schedules);
    for (size_t i = 0; made && i < count; i++)
        made = apply_schedule(experiment, &sets[i], *schedules, failure);
    arena_free(&arena);
    return made;
}
