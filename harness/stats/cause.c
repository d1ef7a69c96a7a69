#include "stats/cause.h"

#include "stats/ranking.h"

#include <math.h>

/*
 * Rough prices on a current CPU, in seconds. They only have to put the causes in order, and tell a
 * count that could account for the difference from one that is far too small.
 */
static const double LEAST_PER_INSTRUCTION = 0.08e-9;
static const double MOST_PER_INSTRUCTION = 0.3e-9;
static const double PER_BRANCH_MISS = 4e-9;
static const double PER_CACHE_MISS = 1.5e-9;
static const double PER_LAST_LEVEL_MISS = 5e-9;
static const double PER_ALLOCATION = 15e-9;
static const double PER_ALLOCATED_BYTE = 0.02e-9;
/* In malloc and free together, on their slower paths. */
static const double INSTRUCTIONS_PER_ALLOCATION = 400;

/* The share of the difference that a cause must be able to account for. */
static const double LEAST_SHARE = 0.2;
/* The share of the first cause's weight from which a second is named too. */
static const double SECOND_SHARE = 0.67;

/* The medians of the rounds that were counted. */
static void take_counters(struct arena *arena, const struct result_case *measured,
                          struct figures *figures)
{
    double *instructions = arena_alloc(arena, measured->round_count, sizeof *instructions);
    double *branch_misses = arena_alloc(arena, measured->round_count, sizeof *branch_misses);
    double *cache_misses = arena_alloc(arena, measured->round_count, sizeof *cache_misses);
    double *last_level_misses =
        arena_alloc(arena, measured->round_count, sizeof *last_level_misses);
    size_t count = 0;
    size_t cache_count = 0;

    for (const struct result_round *round = measured->rounds;
         round < measured->rounds + measured->round_count; round++) {
        instructions[count] = round->instructions;
        branch_misses[count] = round->branch_misses;
        count += round->cycles > 0;
        cache_misses[cache_count] = round->cache_misses;
        last_level_misses[cache_count] = round->last_level_misses;
        cache_count += round->has_cache_misses;
    }
    if (count > 0) {
        figures->source = COUNT_HARDWARE;
        figures->instructions = median(instructions, count);
        figures->branch_misses = median(branch_misses, count);
    }
    if (cache_count > 0) {
        figures->cache_source = COUNT_HARDWARE;
        figures->cache_misses = median(cache_misses, cache_count);
        figures->last_level_misses = median(last_level_misses, cache_count);
    }
}

static void take_profile(const struct profile *profile, struct figures *figures)
{
    figures->vector_bits = (double)profile->vector_bits;
    if (profile->uncounted)
        return;
    figures->source = figures->cache_source = COUNT_SIMULATED;
    figures->instructions = profile->total.instructions;
    figures->branch_misses = profile->total.branch_misses;
    figures->cache_misses = profile->total.cache_misses;
    figures->last_level_misses = profile->total.last_level_misses;
}

struct figures figures_of(struct arena *arena, const struct result_case *measured,
                          const struct result_case *counted)
{
    const double items = measured->dataset->items;
    struct figures figures = {
        measured->kernel,
        measured->dataset->item,
        items,
        .seconds = measured->exact ? 0 : cost_per_item(arena, measured).median * items,
        .allocations = measured->allocations,
        .vector_bits = measured->vector_bits,
        .threads = fmax(measured->threads, 1),
        .placement_spread = measured->placement_spread};

    if (counted && counted->profile)
        take_profile(counted->profile, &figures);
    else if (counted)
        take_profile(&(struct profile){.total = {0, counted->rounds[0].cost, counted->branch_misses,
                                                 counted->cache_misses, counted->last_level_misses},
                                       .vector_bits = (size_t)measured->vector_bits},
                     &figures);
    take_counters(arena, measured, &figures);
    return figures;
}

