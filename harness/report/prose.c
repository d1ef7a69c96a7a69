#include "report/prose.h"

#include "report/units.h"
#include "stats/ranking.h"

#include <glib.h>
#include <math.h>

/* A ratio of counts below this is clearer as a percentage: three digits may show it as 1.00. */
static const double SMALL_FACTOR = 1.1;

void prose_add(struct arena *arena, struct strings *list, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    strings_add(arena, list, arena_adopt(arena, g_strdup_vprintf(format, arguments)));
    va_end(arguments);
}

const char *prose_kernel(struct arena *arena, const struct result_case *measured)
{
    return measured->unverified || measured->unchecked
               ? arena_format(arena, "%s (unverified)", measured->kernel)
               : measured->kernel;
}

const char *prose_case(struct arena *arena, const struct results *results,
                       const struct result_case *measured)
{
    if (results->origin->has_families)
        return prose_kernel(arena, measured);
    return measured->remark ? arena_format(arena, "%s (%s)", measured->name, measured->remark)
                            : measured->name;
}

const char *prose_family(struct arena *arena, const struct results *results,
                         const struct result_dataset *dataset)
{
    return shown_families(arena, results).count > 1 ? arena_format(arena, "%s: ", dataset->family)
                                                    : "";
}

const char *prose_dataset(struct arena *arena, const struct result_dataset *dataset)
{
    return arena_format(arena, "%s: %s", dataset->family, results_label(arena, dataset));
}

const char *prose_settings(struct arena *arena, const struct results *results,
                           const struct result_dataset *dataset, struct strings left_out)
{
    struct strings words = {0};

    for (size_t i = 0; i < results->dataset_count && *dataset->name && words.count == 0; i++)
        if (strcmp(results->datasets[i].family, dataset->family) == 0 &&
            strcmp(results->datasets[i].name, "random") != 0)
            strings_add(arena, &words, dataset->name);
    for (size_t i = 0; i < dataset->keys.count; i++)
        if (!strings_has(left_out, dataset->keys.items[i]))
            prose_add(arena, &words, "%s=%s", dataset->keys.items[i], dataset->values.items[i]);
    return strings_join(arena, words, " ");
}

const char *prose_first_few(struct arena *arena, struct strings names, size_t most)
{
    const char *first =
        strings_join(arena, (struct strings){names.items, MIN(names.count, most)}, ", ");

    return names.count > most ? arena_format(arena, "%s, and %zu more", first, names.count - most)
                              : first;
}

const char *prose_list(struct arena *arena, struct strings names)
{
    if (names.count < 2)
        return strings_join(arena, names, "");
    return arena_format(arena, "%s and %s",
                        strings_join(arena, (struct strings){names.items, names.count - 1}, ", "),
                        names.items[names.count - 1]);
}

const char *prose_item(const struct results *results, const struct result_dataset *dataset)
{
    if (results->origin->has_families && results->metric->per_process)
        return "process";
    if (results->metric->may_be_zero)
        return "call";
    return (dataset ? dataset : &results->datasets[0])->item;
}

const char *prose_interval(struct arena *arena, struct estimate ratio)
{
    if (!ratio.has_interval)
        return "";
    return arena_format(arena, "%s to %s", units_number(arena, ratio.low),
                        units_number(arena, ratio.high));
}

const char *prose_verdict(bool is_count, enum verdict verdict)
{
    if (is_count && verdict == VERDICT_FASTER)
        return "fewer";
    return is_count && verdict == VERDICT_SLOWER ? "more" : verdict_name(verdict);
}

const char *prose_speedup_over(struct arena *arena, const struct metric *metric,
                               const char *baseline)
{
    if (metric->exact)
        return arena_format(arena, "times fewer %s than %s", metric->quantity, baseline);
    return arena_format(arena, "speedup over %s", baseline);
}

const char *prose_change(struct arena *arena, double ratio)
{
    const double change = 100 * (ratio - 1);

    if (ratio > 1 && ratio_involves_zero(ratio))
        return "from 0";
    return arena_format(arena, "%+.*f%%", fabs(change) < 100 ? 1 : 0, change);
}

static const char *interval_of(struct arena *arena, const struct results *results,
                               struct estimate ratio)
{
    const char *pairing = results->origin->paired ? "" : "unpaired, ";

