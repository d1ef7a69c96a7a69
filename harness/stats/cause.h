/* Which of the counts most likely accounts for the difference between two cases. */
#ifndef STATS_CAUSE_H
#define STATS_CAUSE_H

#include "model/results.h"

enum count_source { COUNT_ABSENT, COUNT_SIMULATED, COUNT_HARDWARE };

/* What is known of one call of a case. */
struct figures {
    const char *name; /* the kernel's, unless the caller has a better one for a sentence */
    const char *item;
    double items;
    double seconds;           /* 0 if it was not timed */
    enum count_source source; /* of the next two */
    double instructions;
    double branch_misses;
    enum count_source cache_source;
    double cache_misses; /* in the first level */
    double last_level_misses;
    struct allocations allocations;
    double vector_bits;
    double threads;
    double placement_spread;
};

/*
 * `counted` is the same case in a run under callgrind, or NULL. Hardware counters come before it,
 * where `measured` has them.
 */
struct figures figures_of(struct arena *arena, const struct result_case *measured,
                          const struct result_case *counted);

/* A rough time for those counts. */
double cause_price(struct costs costs);

enum cause {
    CAUSE_UNKNOWN,
    CAUSE_INSTRUCTIONS,
    CAUSE_BRANCHES,
    CAUSE_CACHE,
    CAUSE_ALLOCATIONS,
    CAUSE_VECTORS,
    CAUSE_THREADS,
    CAUSE_COUNT
};

struct causes {
    enum cause first;
    enum cause second; /* CAUSE_UNKNOWN unless another weighs nearly as much */
};

/* Why `worse` takes longer than `better` or, if they were not timed, runs more instructions. */
struct causes causes_find(const struct figures *worse, const struct figures *better);

/* For scripts, such as "branches". */
const char *cause_name(enum cause cause);

#endif
