/* Sampling where in the kernel's program the process is, on a timer. A process has one sampler. */
#ifndef RUNNER_SAMPLER_H
#define RUNNER_SAMPLER_H

#include "base/arena.h"

/* Starts the timer. The samples belong to the arena. */
bool sampler_open(struct arena *arena, struct bb_failure *failure);
void sampler_close(void);

/* Samples count only from a start to a stop. Without an open sampler these two do nothing. */
void sampler_start(void);
void sampler_stop(void);

/* Whether there are enough samples, or the timer has run for long enough. */
bool sampler_is_done(void);

/*
 * A uint64_t for each sample: an address as the module's file has it. A sample in a library has
 * that of the call that led there, or 0 if the module made none.
 */
struct bb_bytes sampler_addresses(void);

#endif
