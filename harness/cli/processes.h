/* What --metric process and --command ask of a run. */
#ifndef CLI_PROCESSES_H
#define CLI_PROCESSES_H

#include "cli/command.h"
#include "measure/trial.h"

/* Adds the outside programs to the options. Fails if the selection or another option cannot go with
 * them, or with the metric. */
bool processes_request(const struct invocation *call, const struct catalog *selection,
                       struct trial_options *options);

#endif
