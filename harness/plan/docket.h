/* The claims that a command asks about, and the modules and datasets that it takes to judge them.
 */
#ifndef PLAN_DOCKET_H
#define PLAN_DOCKET_H

#include "plan/sweep.h"

struct claim {
    const struct family *family;
    const struct bb_claim *text;
    struct names kernels; /* without the family's name */
    struct names rivals;
    struct names datasets; /* their labels */
};

struct docket {
    struct claim *claims;
    size_t claim_count;
    struct names kernels; /* full names; none if no claim needs a measurement */
    struct sweep sweep;
};

/*
 * `patterns` choose among the catalog's claims, by claim or by family. An assignment in `request`
 * takes the place of a claim's own for that setting.
 */
bool docket_make(struct arena *arena, const struct catalog *catalog, struct names patterns,
                 struct sweep_request request, struct docket *docket, struct bb_failure *failure);

/* Moves the docket over to a selection of its `kernels`, so that no others need be built. */
void docket_bind(struct docket *docket, const struct catalog *selection);

/* Whether some claim compares that kernel on that dataset. */
bool docket_needs(struct arena *arena, const struct docket *docket, const struct kernel *kernel,
                  const struct dataset *dataset);

#endif
