/* The few statistics that the method needs. They assume nothing about the shape of the noise. */
#ifndef ANALYSIS_STATISTICS_H
#define ANALYSIS_STATISTICS_H

#include <stdbool.h>
#include <stddef.h>

/* The chance that an interval may miss the true median: 5%, for 95% confidence. */
#define STANDARD_ALPHA 0.05

struct estimate {
    double median;
    double low; /* both equal the median when there is no interval */
    double high;
    bool has_interval;
};

/* Sorts the values, of which there must be at least one. */
double median(double *values, size_t count);

/* The chance of at most `heads` in `tosses` of a fair coin. */
double binomial_tail(size_t heads, size_t tosses);

/* The median and its exact sign-test interval, if there are enough samples for one. Sorts them. */
struct estimate estimate_median(double *samples, size_t count, double alpha);

/* The fewest samples whose interval leaves out `discarded` of them at each end. */
size_t samples_needed(double alpha, size_t discarded);

enum verdict {
    VERDICT_INCONCLUSIVE,
    VERDICT_FASTER,
    VERDICT_SLOWER,
    VERDICT_EQUIVALENT,
    VERDICT_IDENTICAL, /* by fingerprint, not by measurement */
    VERDICT_BASELINE,
};

/*
 * Faster or slower when the whole interval is beyond `threshold` (0.02 for 2%), and equivalent
 * when all of it is within.
 */
enum verdict judge_speedup(struct estimate speedup, double threshold);

const char *verdict_name(enum verdict verdict);

#endif
