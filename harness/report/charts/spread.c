#include "report/charts/kinds.h"

#include "report/charts/rows.h"
#include "report/prose.h"

enum { MAX_DOTS = 300 };

static struct row spread_row(const struct chart_scope *scope, const struct quantity *shown_cost,
                             const struct result_case *measured)
{
    struct arena *arena = scope->context->arena;
    const struct estimate cost = cost_per_item(arena, measured);
    const double per_call = cost.median * measured->dataset->items;
    const size_t count = measured->round_count < MAX_DOTS ? measured->round_count : MAX_DOTS;
    double *samples = arena_alloc(arena, count, sizeof *samples);
    struct extent span = EXTENT_EMPTY;

    for (size_t i = 0; i < count; i++)
        samples[i] = measured->rounds[i * measured->round_count / count].cost / per_call;
    for (size_t i = 0; i < measured->round_count; i++)
        extent_take(&span, measured->rounds[i].cost / per_call);
    return (struct row){
        prose_case(arena, scope->results, measured),
        case_style(scope->context, measured),
        {1, cost.low / cost.median, cost.high / cost.median, cost.has_interval},
        {axis_figure(arena, scope_measure(scope, shown_cost, measured).median, shown_cost->unit),
         arena_format(arena, "%s to %s", prose_change(arena, span.least),
                      prose_change(arena, span.most))},
        samples,
        count};
}

bool draw_spread(const struct chart_scope *scope, struct bb_failure *failure)
{
    struct arena *arena = scope->context->arena;
    const struct case_list shown = scope_cases(scope, false);
    const char *round = scope->results->origin->round;
    struct row_chart rows = {.titles = {"median", "range"},
                             .unit = UNIT_CHANGE,
                             .axis_title = "time against the median",
                             .hint = "right is slower",
                             .reference = "the median"};
    rows.sample = arena_format(arena, "a %s, earliest on top", round);
    const struct quantity cost = scope_cost(scope);

    for (size_t i = 0; i < shown.count; i++) {
        if (shown.cases[i]->round_count < 2)
            continue;
        const struct row row = spread_row(scope, &cost, shown.cases[i]);
        *ARENA_PUSH(arena, rows.items, rows.count) = row;
        if (row.sample_count < shown.cases[i]->round_count)
            rows.sample = arena_format(arena, "one of %d evenly spaced %ss", MAX_DOTS, round);
    }
    return rows_draw(scope->context,
                     scope_heading(scope, "spread", arena_format(arena, "the spread of %ss", round),
                                   (struct strings){0}, shown.builds, cost.method),
                     &rows, failure);
}
