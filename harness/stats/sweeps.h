/* Which datasets of a run form sweeps, and which get charts of their own. */
#ifndef STATS_SWEEPS_H
#define STATS_SWEEPS_H

#include "model/results.h"

struct sweep_point {
    const struct result_dataset *dataset;
    const char *label; /* the setting's value */
    double value;      /* the same as a number, if the sweep is numeric */
    double x;          /* its place on an axis: that number, or else its place among the points */
};

/* Datasets that differ in one setting. Some module has times on two of them. */
struct result_sweep {
    const char *key;
    struct sweep_point *points; /* by rising x */
    size_t count;
    bool numeric;
    bool is_ordinal; /* numbers, but spaced evenly */
    bool is_threads; /* the setting is --threads */
    bool incidental; /* it runs across others that show its points better, as longer ones do */
    size_t group;    /* the first sweep of this setting in its family, incidental or not alike */
    struct strings builds; /* those that have such a module */
};

enum dataset_role {
    ROLE_HIDDEN,      /* it has no cases to show */
    ROLE_SWEEP_POINT, /* one of many, and a sweep shows it */
    ROLE_RANKED,      /* worth a ranking */
    ROLE_MAIN,        /* stands for its family */
};

struct result_sweeps {
    struct result_sweep *sweeps;
    size_t sweep_count;
    enum dataset_role *roles; /* of each dataset */
};

/* Leaves out hidden cases. */
struct result_sweeps sweeps_find(struct arena *arena, const struct results *results);

/* One kernel's cases along a sweep, or one build's. */
struct sweep_series {
    const char *name;
    const struct result_case **cases; /* one for each point; NULL where it has no figures */
};

/*
 * Gives a series for each kernel of the build `shared`, and returns their number. An outside
 * program is in every build. If `by_build`, `shared` is a kernel, and each of its builds has a
 * series.
 */
size_t sweep_series(struct arena *arena, const struct result_sweep *sweep, bool by_build,
                    const char *shared, struct sweep_series **series);

#endif
