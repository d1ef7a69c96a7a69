/* The charts of one dataset in all its builds: a heat map, and points by optimisation level. */
#include "report/charts/kinds.h"

#include "report/charts/text_size.h"
#include "report/prose.h"
#include "report/units.h"

#include <math.h>

enum { NAME_WIDTH = 320, CELL_WIDTH = 60, HEADS_AND_SCALE = 104 };

struct matrix {
    struct strings kernels;           /* by their best cost */
    const struct result_case **bests; /* of each kernel */
    size_t best_count;
    struct strings builds;
    struct strings compilers; /* of each build */
    struct strings levels;
};

static struct matrix find_matrix(const struct chart_scope *scope)
{
    struct arena *arena = scope->context->arena;
    const struct case_list shown = scope_cases(scope, true);
    struct matrix matrix = {0};

    for (size_t i = 0; i < shown.count && scope->dataset; i++) {
        const size_t before = matrix.kernels.count;
        if (!shown.cases[i]->unverified)
            strings_add_once(arena, &matrix.kernels, shown.cases[i]->kernel);
        if (matrix.kernels.count > before)
            *ARENA_PUSH(arena, matrix.bests, matrix.best_count) = shown.cases[i];
    }
    for (size_t i = 0; i < scope->results->build_count; i++) {
        const struct result_build *build = &scope->results->builds[i];
        if (!strings_has(shown.builds, build->name))
            continue;
        strings_add(arena, &matrix.builds, build->name);
        strings_add(arena, &matrix.compilers, build->compiler);
        strings_add(arena, &matrix.levels, build->level);
    }
    return matrix;
}

/* Adds the cells, row by row, and returns their texts. */
static struct strings add_cells(const struct chart_scope *scope, const struct matrix *matrix,
                                struct chart *chart, struct extent *span)
{
    struct arena *arena = scope->context->arena;
    struct strings texts = {0};

    chart_block(chart, "column\trow\tcost\tlow\thigh\tbest of its row\tname");
    for (size_t row = 0; row < matrix->kernels.count; row++) {
        for (size_t column = 0; column < matrix->builds.count; column++) {
            const struct result_case *measured = results_find(
                scope->dataset, matrix->kernels.items[row], matrix->builds.items[column]);
            if (!measured)
                continue;
            const struct estimate cost = case_cost(arena, scope->results, measured);
            CHART_ROW(chart,
                      arena_format(arena, "%s in %s", measured->kernel, measured->build->name),
                      (double)column + 1, (double)row + 1, cost.median, cost.low, cost.high,
                      measured == matrix->bests[row]);
            strings_add(arena, &texts, units_cost(arena, scope->results->metric, cost.median));
            extent_take(span, cost.median);
        }
    }
    return texts;
}

bool draw_heatmap(const struct chart_scope *scope, struct bb_failure *failure)
{
    struct arena *arena = scope->context->arena;
    const struct matrix matrix = find_matrix(scope);
    const double rows = (double)matrix.kernels.count;
    struct chart chart = {scope->context};
    struct extent span = EXTENT_EMPTY;

    if (matrix.builds.count < (scope->asked ? 1 : 2))
        return true;
    const struct strings cells = add_cells(scope, &matrix, &chart, &span);
    struct axis scale = axis_of_amounts(arena, span, scope_cost(scope).unit);
    axis_name(arena, &scale, scope_cost(scope).title, "brighter is better");
    const struct strings names = text_size_fit_all(arena, matrix.kernels, TYPE_PLAIN, NAME_WIDTH);
    const double name_width = text_size_widest(names, TYPE_PLAIN) + 10;
    const double cell_width =
        fmax(CELL_WIDTH, 6 + fmax(text_size_widest(matrix.compilers, TYPE_SMALL),
                                  text_size_widest(matrix.levels, TYPE_PLAIN)));
    const char *method = scope->results->metric->exact
                             ? scope_cost(scope).method
                             : arena_format(arena, "Medians of %s, shown without their intervals.",
                                            prose_rounds(arena, scope->results));
    chart_texts(&chart, "names", names);
    chart_texts(&chart, "compilers", matrix.compilers);
    chart_texts(&chart, "levels", matrix.levels);
    chart_texts(&chart, "cells", cells);
    chart_number(&chart, "name_width", name_width);
    chart_axis(&chart, "x", &scale);
    return chart_draw(
        &chart,
        scope_heading(scope, "heatmap", "every kernel in every build", (struct strings){0},
                      matrix.builds,
                      arena_format(arena, "%s Each kernel's best build is in bold.", method)),
        (struct chart_size){
            2 * CHART_MARGIN + name_width + cell_width * (double)matrix.builds.count,
            HEADS_AND_SCALE + 18 * rows, HEADS_AND_SCALE + fmax(22, fmin(36, 340 / rows)) * rows},
        "heatmap.gp", failure);
}

bool draw_levels(const struct chart_scope *scope, struct bb_failure *failure)
{
    struct arena *arena = scope->context->arena;
    const struct matrix matrix = find_matrix(scope);
    double *places = arena_alloc(arena, matrix.builds.count, sizeof *places);
    struct lines lines = {.places = places,
                          .x_title = "optimisation level",
                          .y_title = scope_cost(scope).title,
                          .y_hint = scope_cost(scope).hint,
                          .form = FORM_DOTS,
                          .unit = scope_cost(scope).unit};
    const struct strings order =
        strings_concat(arena, STRINGS("O0", "O1", "O2", "O3", "Os", "native"), matrix.levels);

    for (size_t i = 0; i < order.count; i++)
        if (strings_has(matrix.levels, order.items[i]))
            strings_add_once(arena, &lines.labels, order.items[i]);
    for (size_t i = 0; i < lines.labels.count; i++)
        places[i] = (double)i;
    if (lines.labels.count < (scope->asked ? 1 : 2))
        return true;
    for (size_t k = 0; k < matrix.kernels.count; k++) {
        for (size_t b = 0; b < matrix.builds.count; b++) {
            const struct result_case *measured =
                results_find(scope->dataset, matrix.kernels.items[k], matrix.builds.items[b]);
            if (measured)
                lines_add(
                    arena, &lines, measured->build->compiler, measured->kernel,
                    case_style(scope->context, measured),
                    (struct point){(double)strings_index(lines.labels, measured->build->level),
                                   case_cost(arena, scope->results, measured),
                                   case_was_disturbed(arena, scope->results, measured)});
        }
    }
    return lines_draw(scope->context,
                      scope_heading(scope, "levels", "kernels by optimisation level",
                                    (struct strings){0}, matrix.builds, scope_cost(scope).method),
                      &lines, failure);
}
