/* The words that the forms of a verdict share. */
#ifndef REPORT_CLAIMS_WORDING_H
#define REPORT_CLAIMS_WORDING_H

#include "report/claims/claims.h"

/* "holds" for a claim is "yes" for a question. */
const char *wording_ruling(enum ruling ruling, bool as_answer);

/* "holds", or "depends on density and level". */
const char *wording_judgement(struct arena *arena, struct judgement judgement, bool as_answer);

/* "7.02 (6.90-7.15)". */
const char *wording_speedup(struct arena *arena, struct estimate speedup);

/* "0.77x to 1.70x" over the duels, or "-" if there are none. */
const char *wording_range(struct arena *arena, const struct hearing *hearing);

/* "holds in 3, refuted in 9 of 12". */
const char *wording_tally(struct arena *arena, const struct hearing *hearing);

/* The CPU, the compilers and the rounds. */
const char *wording_method(struct arena *arena, const struct results *results);

/* The factor by which the duels are best summed up, and each of its values as a heading. */
size_t wording_factor(struct arena *arena, const struct hearing *hearing);
const char *wording_value(struct arena *arena, const struct hearing *hearing, size_t factor,
                          const char *value);

#endif
