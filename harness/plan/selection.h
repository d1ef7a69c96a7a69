/* The part of the catalog that a command line asks for. */
#ifndef PLAN_SELECTION_H
#define PLAN_SELECTION_H

#include "build/catalog.h"

/*
 * Narrows the catalog to the modules that both lists of patterns match, and to the families,
 * builds and kernels that those have. An empty list matches all. An empty selection is a failure.
 */
bool selection_make(struct arena *arena, const struct catalog *catalog, struct strings kernels,
                    struct strings builds, struct catalog *selection, struct bb_failure *failure);

/* A selection of just those modules, in that order, with families and builds in the catalog's. */
struct catalog selection_of(struct arena *arena, const struct catalog *catalog,
                            const struct module **modules, size_t count);

/* Each kernel in the most optimised of its builds. */
struct catalog selection_of_most_optimised(struct arena *arena, const struct catalog *selection);

#endif
