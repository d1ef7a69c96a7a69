#include "report/charts/quantity.h"

#include "report/prose.h"
#include "report/units.h"
#include "stats/ranking.h"
#include "stats/sweep_summary.h"

#include <math.h>

#define FIXED_NAMES STRINGS("time", "time-per-item", "throughput", "speedup", "scaling", "memory")

static const struct estimate UNKNOWN = {NAN, NAN, NAN, false};

/* Such as "GB/s", or NULL where items are counted by their name. */
static const char *giga_unit(const struct results *results, const struct result_dataset *dataset)
{
    return dataset && !results->metric->exact ? units_standard_rate(dataset->item) : NULL;
}

double quantity_rate_scale(const struct results *results, const struct result_dataset *dataset)
{
    return giga_unit(results, dataset) ? 1e-9 : 1;
}

const struct result_case *quantity_baseline(struct charted_case charted)
{
    const struct result_dataset *dataset = charted.measured->dataset;
    const char *chosen = charted.results->baseline_build;
    const char *kernel = chosen ? charted.measured->kernel : dataset->baseline;

    for (size_t i = 0; i < dataset->case_count; i++) {
        const struct result_case *other = &dataset->cases[i];
        if (strcmp(other->kernel, kernel) == 0 &&
            (other->unverified || strcmp(other->build->name, chosen ? chosen : charted.build) == 0))
            return other;
    }
    return NULL;
}

static struct estimate memory(const struct results *results, const struct result_case *measured)
{
    const bool is_peak = results->metric->per_process;
    const double bytes = is_peak ? measured->peak_bytes : measured->extra_bytes;

    if (results_plausible(bytes))
        return (struct estimate){bytes, bytes, bytes, false};
    return results->origin->has_families && !is_peak ? (struct estimate){0} : UNKNOWN;
}

static struct estimate own_count(const struct result_count *count)
{
    return count ? (struct estimate){count->value, count->high > 0 ? count->low : count->value,
                                     fmax(count->high, count->value), count->high > count->low}
                 : UNKNOWN;
}

static struct estimate speedup(struct arena *arena, struct charted_case charted)
{
    const struct result_case *baseline = quantity_baseline(charted);
    const struct estimate ratio =
        baseline ? speedup_over(arena, charted.results, charted.measured, baseline) : UNKNOWN;

    return ratio_involves_zero(ratio.median) ? UNKNOWN : ratio;
}

struct estimate quantity_measure(struct arena *arena, const struct quantity *quantity,
                                 struct charted_case charted)
{
    const struct result_case *measured = charted.measured;
    const struct metric *metric = charted.results->metric;
    const struct estimate per_item = cost_per_item(arena, measured);
    const struct estimate per_call = estimate_scaled(per_item, measured->dataset->items);
    const bool is_above_zero = metric_figure(metric, per_call.median) > 0;

    switch (quantity->kind) {
    case SHOWS_TIME_PER_ITEM:
        return estimate_scaled(case_cost(arena, charted.results, measured), is_above_zero);
    case SHOWS_THROUGHPUT:
        return metric->may_be_zero
                   ? UNKNOWN
                   : estimate_scaled(reciprocal(per_item),
                                     quantity_rate_scale(charted.results, measured->dataset));
    case SHOWS_SPEEDUP:
        return speedup(arena, charted);
    case SHOWS_SCALING:
        return charted.first && !metric->may_be_zero ? sweep_scaling(arena, measured, charted.first)
                                                     : UNKNOWN;
    case SHOWS_MEMORY:
        return memory(charted.results, measured);
    case SHOWS_COUNT:
        return own_count(results_find_count(measured, quantity->noun));
    default:
        return measured->is_rate ? reciprocal(per_call) : estimate_scaled(per_call, is_above_zero);
    }
}

/* The cases of a dataset print one figure, in one unit. */
static struct quantity printed_figure(struct arena *arena, const struct result_case *measured,
                                      const char *method)
{
    const char *unit = measured->printed_unit;
    const bool is_time = strcmp(unit, "s") == 0;
    const char *title =
        *unit && !is_time ? arena_format(arena, "%s, as printed", unit) : "as printed";
    const char *hint = measured->is_rate ? "higher is better" : "lower is better";

    return (struct quantity){
        SHOWS_PRINTED, "printed figure", title, hint, is_time ? UNIT_SECONDS : UNIT_COUNT, method};
}

