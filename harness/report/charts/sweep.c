/* A quantity along a setting: lines for numbers, and grouped bars for words. */
#include "report/charts/kinds.h"

#include "report/prose.h"

#include <math.h>

/* The limit is drawn only if some point reaches this share of it. */
static const double NEAR_LIMIT = 0.25;

struct sweep_chart {
    const struct chart_scope *scope;
    struct quantity quantity;
    struct lines lines;
    bool compares; /* a speedup is not just the baseline's own */
    bool has_gaps; /* a case lacks the quantity */
};

/* Kernels have limits of their own, and the chart shows the highest, in its axis's unit. */
static double highest_limit(const struct results *results, const struct result_dataset *dataset)
{
    double highest = 0;

    for (const struct result_case *measured = dataset->cases;
         measured < dataset->cases + dataset->case_count; measured++)
        if (!measured->hidden)
            highest = fmax(highest, measured->limit > 0 ? measured->limit : dataset->limit);
    return highest * quantity_rate_scale(results, dataset);
}

static void add_guide(struct sweep_chart *chart, const char *panel, const char *name, double x,
                      double y)
{
    lines_add(chart->scope->context->arena, &chart->lines, panel, name, 0,
              (struct point){x, {y, y, y, false}});
}

/* Returns whether it comes near one core's limit. */
static bool add_series(struct sweep_chart *chart, const struct result_sweep *sweep,
                       struct sweep_series series, const char *build, const char *panel)
{
    const struct chart_scope *scope = chart->scope;
    struct arena *arena = scope->context->arena;
    bool nears_limit = false;

    for (size_t i = 0; i < sweep->count; i++) {
        const struct charted_case charted = {scope->results, series.cases[i], build,
                                             series.cases[0]};
        if (!charted.measured)
            continue;
        const struct estimate y = quantity_measure(arena, &chart->quantity, charted);
        if (isnan(y.median)) {
            chart->has_gaps = true;
            continue;
        }
        const struct result_case *baseline =
            chart->quantity.kind == SHOWS_SPEEDUP ? quantity_baseline(charted) : NULL;
        const double limit = chart->quantity.kind == SHOWS_THROUGHPUT
                                 ? highest_limit(scope->results, sweep->points[i].dataset)
                                 : 0;
        struct point point = {sweep->points[i].x, y};
        point.disturbed = quantity_is_timed(&chart->quantity) &&
                          (case_was_disturbed(arena, scope->results, charted.measured) ||
                           (baseline && case_was_disturbed(arena, scope->results, baseline)));
        chart->compares = chart->compares || baseline != charted.measured;
        nears_limit = nears_limit || (limit > 0 && y.median >= NEAR_LIMIT * limit);
        lines_add(arena, &chart->lines, panel, prose_kernel(arena, charted.measured),
                  case_style(scope->context, charted.measured), point);
    }
    return nears_limit;
}

static void add_panel(struct sweep_chart *chart, const struct result_sweep *sweep,
                      const char *build, const char *panel)
{
    struct sweep_series *series = NULL;
    const size_t count = sweep_series(chart->scope->context->arena, sweep, false, build, &series);
    const struct sweep_point *const end = sweep->points + sweep->count;
    const size_t before = chart->lines.count;
    bool nears_limit = false;

    for (size_t i = 0; i < count; i++)
        nears_limit = add_series(chart, sweep, series[i], build, panel) || nears_limit;
    for (const struct sweep_point *point = sweep->points; point < end; point++) {
        const double limit = highest_limit(chart->scope->results, point->dataset);
        if (nears_limit && limit > 0 && metric_times_calls(chart->scope->results->metric))
            add_guide(chart, panel, "one core's limit", point->x, limit);
        if (chart->lines.has_ideal && chart->lines.count > before)
            add_guide(chart, panel, "ideal", point->x, point->value / sweep->points[0].value);
    }
}

/* A sweep that reaches a million has its round numbers shortened, as in 64 Ki or 10 M. */
static const char *point_label(struct arena *arena, const struct result_sweep *sweep, size_t index)
{
    static const struct {
        double size;
        const char *name;
    } multiples[] = {{1e9, "G"},     {0x1p30, "Gi"}, {1e6, "M"},
                     {0x1p20, "Mi"}, {1e3, "k"},     {0x1p10, "Ki"}};
    const double value = sweep->points[index].value;

    if (sweep->numeric && sweep->points[sweep->count - 1].value >= 1e6 && value > 0)
        for (size_t i = 0; i < sizeof multiples / sizeof *multiples; i++)
            if (fmod(value, multiples[i].size) == 0)
                return arena_format(arena, "%g %s", value / multiples[i].size, multiples[i].name);
    return sweep->points[index].label;
}

