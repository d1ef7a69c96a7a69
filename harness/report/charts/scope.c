#include "report/charts/kinds.h"

#include "report/prose.h"

struct case_with_cost {
    const struct result_case *measured;
    double cost;
};

static int cheapest_first(const void *left, const void *right)
{
    const struct case_with_cost *a = left;
    const struct case_with_cost *b = right;

    return a->cost != b->cost ? (a->cost > b->cost) - (a->cost < b->cost)
                              : strcmp(a->measured->name, b->measured->name);
}

struct case_list scope_cases(const struct chart_scope *scope, bool every_build)
{
    struct arena *arena = scope->context->arena;
    const struct results *results = scope->results;
    const char *build =
        scope->dataset && !every_build ? dataset_lead_build(arena, results, scope->dataset) : NULL;
    struct case_with_cost *all = NULL;
    struct case_list shown = {0};

    for (size_t i = 0; i < (scope->dataset ? 1 : results->dataset_count); i++) {
        const struct result_dataset *dataset =
            scope->dataset ? scope->dataset : &results->datasets[i];
        for (const struct result_case *measured = dataset->cases;
             measured < dataset->cases + dataset->case_count; measured++)
            if (!measured->hidden &&
                (!build || measured->unverified || strcmp(measured->build->name, build) == 0))
                *ARENA_PUSH(arena, all, shown.count) =
                    (struct case_with_cost){measured, cost_per_item(arena, measured).median};
    }
    if (!all)
        return shown;
    qsort(all, shown.count, sizeof *all, cheapest_first);
    shown.cases = arena_alloc(arena, shown.count, sizeof(const struct result_case *));
    for (size_t i = 0; i < shown.count; i++) {
        shown.cases[i] = all[i].measured;
        if (scope->dataset && !shown.cases[i]->unverified)
            strings_add_once(arena, &shown.builds, shown.cases[i]->build->name);
    }
    return shown;
}

/* Whether a sibling has another value for the key or, for NULL, another name. */
static bool varies(const struct chart_scope *scope, const char *key)
{
    const struct result_dataset *ours = scope->dataset;

    for (size_t i = 0; i < scope->results->dataset_count; i++) {
        const struct result_dataset *other = &scope->results->datasets[i];
        const char *theirs = key ? results_value(other, key) : other->name;
        if (strcmp(other->family, ours->family) == 0 && theirs &&
            strcmp(theirs, key ? results_value(ours, key) : ours->name) != 0)
            return true;
    }
    return false;
}

struct heading scope_heading(const struct chart_scope *scope, const char *kind, const char *title,
                             struct strings varied, struct strings builds, const char *method)
{
    struct arena *arena = scope->context->arena;
    const struct results *results = scope->results;
    const struct result_dataset *dataset = scope->dataset;
    const char *family = dataset ? dataset->family : results->name;
    struct strings name = strings_concat(arena, STRINGS(family, kind),
                                         (struct strings){varied.items, varied.count > 0});
    const char *subtitle = dataset ? prose_settings(arena, results, dataset, varied) : "";
    const char *data = "";

    if (dataset && !scope->is_only && varies(scope, NULL))
        strings_add(arena, &name, dataset->name);
    for (size_t i = 0; dataset && i < dataset->keys.count; i++) {
        const char *key = dataset->keys.items[i];
        if (!strings_has(varied, key) && !scope->is_only && varies(scope, key))
            prose_add(arena, &name, "%s_%s", key, dataset->values.items[i]);
    }
    if (scope->context->subtitle && *subtitle)
        data = arena_format(arena, " Dataset: %s.", subtitle);
    if (results->origin->has_families && builds.count == 1)
        subtitle =
            arena_format(arena, "%s%sin %s", subtitle, *subtitle ? ", " : "", builds.items[0]);
    return (struct heading){
        strings_join(arena, name, "-"), family, arena_format(arena, "%s: %s", family, title),
        subtitle,
        arena_format(arena, "%s.%s %s", prose_machine(arena, results, builds), data, method)};
}

struct quantity scope_cost(const struct chart_scope *scope)
{
    return quantity_named(scope->context->arena, scope->results, scope->dataset, "time-per-item");
}

struct estimate scope_measure(const struct chart_scope *scope, const struct quantity *quantity,
                              const struct result_case *measured)
{
    return quantity_measure(scope->context->arena, quantity,
                            (struct charted_case){scope->results, measured, measured->build->name});
}

size_t case_style(struct chart_context *context, const struct result_case *measured)
{
    return style_of_kernel(context->arena, &context->styles, measured->dataset->family,
                           measured->kernel);
}
