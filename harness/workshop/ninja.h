/* Running Ninja, and telling what the compilers said from what it says. */
#ifndef WORKSHOP_NINJA_H
#define WORKSHOP_NINJA_H

#include "system/names.h"

/*
 * Builds the files at `paths`, which are inside the build folder. Adds to `said` the first error,
 * or else each source's warnings from one build.
 */
bool ninja_build(struct arena *arena, const char *folder, struct names paths, struct names *said,
                 struct bb_failure *failure);

#endif
