#include "workflows/claims/claim_result.h"

#include "stats/ranking.h"

#include <math.h>

static void add_comparison(struct arena *arena, struct claim_result *claim_result,
                           struct claim_comparison comparison, struct observation observation)
{
    size_t count = claim_result->comparison_count;

    *ARENA_PUSH(arena, claim_result->observations, count) = observation;
    *ARENA_PUSH(arena, claim_result->comparisons, claim_result->comparison_count) = comparison;
}

static void add_comparisons(struct arena *arena, struct claim_result *claim_result,
                            const struct results *results, const struct result_dataset *dataset,
                            const char *kernel, const char *rival)
{
    const struct bb_claim *text = claim_result->claim->text;
    const struct band band = {text->least_speedup, text->most_speedup};

    /* Comparisons are told apart setting by setting, so all must have the same settings. */
    if (claim_result->comparison_count > 0 &&
        !strings_same(dataset->keys, claim_result->comparisons[0].measured->dataset->keys))
        return;
    claim_result->factors =
        strings_concat(arena, STRINGS("kernel", "rival", "compiler", "level"), dataset->keys);
    for (size_t i = 0; i < results->build_count; i++) {
        const struct result_build *build = &results->builds[i];
        struct claim_comparison comparison = {results_find(dataset, kernel, build->name),
                                              results_find(dataset, rival, build->name)};
        if (!comparison.measured || !comparison.rival)
            continue;
        comparison.speedup =
            paired_speedup(arena, comparison.measured, comparison.rival, results->confidence);
        const struct strings values = strings_concat(
            arena, STRINGS(kernel, rival, build->compiler, build->level), dataset->values);
        add_comparison(arena, claim_result, comparison,
                       (struct observation){values, claim_verdict_possible(comparison.speedup, band,
                                                                           results->threshold)});
    }
}

static void add_pair(struct arena *arena, struct claim_result *claim_result,
                     const struct results *results, const char *kernel, const char *rival)
{
    const struct claim *claim = claim_result->claim;

    for (size_t wanted = 0; wanted < claim->datasets.count; wanted++) {
        for (size_t i = 0; i < results->dataset_count; i++) {
            const struct result_dataset *dataset = &results->datasets[i];
            if (strcmp(dataset->family, claim->family) == 0 &&
                strcmp(results_label(arena, dataset), claim->datasets.items[wanted]) == 0)
                add_comparisons(arena, claim_result, results, dataset, kernel, rival);
        }
    }
}

static void name_conditions(struct arena *arena, struct claim_result *claim_result)
{
    struct strings *settings = arena_alloc(arena, claim_result->comparison_count, sizeof *settings);

    for (size_t factor = FIRST_SETTING_FACTOR; factor < claim_result->factors.count; factor++) {
        const bool varies = claim_result_values(arena, claim_result, factor).count > 1;
        for (size_t i = 0; varies && i < claim_result->comparison_count; i++)
            strings_add(arena, &settings[i],
                        arena_format(arena, "%s=%s", claim_result->factors.items[factor],
                                     claim_result->observations[i].values.items[factor]));
    }
    for (size_t i = 0; i < claim_result->comparison_count; i++)
        claim_result->comparisons[i].condition = strings_join(arena, settings[i], " ");
}

/* Never rounded. */
static const char *bytes(struct arena *arena, double count)
{
    const double mebibyte = 1 << 20;

    if (count > 0 && fmod(count, mebibyte) == 0)
        return arena_format(arena, "%.0f MiB", count / mebibyte);
    if (count > 0 && fmod(count, 1024) == 0)
        return arena_format(arena, "%.0f KiB", count / 1024);
    return arena_format(arena, "%.0f B", count);
}

