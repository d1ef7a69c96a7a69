/*
 * The placements of a project's own programs and shared libraries. Each is linked again from its
 * record, and takes the place of the build's own file while it is selected. So a command runs
 * unchanged, whatever script, run path or dlopen leads it to that file.
 */
#ifndef LINK_PLACED_TREES_H
#define LINK_PLACED_TREES_H

#include "base/progress.h"
#include "base/strings.h"

/* Selects the files as the build left them. */
#define PLACEMENT_OWN SIZE_MAX

enum { PLACED_SIDES = 2 };

struct recorded_tree {
    const char *folder; /* holds the tree and its build; no file outside it is replaced */
    const char *links;  /* as given to recording_environment; NULL if nothing was recorded */
};

struct placed_trees;

/* For the base and the new side. Their own files are put back when the arena is freed. */
struct placed_trees *placed_trees_open(struct arena *arena,
                                       const struct recorded_tree recorded[PLACED_SIDES],
                                       size_t placements, struct progress progress);

/* A command, or a Google Benchmark program. */
struct placed_run {
    /* The files that it opens on each side: absolute, or from recorded_tree.folder. */
    struct strings opened[PLACED_SIDES];
    /* Runs it once on that side. Whether it ends and answers as the build's own files do. */
    bool (*behaves)(void *context, size_t side);
    void *context;
};

/*
 * Places the programs and libraries that the run loads, each once for a pair of trees, and
 * tries the run at every placement. `unplaced` is NULL if it can be timed at all of them. Otherwise
 * it says why not, in words that can follow "because", and the run is to be timed at PLACEMENT_OWN.
 * Leaves PLACEMENT_OWN selected. Fails only on an interrupt, or if a file cannot be written.
 */
bool placed_trees_add(struct placed_trees *trees, struct placed_run run, const char **unplaced,
                      struct bb_failure *failure);

/* Processes of that side that start from now on get the placement. It copies each placed file. */
bool placed_trees_select(struct placed_trees *trees, size_t side, size_t placement,
                         struct bb_failure *failure);

#endif