    if (ratio.has_interval)
        return arena_format(arena, "%s95%% interval %s", pairing, prose_interval(arena, ratio));
    return arena_format(arena, "%stoo few %ss for an interval", pairing, results->origin->round);
}

const char *prose_comparison(struct arena *arena, const struct results *results,
                             const struct result_case *measured, const struct result_case *other,
                             const char *other_name)
{
    const struct estimate speedup = speedup_over(arena, results, measured, other);
    const enum verdict verdict = judge_speedup(speedup, results->threshold);
    const double percent = 100 * results->threshold;
    const char *ratio = units_number(arena, speedup.median);
    const char *interval = interval_of(arena, results, speedup);

    if (results_same_code(measured, other))
        return arena_format(arena, "is the same machine code as %s", other_name);
    if (ratio_involves_zero(speedup.median))
        return arena_format(arena, "beats %s, which needs %s", other_name,
                            units_cost(arena, results->metric, other->rounds[0].cost));
    if (measured->exact && speedup.median == 1)
        return arena_format(arena, "ties with %s", other_name);
    if (measured->exact && speedup.median > 1 && speedup.median < SMALL_FACTOR)
        return arena_format(arena, "beats %s by %s%% in %s (exact)", other_name,
                            units_number(arena, 100 * (1 - 1 / speedup.median)),
                            results->metric->quantity);
    if (measured->exact)
        return arena_format(arena, "beats %s by a factor of %s in %s (exact)", other_name, ratio,
                            results->metric->quantity);
    if (!speedup.has_interval)
        return arena_format(arena, "measured %s times as fast as %s (%s)", ratio, other_name,
                            interval);
    if (verdict == VERDICT_FASTER)
        return arena_format(arena, "is %s times as fast as %s (%s)", ratio, other_name, interval);
    if (verdict == VERDICT_SLOWER)
        return arena_format(arena, "takes %s times as long as %s (%s)",
                            units_number(arena, 1 / speedup.median), other_name,
                            interval_of(arena, results, reciprocal(speedup)));
    if (verdict == VERDICT_EQUIVALENT)
        return arena_format(arena, "is within %g%% of %s (%s)", percent, other_name, interval);
    return arena_format(arena, "does not clearly differ from %s by over %g%% (speedup %s, %s)",
                        other_name, percent, ratio, interval);
}

const char *prose_machine(struct arena *arena, const struct results *results, struct strings builds)
{
    struct strings parts = strings_from(arena, (const char *[]){results->cpu, NULL});

    if (results->origin == &ORIGIN_HYPERFINE || results->origin == &ORIGIN_NANOBENCH)
        return arena_format(arena, "Measured by %s, which does not name the machine",
                            results->origin->tool);
    if (results->origin == &ORIGIN_GOOGLE)
        return arena_format(arena, "Google Benchmark on %s%s", results->cpu,
                            results->machine.megahertz > 0
                                ? arena_format(arena, " at %.0f MHz", results->machine.megahertz)
                                : "");
    for (const struct result_build *build = results->builds;
         build < results->builds + results->build_count; build++)
        if (strings_has(builds, build->name) && *build->compiler)
            strings_add_once(arena, &parts,
                             arena_format(arena, "%s %s", build->compiler, build->version));
    return strings_join(arena, parts, ", ");
}

const char *prose_caches(struct arena *arena, const struct result_machine *machine)
{
    struct strings caches = {0};

    for (size_t i = 0; i < machine->cache_count; i++)
        prose_add(arena, &caches, "%s %s", machine->caches[i].name,
                  units_capacity(arena, machine->caches[i].bytes));
    return strings_join(arena, caches, ", ");
}

/* Of the cases that are shown. */
struct round_counts {
    size_t least;
    size_t most;
    struct strings aggregates; /* which some have in place of rounds */
};

static struct round_counts count_rounds(struct arena *arena, const struct results *results)
{
    struct round_counts counts = {SIZE_MAX};

    for (size_t i = 0; i < results->dataset_count; i++) {
        for (size_t k = 0; k < results->datasets[i].case_count; k++) {
            const struct result_case *measured = &results->datasets[i].cases[k];
            if (!measured->hidden && measured->aggregate) {
                strings_add_once(arena, &counts.aggregates, measured->aggregate);
            } else if (!measured->hidden) {
                counts.least = MIN(counts.least, measured->round_count);
                counts.most = MAX(counts.most, measured->round_count);
            }
        }
    }
    return counts;
}