/* Builds and datasets may differ, so the fact shows the first that disagrees, or else the last. */
static void add_memory_fact(struct arena *arena, struct claim_result *claim_result,
                            const char *kernel, bool against_rival)
{
    const double claimed = (double)claim_result->claim->text->extra_bytes;
    struct fact fact = {arena_format(arena, "extra memory of %s", kernel), .agrees = true};

    for (size_t i = 0; i < claim_result->comparison_count && fact.agrees; i++) {
        const struct claim_comparison *comparison = &claim_result->comparisons[i];
        const double found = comparison->measured->extra_bytes;
        if (strcmp(comparison->measured->kernel, kernel) != 0)
            continue;
        fact.found = bytes(arena, found);
        fact.agrees = against_rival ? found < comparison->rival->extra_bytes : found == claimed;
        fact.claimed = against_rival
                           ? arena_format(arena, "under %s's %s", comparison->rival->kernel,
                                          bytes(arena, comparison->rival->extra_bytes))
                           : bytes(arena, claimed);
    }
    if (fact.found)
        *ARENA_PUSH(arena, claim_result->facts, claim_result->fact_count) = fact;
}

static void add_kernel_facts(struct arena *arena, struct claim_result *claim_result,
                             const struct results *results, const char *kernel)
{
    const struct claim *claim = claim_result->claim;
    struct fact answers = {arena_format(arena, "answers of %s", kernel), "right", "right", true};

    for (size_t i = 0; i < results->failed_count && answers.agrees; i++) {
        const struct result_unmeasured *failed = &results->failed[i];
        if (strcmp(failed->family, claim->family) == 0 && strcmp(failed->kernel, kernel) == 0) {
            answers.found = arena_format(arena, "failed in %s", failed->build);
            answers.agrees = false;
        }
    }
    /* That the answers are right goes without saying, unless the claim is about little else. */
    if (!answers.agrees ||
        (claim->text->question && claim_result->comparison_count > 0 &&
         strings_has(claim_result_values(arena, claim_result, FACTOR_KERNEL), kernel)))
        *ARENA_PUSH(arena, claim_result->facts, claim_result->fact_count) = answers;
    if (claim->text->extra_bytes > 0)
        add_memory_fact(arena, claim_result, kernel, false);
    if (claim->text->saves_memory)
        add_memory_fact(arena, claim_result, kernel, true);
}

static struct claim_summary decide(struct arena *arena, const struct claim_result *claim_result)
{
    const struct claim *claim = claim_result->claim;

    for (size_t i = 0; i < claim_result->fact_count; i++)
        if (!claim_result->facts[i].agrees)
            return (struct claim_summary){CLAIM_VERDICT_REFUTED};
    if (claim_result_values(arena, claim_result, FACTOR_KERNEL).count < claim->kernels.count ||
        claim_result_values(arena, claim_result, FACTOR_RIVAL).count < claim->rivals.count)
        return (struct claim_summary){CLAIM_VERDICT_INCONCLUSIVE};
    if (claim->text->most_speedup > 0 && !claim->text->question)
        return claim_result->timing;
    return (struct claim_summary){CLAIM_VERDICT_HOLDS};
}

/* If a filter hides the lead dataset, the first that is shown takes its place. */
static const struct claim_comparison *find_lead(struct arena *arena, const struct results *results,
                                                const struct claim_result *claim_result)
{
    const struct claim *claim = claim_result->claim;
    const struct claim_comparison *const end =
        claim_result->comparisons + claim_result->comparison_count;
    const struct result_dataset *dataset = NULL;
    struct strings builds = {0};

    for (const struct claim_comparison *at = claim_result->comparisons; at < end; at++)
        if (claim_is_lead_pair(claim, at) &&
            (!dataset || (claim->lead_dataset && strcmp(results_label(arena, at->measured->dataset),
                                                        claim->lead_dataset) == 0)))
            dataset = at->measured->dataset;
    for (const struct claim_comparison *at = claim_result->comparisons; at < end; at++)
        if (claim_is_lead_pair(claim, at) && at->measured->dataset == dataset)
            strings_add(arena, &builds, at->measured->build->name);
    for (const struct claim_comparison *at = claim_result->comparisons; at < end; at++)
        if (claim_is_lead_pair(claim, at) && at->measured->dataset == dataset &&
            strcmp(at->measured->build->name, lead_build(results, builds)) == 0)
            return at;
    return NULL;
}

