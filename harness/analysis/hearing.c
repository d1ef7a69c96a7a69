#include "analysis/hearing.h"

#include "analysis/ranking.h"

#include <math.h>

static void add_duel(struct arena *arena, struct hearing *hearing, struct duel duel,
                     struct observation observation)
{
    size_t count = hearing->duel_count;

    *ARENA_PUSH(arena, hearing->observations, count) = observation;
    *ARENA_PUSH(arena, hearing->duels, hearing->duel_count) = duel;
}

static void add_duels(struct arena *arena, struct hearing *hearing, const struct results *results,
                      const struct result_dataset *dataset, const char *kernel, const char *rival)
{
    const struct bb_claim *text = hearing->claim->text;
    const struct band band = {text->least_speedup, text->most_speedup};

    hearing->factors =
        names_concat(arena, NAMES("kernel", "rival", "compiler", "level"), dataset->keys);
    for (size_t i = 0; i < results->build_count; i++) {
        const struct result_build *build = &results->builds[i];
        struct duel duel = {results_find(dataset, kernel, build->name),
                            results_find(dataset, rival, build->name)};
        if (!duel.of || !duel.rival)
            continue;
        duel.speedup = paired_speedup(arena, duel.of, duel.rival, STANDARD_ALPHA);
        const struct names values = names_concat(
            arena, NAMES(kernel, rival, build->compiler, build->level), dataset->values);
        add_duel(
            arena, hearing, duel,
            (struct observation){values, ruling_possible(duel.speedup, band, results->threshold)});
    }
}

static void add_pair(struct arena *arena, struct hearing *hearing, const struct results *results,
                     const char *kernel, const char *rival)
{
    const struct claim *claim = hearing->claim;

    for (size_t wanted = 0; wanted < claim->datasets.count; wanted++) {
        for (size_t i = 0; i < results->dataset_count; i++) {
            const struct result_dataset *dataset = &results->datasets[i];
            if (strcmp(dataset->family, claim->family->name) == 0 &&
                strcmp(results_label(arena, dataset), claim->datasets.items[wanted]) == 0)
                add_duels(arena, hearing, results, dataset, kernel, rival);
        }
    }
}

