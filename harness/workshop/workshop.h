/* Where the program builds modules: in the user's cache, with the project's own CMake code. */
#ifndef WORKSHOP_WORKSHOP_H
#define WORKSHOP_WORKSHOP_H

#include "measure/trial.h"

struct workshop {
    struct arena *arena;
    const struct catalog *home; /* what came with the program */
    struct progress progress;
    const char *kit;        /* the CMake code, the headers and the built-in kernels */
    struct names compilers; /* both are in addition to the program's own */
    struct names flag_sets;
    struct names said; /* the compilers' warnings and errors, whole, for the caller to show */
};

/* One build folder, and what can be built in it. */
struct side {
    const char *folder;
    int lock;
    struct catalog catalog; /* no module exists before workshop_build */
    struct names strays;    /* kernels of no known family */
};

/* Fails on the few characters that the build tools cannot have in a path. */
bool workshop_check_path(const char *path, struct bb_failure *failure);

/* The real paths of files and folders that a user named. Fails on one that cannot be built from. */
bool workshop_resolve(struct arena *arena, struct names given, struct names *paths,
                      struct bb_failure *failure);

/*
 * Finds the build folder for these sources on this CPU, under $XDG_CACHE_HOME; `name` tells their
 * revisions apart. It waits for any other command that is building there, and holds the folder
 * until workshop_close.
 */
bool workshop_open(const struct workshop *workshop, struct names sources, const char *name,
                   struct side *side, struct bb_failure *failure);

/* Does nothing to a side that is {0}. What was built stays valid. */
void workshop_close(const struct side *side);

/*
 * Lists the kernels in the sources, which need not exist. Their own families are built and loaded,
 * unless `families` is given: then the kernels are taken to belong to those.
 */
bool workshop_survey(struct workshop *workshop, struct side *side, struct names sources,
                     const struct catalog *families, struct bb_failure *failure);

/*
 * Brings up to date those of the modules that are the side's. Each is replaced in the array by one
 * whose file stays as it is, whatever another command builds in the meantime.
 */
bool workshop_build(struct workshop *workshop, const struct side *side,
                    const struct module **modules, size_t count, struct bb_failure *failure);

#endif
