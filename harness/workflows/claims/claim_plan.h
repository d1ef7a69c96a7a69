/* The claims that a command asks about, and the modules and datasets needed to judge them. */
#ifndef WORKFLOWS_CLAIMS_CLAIM_PLAN_H
#define WORKFLOWS_CLAIMS_CLAIM_PLAN_H

#include "model/claim.h"
#include "plan/plan.h"
#include "stats/stopping.h"

struct claim_plan {
    struct claim *claims;
    size_t claim_count;
    struct strings kernels; /* full names; none if no claim needs a measurement */
    struct sweep sweep;
};

/* Gives `claims` what the family declares, with titles but without datasets; returns how many. */
size_t claims_declared(struct arena *arena, const struct family *family, struct claim **claims);

/*
 * `patterns` choose among the catalog's claims, by claim or by family. An assignment in `request`
 * takes the place of a claim's own for that setting.
 */
bool claim_plan_make(struct arena *arena, const struct catalog *catalog, struct strings patterns,
                     struct sweep_request request, struct claim_plan *claim_plan,
                     struct bb_failure *failure);

/*
 * The experiment for all the claims, in which a case is timed once however many of them use it.
 * `selection` has the claims' `kernels`. `rule` is made to stop when their verdicts are sure.
 */
struct plan claim_plan_experiment(struct arena *arena, struct claim_plan *claims,
                                  struct plan_settings settings, const struct catalog *selection,
                                  struct stop_rule *rule);

#endif
