/* The CPU's own event counters, for this process in user mode. Many virtual machines have none. */
#ifndef JOB_COUNTERS_H
#define JOB_COUNTERS_H

#include "base/arena.h"

enum {
    COUNTER_CYCLES,
    COUNTER_INSTRUCTIONS,
    COUNTER_BRANCH_MISSES,
    COUNTER_L1_MISSES,
    COUNTER_LAST_LEVEL_MISSES,
    COUNTER_COUNT
};

/* {0} is a set that counts nothing. */
struct counters {
    struct counter_group *groups;
    size_t count;
};

/*
 * They count this thread and those that it starts later, on every kind of core, and are closed with
 * the arena. On failure they count nothing, and the message says why. To lack only those of the
 * caches is no failure.
 */
bool counters_open(struct arena *arena, struct counters *counters, struct bb_failure *failure);

void counters_start(struct counters *counters);

/*
 * Gives the events since the start. One that was not counted all that time is NaN, so that any sum
 * with it is unknown too, and not merely low.
 */
void counters_stop(const struct counters *counters, double events[COUNTER_COUNT]);

#endif
