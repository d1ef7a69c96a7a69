/* `run --like RESULTS`: the command line that repeats a saved run. */
#ifndef CLI_LIKE_H
#define CLI_LIKE_H

#include "cli/subcommand.h"
#include "model/results.h"

/*
 * Reads the run into `saved`, and gives `repeat` the arguments that made it, but for where it was
 * written. The call's own arguments replace those. Code that only the file names, such as a
 * source, a suite file or a command, is never run: the failure lists it for the user to give.
 */
bool like_arguments(const struct invocation *call, struct results *saved,
                    struct invocation *repeat);

/* Says on standard error which inputs and kernels are no longer those of the saved run. */
void like_mention_differences(struct arena *arena, const struct results *saved,
                              const struct results *results);

#endif
