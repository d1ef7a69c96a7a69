/* From the comparisons made for a claim to its verdict, and to what that depends on. */
#ifndef ANALYSIS_RULING_H
#define ANALYSIS_RULING_H

#include "analysis/statistics.h"
#include "system/names.h"

/* The first three can be said of one comparison. */
enum ruling {
    RULING_HOLDS,
    RULING_UNDERSTATED,
    RULING_REFUTED,
    RULING_INCONCLUSIVE,
    RULING_DEPENDS
};

enum { PLAIN_RULINGS = RULING_INCONCLUSIVE };

/* Those of the first three that a measurement cannot rule out. */
struct possible {
    bool is[PLAIN_RULINGS];
};

/* The speedup that is claimed. */
struct band {
    double least;
    double most;
};

/*
 * Inside the band a claim holds; past it, away from 1, it is understated; and anywhere else it is
 * refuted. A bound of 1 must be cleared by `threshold` (0.02 for 2%).
 */
struct possible ruling_possible(struct estimate speedup, struct band band, double threshold);

/* The one ruling that is possible, or else inconclusive. */
enum ruling ruling_of(struct possible possible);

/* One comparison, with a value for each factor, such as "gcc" for the compiler. */
struct observation {
    struct names values;
    struct possible possible;
};

struct judgement {
    enum ruling ruling;
    size_t counts[PLAIN_RULINGS + 1]; /* of the observations, by their own ruling */
    struct names causes;              /* the factors that it depends on, the strongest first */
};

/*
 * A claim depends when no one ruling fits all its observations, and then on each factor that
 * overturns a ruling with all else equal. Otherwise it gets the ruling that fits, provided that
 * most observations are conclusive.
 */
struct judgement ruling_weigh(struct arena *arena, struct names factors,
                              const struct observation *observations, size_t count);

const char *ruling_name(enum ruling ruling);

#endif
