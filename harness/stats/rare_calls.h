/* What a long pass shows: a slow start, and rare calls that hold a share of all the time. */
#ifndef STATS_RARE_CALLS_H
#define STATS_RARE_CALLS_H

#include "base/arena.h"

/* The cost of each batch of a pass, in order. */
struct cost_series {
    const float *costs;
    size_t count;
};

/* The batches that stand out from their neighbours. */
struct rare_calls {
    const double
        *excess; /* of each batch over its neighbours, or 0; in batches of the usual cost */
    size_t count;
    double share; /* of all the cost */
    double rate;  /* the excess per batch, from the first large one to the last; 0 if only one */
    double gap;   /* the batches from one large one to the next */
    size_t last;  /* the last large one */
};

/* Each batch's excess over its neighbours, in batches of their cost; 0 unless it stands out. */
struct cost_series series_spikes(struct arena *arena, struct cost_series series);

struct rare_calls rare_calls_find(struct arena *arena, struct cost_series spikes);

/* The batches of a slow start, before the usual cost is reached. */
size_t series_settling(struct arena *arena, struct cost_series series);

/* The batches before the first that is about as quick as those of the second half. */
size_t series_warming(struct arena *arena, struct cost_series series);

/* The lesser cost of each batch that both have. Noise seldom strikes the same batch twice. */
struct cost_series series_least(struct arena *arena, struct cost_series first,
                                struct cost_series second);

/*
 * The fewest batches from the start, and at least `least`, that hold the rare calls of each of
 * those passes at their true rate; or else the number that comes nearest. It can be cut into equal
 * slices, which `slices` gets: at most `most_slices`, and no fewer than a quarter of that.
 */
size_t rare_calls_length(const struct rare_calls *passes, size_t count, size_t least,
                         size_t most_slices, size_t *slices);

#endif
