/*
 * The level pgo. Such a module is first built as at O2, which is enough to learn its settings and
 * whether it has changed. Before it is placed, it is built to count, trained, and built again.
 */
#ifndef BUILD_PROFILE_GUIDED_H
#define BUILD_PROFILE_GUIDED_H

#include "build/builder.h"

/* Replaces each built module of that level by one that its profile has guided. */
bool profile_guide(struct builder *builder, const struct module **modules, size_t count,
                   struct bb_failure *failure);

#endif
