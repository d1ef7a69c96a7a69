/* What a sweep shows: who is best where, where two kernels cross, and how each grows. */
#ifndef STATS_SWEEP_SUMMARY_H
#define STATS_SWEEP_SUMMARY_H

#include "stats/statistics.h"
#include "stats/sweeps.h"

/* A row's figure at one point. */
struct sweep_cell {
    const struct result_case *measured; /* NULL if it has no figures there */
    struct estimate cost;               /* as case_cost gives it */
    bool is_best;                       /* it is the best there, or cannot be told from the best */
    bool is_tied;                       /* it is, and so is another */
};

/* How the cost of one call rises with the setting, over the larger half of the points. */
struct growth {
    bool is_known;   /* that takes 3 sizes there, of which the last is 4 times the first */
    double exponent; /* the slope on logarithmic axes, by least squares */
    size_t first;    /* the points that it was measured over */
    size_t last;
    const char *law; /* such as "n log n": the nearest, if that fits; or NULL */
};

/* A kernel or, if the results have a baseline build, a build. */
struct sweep_row {
    const char *name;
    struct sweep_cell *cells; /* one for each point */
    struct growth growth;
    double scaling; /* along --threads, its throughput at the last point over the first's; or 0 */
};

/* Adjacent points at which the same rows are best. */
struct sweep_lead {
    struct strings names; /* several if they are tied */
    size_t first;
    size_t last;
    double least_margin; /* the best's speedup over the next, at the points where that is least */
    double most_margin;  /* and most; the least is 0 for a tie, or if it has no rival at a point */
};

/* Each of two rows is faster at one of two points, by its whole interval. None between decides. */
struct sweep_crossing {
    const char *ahead_before;
    const char *ahead_after;
    size_t before;
    size_t after;
    bool changes_lead; /* each is the best at its point */
};

/* Of more rows, only this many of the best are searched for crossings. */
enum { SWEEP_MOST_RIVALS = 12 };

struct sweep_summary {
    const struct result_sweep *sweep; /* points are given by their places in it */
    const char *shared;
    struct sweep_row *rows; /* best first, at the last point that each has */
    size_t row_count;
    bool is_judged;           /* two rows have an interval somewhere; if not, there are no leads */
    struct sweep_lead *leads; /* from left to right */
    size_t lead_count;
    struct sweep_crossing *crossings; /* from left to right; only along numbers */
    size_t crossing_count;
};

/*
 * `shared` is the build that the rows share or, if the results have a baseline build, the kernel.
 * NULL stands for the one that reports lead with. Hidden cases are left out.
 */
struct sweep_summary sweep_summarise(struct arena *arena, const struct results *results,
                                     const struct result_sweep *sweep, const char *shared);

/* A case's throughput over that of the same kernel at another point. The interval is unpaired. */
struct estimate sweep_scaling(struct arena *arena, const struct result_case *measured,
                              const struct result_case *first);

#endif
