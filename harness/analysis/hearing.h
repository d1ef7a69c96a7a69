/* One claim against the results: the evidence, and what follows from it. */
#ifndef ANALYSIS_HEARING_H
#define ANALYSIS_HEARING_H

#include "analysis/ruling.h"
#include "plan/docket.h"
#include "results/results.h"

struct duel {
    const struct result_case *of;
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

struct hearing {
    const struct claim *claim;
    struct fact *facts;
    size_t fact_count;
    struct names factors;             /* kernel, rival, compiler, level, and the settings */
    struct duel *duels;               /* by kernel, rival, dataset and build */
    struct observation *observations; /* one for each duel */
    size_t duel_count;
    struct judgement timing;  /* of the duels alone, which answers a claim's question */
    struct judgement verdict; /* any fact that disagrees refutes the claim */
};

enum { FACTOR_KERNEL, FACTOR_RIVAL, FACTOR_COMPILER, FACTOR_LEVEL, FIRST_SETTING_FACTOR };

struct hearing hearing_hold(struct arena *arena, const struct claim *claim,
                            const struct results *results);

/* The values that a factor takes, in order. */
struct names hearing_values(struct arena *arena, const struct hearing *hearing, size_t factor);

/* The hearing with only those duels, and their `timing`. */
struct hearing hearing_narrow(struct arena *arena, const struct hearing *hearing, size_t factor,
                              const char *value);

/* The duel with the least speedup, or with the greatest. There must be one. */
const struct duel *hearing_extreme(const struct hearing *hearing, bool greatest);

/* In that build, the condition from which on every duel holds; NULL if its last one does not. */
const char *hearing_onset(const struct hearing *hearing, const struct result_build *build);

#endif