static void name_conditions(struct arena *arena, struct hearing *hearing)
{
    struct names *settings = arena_alloc(arena, hearing->duel_count, sizeof *settings);

    for (size_t factor = FIRST_SETTING_FACTOR; factor < hearing->factors.count; factor++) {
        const bool varies = hearing_values(arena, hearing, factor).count > 1;
        for (size_t i = 0; varies && i < hearing->duel_count; i++)
            names_add(arena, &settings[i],
                      arena_format(arena, "%s=%s", hearing->factors.items[factor],
                                   hearing->observations[i].values.items[factor]));
    }
    for (size_t i = 0; i < hearing->duel_count; i++)
        hearing->duels[i].condition = names_join(arena, settings[i], " ");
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
static void add_memory_fact(struct arena *arena, struct hearing *hearing, const char *kernel,
                            bool against_rival)
{
    const double claimed = (double)hearing->claim->text->extra_bytes;
    struct fact fact = {arena_format(arena, "extra memory of %s", kernel), .agrees = true};

    for (size_t i = 0; i < hearing->duel_count && fact.agrees; i++) {
        const struct duel *duel = &hearing->duels[i];
        const double found = duel->of->extra_bytes;
        if (strcmp(duel->of->kernel, kernel) != 0)
            continue;
        fact.found = bytes(arena, found);
        fact.agrees = against_rival ? found < duel->rival->extra_bytes : found == claimed;
        fact.claimed = against_rival ? arena_format(arena, "under %s's %s", duel->rival->kernel,
                                                    bytes(arena, duel->rival->extra_bytes))
                                     : bytes(arena, claimed);
    }
    if (fact.found)
        *ARENA_PUSH(arena, hearing->facts, hearing->fact_count) = fact;
}

static void add_kernel_facts(struct arena *arena, struct hearing *hearing,
                             const struct results *results, const char *kernel)
{
    const struct claim *claim = hearing->claim;
    struct fact answers = {arena_format(arena, "answers of %s", kernel), "right", "right", true};

    for (size_t i = 0; i < results->failed_count && answers.agrees; i++) {
        const struct result_absence *failed = &results->failed[i];
        if (strcmp(failed->family, claim->family->name) == 0 &&
            strcmp(failed->kernel, kernel) == 0) {
            answers.found = arena_format(arena, "failed in %s", failed->build);
            answers.agrees = false;
        }
    }
    /* That the answers are right goes without saying, unless the claim is about little else. */
    if (!answers.agrees || (claim->text->question && hearing->duel_count > 0 &&
                            names_has(hearing_values(arena, hearing, FACTOR_KERNEL), kernel)))
        *ARENA_PUSH(arena, hearing->facts, hearing->fact_count) = answers;
    if (claim->text->extra_bytes > 0)
        add_memory_fact(arena, hearing, kernel, false);
    if (claim->text->saves_memory)
        add_memory_fact(arena, hearing, kernel, true);
}

static struct judgement decide(struct arena *arena, const struct hearing *hearing)
{
    const struct claim *claim = hearing->claim;

    for (size_t i = 0; i < hearing->fact_count; i++)
        if (!hearing->facts[i].agrees)
            return (struct judgement){RULING_REFUTED};
    if (hearing_values(arena, hearing, FACTOR_KERNEL).count < claim->kernels.count ||
        hearing_values(arena, hearing, FACTOR_RIVAL).count < claim->rivals.count)
        return (struct judgement){RULING_INCONCLUSIVE};
    if (claim->text->most_speedup > 0 && !claim->text->question)
        return hearing->timing;
    return (struct judgement){RULING_HOLDS};
}

struct hearing hearing_hold(struct arena *arena, const struct claim *claim,
                            const struct results *results)
{
    struct hearing hearing = {claim};

    for (size_t kernel = 0; kernel < claim->kernels.count; kernel++)
        for (size_t rival = 0; rival < claim->rivals.count; rival++)
            add_pair(arena, &hearing, results, claim->kernels.items[kernel],
                     claim->rivals.items[rival]);
    name_conditions(arena, &hearing);
    for (size_t i = 0; i < claim->kernels.count; i++)
        add_kernel_facts(arena, &hearing, results, claim->kernels.items[i]);
    for (const struct bb_type_size *size = claim->text->sizes; size && size->name; size++)
        *ARENA_PUSH(arena, hearing.facts, hearing.fact_count) = (struct fact){
            arena_format(arena, "size of %s", size->name), bytes(arena, (double)size->claimed),
            bytes(arena, (double)size->actual), size->claimed == size->actual};
    hearing.timing = ruling_weigh(arena, hearing.factors, hearing.observations, hearing.duel_count);
    hearing.verdict = decide(arena, &hearing);
    if (claim->text->most_speedup == 0)
        hearing.duel_count = 0; /* they were wanted only for their memory */
    return hearing;
}

struct names hearing_values(struct arena *arena, const struct hearing *hearing, size_t factor)
{
    struct names values = {0};

    for (size_t i = 0; i < hearing->duel_count; i++)
        names_add_once(arena, &values, hearing->observations[i].values.items[factor]);
    return values;
}

struct hearing hearing_narrow(struct arena *arena, const struct hearing *hearing, size_t factor,
                              const char *value)
{
    struct hearing part = {hearing->claim, .factors = hearing->factors};

    for (size_t i = 0; i < hearing->duel_count; i++)
        if (strcmp(hearing->observations[i].values.items[factor], value) == 0)
            add_duel(arena, &part, hearing->duels[i], hearing->observations[i]);
    part.timing = ruling_weigh(arena, part.factors, part.observations, part.duel_count);
    return part;
}

const struct duel *hearing_extreme(const struct hearing *hearing, bool greatest)
{
    const struct duel *extreme = hearing->duels;

    for (const struct duel *duel = extreme; duel < hearing->duels + hearing->duel_count; duel++)
        if ((duel->speedup.median > extreme->speedup.median) == greatest)
            extreme = duel;
    return extreme;
}

const char *hearing_onset(const struct hearing *hearing, const struct result_build *build)
{
    const char *onset = NULL;

    for (size_t i = hearing->duel_count; i-- > 0;) {
        if (hearing->duels[i].of->build != build)
            continue;
        if (ruling_of(hearing->observations[i].possible) != RULING_HOLDS)
            break;
        onset = hearing->duels[i].condition;
    }
    return onset;
}
