/* Putting ccache between a project's build and its compilers, with no change to the build. */
#ifndef GIT_CCACHE_H
#define GIT_CCACHE_H

#include "git/trees.h"

/* The most disk that ccache keeps between commands. With 0 it is not used. */
#define CCACHE_LIMIT_VARIABLE "BOARDBENCH_COPIES_MIB"

/* Adds the variables, as NAME=VALUE, for a build in that tree. It adds none without ccache. */
bool ccache_environment(struct arena *arena, const struct tree *tree, struct strings *environment,
                        struct bb_failure *failure);

#endif
