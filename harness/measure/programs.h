/* What the backends for outside programs have in common. */
#ifndef MEASURE_PROGRAMS_H
#define MEASURE_PROGRAMS_H

#include "measure/state.h"

/* Has the processes that start from now on use that placement, if the program has any. */
bool program_select(const struct command *command, size_t placement, struct bb_failure *failure);

/* Has them use the files as the project's build left them. */
bool program_select_own(const struct command *command, struct bb_failure *failure);

/* The placements of a case's next round, and its costs at those. */
struct turn {
    size_t first;
    size_t count;
    double *costs;
    double *cpu_costs;
};

/* Samples are costly, so a round takes one placement; but all if the rounds were given. */
struct turn turn_start(struct arena *arena, const struct experiment *experiment,
                       const struct experiment_case *measured);

/* Makes it the case's `next_round`. */
void turn_keep(const struct experiment *experiment, struct turn turn,
               struct experiment_case *measured);

/* Takes the case's target out of the experiment, for a fault. It copies the texts. */
void program_drop(const struct experiment *experiment, const struct experiment_case *measured,
                  const char *reason, const char *detail);

#endif