const char *prose_rounds(struct arena *arena, const struct results *results)
{
    const struct round_counts counts = count_rounds(arena, results);

    return arena_format(
        arena, "%s%s%s",
        counts.least < counts.most ? arena_format(arena, "%zu to ", counts.least) : "",
        units_count(arena, counts.most, results->origin->round),
        results->origin->has_families && results->metric->per_process ? " of whole processes" : "");
}

const char *prose_method(struct arena *arena, const struct results *results)
{
    const size_t needed = samples_needed(STANDARD_CONFIDENCE, 0);
    const struct round_counts counts = count_rounds(arena, results);
    const char *centres = strings_join(arena, counts.aggregates, " or ");
    const char *intervals = "with 95% intervals";

    if (results->metric->exact)
        return results->metric->caption;
    if (counts.most == 0)
        return arena_format(
            arena, "The file has only aggregates, so each time is its %s, without an interval.",
            centres);
    if (counts.most < needed)
        intervals = "too few for intervals";
    else if (counts.least < needed)
        intervals = arena_format(arena, "%s where there are %zu or more", intervals, needed);
    return arena_format(
        arena, "%s%s, %s.%s", counts.most == 1 ? "" : "Medians of ", prose_rounds(arena, results),
        intervals,
        *centres
            ? arena_format(arena, " Where the file has only aggregates, the %s is shown.", centres)
            : "");
}

/* The fastest case on one thread, of those whose input takes at least so many bytes. */
static const struct result_case *
fastest_from(struct arena *arena, const struct result_dataset *dataset, double input_bytes)
{
    const struct result_case *best = NULL;

    for (const struct result_case *measured = dataset->cases;
         measured < dataset->cases + dataset->case_count; measured++)
        if (!measured->hidden && measured->threads <= 1 && measured->input_bytes >= input_bytes &&
            (!best || cost_per_item(arena, measured).median < cost_per_item(arena, best).median))
            best = measured;
    return best;
}

static const char *share_of_limit(struct arena *arena, const struct result_case *measured)
{
    const double items = measured->limit > 0 ? measured->limit : measured->dataset->limit;
    const double share = 1 / cost_per_item(arena, measured).median / items;
    const char *limit = arena_format(arena, "%s %s per second", units_amount(arena, items),
                                     units_plural(arena, measured->dataset->item));

    if (measured->limit > 0)
        return arena_format(arena,
                            "%s in %s reaches %.*f%% of one core's limit, %s, which is the speed "
                            "of only moving its input.",
                            measured->kernel, measured->build->name, share < 0.0095, 100 * share,
                            limit);
    if (share > 1)
        return arena_format(
            arena,
            "%s in %s runs at %s times one core's limit of %s, which is for kernels "
            "that skip no work.",
            measured->kernel, measured->build->name, units_number(arena, share), limit);
    return arena_format(arena, "%s in %s reaches %.2g%% of one core's limit, %s.", measured->kernel,
                        measured->build->name, fmin(100 * share, 99), limit);
}

const char *prose_limit(struct arena *arena, const struct results *results,
                        const struct result_dataset *dataset)
{
    double widest = 0;

    if (dataset->limit == 0 || !metric_times_calls(results->metric))
        return NULL;
    for (size_t i = 0; i < dataset->case_count; i++)
        if (!dataset->cases[i].hidden && dataset->cases[i].limit > 0)
            widest = fmax(widest, dataset->cases[i].input_bytes);
    const struct result_case *best = fastest_from(arena, dataset, 0);
    const struct result_case *best_of_widest = fastest_from(arena, dataset, widest);

    if (!best)
        return NULL;
    if (!best_of_widest || best_of_widest == best)
        return share_of_limit(arena, best);
    return arena_format(arena, "%s %s", share_of_limit(arena, best),
                        share_of_limit(arena, best_of_widest));
}

const char *prose_programs(struct arena *arena, struct strings programs)
{
    if (programs.count < 2)
        return NULL;
    return arena_format(arena,
                        "%s%s %s are taken for one program, since their benchmarks "
                        "have the same names.",
                        programs.items[0], programs.count > 2 ? ", others and" : " and",
                        programs.items[programs.count - 1]);
}
