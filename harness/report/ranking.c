#include "report/ranking.h"

#include "report/prose.h"
#include "report/units.h"

#include <math.h>

enum colour verdict_colour(enum verdict verdict)
{
    if (verdict == VERDICT_SLOWER || verdict == VERDICT_FAILED)
        return COLOUR_RED;
    return verdict == VERDICT_FASTER ? COLOUR_GREEN : COLOUR_PLAIN;
}

/* A figure in those units, or an empty cell if it is not known. */
static struct cell *add_figure(struct table *table, const char *title, bool is_known,
                               const char *(*spell)(struct arena *arena, double number),
                               double number)
{
    return table_figure(table, title, is_known ? spell(table->arena, number) : "", number);
}

static const char *cost_text(struct arena *arena, const struct results *results,
                             const struct ranking_row *row, bool has_notes)
{
    if (row->measured->printed_unit)
        return units_printed(arena, row->measured->printed_unit, row->measured->is_rate,
                             row_cost(results->metric, row));
    return arena_format(arena, "%s%s", has_notes && row->overhead_matters ? "*" : "",
                        units_cost(arena, results->metric, row_cost(results->metric, row)));
}

/* Where all are outside programs, the note under the table says once that they are unverified. */
static const char *row_name(struct arena *arena, const struct ranking_row *row)
{
    const struct result_dataset *dataset = row->measured->dataset;
    bool is_marked = row->measured->unchecked;

    for (size_t i = 0; row->measured->unverified && i < dataset->case_count; i++)
        is_marked = is_marked || !dataset->cases[i].unverified;
    return arena_format(arena, "%s%s", row->name, is_marked ? " (unverified)" : "");
}

static void add_names(struct table *table, const struct results *results,
                      const struct ranking *ranking, const struct ranking_row *row,
                      enum ranking_columns columns)
{
    struct arena *arena = table->arena;
    const struct result_case *measured = row->measured;
    const bool has_families = results->origin->has_families;
    const bool is_beside = measured->unverified && !results->baseline_build;
    const bool has_build =
        has_families && !(is_beside && strcmp(ranking->name, measured->build->name) == 0);

    if (columns == RANKING_TERMINAL) {
        table_text(table, NULL, ranking->name)->layout = LAYOUT_CORNER;
        table_text(table, NULL, row_name(arena, row));
        return;
    }
    table_text(table, "run", results->name)->only_if_varied = true;
    table_text(table, "dataset", has_families ? prose_dataset(arena, measured->dataset) : "")
        ->only_if_varied = true;
    table_text(table, has_families ? "kernel" : "name", prose_case(arena, results, measured))
        ->general_title = "name";
    table_text(table, "build",
               !has_build  ? ""
               : is_beside ? arena_format(arena, "beside %s", ranking->name)
                           : measured->build->name)
        ->only_if_varied = columns == RANKING_BRIEF;
}

static void add_cost(struct table *table, const struct results *results,
                     const struct ranking_row *row, enum ranking_columns columns)
{
    struct arena *arena = table->arena;
    const struct metric *metric = results->metric;
    const struct result_dataset *dataset = row->measured->dataset;
    const char *per_item = arena_format(arena, "per %s", prose_item(results, dataset));
    const char *title = columns != RANKING_TERMINAL
                            ? arena_format(arena, "%s %s", metric->quantity, per_item)
                        : metric->exact ? metric->quantity
                                        : per_item;
    const bool has_rate = !metric->exact && !row->measured->printed_unit &&
                          results->origin->has_families &&
                          (columns != RANKING_BRIEF || units_standard_rate(dataset->item));

    table_figure(table, row->measured->printed_unit ? "as printed" : title,
                 cost_text(arena, results, row, columns != RANKING_BRIEF), row_cost(metric, row))
        ->general_title = "per item";
    table_figure(table, "throughput",
                 has_rate ? units_throughput(arena, 1 / row->shown_cost, dataset->item) : "",
                 1 / row->shown_cost)
        ->layout = units_standard_rate(dataset->item) ? LAYOUT_USUAL : LAYOUT_OPTIONAL;
}

