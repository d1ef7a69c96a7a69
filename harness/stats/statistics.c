#include "stats/statistics.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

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
 * Each sample falls below the true median as a fair coin falls heads. So the interval without the k
 * smallest and k largest misses it only if at most k fell on one side or on the other.
 *
 * A sequential interval bets against the coin being fair, with its bias unknown. After k heads in n
 * the stake has grown 2^n / ((n + 1) C(n, k)) times. By Ville's inequality, the chance that it ever
 * reaches 1 / alpha against a fair coin is at most alpha, however long the sampling goes on.
 */
static bool may_discard(size_t discarded, size_t count, struct confidence confidence)
{
    const double n = (double)count;
    const double k = (double)discarded;

    if (!confidence.sequential)
        return 2 * binomial_tail(discarded, count) <= confidence.alpha;
    return 2 * discarded < count &&
           n * M_LN2 + lgamma(k + 1) + lgamma(n - k + 1) - lgamma(n + 2) >= -log(confidence.alpha);
}

struct estimate estimate_median(double *samples, size_t count, struct confidence confidence)
{
    const double middle = median(samples, count);
    size_t discarded = 0;

    if (!may_discard(0, count, confidence))
        return (struct estimate){middle, middle, middle, false};
    /* By bisection, since another tool's file may have many thousands of samples. */
    for (size_t too_many = count / 2; discarded + 1 < too_many;) {
        const size_t tried = (discarded + too_many) / 2;
        *(may_discard(tried, count, confidence) ? &discarded : &too_many) = tried;
    }
    return (struct estimate){middle, samples[discarded], samples[count - 1 - discarded], true};
}

size_t samples_needed(struct confidence confidence, size_t discarded)
{
    size_t count = 1;

    while (!may_discard(discarded, count, confidence))
        count++;
    return count;
}

enum { EXACT_U_LIMIT = 1024 };

/*
 * The orderings that give each U are the coefficients of the product, for i from 1 to n, of
 * (1 - q^(m + i)) / (1 - q^i). Up to the limit on n * m, they all fit in 64 bits.
 */
static size_t exact_rejections(size_t n, size_t m, double alpha)
{
    uint64_t orderings[EXACT_U_LIMIT + 1] = {1};
    double total = 0;
    double tail = 0;
    size_t rejected = 0;

    for (size_t i = 1; i <= n; i++) {
        for (size_t u = n * m; u >= m + i; u--)
            orderings[u] -= orderings[u - m - i];
        for (size_t u = i; u <= n * m; u++)
            orderings[u] += orderings[u - i];
    }
    for (size_t u = 0; u <= n * m; u++)
        total += (double)orderings[u];
    for (; 2 * (tail + (double)orderings[rejected]) <= alpha * total; rejected++)
        tail += (double)orderings[rejected];
    return rejected;
}

size_t mann_whitney_rejections(size_t n, size_t m, double alpha)
{
    const double mean = (double)(n * m) / 2;
    const double deviation = sqrt((double)(n * m * (n + m + 1)) / 12);
    size_t rejected = 0;

    if (n * m <= EXACT_U_LIMIT)
        return exact_rejections(n, m, alpha);
    /* For this many, U is as good as normal. */
    for (size_t too_many = n * m; rejected + 1 < too_many;) {
        const size_t tried = (rejected + too_many) / 2;
        const bool rejects = erfc((mean - (double)tried + 0.5) / deviation / M_SQRT2) <= alpha;
        *(rejects ? &rejected : &too_many) = tried;
    }
    return rejected;
}

struct sorted_samples {
    const double *values;
    size_t count;
};

/*
 * The ratio of that rank, from 0, among all of a numerator to a denominator. It bisects on the
 * value, and so never holds them all.
 */
static double ranked_ratio(struct sorted_samples over, struct sorted_samples under, size_t rank)
{
    double low = over.values[0] / under.values[under.count - 1];
    double high = over.values[over.count - 1] / under.values[0];

    while (low < high) {
        const double middle = fmin(low + (high - low) / 2, nextafter(high, low));
        double below = low;
        double above = high;
        size_t at_most = 0;
        for (size_t i = 0, k = 0; k < under.count; k++) {
            while (i < over.count && over.values[i] / under.values[k] <= middle)
                i++;
            at_most += i;
            below = i > 0 ? fmax(below, over.values[i - 1] / under.values[k]) : below;
            above = i < over.count ? fmin(above, over.values[i] / under.values[k]) : above;
        }
        if (at_most > rank)
            high = below;
        else
            low = above;
    }
    return low;
}

/* Two to five samples are too few for the sign test, and get Student's interval of logarithms. */
static struct estimate estimate_centre(double *samples, size_t count)
{
    static const double student[] = {[2] = 12.706, [3] = 4.303, [4] = 3.182, [5] = 2.776};
    const struct estimate centre = estimate_median(samples, count, STANDARD_CONFIDENCE);
    const double n = (double)count;
    double mean = 0;
    double squares = 0;

    if (count < 2 || count >= sizeof student / sizeof *student)
        return centre;
    for (size_t i = 0; i < count; i++)
        mean += log(samples[i] / centre.median) / n;
    for (size_t i = 0; i < count; i++)
        squares += pow(log(samples[i] / centre.median) - mean, 2);
    const double reach = student[count] * sqrt(squares / (n - 1) / n);
    return (struct estimate){centre.median, centre.median * exp(mean - reach),
                             centre.median * exp(mean + reach), true};
}

struct estimate estimate_ratio(double *numerators, size_t n, double *denominators, size_t m)
{
    const struct estimate top = estimate_centre(numerators, n);
    const struct estimate bottom = estimate_centre(denominators, m);
    const struct sorted_samples over = {numerators, n};
    const struct sorted_samples under = {denominators, m};
    const size_t rejected = n > 1 && m > 1 ? mann_whitney_rejections(n, m, STANDARD_ALPHA) : 0;
    const double middle =
        (ranked_ratio(over, under, (n * m - 1) / 2) + ranked_ratio(over, under, n * m / 2)) / 2;

    if (rejected == 0)
        return (struct estimate){middle, middle, middle, false};
    /* The U test takes both sides to be equally noisy. Where one is quiet, the other's interval
     * holds. */
    const double low = fmin(top.low / bottom.median, top.median / bottom.high);
    const double high = fmax(top.high / bottom.median, top.median / bottom.low);
    return (struct estimate){middle, fmin(low, ranked_ratio(over, under, rejected - 1)),
                             fmax(high, ranked_ratio(over, under, n * m - rejected)), true};
}

struct estimate estimate_scaled(struct estimate estimate, double factor)
{
    return (struct estimate){estimate.median * factor, estimate.low * factor,
                             estimate.high * factor, estimate.has_interval};
}

struct estimate reciprocal(struct estimate estimate)
{
    return (struct estimate){1 / estimate.median, 1 / estimate.high, 1 / estimate.low,
                             estimate.has_interval};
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
        [VERDICT_ADDED] = "added",
        [VERDICT_REMOVED] = "removed",
        [VERDICT_SKIPPED] = "skipped",
        [VERDICT_FAILED] = "failed",
    };

    return names[verdict];
}
