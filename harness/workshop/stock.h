/* Every module that a command can have: those that came with the program, and those it can build.
 */
#ifndef WORKSHOP_STOCK_H
#define WORKSHOP_STOCK_H

#include "workshop/workshop.h"

/* Starts with the first two fields set, and the rest zero. */
struct stock {
    struct workshop *workshop;
    bool installed;         /* so the program came without its modules for one CPU alone */
    struct side own;        /* the user's sources */
    struct side built_in;   /* the program's kernels, in the builds that did not come with it */
    struct catalog catalog; /* all of it, after stock_take */
};

/* Adds the user's sources, which are real paths, and builds their families. */
bool stock_add_sources(struct stock *stock, struct names sources, struct bb_failure *failure);

/*
 * Adds the program's kernels in this machine's builds, where its own modules will not do: they are
 * missing, or another version of the compiler made them.
 */
bool stock_add_builds(struct stock *stock, struct bb_failure *failure);

/* Fills in the catalog from what has been added. Within a build, one compiler makes every module.
 */
void stock_take(struct stock *stock);

/* Builds what the selection needs. */
bool stock_build(struct stock *stock, struct catalog *selection, struct bb_failure *failure);

/* Lets other commands build. */
void stock_close(const struct stock *stock);

#endif
