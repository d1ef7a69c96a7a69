#include "analysis/statistics.h"

#include <math.h>
#include <stdlib.h>

static int ascending(const void *left, const void *right)
{
    const double x = *(const double *)left;
    const double y = *(const double *)right;

    return (x > y) - (x < y);
}

double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

double binomial_tail(size_t heads, size_t tosses)
{
    /* In logarithms, since 2^-tosses soon leaves the range of a double. */
    double log_term = -(double)tosses * M_LN2;
    double sum = 0;

    for (size_t i = 0; i <= heads && i <= tosses; i++) {
        sum += exp(log_term);
        log_term += log((double)(tosses - i) / (double)(i + 1));
    }
    return sum;
}

/*
 * Each sample falls below the true median as a coin falls heads. So the interval without the k
 * smallest and k largest misses it only if at most k fell on one side or on the other.
 */
static bool may_discard(size_t discarded, size_t count, double alpha)
{
    return 2 * binomial_tail(discarded, count) <= alpha;
}

struct estimate estimate_median(double *samples, size_t count, double alpha)
{
    const double middle = median(samples, count);
    size_t discarded = 0;

    if (!may_discard(0, count, alpha))
        return (struct estimate){middle, middle, middle, false};
    while (may_discard(discarded + 1, count, alpha))
        discarded++;
    return (struct estimate){middle, samples[discarded], samples[count - 1 - discarded], true};
}

size_t samples_needed(double alpha, size_t discarded)
{
    size_t count = 1;

    while (!may_discard(discarded, count, alpha))
        count++;
    return count;
}

enum verdict judge_speedup(struct estimate speedup, double threshold)
{
    const double upper = 1 + threshold;
    const double lower = 1 / upper;

    if (!speedup.has_interval)
        return VERDICT_INCONCLUSIVE;
    if (speedup.low > upper)
        return VERDICT_FASTER;
    if (speedup.high < lower)
        return VERDICT_SLOWER;
    return speedup.low >= lower && speedup.high <= upper ? VERDICT_EQUIVALENT
                                                         : VERDICT_INCONCLUSIVE;
}

const char *verdict_name(enum verdict verdict)
{
    static const char *const names[] = {
        [VERDICT_INCONCLUSIVE] = "inconclusive",
        [VERDICT_FASTER] = "faster",
        [VERDICT_SLOWER] = "slower",
        [VERDICT_EQUIVALENT] = "equivalent",
        [VERDICT_IDENTICAL] = "identical",
        [VERDICT_BASELINE] = "baseline",
    };

    return names[verdict];
}
