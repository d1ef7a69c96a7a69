/* The options about whole processes and outside programs. */
#ifndef CLI_PROCESSES_H
#define CLI_PROCESSES_H

#include "cli/subcommand.h"
#include "plan/plan.h"

/* What may stand beside any --command, and beside the programs of two revisions. */
#define COMMAND_OPTIONS (TAKES(COST) | TAKES(RATE) | TAKES(FIXED_WORK) | TAKES(PREPARE))
#define PROGRAM_OPTIONS (COMMAND_OPTIONS | TAKES(ARGS) | TAKES(ANSWERS_DIFFER))

/* Reads and checks the PROGRAM_OPTIONS. */
bool processes_options(const struct invocation *call, struct command_options *options);

/* Gives one for each --command. Fails if the selection or another option cannot go with them, or
 * with the metric. */
bool processes_request(const struct invocation *call, const struct catalog *selection,
                       const struct command **parsed);

/* Whether `run` is to rank commands alone: some were given, and nothing that chooses kernels. */
bool processes_are_alone(const struct invocation *call);

/* Parses each --command, with its options. Programs that a tree will hold are not looked for. */
bool processes_commands(const struct invocation *call, bool run_here,
                        const struct command **parsed);

/* Fails if an option was given that only kernels have a use for. */
bool processes_refuse_kernel_options(const struct invocation *call);

/* The plan for commands alone. */
bool processes_plan(const struct invocation *call, struct plan *plan);

#endif
