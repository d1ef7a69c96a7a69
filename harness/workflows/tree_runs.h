/* What a program takes from its tree. Only a run tells that, so each side is run once. */
#ifndef WORKFLOWS_TREE_RUNS_H
#define WORKFLOWS_TREE_RUNS_H

#include "base/supervise.h"
#include "git/trees.h"

struct tree_run {
    const struct tree *tree;
    struct launch launch;
    struct strings opened; /* is filled in: what it read under the tree's parent, by whole paths */
};

/*
 * Runs the base and the new side, for at most `seconds` each. They are identical if
 * both ran well, and all that they load and read in their trees is the same. A run that fails is
 * left for the measurement to report. It is a failure here, about the target `name`, if a run
 * takes from elsewhere what its build made, opens nothing in its tree, or reads a Git LFS pointer.
 */
bool tree_runs_compare(struct arena *arena, const char *name, struct tree_run runs[2],
                       double seconds, bool *are_identical, struct bb_failure *failure);

#endif
