/* Where a gate builds kernels: a cache folder outside the checkout, and the project's CMake code.
 */
#ifndef GATE_WORKSHOP_H
#define GATE_WORKSHOP_H

#include "measure/trial.h"

struct workshop {
    struct arena *arena;
    const struct catalog *home; /* for its families */
    struct progress progress;
    const char *kit; /* the CMake code and the headers */
    const char *cache;
};

/*
 * Finds the cache for this folder of kernels, CPU and set of builds, under $XDG_CACHE_HOME. It is
 * locked until the arena is freed; this waits for another gate that holds it.
 */
bool workshop_open(struct workshop *workshop, const char *kernels, struct bb_failure *failure);

/* One revision's kernels. */
struct side {
    const char *name;
    const char *folder;     /* where they are built */
    struct catalog catalog; /* no module exists before workshop_build */
    struct names strays;    /* kernels of no known family */
};

/* Lists the kernels in a folder, which need not exist. `name` tells the sides of one cache apart.
 */
bool workshop_survey(const struct workshop *workshop, const char *name, const char *kernels,
                     struct side *side, struct bb_failure *failure);

/* Brings those of the side's modules up to date. The failure has the compiler's own words. */
bool workshop_build(const struct workshop *workshop, const struct side *side,
                    const struct module *const *modules, size_t count, struct bb_failure *failure);

#endif