double cause_price(struct costs costs)
{
    return costs.instructions * LEAST_PER_INSTRUCTION + costs.branch_misses * PER_BRANCH_MISS +
           costs.cache_misses * PER_CACHE_MISS + costs.last_level_misses * PER_LAST_LEVEL_MISS;
}

static double excess(double worse, double better)
{
    return fmax(worse - better, 0);
}

/* The extra instructions go to the allocator as far as it can have run them, and then to the code.
 */
static void weigh_work(const struct figures *worse, const struct figures *better,
                       double weights[CAUSE_COUNT])
{
    const bool both_allocate = worse->allocations.counted && better->allocations.counted;
    const double allocations =
        both_allocate ? excess(worse->allocations.calls, better->allocations.calls) : 0;
    const double bytes =
        both_allocate ? excess(worse->allocations.bytes, better->allocations.bytes) : 0;
    const bool lost_vectors = worse->vector_bits < better->vector_bits;

    weights[CAUSE_ALLOCATIONS] =
        PER_ALLOCATION * allocations + (worse->seconds > 0 ? PER_ALLOCATED_BYTE * bytes : 0);
    if (worse->source == COUNT_ABSENT || better->source == COUNT_ABSENT) {
        weights[CAUSE_VECTORS] = lost_vectors ? excess(worse->seconds, better->seconds) / 2 : 0;
        return;
    }
    const double extra = excess(worse->instructions, better->instructions);
    const double in_allocator = fmin(extra, INSTRUCTIONS_PER_ALLOCATION * allocations);
    const double price =
        fmin(fmax(better->seconds / fmax(better->instructions, 1), LEAST_PER_INSTRUCTION),
             MOST_PER_INSTRUCTION);

    weights[CAUSE_ALLOCATIONS] = fmax(weights[CAUSE_ALLOCATIONS], price * in_allocator);
    weights[lost_vectors ? CAUSE_VECTORS : CAUSE_INSTRUCTIONS] = price * (extra - in_allocator);
}

static void weigh_waits(const struct figures *worse, const struct figures *better,
                        double weights[CAUSE_COUNT])
{
    if (worse->source != COUNT_ABSENT && better->source != COUNT_ABSENT)
        weights[CAUSE_BRANCHES] =
            PER_BRANCH_MISS * excess(worse->branch_misses, better->branch_misses);
    if (worse->cache_source != COUNT_ABSENT && better->cache_source != COUNT_ABSENT)
        weights[CAUSE_CACHE] =
            PER_CACHE_MISS * excess(worse->cache_misses, better->cache_misses) +
            PER_LAST_LEVEL_MISS * excess(worse->last_level_misses, better->last_level_misses);
    weights[CAUSE_THREADS] = better->seconds * excess(better->threads / fmax(worse->threads, 1), 1);
}

static enum cause heaviest(const double weights[CAUSE_COUNT], enum cause but, double least)
{
    enum cause found = CAUSE_UNKNOWN;

    for (enum cause cause = CAUSE_INSTRUCTIONS; cause < CAUSE_COUNT; cause++)
        if (cause != but && weights[cause] >= least && weights[cause] > weights[found])
            found = cause;
    return found;
}

struct causes causes_find(const struct figures *worse, const struct figures *better)
{
    double weights[CAUSE_COUNT] = {0};

    weigh_work(worse, better, weights);
    if (worse->seconds > 0)
        weigh_waits(worse, better, weights);
    const enum cause first =
        heaviest(weights, CAUSE_UNKNOWN, LEAST_SHARE * excess(worse->seconds, better->seconds));
    return (struct causes){first, first == CAUSE_UNKNOWN
                                      ? first
                                      : heaviest(weights, first, SECOND_SHARE * weights[first])};
}

const char *cause_name(enum cause cause)
{
    static const char *const names[CAUSE_COUNT] = {
        "unknown", "instructions", "branches", "cache", "allocations", "vectors", "threads"};

    return names[cause];
}
