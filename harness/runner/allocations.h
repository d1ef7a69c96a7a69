/*
 * Counting what a kernel asks of malloc, its relatives and C++'s `new`. Only a process that
 * verifies has the library that sees those calls, so timed rounds do not pay for it.
 */
#ifndef RUNNER_ALLOCATIONS_H
#define RUNNER_ALLOCATIONS_H

#include "job/job.h"

/* False if the program has a malloc, or uses an operator new, whose calls cannot be seen. */
bool allocations_can_count(bool uses_new);

/* Counts from now on, in every thread of this process. The function above must have said yes. */
void allocations_start(void);

/* What was allocated since the start. */
struct allocation_tally allocations_stop(void);

#endif
