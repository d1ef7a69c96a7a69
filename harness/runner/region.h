/* The stretch of a call that is measured: by the clocks, the counters, the sampler or callgrind. */
#ifndef RUNNER_REGION_H
#define RUNNER_REGION_H

#include "runner/runner.h"

/* The regions from now on add to `timing`, and leave their allocations in `allocations` if that is
 * not NULL. */
void region_aim(struct timing *timing, struct allocation_tally *allocations);

/* To be called after the process has waited for the harness. */
void region_resume(void);

void region_start(void);
void region_stop(void);

/* Callgrind counts from a call of the first to one of the second. It finds them by name. */
BB_EXPORT void boardbench_start_counting(void);
BB_EXPORT void finish_counting_for_boardbench(void);

#endif
