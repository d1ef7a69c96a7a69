/* One claim against the results: the evidence, and what follows from it. */
#ifndef WORKFLOWS_CLAIMS_CLAIM_RESULT_H
#define WORKFLOWS_CLAIMS_CLAIM_RESULT_H

#include "model/results.h"
#include "workflows/claims/claim_plan.h"
#include "workflows/claims/claim_verdict.h"

struct claim_comparison {
    const struct result_case *measured;
    const struct result_case *rival;
    struct estimate speedup;
    const char *condition; /* the settings that vary, such as "density=0.5"; may be empty */
};

/* Something that needs no clock: a size, or whether a kernel's answers are right. */
struct fact {
    const char *subject;
    const char *claimed;
    const char *found;
    bool agrees;
};

struct claim_result {
    const struct claim *claim;
    struct fact *facts;
    size_t fact_count;
    struct strings factors;               /* kernel, rival, compiler, level, and the settings */
    struct claim_comparison *comparisons; /* by kernel, rival, dataset and build */
    struct observation *observations;     /* one for each comparison */
    size_t comparison_count;
    const struct claim_comparison *lead; /* the lead pair, dataset and build; or NULL */
    struct claim_summary timing;  /* of the comparisons alone, which answers a claim's question */
    struct claim_summary verdict; /* any fact that disagrees refutes the claim */
};

enum { FACTOR_KERNEL, FACTOR_RIVAL, FACTOR_COMPILER, FACTOR_LEVEL, FIRST_SETTING_FACTOR };

struct claim_result claim_result_make(struct arena *arena, const struct claim *claim,
                                      const struct results *results);

bool claim_is_lead_pair(const struct claim *claim, const struct claim_comparison *comparison);

/* The values that a factor takes, in order. */
struct strings claim_result_values(struct arena *arena, const struct claim_result *claim_result,
                                   size_t factor);

/* The result with only those comparisons, and their `timing`. */
struct claim_result claim_result_where(struct arena *arena, const struct claim_result *claim_result,
                                       size_t factor, const char *value);

/* The comparison with the least speedup, or with the greatest. There must be one. */
const struct claim_comparison *claim_result_extreme(const struct claim_result *claim_result,
                                                    bool greatest);

/* The condition from which on every comparison in that build holds; NULL if the last does not. */
const char *claim_result_onset(const struct claim_result *claim_result,
                               const struct result_build *build);

#endif
