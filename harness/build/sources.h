/* Finding the kernels and families in the files and folders that --source names. */
#ifndef BUILD_SOURCES_H
#define BUILD_SOURCES_H

#include "build/builder.h"

struct found_sources {
    struct catalog catalog;    /* its modules are yet to be built */
    struct strings unassigned; /* files that look like kernels, but of no family */
    struct strings orphans; /* FAMILY/NAME of each kernel whose family is not among those given */
    struct strings passed_over; /* other C and C++ files */
    struct snapshot *snapshot;
};

/* Nothing found yet, with the builds of one catalog and the families of another. It is for
 * the working tree alone; for a side of a comparison, replace its snapshot. */
struct found_sources sources_start(struct arena *arena, const struct catalog *builds,
                                   const struct catalog *families);

/*
 * Adds what is in the paths. With `builds_families`,
 * the families in the paths are built and added; otherwise they are taken to be known already. A
 * path need not exist, since a base revision may lack it.
 */
bool sources_find(struct builder *builder, struct strings paths, bool builds_families,
                  struct found_sources *found, struct bb_failure *failure);

#endif
