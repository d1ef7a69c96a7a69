#include "stats/rare_calls.h"

#include "stats/median.h"

#include <math.h>

/* A batch is set against the median of about so many neighbours, so that a drift is no spike. */
enum { NEIGHBOURS = 16 };

static const double SPIKE_RATIO = 1.25;
static const double UNSETTLED_RATIO = 1.5;
static const double WARM_RATIO = 1.1;
/* Beside the spikes that hold most of the excess, one of this share of their height is noise. */
static const double NOISE_HEIGHT = 1.0 / 16;
/* The share of the whole cost by which a length may miss. */
static const double TOLERANCE = 0.01;

static double median_of(struct arena *arena, const float *costs, size_t count)
{
    double *copy = arena_alloc(arena, count, sizeof *copy);

    for (size_t i = 0; i < count; i++)
        copy[i] = costs[i];
    return fmax(median(copy, count), 1e-30);
}

size_t series_settling(struct arena *arena, struct cost_series series)
{
    const size_t half = series.count / 2;
    const double later = half > 0 ? median_of(arena, series.costs + half, series.count - half) : 0;
    size_t end = 0;

    while (end + NEIGHBOURS <= half &&
           median_of(arena, series.costs + end, NEIGHBOURS) > UNSETTLED_RATIO * later)
        end += NEIGHBOURS;
    /* The last slow batches may be too few to show in their neighbours' median. */
    return end > 0 ? end + NEIGHBOURS : 0;
}

struct cost_series series_spikes(struct arena *arena, struct cost_series series)
{
    float *excess = arena_alloc(arena, series.count + 1, sizeof *excess);

    for (size_t start = 0, end = 0; start < series.count; start = end) {
        end = series.count - start < 2 * (size_t)NEIGHBOURS ? series.count : start + NEIGHBOURS;
        const double usual = median_of(arena, series.costs + start, end - start);
        for (size_t i = start; i < end; i++)
            excess[i] =
                series.costs[i] > SPIKE_RATIO * usual ? (float)(series.costs[i] / usual - 1) : 0;
    }
    return (struct cost_series){excess, series.count};
}

struct rare_calls rare_calls_find(struct arena *arena, struct cost_series spikes)
{
    double *excess = arena_alloc(arena, spikes.count + 1, sizeof *excess);
    struct rare_calls found = {excess, spikes.count};
    double sum = 0;
    double squares = 0;

    for (size_t i = 0; i < spikes.count; i++) {
        excess[i] = spikes.costs[i];
        sum += excess[i];
        squares += excess[i] * excess[i];
    }
    if (sum == 0)
        return found;

    const double height = squares / sum;
    size_t first = SIZE_MAX;
    double since_first = 0;
    found.share = sum / (sum + (double)spikes.count);
    found.gap = (double)spikes.count * height / sum;
    for (size_t i = 0; i < spikes.count; i++) {
        excess[i] = excess[i] < NOISE_HEIGHT * height ? 0 : excess[i];
        since_first += first < i ? excess[i] : 0;
        if (excess[i] < height / 2)
            continue;
        found.last = i;
        first = first < i ? first : i;
        found.rate = first < i ? since_first / (double)(i - first) : 0;
    }
    return found;
}

size_t series_warming(struct arena *arena, struct cost_series series)
{
    const size_t half = series.count / 2;
    const double later = half > 0 ? median_of(arena, series.costs + half, half) : 0;
    size_t batches = 0;

    while (batches < half && series.costs[batches] > WARM_RATIO * later)
        batches++;
    return batches;
}

struct cost_series series_least(struct arena *arena, struct cost_series first,
                                struct cost_series second)
{
    const size_t count = first.count < second.count ? first.count : second.count;
    float *costs = arena_alloc(arena, count + 1, sizeof *costs);

    for (size_t i = 0; i < count; i++)
        costs[i] = fminf(first.costs[i], second.costs[i]);
    return (struct cost_series){costs, count};
}

/* 0 if there is no such number. */
static size_t equal_slices(size_t length, size_t most)
{
    for (size_t slices = most < length ? most : length; slices > 0; slices--)
        if (length % slices == 0)
            return slices == length || 4 * slices >= most ? slices : 0;
    return 0;
}

size_t rare_calls_length(const struct rare_calls *passes, size_t count, size_t least,
                         size_t most_slices, size_t *slices)
{
    double *sums = bb_must(calloc(count + 1, sizeof *sums));
    double least_error = INFINITY;
    size_t longest = 0;
    size_t best = least;

    *slices = 1;
    for (size_t i = 0; i < count; i++)
        longest = passes[i].count > longest ? passes[i].count : longest;
    for (size_t length = 1; length <= longest && least_error > TOLERANCE; length++) {
        double error = 0;
        /* Past its end, a pass is long enough for its own rare calls. */
        for (size_t i = 0; i < count; i++) {
            if (length > passes[i].count)
                continue;
            sums[i] += passes[i].excess[length - 1];
            const double missed = fabs(sums[i] / (double)length - passes[i].rate);
            error = fmax(error, sums[i] == 0 ? 1 : missed / (1 + passes[i].rate));
        }
        if (length >= least && error < least_error && equal_slices(length, most_slices) > 0) {
            least_error = error;
            best = length;
            *slices = equal_slices(length, most_slices);
        }
    }
    free(sums);
    return best;
}
