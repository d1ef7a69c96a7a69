/* A project's own build: always from clean, and through ccache where that is installed. */
#ifndef GIT_MAKE_H
#define GIT_MAKE_H

#include "base/progress.h"
#include "git/trees.h"

struct make {
    const char *command;        /* for a shell; NULL to build nothing */
    struct strings environment; /* more of it, as NAME=VALUE */
    struct progress progress;   /* goes by what CMake or Ninja print */
};

/*
 * Builds at the top of the tree, unless it is built. The first line of a failure is ours. The rest
 * is the end of the build's output, which may hold secrets: show it, and do not save it.
 */
bool make_tree(struct tree *tree, struct make make, struct bb_failure *failure);

#endif
