/* The modules and the datasets that a command asks for. Failures go into `call->failure`. */
#ifndef CLI_CASES_H
#define CLI_CASES_H

#include "cli/request.h"

/* The modules that `kernels` and --build select. They are not built yet, so that a mistake in the
 * other options is found at once. */
bool cases_select(const struct invocation *call, struct strings kernels, struct catalog *selection);

/* The same for the first operand, which must mean one kernel. */
bool cases_select_kernel(const struct invocation *call, struct catalog *selection);

/*
 * The datasets that were asked for, which are checked against `selection`. It narrows `modules` to
 * those that get one, and leaves out a dataset that none of them gets.
 */
bool cases_datasets(const struct invocation *call, const struct catalog *selection,
                    const struct catalog **modules, struct sweep *sweep);

/* Finds the selection's datasets, builds it, and plans a ranking on each. */
bool cases_plan(const struct invocation *call, struct plan_settings settings,
                struct catalog *selection, const struct command *commands, struct plan *plan);

#endif
