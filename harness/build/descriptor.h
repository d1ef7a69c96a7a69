/* Loading the descriptor of a family from its shared object. */
#ifndef BUILD_DESCRIPTOR_H
#define BUILD_DESCRIPTOR_H

#include "base/arena.h"
#include "boardbench_family.h"

/*
 * Refuses a descriptor of another version, and zeroes the fields that an older one lacks. The
 * shared object stays loaded for the life of the process.
 */
bool descriptor_load_family(struct arena *arena, const char *path, const struct bb_family **family,
                            struct bb_failure *failure);

#endif
