/* A suite's lines as the sweeps of one experiment. */
#ifndef CLI_SUITE_SWEEPS_H
#define CLI_SUITE_SWEEPS_H

#include "cli/subcommand.h"
#include "plan/sweep.h"

/*
 * Checks the names in the suite file, if there is one. Where the command names no kernels, or no
 * builds, it gets the file's, so that no others are built.
 */
bool suite_narrow(struct invocation *call, struct strings *kernels);

/*
 * Gives the datasets of the suite of that name, or of the file at that path. Each one's
 * `selection` has those of `modules` that some line asks for on it. A line is passed over
 * where `selection` has none of its kernels and builds.
 */
bool suite_expand(const struct invocation *call, const char *name, const struct catalog *selection,
                  const struct catalog *modules, struct sweep *sweep);

#endif