static struct lines start_lines(struct arena *arena, const struct result_sweep *sweep,
                                const struct quantity *quantity)
{
    double *places = arena_alloc(arena, sweep->count, sizeof *places);
    struct lines lines = {.places = places,
                          .x_title = sweep->key,
                          .y_title = quantity->title,
                          .y_hint = quantity->hint,
                          .unit = quantity->unit,
                          .form = sweep->numeric ? FORM_LINES : FORM_BARS};

    lines.has_ideal = quantity->kind == SHOWS_SCALING && sweep->is_threads;
    if (quantity->kind == SHOWS_SCALING)
        lines.y_title =
            arena_format(arena, "%s %s=%s", quantity->title, sweep->key, sweep->points[0].label);
    if (sweep->is_ordinal)
        lines.x_title = arena_format(arena, "%s (not to scale)", sweep->key);
    for (size_t i = 0; i < sweep->count; i++) {
        places[i] = sweep->points[i].x;
        strings_add(arena, &lines.labels, point_label(arena, sweep, i));
    }
    return lines;
}

struct strings sweep_panel_builds(const struct chart_scope *scope, const struct result_sweep *sweep)
{
    struct strings lead = {0};

    if (sweep->builds.count <= FEW_PANELS || scope->context->choice.every_build)
        return sweep->builds;
    strings_add(scope->context->arena, &lead, lead_build(scope->results, sweep->builds));
    return lead;
}

/* The swept setting, and then those in which the panels differ. */
static struct strings varied_keys(struct arena *arena, struct sweep_list sweeps)
{
    const struct result_dataset *first = sweeps.items[0]->points[0].dataset;
    struct strings keys = {0};

    strings_add(arena, &keys, sweeps.items[0]->key);
    for (size_t i = 0; i < first->keys.count * sweeps.count; i++) {
        const size_t key = i / sweeps.count;
        const char *value = results_value(sweeps.items[i % sweeps.count]->points[0].dataset,
                                          first->keys.items[key]);
        if (strcmp(value, first->values.items[key]) != 0)
            strings_add_once(arena, &keys, first->keys.items[key]);
    }
    return keys;
}

static const char *panel_name(struct arena *arena, const struct result_dataset *dataset,
                              struct strings keys, const char *build)
{
    struct strings parts = {0};

    for (size_t i = 1; i < keys.count; i++)
        prose_add(arena, &parts, "%s=%s", keys.items[i], results_value(dataset, keys.items[i]));
    if (build)
        strings_add(arena, &parts, build);
    return strings_join(arena, parts, ", ");
}

static const char *caption(struct sweep_chart *chart, const struct result_sweep *sweep)
{
    const struct results *results = chart->scope->results;
    struct arena *arena = chart->scope->context->arena;

    const bool has_caches = metric_times_calls(results->metric) &&
                            quantity_is_timed(&chart->quantity) && !chart->scope->context->narrow;
    const char *strips =
        has_caches ? mark_caches(arena, &results->machine, sweep, &chart->lines) : NULL;
    struct strings sentences = {0};

    strings_add(arena, &sentences, chart->quantity.method);
    if (chart->quantity.kind == SHOWS_SPEEDUP && chart->has_gaps)
        strings_add(arena, &sentences, "There is no speedup where the baseline has no times.");
    if (strips)
        strings_add(arena, &sentences, strips);

    return strings_join(arena, sentences, " ");
}

bool draw_sweeps(const struct chart_scope *scope, struct sweep_list sweeps, const char *kind,
                 const char *quantity, struct bb_failure *failure)
{
    struct arena *arena = scope->context->arena;
    const struct strings builds = sweep_panel_builds(scope, sweeps.items[0]);
    const struct strings keys = varied_keys(arena, sweeps);
    const bool names_build =
        scope->results->origin->has_families && (builds.count > 1 || sweeps.count == 1);
    struct sweep_chart chart = {scope,
                                quantity_named(arena, scope->results, scope->dataset, quantity)};

    chart.lines = start_lines(arena, sweeps.items[0], &chart.quantity);
    for (size_t i = 0; i < sweeps.count * builds.count; i++) {
        const struct result_sweep *sweep = sweeps.items[i / builds.count];
        const char *build = builds.items[i % builds.count];
        add_panel(&chart, sweep, build,
                  panel_name(arena, sweep->points[0].dataset, keys, names_build ? build : NULL));
    }
    if (!chart.compares)
        return true;
    const char *title = arena_format(arena, "%s %s %s", chart.quantity.noun,
                                     sweeps.items[0]->numeric ? "against" : "by", keys.items[0]);
    const char *method = caption(&chart, sweeps.items[0]);
    return lines_draw(scope->context, scope_heading(scope, kind, title, keys, builds, method),
                      &chart.lines, failure);
}
