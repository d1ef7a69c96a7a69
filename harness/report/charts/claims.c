/* Claimed against measured: one chart of all the answers, and one for each claim. */
#include "report/charts/kinds.h"

#include "report/charts/rows.h"
#include "report/claims/answers.h"

static void add_row(const struct chart_scope *scope, const struct answer *answer,
                    const struct claim_comparison *comparison, const char *name,
                    struct row_chart *rows)
{
    struct arena *arena = scope->context->arena;
    const struct bb_claim *text = answer->result.claim->text;
    struct row *row = rows_add_speedup(
        arena, rows, name, case_style(scope->context, comparison->measured), comparison->speedup);

    row->figures[2] = answer->claimed;
    row->disturbed = case_was_disturbed(arena, scope->results, comparison->measured) ||
                     case_was_disturbed(arena, scope->results, comparison->rival);
    if (answer->claimed)
        row->claimed = (struct extent){text->least_speedup, text->most_speedup};
}

static bool draw_rows(const struct chart_scope *scope, struct heading heading,
                      struct row_chart *rows, struct bb_failure *failure)
{
    struct arena *arena = scope->context->arena;

    rows->reference = "no gain";
    rows->unit = UNIT_TIMES;
    rows->axis_title = "speedup";
    rows->hint = "right is faster";
    heading.caption = arena_format(arena, "%s. %s", scope->results->cpu, scope_cost(scope).method);
    return rows_draw(scope->context, heading, rows, failure);
}

/* The lead pair in every build, and then the claim's other pairs and datasets in the lead build. */
static bool draw_claim(const struct chart_scope *scope, const struct answer *answer,
                       struct bb_failure *failure)
{
    struct arena *arena = scope->context->arena;
    const struct claim_result *result = &answer->result;
    const struct claim_comparison *lead = result->lead;
    struct row_chart rows = {.titles = {"speedup", "95% interval"}};

    for (const struct claim_comparison *at = answer->by_build.comparisons;
         at < answer->by_build.comparisons + answer->by_build.comparison_count; at++)
        add_row(scope, answer, at, at->measured->build->name, &rows);
    for (const struct claim_comparison *at = result->comparisons;
         at < result->comparisons + result->comparison_count; at++) {
        const bool is_lead_pair = claim_is_lead_pair(result->claim, at);
        const char *difference =
            is_lead_pair ? at->condition
                         : arena_format(arena, "%s vs %s", at->measured->kernel, at->rival->kernel);
        if (at->measured->build == lead->measured->build &&
            is_lead_pair != (at->measured->dataset == lead->measured->dataset))
            add_row(scope, answer, at,
                    arena_format(arena, "%s, %s", at->measured->build->name, difference), &rows);
    }
    return draw_rows(
        scope,
        (struct heading){
            arena_format(arena, "%s-claim-%s", result->claim->family, result->claim->text->name),
            result->claim->family,
            arena_format(arena, "%s: %s", result->claim->family, answer->title),
            arena_format(arena, "%s over %s, on %s", lead->measured->kernel, lead->rival->kernel,
                         results_label(arena, lead->measured->dataset))},
        &rows, failure);
}

bool draw_claims(const struct chart_scope *scope, struct bb_failure *failure)
{
    struct arena *arena = scope->context->arena;
    const struct answers answers = answers_find(arena, scope->results);
    struct row_chart rows = {.titles = {"measured", NULL, "claimed"}};

    for (const struct answer *answer = answers.items; answer < answers.items + answers.count;
         answer++)
        add_row(scope, answer, answer->result.lead, answer->title, &rows);
    if (!draw_rows(scope,
                   (struct heading){"claims", "claims", "Claimed against measured",
                                    answers_conditions(arena, scope->results, answers)},
                   &rows, failure))
        return false;
    for (size_t i = 0; i < answers.count; i++)
        if (!draw_claim(scope, &answers.items[i], failure))
            return false;
    return true;
}
