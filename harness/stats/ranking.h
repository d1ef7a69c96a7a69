/* From the rounds in a results file to who beats whom. */
#ifndef STATS_RANKING_H
#define STATS_RANKING_H

#include "model/results.h"
#include "stats/speedup.h"

struct ranking_row {
    const struct result_case *measured;
    const char *name; /* its kernel's, or its build's when builds are compared */
    struct estimate cost_per_item;
    struct estimate speedup; /* over the ranking's baseline */
    enum verdict verdict;
    bool overhead_matters; /* the harness's own share of the time is over 2% */
    /* The cost per item to print beside the speedup. It is the median, unless noise has put that on
     * the wrong side of the baseline's; then it is the baseline's over the paired speedup. */
    double shown_cost;
};

/* The kernels of one build or, if the results have a baseline build, the builds of one kernel. */
struct ranking {
    const char *name; /* of what they share */
    const char *baseline;
    struct ranking_row baseline_row; /* even if it is hidden */
    const char *absent_baseline;     /* the wanted one, if it has no times; else NULL */
    struct ranking_row *rows;        /* fastest first */
    size_t count;
};

struct rankings {
    struct ranking *items;
    size_t count;
    size_t lead; /* the one to show first: of the lead build, or of the baseline kernel */
};

/* Leaves out hidden cases. Where the baseline has no times, ratios are to the first case. */
struct rankings rank_dataset(struct arena *arena, const struct results *results,
                             const struct result_dataset *dataset);

/* The families that have a case to show. */
struct strings shown_families(struct arena *arena, const struct results *results);

/* Each gives the one of that name, or NULL. `ranking` may be NULL. */
const struct ranking *ranking_of(struct rankings rankings, const char *name);
const struct ranking_row *ranking_row_of(const struct ranking *ranking, const char *name);

struct estimate cost_per_item(struct arena *arena, const struct result_case *measured);

/* The cost that people compare: per item, but for whole processes per process. */
struct estimate case_cost(struct arena *arena, const struct results *results,
                          const struct result_case *measured);

/* The same from a row's shown cost. */
double row_cost(const struct metric *metric, const struct ranking_row *row);

/*
 * Of those builds, the one that reports lead with: the first compiler's O2, or else the first of
 * O2, O3, native, Os and O1 that there is. No measurement has a say in it. NULL if there are none.
 */
const char *lead_build(const struct results *results, struct strings builds);

/* The place of a level in that order. */
size_t lead_rank(const char *level);

/* The lead build among the builds in which the dataset has a module to show. */
const char *dataset_lead_build(struct arena *arena, const struct results *results,
                               const struct result_dataset *dataset);

/* Whether its time is over a tenth more than its CPU time. */
bool case_was_preempted(struct arena *arena, const struct results *results,
                        const struct result_case *measured);

/* Whether other work had the core in over a tenth of the case's slices, or of its time. */
bool case_was_disturbed(struct arena *arena, const struct results *results,
                        const struct result_case *measured);

/* Paired in our own results. Other tools' are unpaired, and get the Mann-Whitney interval. */
struct estimate speedup_over(struct arena *arena, const struct results *results,
                             const struct result_case *measured,
                             const struct result_case *baseline);

#endif
