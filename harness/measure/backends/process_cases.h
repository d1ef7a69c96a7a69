/* The process of each case: its input file, its words, and its first run. */
#ifndef MEASURE_BACKENDS_PROCESS_CASES_H
#define MEASURE_BACKENDS_PROCESS_CASES_H

#include "measure/commands.h"
#include "measure/state.h"

/*
 * Verifies the modules. Then tries each case's process, whose command becomes the case's `state`.
 * An outside program that does not succeed is a failure.
 */
bool process_cases_prepare(struct experiment *experiment, struct bb_failure *failure);

/* The same for a plan of listed commands alone, in which one that does not succeed is at fault. */
bool process_cases_prepare_commands(struct experiment *experiment, struct bb_failure *failure);

/* Drops a target whose process misbehaved. For an outside program beside kernels, fails instead. */
bool process_case_drop(const struct experiment *experiment, const struct experiment_case *measured,
                       const char *reason, const char *detail, struct bb_failure *failure);

#endif
