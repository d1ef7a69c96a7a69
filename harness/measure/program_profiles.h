/* Counting and sampling a command that has been tried, or one benchmark of a program. */
#ifndef MEASURE_PROGRAM_PROFILES_H
#define MEASURE_PROGRAM_PROFILES_H

#include "base/program_samples.h"
#include "measure/callgrind.h"
#include "plan/plan.h"

/*
 * Counts one run of a command, or one iteration of a benchmark's timed loop, as the project linked
 * it. Misses are counted only if it `simulates`, which is several times slower.
 */
bool program_count(struct arena *arena, const struct command *command, struct limits limits,
                   bool simulates, struct simulation *simulation, struct bb_failure *failure);

/* Runs it for about `seconds`, or once if that is longer, at the placement that is selected. */
bool program_sample(struct arena *arena, const struct command *command, struct limits limits,
                    double seconds, struct program_samples *samples, struct bb_failure *failure);

/* `call_seconds` is the CPU time of one run or iteration; 0 if it was not timed, for counts alone.
 */
bool program_profile(struct arena *arena, const struct command *command, struct limits limits,
                     double call_seconds, struct profile *profile, struct bb_failure *failure);

#endif