static const char *throughput_title(struct arena *arena, const struct results *results,
                                    const struct result_dataset *dataset)
{
    const char *item = dataset ? dataset->item : prose_item(results, NULL);

    return giga_unit(results, dataset)
               ? giga_unit(results, dataset)
               : arena_format(arena, "%s per %s", units_plural(arena, item), results->metric->per);
}

static struct quantity speedup_quantity(struct arena *arena, const struct results *results,
                                        const struct result_dataset *dataset, const char *hint)
{
    const char *noun = results->origin->paired ? "paired speedup" : "unpaired speedup";
    const char *kernel = dataset ? dataset->baseline : "the first";
    const char *title = prose_speedup_over(
        arena, results->metric, results->baseline_build ? results->baseline_build : kernel);

    return (struct quantity){SHOWS_SPEEDUP, results->metric->exact ? "ratio of counts" : noun,
                             title,         hint,
                             UNIT_TIMES,    prose_method(arena, results)};
}

struct quantity quantity_named(struct arena *arena, const struct results *results,
                               const struct result_dataset *dataset, const char *name)
{
    const struct metric *metric = results->metric;
    const enum quantity_kind kind = (enum quantity_kind)strings_index(FIXED_NAMES, name);
    const char *method = prose_method(arena, results);
    const char *higher = metric->exact ? "higher is better" : "higher is faster";
    const bool is_per_call =
        kind == SHOWS_TIME && results->origin->has_families && !metric->per_process;
    const char *bytes = metric->per_process ? "peak memory" : "extra memory";

    if (kind <= SHOWS_THROUGHPUT && dataset && dataset->case_count > 0 &&
        dataset->cases[0].printed_unit)
        return printed_figure(arena, &dataset->cases[0], method);
    switch (kind) {
    case SHOWS_TIME:
    case SHOWS_TIME_PER_ITEM:
        return (struct quantity){kind,
                                 metric->quantity,
                                 arena_format(arena, "%s per %s", metric->quantity,
                                              is_per_call ? "call" : prose_item(results, dataset)),
                                 metric->exact ? "lower is better" : "lower is faster",
                                 metric->exact ? UNIT_COUNT : UNIT_SECONDS,
                                 method};
    case SHOWS_THROUGHPUT:
        return (struct quantity){kind,   name,       throughput_title(arena, results, dataset),
                                 higher, UNIT_COUNT, method};
    case SHOWS_SPEEDUP:
        return speedup_quantity(arena, results, dataset, higher);
    case SHOWS_SCALING:
        return (struct quantity){
            kind, name,       "speedup over",
            NULL, UNIT_TIMES, "Medians, with unpaired 95% Mann-Whitney intervals."};
    case SHOWS_MEMORY:
        method = metric->per_process ? "The most that a process held."
                                     : "What a call holds at its peak, besides its input.";
        return (struct quantity){kind, bytes, bytes, "lower is better", UNIT_BYTES, method};
    default:
        return (struct quantity){
            kind, name, name, "lower is better", UNIT_COUNT, "The benchmark's own count."};
    }
}

struct strings quantity_counts(struct arena *arena, const struct result_dataset *dataset)
{
    struct strings names = {0};

    for (size_t i = 0; i < dataset->case_count; i++)
        for (size_t k = 0; k < dataset->cases[i].count_count; k++)
            strings_add_once(arena, &names, dataset->cases[i].counts[k].name);
    return names;
}

struct strings quantity_names(struct arena *arena, struct history history)
{
    struct strings names = strings_copy(arena, FIXED_NAMES);

    for (size_t run = 0; run < history.count; run++) {
        for (size_t i = 0; i < history.runs[run]->dataset_count; i++) {
            const struct strings counts = quantity_counts(arena, &history.runs[run]->datasets[i]);
            for (size_t k = 0; k < counts.count; k++)
                strings_add_once(arena, &names, counts.items[k]);
        }
    }
    return names;
}