static bool has_rivals(const struct results *results, const struct ranking_row *row)
{
    return results->origin->has_families || row->measured->dataset->case_count > 1;
}

static void add_speedup(struct table *table, const struct results *results,
                        const struct ranking_row *row, const char *no_interval)
{
    const bool is_exact = results->metric->exact;
    const char *title = results->origin->paired ? "speedup" : "unpaired speedup";

    add_figure(table, is_exact ? "ratio" : title, has_rivals(results, row), units_ratio,
               row->speedup.median)
        ->general_title = "ratio";
    table_figure(table, "95% interval",
                 is_exact ? ""
                 : row->verdict == VERDICT_BASELINE || !row->speedup.has_interval
                     ? no_interval
                     : prose_interval(table->arena, row->speedup),
                 row->speedup.low);
}

/* What was counted on the way to an exact figure. */
static void add_exact_counts(struct table *table, const struct result_case *measured)
{
    const double branches = measured->branch_misses / measured->dataset->items;
    const double misses = measured->cache_misses / measured->dataset->items;

    if (measured->exact && branches + misses == 0 && measured->allocations.counted) {
        add_figure(table, "bytes", true, units_bytes, measured->allocations.bytes);
        add_figure(table, "peak", true, units_bytes, measured->allocations.peak_bytes);
    } else {
        add_figure(table, "branch misses", measured->exact, units_number, branches);
        add_figure(table, "L1 misses", measured->exact, units_number, misses);
    }
}

/* Another tool's cases differ in how well they were measured. */
static void add_samples(struct table *table, const struct results *results,
                        const struct result_case *measured)
{
    struct arena *arena = table->arena;
    const struct estimate cost = case_cost(arena, results, measured);

    table_figure(table, "its 95% interval",
                 cost.has_interval ? arena_format(arena, "%s to %s", units_time(arena, cost.low),
                                                  units_time(arena, cost.high))
                                   : "",
                 cost.low);
    add_figure(table, "std. dev.", measured->deviation > 0, units_time, measured->deviation);
    table_figure(table, units_plural(arena, results->origin->round),
                 measured->aggregate ? arena_format(arena, "%s only", measured->aggregate)
                                     : arena_format(arena, "%zu", measured->round_count),
                 (double)measured->round_count);
}

static void add_memory(struct table *table, const struct results *results,
                       const struct result_case *measured, enum ranking_columns columns)
{
    if (results->metric->per_process || !results->origin->has_families)
        add_figure(table, "peak memory", measured->peak_bytes > 0, units_bytes,
                   measured->peak_bytes);
    else
        add_figure(table, columns == RANKING_TERMINAL ? "memory" : "extra memory", true,
                   units_bytes, measured->extra_bytes)
            ->layout = LAYOUT_OPTIONAL;
}

void ranking_add_code(struct table *table, const struct result_case *measured)
{
    const bool is_known = measured->code_bytes > 0;

    add_figure(table, "code", is_known, units_bytes, measured->code_bytes);
    table_figure(table, "vectors",
                 measured->vector_bits > 0
                     ? arena_format(table->arena, "%.0f-bit", measured->vector_bits)
                 : is_known ? "none"
                            : "",
                 measured->vector_bits);
}

/* Off the terminal the speedup comes first, where a phone shows it without scrolling. */
static void add_row(struct table *table, const struct results *results,
                    const struct ranking_row *row, enum ranking_columns columns)
{
    const struct result_case *measured = row->measured;

    if (columns == RANKING_TERMINAL)
        add_cost(table, results, row, columns);
    add_speedup(table, results, row, columns == RANKING_TERMINAL ? "-" : "");
    if (columns != RANKING_TERMINAL)
        add_cost(table, results, row, columns);
    if (columns == RANKING_BRIEF)
        return;
    if (!results->origin->has_families)
        add_samples(table, results, measured);
    add_exact_counts(table, measured);
    table_text(table, "verdict",
               has_rivals(results, row) ? prose_verdict(results->metric->exact, row->verdict) : "")
        ->colour = columns == RANKING_TERMINAL ? verdict_colour(row->verdict) : COLOUR_PLAIN;
    add_memory(table, results, measured, columns);
    if (columns == RANKING_TERMINAL)
        return;
    add_figure(table, "allocations", measured->allocations.counted && !results->metric->may_be_zero,
               units_tally, measured->allocations.calls);
    ranking_add_code(table, measured);
}

