/* What a chart shows of each case: a time, a throughput, a speedup, its memory or a count. */
#ifndef REPORT_CHARTS_QUANTITY_H
#define REPORT_CHARTS_QUANTITY_H

#include "model/results.h"
#include "report/charts/axis.h"
#include "stats/history.h"
#include "stats/statistics.h"

/* A case, and where it stands in a chart. */
struct charted_case {
    const struct results *results;
    const struct result_case *measured;
    const char *build;               /* of its panel */
    const struct result_case *first; /* the one at the start of its line, or NULL */
};

/* Those before SHOWS_COUNT are in the order of their names for --y. */
enum quantity_kind {
    SHOWS_TIME,
    SHOWS_TIME_PER_ITEM,
    SHOWS_THROUGHPUT,
    SHOWS_SPEEDUP,
    SHOWS_SCALING,
    SHOWS_MEMORY,
    SHOWS_COUNT,
    SHOWS_PRINTED
};

struct quantity {
    enum quantity_kind kind;
    const char *noun;  /* for a chart's title */
    const char *title; /* for an axis */
    const char *hint;  /* "lower is faster", or NULL */
    enum unit unit;
    const char *method; /* a sentence for the caption */
};

/* Otherwise neither the caches nor other work bear on it. */
static inline bool quantity_is_timed(const struct quantity *quantity)
{
    return quantity->kind != SHOWS_MEMORY && quantity->kind != SHOWS_COUNT;
}

/* The names that --y takes for those runs, which end with those of their benchmarks' counts. */
struct strings quantity_names(struct arena *arena, struct history history);

/* Those of the counts that the dataset's cases give. */
struct strings quantity_counts(struct arena *arena, const struct result_dataset *dataset);

/* A name that is none of the fixed ones is a count's. `dataset` is NULL for another tool's file. */
struct quantity quantity_named(struct arena *arena, const struct results *results,
                               const struct result_dataset *dataset, const char *name);

/* Its median is NAN if the case has none. */
struct estimate quantity_measure(struct arena *arena, const struct quantity *quantity,
                                 struct charted_case charted);

/* The factor from items per second to the unit of a throughput's axis. */
double quantity_rate_scale(const struct results *results, const struct result_dataset *dataset);

/* What the case's speedup is over, or NULL if that has no figures. */
const struct result_case *quantity_baseline(struct charted_case charted);

#endif
