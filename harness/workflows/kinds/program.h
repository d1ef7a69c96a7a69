/* What the kinds share whose programs the project builds. A pair's targets are `struct command`. */
#ifndef WORKFLOWS_KINDS_PROGRAM_H
#define WORKFLOWS_KINDS_PROGRAM_H

#include "base/supervise.h"
#include "workflows/kind.h"

/*
 * Gives the side's copy of `given`, which runs in its tree, and has the data that its words name.
 * The copy is NULL if the base lacks the program, whose cases are then added. The new side must
 * have it.
 */
bool program_in_tree(struct pairing *pairing, enum side side, const struct command *given,
                     struct command **copy, struct bb_failure *failure);

/* A pairing's `state`. */
struct program_state {
    const char *name;                  /* of the program, for messages */
    struct strings opened[SIDE_COUNT]; /* by a run, in each tree */
    struct placed_trees *placed;       /* NULL if it is run as the project linked it */
};

/* Runs each side's launch once, and marks every pair as identical if the two runs are. */
bool program_compare(struct pairing *pairing, const struct launch launches[SIDE_COUNT],
                     struct bb_failure *failure);

/* Whether any pair is to be timed against its base, so that layouts matter. */
bool program_is_timed(const struct pairing *pairing);

/*
 * Places the program if it is timed, and gives the pairs a plan. `behaves` is asked at each
 * placement, as in link/placed_trees.h. `obstacle` says why it is not to be placed, or is NULL.
 */
bool program_plan(struct pairing *pairing, bool (*behaves)(void *context, size_t side),
                  void *context, const char *obstacle, struct bb_failure *failure);

/*
 * Puts the project's own links back, and amends the changes. A case goes by its own name, without
 * the family, build and dataset of its plan.
 */
void program_conclude(struct pairing *pairing, const char *item);

#endif
