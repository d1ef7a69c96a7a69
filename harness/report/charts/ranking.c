/* The cases of one dataset, or of another tool's file, as a row each. */
#include "report/charts/kinds.h"

#include "report/charts/rows.h"
#include "report/prose.h"
#include "report/units.h"

#include <math.h>

static const char *row_name(const struct chart_scope *scope, const struct result_case *measured)
{
    struct arena *arena = scope->context->arena;
    const char *name = prose_case(arena, scope->results, measured);

    return scope->results->baseline_build
               ? arena_format(arena, "%s, %s", name, measured->build->name)
               : name;
}

static void add_speedup(const struct chart_scope *scope, enum unit cost_unit,
                        const struct ranking_row *ranked, struct row_chart *rows)
{
    struct arena *arena = scope->context->arena;
    const struct result_case *measured = ranked->measured;
    const double shown = row_cost(scope->results->metric, ranked);
    struct row *row = rows_add_speedup(arena, rows, row_name(scope, measured),
                                       case_style(scope->context, measured), ranked->speedup);

    if (ranked->verdict == VERDICT_BASELINE)
        row->figures[1] = "baseline";
    row->figures[2] = axis_figure(arena, measured->is_rate ? 1 / shown : shown, cost_unit);
    row->disturbed = case_was_disturbed(arena, scope->results, measured);
    if (ranked->speedup.has_interval && !measured->exact)
        rows->titles[1] = "95% interval";
}

/* An axis has one baseline: the one asked for if any ranking has it, or else the lead's. */
static bool draw_speedups(const struct chart_scope *scope, struct bb_failure *failure)
{
    struct arena *arena = scope->context->arena;
    const struct results *results = scope->results;
    const struct quantity cost = scope_cost(scope);
    const struct rankings rankings = rank_dataset(arena, results, scope->dataset);
    struct row_chart rows = {
        .titles = {results->metric->exact ? "ratio" : "speedup", NULL, cost.title},
        .unit = UNIT_TIMES,
        .hint = quantity_named(arena, results, scope->dataset, "speedup").hint,
        .as_amounts = true,
        .reference = "the baseline"};
    struct strings builds = {0};

    if (rankings.count == 0)
        return true;
    const char *baseline = rankings.items[rankings.lead].baseline;
    for (size_t i = 0; i < rankings.count && results->baseline_build; i++)
        if (!rankings.items[i].absent_baseline)
            baseline = results->baseline_build;
    for (size_t i = 0; i < rankings.count; i++) {
        const struct ranking *ranking = &rankings.items[i];
        if (results->baseline_build ? strcmp(ranking->baseline, baseline) != 0 : i != rankings.lead)
            continue;
        for (const struct ranking_row *row = ranking->rows; row < ranking->rows + ranking->count;
             row++) {
            add_speedup(scope, cost.unit, row, &rows);
            if (!row->measured->unverified)
                strings_add_once(arena, &builds, row->measured->build->name);
        }
        if (ranking->baseline_row.measured->hidden)
            add_speedup(scope, cost.unit, &ranking->baseline_row, &rows);
    }
    rows.axis_title = prose_speedup_over(arena, results->metric, baseline);
    return rows_draw(scope->context,
                     scope_heading(scope, "ranking",
                                   results->baseline_build ? "builds ranked" : "kernels ranked",
                                   (struct strings){0}, builds, cost.method),
                     &rows, failure);
}

static void add_value(const struct chart_scope *scope, const struct quantity *quantity,
                      const struct result_case *measured, struct row_chart *rows)
{
    struct arena *arena = scope->context->arena;
    struct row row = {row_name(scope, measured), case_style(scope->context, measured),
                      scope_measure(scope, quantity, measured)};

    if (isnan(row.value.median))
        return;
    row.disturbed =
        quantity_is_timed(quantity) && case_was_disturbed(arena, scope->results, measured);
    row.figures[0] = axis_figure(arena, row.value.median, quantity->unit);
    if (row.value.has_interval && row.value.low < row.value.high) {
        rows->titles[1] = "95% interval";
        row.figures[1] =
            arena_format(arena, "%s to %s", axis_figure(arena, row.value.low, quantity->unit),
                         axis_figure(arena, row.value.high, quantity->unit));
    } else if (quantity->kind <= SHOWS_TIME_PER_ITEM && measured->deviation > 0) {
        rows->titles[2] = "std. dev.";
        row.figures[2] = axis_figure(arena, measured->deviation, quantity->unit);
    } else if (quantity->kind <= SHOWS_TIME_PER_ITEM && scope->results->metric->may_be_zero) {
        rows->titles[1] = "bytes";
        rows->titles[2] = "peak";
        row.figures[1] = units_bytes(arena, measured->allocations.bytes);
        row.figures[2] = units_bytes(arena, measured->allocations.peak_bytes);
    }
    *ARENA_PUSH(arena, rows->items, rows->count) = row;
}

/* A quantity, by its name. `kind` goes into the file's name. */
static bool draw_values(const struct chart_scope *scope, const char *kind, const char *name,
                        struct bb_failure *failure)
{
    struct arena *arena = scope->context->arena;
    const struct results *results = scope->results;
    const struct quantity quantity = quantity_named(arena, results, scope->dataset, name);
    const struct case_list shown = scope_cases(scope, results->baseline_build != NULL);
    struct row_chart rows = {
        .titles = {quantity.kind == SHOWS_THROUGHPUT ? quantity.title : quantity.noun},
        .unit = quantity.unit,
        .axis_title = quantity.title,
        .hint = quantity.hint,
        .as_amounts = true};

    for (size_t i = 0; i < shown.count; i++)
        add_value(scope, &quantity, shown.cases[i], &rows);
    if (rows.count == 0)
        return true;
    for (size_t i = 0; i < results->failed_count && !scope->dataset; i++)
        rows_add_word(arena, &rows, results->failed[i].kernel, 0, "failed");
    for (size_t i = 0; i < results->skipped_count && !scope->dataset; i++)
        rows_add_word(arena, &rows, results->skipped[i].kernel, 0, "no time");
    return rows_draw(
        scope->context,
        scope_heading(scope, kind,
                      arena_format(arena, "%s by %s", results->origin->cases, quantity.noun),
                      (struct strings){0}, shown.builds, quantity.method),
        &rows, failure);
}

/* Another tool's benchmarks need have nothing in common, and a count of 0 has no ratio. */
bool draw_ranking(const struct chart_scope *scope, struct bb_failure *failure)
{
    const bool has_ratios = scope->dataset && !scope->results->metric->may_be_zero;
    const char *quantity = scope->context->choice.y ? scope->context->choice.y
                           : has_ratios             ? "speedup"
                                                    : "time-per-item";

    if (has_ratios && strcmp(quantity, "speedup") == 0)
        return draw_speedups(scope, failure);
    return draw_values(scope, "ranking", quantity, failure);
}

bool draw_counts(const struct chart_scope *scope, struct bb_failure *failure)
{
    const struct strings names = scope->dataset
                                     ? quantity_counts(scope->context->arena, scope->dataset)
                                     : (struct strings){0};

    for (size_t i = 0; i < names.count; i++)
        if (!draw_values(scope, names.items[i], names.items[i], failure))
            return false;
    return true;
}
