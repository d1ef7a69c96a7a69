#include "stats/speedup.h"

#include <math.h>

/* With fewer turns than this, noise alone can make one placement the slower in all of them. */
enum { LEAST_TURNS = 4 };

/* A coarse clock can read no time at all, and no ratio can be taken of that. */
static const double LEAST_COST = 1e-12;

struct samples {
    double *values;
    size_t count;
};

static size_t smaller(size_t left, size_t right)
{
    return left < right ? left : right;
}

static double *copy_costs(struct arena *arena, const double *costs, size_t count)
{
    double *copy = arena_alloc(arena, count, sizeof *copy);

    for (size_t i = 0; i < count; i++)
        copy[i] = fmax(costs[i], LEAST_COST);
    return copy;
}

struct result_round round_of_placements(struct arena *arena, const double *costs,
                                        const double *cpu_costs, size_t count)
{
    const double *kept = copy_costs(arena, costs, count);

    return (struct result_round){.cost = median(copy_costs(arena, costs, count), count),
                                 .slices = kept,
                                 .slice_count = count,
                                 .cpu_cost = median(copy_costs(arena, cpu_costs, count), count),
                                 .placement_costs = kept,
                                 .placement_count = count};
}

static bool is_single(const struct result_case *measured, size_t round)
{
    return measured->rounds[round].placement_count == 1 && measured->placements > 1;
}

/* The costs of the full turn that ends with that round, by placement; none if no turn ends there.
 */
static struct samples turn_ending(struct arena *arena, const struct result_case *measured,
                                  size_t round)
{
    const struct result_round *last = &measured->rounds[round];
    const size_t count = measured->placements;

    if (!is_single(measured, round))
        return (struct samples){copy_costs(arena, last->placement_costs, last->placement_count),
                                last->placement_count};
    if (round + 1 < count)
        return (struct samples){0};
    double *costs = arena_alloc(arena, count, sizeof *costs);
    for (size_t i = 0, first = round + 1 - count; i < count; i++) {
        if (!is_single(measured, first + i) || measured->rounds[first + i].placement != i)
            return (struct samples){0};
        costs[i] = measured->rounds[first + i].cost;
    }
    return (struct samples){costs, count};
}

/* A side with fewer placements lends each of them to several ranks. */
static double ratio_by_rank(struct arena *arena, struct samples over, struct samples under)
{
    const size_t count = over.count > under.count ? over.count : under.count;
    double *ratios = arena_alloc(arena, count, sizeof *ratios);

    /* For the sorting. */
    median(over.values, over.count);
    median(under.values, under.count);
    for (size_t i = 0; i < count; i++)
        ratios[i] = over.values[i * over.count / count] / under.values[i * under.count / count];
    return median(ratios, count);
}

static double ratio_by_slice(struct arena *arena, const struct result_round *over,
                             const struct result_round *under)
{
    const size_t count = smaller(over->slice_count, under->slice_count);
    double *ratios = arena_alloc(arena, count, sizeof *ratios);

    for (size_t i = 0; i < count; i++)
        ratios[i] = over->slices[i] / under->slices[i];
    return median(ratios, count);
}

/* Single placements may narrow what the turns show, but never to a side of 1 on their own. */
static struct estimate combine(struct samples turns, struct samples singles,
                               struct confidence confidence)
{
    if (singles.count == 0)
        return estimate_median(turns.values, turns.count, confidence);

    struct estimate single = estimate_median(singles.values, singles.count, confidence);
    if (single.has_interval) {
        single.low = fmin(single.low, 1);
        single.high = fmax(single.high, 1);
    }
    if (turns.count == 0)
        return single;
    struct estimate whole = estimate_median(turns.values, turns.count, confidence);
    if (!single.has_interval || whole.median < single.low || whole.median > single.high)
        return whole;
    whole.low = whole.has_interval ? fmax(whole.low, single.low) : single.low;
    whole.high = whole.has_interval ? fmin(whole.high, single.high) : single.high;
    whole.has_interval = true;
    return whole;
}

struct estimate paired_speedup(struct arena *arena, const struct result_case *measured,
                               const struct result_case *baseline, struct confidence confidence)
{
    const size_t rounds = smaller(measured->round_count, baseline->round_count);
    struct samples turns = {arena_alloc(arena, rounds, sizeof *turns.values)};
    struct samples singles = {arena_alloc(arena, rounds, sizeof *singles.values)};

    for (size_t round = 0; round < rounds; round++) {
        const struct result_round *ours = &measured->rounds[round];
        const struct result_round *theirs = &baseline->rounds[round];
        if (ours->placement_count == 0 || theirs->placement_count == 0) {
            turns.values[turns.count++] = ours->placement_count == theirs->placement_count
                                              ? ratio_by_slice(arena, theirs, ours)
                                              : theirs->cost / ours->cost;
            continue;
        }
        if (is_single(measured, round) || is_single(baseline, round))
            singles.values[singles.count++] = theirs->cost / ours->cost;
        const struct samples over = turn_ending(arena, baseline, round);
        const struct samples under = turn_ending(arena, measured, round);
        if (over.count > 0 && under.count > 0)
            turns.values[turns.count++] = ratio_by_rank(arena, over, under);
    }
    struct estimate speedup = combine(turns, singles, confidence);
    speedup.has_interval = speedup.has_interval || measured->exact;
    return speedup;
}

struct estimate placement_cost_spread(struct arena *arena, const struct result_case *measured)
{
    const size_t count = measured->placements;
    double *sums = arena_alloc(arena, count + 1, sizeof *sums);
    const double **turns = NULL;
    size_t turn_count = 0;
    size_t slowest = 0;
    size_t fastest = 0;

    for (size_t round = 0; count > 1 && round < measured->round_count; round++) {
        const struct samples turn = turn_ending(arena, measured, round);
        if (turn.count != count)
            continue;
        *ARENA_PUSH(arena, turns, turn_count) = turn.values;
        for (size_t i = 0; i < count; i++)
            sums[i] += log(turn.values[i]);
    }
    if (turn_count == 0)
        return (struct estimate){0};
    for (size_t i = 0; i < count; i++) {
        slowest = sums[i] > sums[slowest] ? i : slowest;
        fastest = sums[i] < sums[fastest] ? i : fastest;
    }
    double *ratios = arena_alloc(arena, turn_count, sizeof *ratios);
    for (size_t i = 0; i < turn_count; i++)
        ratios[i] = turns[i][slowest] / turns[i][fastest];
    struct estimate spread = estimate_median(ratios, turn_count, STANDARD_CONFIDENCE);
    if (!spread.has_interval)
        spread.low = turn_count >= LEAST_TURNS ? ratios[0] : 1;
    spread.median = fmax(1, spread.median);
    spread.low = fmax(1, spread.low);
    return spread;
}