void ranking_add_rows(struct table *table, const struct results *results,
                      const struct ranking *ranking, enum ranking_columns columns)
{
    for (const struct ranking_row *row = ranking->rows; row < ranking->rows + ranking->count;
         row++) {
        table_row(table);
        add_names(table, results, ranking, row, columns);
        add_row(table, results, row, columns);
    }
}

static const char *count_text(struct arena *arena, const struct result_count *count)
{
    return count->low < count->high
               ? arena_format(arena, "%.6g (%.6g to %.6g)", count->value, count->low, count->high)
               : arena_format(arena, "%.15g", count->value);
}

void ranking_add_counts(struct document *document, const struct ranking *ranking)
{
    const struct ranking_row *const end = ranking->rows + ranking->count;
    struct table *table = document_table(document);
    struct strings names = {0};

    for (const struct ranking_row *row = ranking->rows; row < end; row++)
        for (size_t i = 0; i < row->measured->count_count; i++)
            strings_add_once(table->arena, &names, row->measured->counts[i].name);
    for (const struct ranking_row *row = ranking->rows; row < end && names.count > 0; row++) {
        table_row(table);
        table_text(table, "counts", row->name);
        for (size_t i = 0; i < names.count; i++) {
            const struct result_count *count = results_find_count(row->measured, names.items[i]);
            table_figure(table, names.items[i], count ? count_text(table->arena, count) : "-",
                         count ? count->value : NAN);
        }
    }
}

bool ranking_has_overview(struct rankings rankings)
{
    for (size_t i = 1; i < rankings.count; i++)
        if (strcmp(rankings.items[i].baseline, rankings.items[0].baseline) != 0)
            return false;
    return true;
}

/* With the wider side of its interval as a share of it, unless that is too lopsided. */
static const char *brief_speedup(struct arena *arena, const struct ranking_row *row)
{
    const struct estimate speedup = row->speedup;
    const double side = fmax(speedup.high - speedup.median, speedup.median - speedup.low);
    const double percent = ceil(100 * side / speedup.median);
    const char *ratio = units_ratio(arena, speedup.median);

    if (!speedup.has_interval || row->measured->exact)
        return ratio;
    if (percent >= 50)
        return arena_format(arena, "%s (%s-%s)", ratio, units_number(arena, speedup.low),
                            units_number(arena, speedup.high));
    return arena_format(arena, "%s %s±%.0f%%", ratio, percent < 10 ? " " : "", percent);
}

void ranking_add_overview(struct document *document, const struct results *results,
                          struct rankings rankings)
{
    struct arena *arena = document->arena;
    struct table *table = document_table(document);
    struct strings kernels = {0};

    strings_add(arena, &kernels, rankings.items[rankings.lead].baseline);
    for (size_t i = 0; i < rankings.count; i++) {
        const struct ranking *ranking = &rankings.items[(rankings.lead + i) % rankings.count];
        for (size_t k = 0; k < ranking->count; k++)
            strings_add_once(arena, &kernels, ranking->rows[k].name);
    }
    for (size_t i = 0; i < rankings.count; i++) {
        table_row(table);
        table_text(table, NULL, "every build")->layout = LAYOUT_CORNER;
        table_text(table, NULL, rankings.items[i].name);
        for (size_t k = 0; k < kernels.count; k++) {
            const struct ranking_row *row = ranking_row_of(&rankings.items[i], kernels.items[k]);
            const char *text = !row ? "-"
                               : k == 0 || results->metric->may_be_zero
                                   ? cost_text(arena, results, row, true)
                                   : brief_speedup(arena, row);
            table_figure(table, kernels.items[k], text, NAN)->colour =
                row ? verdict_colour(row->verdict) : COLOUR_PLAIN;
        }
    }
}
