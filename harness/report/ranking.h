/* The ranking table, which every report of a run shows. */
#ifndef REPORT_RANKING_H
#define REPORT_RANKING_H

#include "report/document/document.h"
#include "stats/ranking.h"

enum ranking_columns {
    RANKING_BRIEF,    /* the speedup and the cost, after the run and the dataset if those vary */
    RANKING_TERMINAL, /* the cost, the throughput, the speedup, the verdict and the memory */
    RANKING_FULL,     /* those, and all that is known of the code */
};

/* Adds a row for each of its cases. */
void ranking_add_rows(struct table *table, const struct results *results,
                      const struct ranking *ranking, enum ranking_columns columns);

/* A table of the figures that the cases give of themselves by bb_count, if they give any. */
void ranking_add_counts(struct document *document, const struct ranking *ranking);

/* Whether all have one baseline, which ranking_add_overview needs. */
bool ranking_has_overview(struct rankings rankings);

/* A row for each build and a column for each kernel: the baseline's cost, and others' speedups. */
void ranking_add_overview(struct document *document, const struct results *results,
                          struct rankings rankings);

/* Green for faster; red for slower or failed. */
enum colour verdict_colour(enum verdict verdict);

/* The sizes of its code and its vectors, where they are known. */
void ranking_add_code(struct table *table, const struct result_case *measured);

#endif