bool claim_is_lead_pair(const struct claim *claim, const struct claim_comparison *comparison)
{
    return strcmp(comparison->measured->kernel, claim->kernels.items[0]) == 0 &&
           strcmp(comparison->rival->kernel, claim->rivals.items[0]) == 0;
}

struct claim_result claim_result_make(struct arena *arena, const struct claim *claim,
                                      const struct results *results)
{
    struct claim_result claim_result = {claim};

    for (size_t kernel = 0; kernel < claim->kernels.count; kernel++)
        for (size_t rival = 0; rival < claim->rivals.count; rival++)
            add_pair(arena, &claim_result, results, claim->kernels.items[kernel],
                     claim->rivals.items[rival]);
    name_conditions(arena, &claim_result);
    for (size_t i = 0; i < claim->kernels.count; i++)
        add_kernel_facts(arena, &claim_result, results, claim->kernels.items[i]);
    for (const struct bb_type_size *size = claim->text->sizes; size && size->name; size++)
        *ARENA_PUSH(arena, claim_result.facts, claim_result.fact_count) = (struct fact){
            arena_format(arena, "size of %s", size->name), bytes(arena, (double)size->claimed),
            bytes(arena, (double)size->actual), size->claimed == size->actual};
    claim_result.timing = claim_verdict_combine(
        arena, claim_result.factors, claim_result.observations, claim_result.comparison_count);
    claim_result.verdict = decide(arena, &claim_result);
    if (claim->text->most_speedup == 0)
        claim_result.comparison_count = 0; /* they were wanted only for their memory */
    if (claim_result.comparison_count > 0)
        claim_result.lead = find_lead(arena, results, &claim_result);
    return claim_result;
}

struct strings claim_result_values(struct arena *arena, const struct claim_result *claim_result,
                                   size_t factor)
{
    struct strings values = {0};

    for (size_t i = 0; i < claim_result->comparison_count; i++)
        strings_add_once(arena, &values, claim_result->observations[i].values.items[factor]);
    return values;
}

struct claim_result claim_result_where(struct arena *arena, const struct claim_result *claim_result,
                                       size_t factor, const char *value)
{
    struct claim_result part = {claim_result->claim, .factors = claim_result->factors};

    for (size_t i = 0; i < claim_result->comparison_count; i++)
        if (strcmp(claim_result->observations[i].values.items[factor], value) == 0)
            add_comparison(arena, &part, claim_result->comparisons[i],
                           claim_result->observations[i]);
    part.timing =
        claim_verdict_combine(arena, part.factors, part.observations, part.comparison_count);
    return part;
}

const struct claim_comparison *claim_result_extreme(const struct claim_result *claim_result,
                                                    bool greatest)
{
    const struct claim_comparison *extreme = claim_result->comparisons;

    for (const struct claim_comparison *comparison = extreme;
         comparison < claim_result->comparisons + claim_result->comparison_count; comparison++)
        if ((comparison->speedup.median > extreme->speedup.median) == greatest)
            extreme = comparison;
    return extreme;
}

const char *claim_result_onset(const struct claim_result *claim_result,
                               const struct result_build *build)
{
    const char *onset = NULL;

    for (size_t i = claim_result->comparison_count; i-- > 0;) {
        if (claim_result->comparisons[i].measured->build != build)
            continue;
        if (claim_verdict_of(claim_result->observations[i].possible) != CLAIM_VERDICT_HOLDS)
            break;
        onset = claim_result->comparisons[i].condition;
    }
    return onset;
}
