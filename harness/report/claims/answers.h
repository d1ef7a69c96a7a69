/* The short answer to each claim in a run: does the trick pay, by how much, and why? */
#ifndef REPORT_CLAIMS_ANSWERS_H
#define REPORT_CLAIMS_ANSWERS_H

#include "report/document/document.h"
#include "workflows/claims/claim_result.h"

struct answer {
    struct claim_result result;   /* it has a `lead` */
    struct claim_result by_build; /* only the comparisons that differ from that in their build */
    const char *title;            /* "bit masks vs arrays" */
    const char *word;             /* yes, barely, no, unclear or "it depends" */
    enum colour colour;
    const char
        *depends_on; /* "the compiler", "the level" or "the build", if builds disagree; else NULL */
    const char *figure;  /* "1.1x (0.86x with clang-O2)" */
    const char *claimed; /* "2x", "faster" or "slower"; NULL if no speed is claimed */
    const char *counts;  /* "31 vs 79 instructions, ..." or NULL */
    bool is_simulated;   /* the misses among those */
    const char *cause;   /* a sentence, or NULL if nothing was counted */
};

struct answers {
    struct answer *items; /* family by family, first the family with the most */
    size_t count;
    const char *question; /* that they all answer */
};

struct answers answers_find(struct arena *arena, const struct results *results);

/* The answer in a few sentences, with its interval and how other builds differ. */
const char *answer_in_full(struct arena *arena, const struct results *results,
                           const struct answer *answer);

/* The machine, and the builds that the answers are for. */
const char *answers_conditions(struct arena *arena, const struct results *results,
                               struct answers answers);

/* "Fastest with gcc-O2: life 1400x (tiled), ..." for the lead build, and for its compiler's native.
 */
void answers_add_fastest(struct document *document, const struct results *results,
                         struct answers answers);

/* A row for each. `with_counts` adds the counts to each family's first. */
void answers_add_table(struct document *document, struct answers answers, bool with_counts);

/* The question, the conditions, that table and the fastest. Nothing if there are no answers. */
void answers_add_screen(struct document *document, const struct results *results);

/* A section for each claim: the question, the answer, both kernels, a chart and the cause. */
void answers_add_sections(struct document *document, const struct results *results,
                          struct answers answers, struct pictures pictures);

#endif
