/* The modules of the working tree and of a base revision, built and set against each other. */
#ifndef GATE_LINEUP_H
#define GATE_LINEUP_H

#include "analysis/changes.h"
#include "workshop/workshop.h"

struct lineup_request {
    const char *base;     /* a revision, as the user gave it */
    struct names sources; /* the files and folders of --source */
    struct names kernels; /* patterns */
    struct names builds;
};

struct lineup {
    const char *commit;      /* the base's */
    struct names known;      /* every kernel of either side, selected or not */
    struct catalog selected; /* of the working tree */
    /* Those of them that differ or are new, each after its base module if it has one. */
    struct catalog changed;
    struct changes settled; /* what needs no measuring: identical, added and removed */
};

/* Fails if either side does not compile, or cannot be loaded. */
bool lineup_make(struct workshop *workshop, struct lineup_request request, struct lineup *lineup,
                 struct bb_failure *failure);

#endif
