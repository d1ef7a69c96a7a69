/* What changed from an old set of kernels to a new one, case by case. */
#ifndef STATS_CHANGES_H
#define STATS_CHANGES_H

#include "model/results.h"
#include "stats/statistics.h"

/* The commit trailer that accepts a slowdown. */
#define ACCEPT_TRAILER "Bench-Accept"

struct change {
    enum verdict verdict;
    const char *kernel;   /* the full name; for saved runs, the whole name of the case */
    const char *build;    /* NULL if this is about a whole kernel */
    const char *dataset;  /* NULL if this is about a whole module */
    const char *reason;   /* why there are no figures, or what is odd about them; or NULL */
    const char *evidence; /* lines that show a fault or a differing answer, or NULL */

    const struct metric *metric; /* NULL for that of its list; see change_metric */
    const char *item;            /* what a cost is of: "iteration" or "run"; NULL for a call */
    const char *printed_unit;    /* of a figure that a command printed, perhaps ""; else NULL */
    bool is_rate;                /* its costs are 1 over the printed figures */
    double threshold;            /* a share */

    const char *base; /* in a chain, the link that it was compared with; NULL for its own link's */

    bool measured;
    double old_cost; /* seconds or instructions per call */
    double new_cost;
    struct estimate ratio;              /* new over old */
    const struct result_case *old_case; /* both NULL unless they were paired */
    const struct result_case *new_case;

    bool is_own_count;       /* this is about a benchmark's bb_count, and not about the metric */
    bool is_lost;            /* the base could be measured, and the new revision cannot */
    bool lacks_base;         /* the new revision can be measured, and the base could not */
    enum budget over_budget; /* on both sides */
    bool answer_changed;     /* which is a failure only until it is accepted */

    bool accepted;
    bool fails;
};

/* Starts as {0}. */
struct changes {
    struct change *items;
    size_t count;
    const struct metric *metric;
    double alpha; /* of each interval */
};

/* What a command concluded from its comparisons. results.json keeps all of it. */
struct change_report {
    const struct changes *changes;
    const char *title;    /* what is set against what, or a bisection's answer */
    struct strings notes; /* the method and any warnings, a sentence each */
    const char *old_name; /* the revision or the files, for scripts */
    const char *new_name;
    double threshold; /* percent */
    bool is_gate;     /* paired, and with a pass or a fail */
    size_t failures;
    const char *machine;       /* the CPU and the compilers, or NULL */
    const char *heading;       /* of a summary, in place of the gate's pass or fail; or NULL */
    const char *dataset_title; /* in place of "dataset", or NULL */
    size_t shard;              /* from 1; 0 for the whole */
    size_t shard_count;
    const char *checksum; /* equal for the shards of one gate */
};

/* One gate may have cases of several metrics. */
static inline const struct metric *change_metric(const struct changes *changes,
                                                 const struct change *change)
{
    return change->metric ? change->metric : changes->metric;
}

struct change *changes_add(struct arena *arena, struct changes *changes, enum verdict verdict,
                           const char *kernel, const char *build, const char *dataset);

/* Judges the change by that speedup. `threshold` is a share, such as 0.02. */
void change_set_figures(struct change *change, double old_cost, double new_cost,
                        struct estimate speedup, double threshold);

/* Adds the change from the baseline to the case, both of which have figures. */
struct change *changes_add_measured(struct arena *arena, const struct results *results,
                                    const struct result_comparison *pair, struct changes *changes);

/* Adds a change for each comparison of two revisions, and for whatever has no figures. */
void changes_paired(struct arena *arena, const struct results *results, struct changes *changes);

/* Whether it is by measurement, or by a fingerprint. */
bool change_has_ratio(const struct change *change);

/* Whether any of them is. */
bool changes_any_compared(const struct changes *changes);

/* What passes. */
struct judging {
    bool strict;                    /* no inconclusive case does */
    double limit;                   /* the slowdown, a share, that one must otherwise rule out */
    bool allows_over[BUDGET_COUNT]; /* a case that is over that budget on both sides does */
};

/*
 * Decides which changes fail, and returns their number. A fault always does. Unless it is
 * `accepted`, so does a slowdown, a changed answer, a case that can no longer be measured, and one
 * that is left unresolved. A change that needs no excuse is no longer marked as accepted.
 */
size_t changes_judge(struct arena *arena, const struct changes *changes, struct judging judging);

/*
 * For a whole gate that has no other failure. If none of the base's cases is identical or was
 * compared, they fail unless they are accepted; under `strict`, all changes do. Returns how many.
 */
size_t changes_require_comparison(struct arena *arena, const struct changes *changes, bool strict);

size_t changes_count(const struct changes *changes, enum verdict verdict);

/* Those that both lists of patterns admit. */
struct changes changes_select(struct arena *arena, const struct changes *changes,
                              struct strings kernels, struct strings builds);

#endif
