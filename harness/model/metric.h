/* What is measured. All that differs between metrics in statistics, files and reports is here. */
#ifndef MODEL_METRIC_H
#define MODEL_METRIC_H

#include <stdbool.h>

/* A measured figure is called a cost: less is better. */
struct metric {
    const char *name;     /* for --metric, and in files */
    const char *quantity; /* what a cost is of, in a sentence: "time" */
    const char *per;      /* one unit of cost, as in "cells per second" */
    const char *unit;     /* of a cost in a file: "ns" */
    double scale;         /* those units in one unit of cost */
    const char *method;   /* how an exact metric is counted; NULL if it is sampled in rounds */
    bool exact;           /* the same every time, so one round is enough and a ratio is a point */
    bool per_process;     /* a cost is of a whole process, and not of a call */
    bool may_be_zero;     /* a cost is a small count, which is shown per call and not per item */
    const char *caption;  /* an exact metric's method, as a sentence */
    bool is_simulated;    /* a case also has the misses of a simulated CPU */
};

extern const struct metric METRIC_TIME;
extern const struct metric METRIC_INSTRUCTIONS;
extern const struct metric METRIC_PROCESS;
extern const struct metric METRIC_ALLOCATIONS;

/* The cost that stands for a count of 0, so that any two costs have a ratio. */
#define ZERO_COST 1e-18

/* Less than any count per call that is not 0: an expression may allocate once in a thousand. */
#define LEAST_COUNT 1e-4

/* The cost that stands for a figure. */
static inline double metric_cost(const struct metric *metric, double figure)
{
    return metric->may_be_zero && figure == 0 ? ZERO_COST : figure;
}

/* The reverse: the figure to show or save, for a cost per call. */
static inline double metric_figure(const struct metric *metric, double cost)
{
    return metric->may_be_zero && cost < 2 * ZERO_COST ? 0 : cost;
}

/* Whether just one side of a ratio of costs is a count of 0, so that its size means nothing. */
static inline bool ratio_involves_zero(double ratio)
{
    return ratio > LEAST_COUNT / ZERO_COST || ratio < ZERO_COST / LEAST_COUNT;
}

/* Whether a cost is shown for a whole call or process, and not for each item. */
static inline bool metric_is_whole(const struct metric *metric)
{
    return metric->per_process || metric->may_be_zero;
}

/* The name of each; ends with NULL. */
extern const char *const METRIC_NAMES[];

/* NULL if there is none of that name. */
const struct metric *metric_find(const char *name);

/* Whether a cost is the time of a call, which can be set against CPU time, caches and limits. */
static inline bool metric_times_calls(const struct metric *metric)
{
    return !metric->exact && !metric->per_process;
}

#endif
