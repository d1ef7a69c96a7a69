/* One round of one block: a process for each placement of each case, which take turns on one core.
 */
#ifndef MEASURE_TURNS_H
#define MEASURE_TURNS_H

#include "measure/schedule.h"

/*
 * Gives each case's round, in `rounds`. If a kernel is at fault, it records that with its target,
 * sets `dropped` and gives none.
 */
bool turns_take(const struct experiment *experiment, const struct schedule *schedules,
                struct experiment_case *const *cases, size_t count, struct bb_random *random,
                struct result_round *rounds, bool *dropped, struct bb_failure *failure);

#endif
