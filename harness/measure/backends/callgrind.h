/* Running one module's cases under callgrind. */
#ifndef MEASURE_BACKENDS_CALLGRIND_H
#define MEASURE_BACKENDS_CALLGRIND_H

#include "measure/callgrind.h"
#include "measure/state.h"

/*
 * Makes so many calls on the case's first input, and gives the counts of the last. If the kernel is
 * at fault, or valgrind cannot run it, that is recorded with its target.
 */
bool callgrind_simulate(struct arena *arena, const struct experiment *experiment,
                        const struct experiment_case *counted, size_t calls,
                        struct simulation *simulation, struct bb_failure *failure);

#endif
