/* The few statistics that the method needs. They assume nothing about the shape of the noise. */
#ifndef STATS_STATISTICS_H
#define STATS_STATISTICS_H

#include "model/comparison.h"
#include "stats/median.h"

#include <stdbool.h>
#include <stddef.h>

struct estimate {
    double median;
    double low; /* both equal the median when there is no interval */
    double high;
    bool has_interval;
};

/* The chance of at most `heads` in `tosses` of a fair coin. */
double binomial_tail(size_t heads, size_t tosses);

/*
 * The median and its interval, if there are enough samples for one. Sorts them. The interval is the
 * exact sign test's or, if `sequential`, a wider one that holds whenever the sampling is stopped.
 */
struct estimate estimate_median(double *samples, size_t count, struct confidence confidence);

/* The fewest samples whose interval leaves out `discarded` of them at each end. */
size_t samples_needed(struct confidence confidence, size_t discarded);

/* How many of the smallest values of Mann and Whitney's U a two-sided test rejects: 0 if none. */
size_t mann_whitney_rejections(size_t n, size_t m, double alpha);

/*
 * For unpaired samples: the median of all ratios of a numerator to a denominator (Hodges and
 * Lehmann). Its 95% interval is the U test's, widened to take in each side's own against the
 * other's median. One sample alone shows no spread, and gives no interval. Sorts both.
 */
struct estimate estimate_ratio(double *numerators, size_t n, double *denominators, size_t m);

struct estimate reciprocal(struct estimate estimate);

struct estimate estimate_scaled(struct estimate estimate, double factor);

enum verdict {
    VERDICT_INCONCLUSIVE,
    VERDICT_FASTER,
    VERDICT_SLOWER,
    VERDICT_EQUIVALENT,
    VERDICT_IDENTICAL, /* by fingerprint, not by measurement */
    VERDICT_BASELINE,
    VERDICT_ADDED,
    VERDICT_REMOVED,
    VERDICT_SKIPPED,
    VERDICT_FAILED, /* wrong, crashed or hung */
    VERDICT_COUNT
};

/*
 * Faster or slower when the whole interval is beyond `threshold` (0.02 for 2%), and equivalent
 * when all of it is within.
 */
enum verdict judge_speedup(struct estimate speedup, double threshold);

const char *verdict_name(enum verdict verdict);

#endif
