#include "report/claims/wording.h"

#include "report/units.h"

const char *wording_ruling(enum ruling ruling, bool as_answer)
{
    if (as_answer && ruling == RULING_HOLDS)
        return "yes";
    return as_answer && ruling == RULING_REFUTED ? "no" : ruling_name(ruling);
}

const char *wording_judgement(struct arena *arena, struct judgement judgement, bool as_answer)
{
    struct names causes = judgement.causes;

    if (causes.count == 0)
        return wording_ruling(judgement.ruling, as_answer);
    const char *last = causes.items[--causes.count];
    return arena_format(arena, "depends on %s%s%s", names_join(arena, causes, ", "),
                        causes.count > 0 ? " and " : "", last);
}

const char *wording_speedup(struct arena *arena, struct estimate speedup)
{
    if (!speedup.has_interval)
        return arena_format(arena, "%.2f", speedup.median);
    return arena_format(arena, "%.2f (%.2f-%.2f)", speedup.median, speedup.low, speedup.high);
}

const char *wording_range(struct arena *arena, const struct hearing *hearing)
{
    if (hearing->duel_count == 0)
        return "-";
    const double least = hearing_extreme(hearing, false)->speedup.median;
    if (hearing->duel_count == 1)
        return arena_format(arena, "%.2fx", least);
    return arena_format(arena, "%.2fx to %.2fx", least,
                        hearing_extreme(hearing, true)->speedup.median);
}

const char *wording_tally(struct arena *arena, const struct hearing *hearing)
{
    const bool as_answer = hearing->claim->text->question != NULL;
    struct names parts = {0};

    for (size_t ruling = 0; ruling <= RULING_INCONCLUSIVE; ruling++)
        if (hearing->timing.counts[ruling] > 0)
            names_add(arena, &parts,
                      arena_format(arena, "%s in %zu",
                                   wording_ruling((enum ruling)ruling, as_answer),
                                   hearing->timing.counts[ruling]));
    return arena_format(arena, "%s of %zu", names_join(arena, parts, ", "), hearing->duel_count);
}

const char *wording_method(struct arena *arena, const struct results *results)
{
    struct names compilers = {0};

    for (size_t i = 0; i < results->build_count; i++)
        names_add_once(
            arena, &compilers,
            arena_format(arena, "%s %s", results->builds[i].compiler, results->builds[i].version));
    return arena_format(arena, "%s; %s; %s; %s", results->cpu, names_join(arena, compilers, ", "),
                        units_count(arena, results->build_count, "build"),
                        units_count(arena, results->rounds, "round"));
}

/* The tables have a row per build, so what is left to sum up is their columns. */
size_t wording_factor(struct arena *arena, const struct hearing *hearing)
{
    const struct names candidates = names_concat(arena, hearing->timing.causes, hearing->factors);

    for (size_t i = 0; i < candidates.count; i++) {
        const size_t factor = names_index(hearing->factors, candidates.items[i]);
        if (factor != FACTOR_COMPILER && factor != FACTOR_LEVEL &&
            hearing_values(arena, hearing, factor).count > 1)
            return factor;
    }
    return FACTOR_KERNEL;
}

const char *wording_value(struct arena *arena, const struct hearing *hearing, size_t factor,
                          const char *value)
{
    if (factor >= FIRST_SETTING_FACTOR)
        return arena_format(arena, "%s=%s", hearing->factors.items[factor], value);
    return arena_format(arena, "%s%s", factor == FACTOR_RIVAL ? "over " : "", value);
}
