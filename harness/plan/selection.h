/* The part of the catalog that a command line asks for. */
#ifndef PLAN_SELECTION_H
#define PLAN_SELECTION_H

#include "plan/catalog.h"

/*
 * Narrows the catalog to the modules that both lists of patterns match, and to the families,
 * builds and kernels that those have. An empty list matches all. An empty selection is a failure.
 */
bool selection_make(struct arena *arena, const struct catalog *catalog, struct names kernels,
                    struct names builds, struct catalog *selection, struct bb_failure *failure);

#endif
