#include "report/charts/kinds.h"

#include "report/charts/rows.h"
#include "report/prose.h"

bool draw_machines(const struct chart_scope *scope, const struct machines *machines,
                   const struct shared_ranking *shared, struct bb_failure *failure)
{
    struct arena *arena = scope->context->arena;
    struct row_chart rows = {
        .titles = {"speedup", "95% interval"},
        .unit = UNIT_TIMES,
        .axis_title = prose_speedup_over(arena, scope->results->metric, shared->baseline),
        .as_amounts = true,
        .reference = "the baseline"};
    struct strings described = {0};

    for (size_t i = 0; i < shared->names.count * machines->names.count; i++) {
        const size_t run = i % machines->names.count;
        const struct ranking_row *row =
            ranking_row_of(shared->rankings[run], shared->names.items[i / machines->names.count]);
        if (!row)
            continue;
        rows_add_speedup(arena, &rows,
                         arena_format(arena, "%s, %s", row->name, machines->names.items[run]),
                         case_style(scope->context, row->measured), row->speedup)
            ->disturbed = case_was_disturbed(arena, machines->runs[run], row->measured);
        strings_add_once(arena, &described,
                         arena_format(arena, "%s in %s",
                                      prose_machine(arena, machines->runs[run],
                                                    STRINGS(row->measured->build->name)),
                                      row->measured->build->name));
    }
    struct heading heading = scope_heading(scope, "machines", "speedups side by side",
                                           (struct strings){0}, (struct strings){0}, "");
    heading.caption = arena_format(arena, "%s. Each speedup is paired within its own run.",
                                   strings_join(arena, described, "; "));
    return rows_draw(scope->context, heading, &rows, failure);
}
