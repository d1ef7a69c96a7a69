#include "workflows/claims/claim_record.h"

#include "stats/ranking.h"
#include "workflows/claims/claim_result.h"

/* A long sweep would make a claim's chart unreadable. */
enum { MOST_DATASETS = 8 };

/* Under callgrind, a longer call would take many seconds. */
static const double LONGEST_COUNTED = 0.05;

static bool has_pair(const struct results *results, const struct result_dataset *dataset,
                     const struct claim *claim)
{
    if (claim->kernels.count == 0 || claim->rivals.count == 0 ||
        strcmp(dataset->family, claim->family) != 0)
        return false;
    for (size_t i = 0; i < results->build_count; i++)
        if (results_find(dataset, claim->kernels.items[0], results->builds[i].name) &&
            results_find(dataset, claim->rivals.items[0], results->builds[i].name))
            return true;
    return false;
}

static size_t count_defaults(const struct plan *plan, const struct result_dataset *dataset)
{
    const struct dataset *planned = plan->datasets;
    size_t count = 0;

    while (strcmp(planned->family->name, dataset->family) != 0)
        planned++;
    for (const struct bb_setting *setting = planned->family->descriptor->settings; setting->name;
         setting++) {
        const char *value = results_value(dataset, setting->name);
        count += value && strcmp(value, setting->standard) == 0;
    }
    return count;
}

/* Having the build that the run leads with counts for more than any settings. */
static bool suits_better(const struct plan *plan, const struct results *results,
                         const struct claim *claim, const struct result_dataset *dataset,
                         const struct result_dataset *other)
{
    const char *build = lead_build(results, results_builds(plan->arena, results));
    const bool has_build = results_find(dataset, claim->kernels.items[0], build) != NULL;

    if (has_build != (results_find(other, claim->kernels.items[0], build) != NULL))
        return has_build;
    return count_defaults(plan, dataset) > count_defaults(plan, other);
}

/* Among the claim's datasets or, if it has none yet, among all. NULL if none has its lead pair. */
static const struct result_dataset *nearest_to_defaults(const struct plan *plan,
                                                        const struct results *results,
                                                        const struct claim *claim)
{
    const struct result_dataset *nearest = NULL;

    for (const struct result_dataset *dataset = results->datasets;
         dataset < results->datasets + results->dataset_count; dataset++)
        if (has_pair(results, dataset, claim) &&
            (claim->datasets.count == 0 ||
             strings_has(claim->datasets, results_label(plan->arena, dataset))) &&
            (!nearest || suits_better(plan, results, claim, dataset, nearest)))
            nearest = dataset;
    return nearest;
}

void claims_record(const struct plan *plan, const struct claim_plan *claims,
                   struct results *results)
{
    results->claims = claims->claims;
    results->claim_count = claims->claim_count;
    for (size_t i = 0; i < results->claim_count; i++) {
        const struct result_dataset *lead = nearest_to_defaults(plan, results, &results->claims[i]);
        results->claims[i].lead_dataset = lead ? results_label(plan->arena, lead) : NULL;
    }
}

static void record_family(const struct plan *plan, const struct family *family,
                          struct results *results)
{
    struct arena *arena = plan->arena;
    struct claim *claims = NULL;
    const size_t count = claims_declared(arena, family, &claims);

    for (size_t i = 0; i < count; i++) {
        struct claim *claim = &claims[i];
        const struct result_dataset *lead = nearest_to_defaults(plan, results, claim);
        if (!lead || !claim->text->whose || !claim->text->statement)
            continue;
        claim->lead_dataset = results_label(arena, lead);
        strings_add(arena, &claim->datasets, claim->lead_dataset);
        for (const struct result_dataset *other = results->datasets;
             other < results->datasets + results->dataset_count; other++)
            if (claim->datasets.count < MOST_DATASETS && has_pair(results, other, claim) &&
                strcmp(other->name, lead->name) == 0)
                strings_add_once(arena, &claim->datasets, results_label(arena, other));
        *ARENA_PUSH(arena, results->claims, results->claim_count) = *claim;
    }
}

void claims_record_measured(const struct plan *plan, struct results *results)
{
    struct strings seen = {0};

    for (size_t i = 0; i < plan->dataset_count; i++) {
        const struct family *family = plan->datasets[i].family;
        if (!strings_has(seen, family->name))
            record_family(plan, family, results);
        strings_add_once(plan->arena, &seen, family->name);
    }
}

/* Whether the case is one of a lead pair that is quick enough to count. */
static bool is_counted(struct arena *arena, const struct plan *plan,
                       const struct plan_case *planned, const struct claim_comparison *lead)
{
    const struct target *target = &plan->targets[planned->target];

    return lead && lead->measured->rounds[0].cost + lead->rival->rounds[0].cost < LONGEST_COUNTED &&
           (strcmp(target->name, lead->measured->kernel) == 0 ||
            strcmp(target->name, lead->rival->kernel) == 0) &&
           strcmp(target->build->name, lead->measured->build->name) == 0 &&
           strcmp(target->family->name, lead->measured->dataset->family) == 0 &&
           strcmp(dataset_label(arena, &plan->datasets[planned->dataset]),
                  results_label(arena, lead->measured->dataset)) == 0;
}

struct plan claims_count_plan(const struct plan *plan, const struct results *results)
{
    struct arena *arena = plan->arena;
    struct claim_result *judged = arena_alloc(arena, results->claim_count, sizeof *judged);
    struct plan narrowed = {arena, plan->settings, plan->slicing, .builds = plan->builds,
                            .build_count = plan->build_count};
    struct dataset *datasets = NULL;
    size_t last_dataset = SIZE_MAX;

    for (size_t i = 0; i < results->claim_count; i++)
        judged[i] = claim_result_make(arena, &results->claims[i], results);
    for (const struct plan_case *measured = plan->cases; measured < plan->cases + plan->case_count;
         measured++) {
        size_t claim = 0;
        while (claim < results->claim_count &&
               !is_counted(arena, plan, measured, judged[claim].lead))
            claim++;
        if (claim == results->claim_count)
            continue;
        if (measured->dataset != last_dataset)
            *ARENA_PUSH(arena, datasets, narrowed.dataset_count) =
                plan->datasets[measured->dataset];
        last_dataset = measured->dataset;
        plan_add_case(&narrowed, plan_add_target(&narrowed, plan->targets[measured->target]),
                      narrowed.dataset_count - 1);
    }
    narrowed.datasets = datasets;
    return narrowed;
}

static struct costs costs_of(const struct result_case *measured)
{
    return (struct costs){0, measured->rounds[0].cost, measured->branch_misses,
                          measured->cache_misses, measured->last_level_misses};
}

void claims_record_counts(struct arena *arena, const struct results *counted,
                          struct results *results)
{
    for (struct claim *claim = results->claims; claim < results->claims + results->claim_count;
         claim++) {
        const struct claim_comparison *lead = claim_result_make(arena, claim, counted).lead;
        if (!lead || !claim->lead_dataset ||
            strcmp(results_label(arena, lead->measured->dataset), claim->lead_dataset) != 0)
            continue;
        claim->counted_build = lead->measured->build->name;
        claim->kernel_counts = costs_of(lead->measured);
        claim->rival_counts = costs_of(lead->rival);
    }
}
