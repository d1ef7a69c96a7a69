/* How much faster one case is than another, from rounds in which they took turns. */
#ifndef STATS_SPEEDUP_H
#define STATS_SPEEDUP_H

#include "model/results.h"
#include "stats/statistics.h"

/*
 * A round from the cost of each of `count` placements, in their order, by the wall clock and by the
 * CPU's. Those are its slices too. For a round of one placement among several, set its `placement`.
 */
struct result_round round_of_placements(struct arena *arena, const double *costs,
                                        const double *cpu_costs, size_t count);

/*
 * The baseline's cost over that of `measured`: the median over rounds, with its interval.
 *
 * In a full turn of the placements, each side's are put in order of cost and paired by rank, and
 * the turn's ratio is the median of those ratios. Where both cases have several `placements` and a
 * round has one, a run of such rounds from placement 0 to the last makes a turn. Those rounds also
 * give an interval of their own, sooner; it takes in 1, so it can show `equivalent` and no more.
 *
 * For rounds without placements, a round's ratio is the median of its slice-by-slice ratios.
 */
struct estimate paired_speedup(struct arena *arena, const struct result_case *measured,
                               const struct result_case *baseline, struct confidence confidence);

/*
 * The cost at the slowest placement over that at the fastest, from full turns; a median of 0 if
 * there are none. `low` is 1 with too few turns to tell.
 */
struct estimate placement_cost_spread(struct arena *arena, const struct result_case *measured);

#endif
