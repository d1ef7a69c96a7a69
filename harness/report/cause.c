#include "report/cause.h"

#include "report/units.h"

const char *cause_per_item(struct arena *arena, const struct figures *figures, double count)
{
    const double each = count / figures->items;

    if (each >= 1)
        return units_amount(arena, each);
    if (each == 0)
        return "0";
    return each < 0.0005 ? "<0.001" : arena_format(arena, "%.*f", each < 0.095 ? 3 : 2, each);
}

static const char *against(struct arena *arena, const char *clause, const struct figures *figures,
                           double ours, double theirs)
{
    return arena_format(arena, "%s (%s per %s against %s)", clause,
                        cause_per_item(arena, figures, ours), figures->item,
                        cause_per_item(arena, figures, theirs));
}

static const char *allocation_clause(struct arena *arena, struct allocations ours,
                                     struct allocations theirs)
{
    if (ours.calls > theirs.calls)
        return arena_format(arena, "allocates more often (%s per call against %s)",
                            units_allocations(arena, ours.calls), units_tally(arena, theirs.calls));
    return arena_format(arena, "allocates more (%s per call against %s)",
                        units_bytes(arena, ours.bytes), units_bytes(arena, theirs.bytes));
}

static const char *clause(struct arena *arena, enum cause cause, const struct figures *worse,
                          const struct figures *better)
{
    switch (cause) {
    case CAUSE_BRANCHES:
        return against(arena, "mispredicts more branches", worse, worse->branch_misses,
                       better->branch_misses);
    case CAUSE_CACHE:
        return worse->cache_misses > better->cache_misses
                   ? against(arena, "misses the cache more often", worse, worse->cache_misses,
                             better->cache_misses)
                   : against(arena, "misses the last cache more often", worse,
                             worse->last_level_misses, better->last_level_misses);
    case CAUSE_ALLOCATIONS:
        return allocation_clause(arena, worse->allocations, better->allocations);
    case CAUSE_VECTORS:
        return worse->vector_bits > 0
                   ? arena_format(arena, "uses narrower vectors (%.0f bits against %.0f)",
                                  worse->vector_bits, better->vector_bits)
                   : arena_format(arena, "is not vectorised (%s uses %.0f-bit vectors)",
                                  better->name, better->vector_bits);
    case CAUSE_THREADS:
        return arena_format(arena, "runs on fewer threads (%.0f against %.0f)", worse->threads,
                            better->threads);
    default:
        return against(arena, "runs more instructions", worse, worse->instructions,
                       better->instructions);
    }
}

static bool new_is_worse(const struct figures *old, const struct figures *new, enum verdict verdict)
{
    return verdict == VERDICT_SLOWER || (verdict != VERDICT_FASTER && new->seconds > old->seconds);
}

struct causes cause_kinds(const struct figures *old, const struct figures *new,
                          enum verdict verdict)
{
    if (verdict != VERDICT_SLOWER && verdict != VERDICT_FASTER && verdict != VERDICT_INCONCLUSIVE)
        return (struct causes){CAUSE_UNKNOWN, CAUSE_UNKNOWN};
    return new_is_worse(old, new, verdict) ? causes_find(new, old) : causes_find(old, new);
}

static const char *unexplained(struct arena *arena, const struct figures *worse,
                               enum verdict verdict)
{
    if (verdict == VERDICT_IDENTICAL)
        return "Both are the same machine code, so there is nothing to explain.";
    if (verdict != VERDICT_SLOWER && verdict != VERDICT_FASTER)
        return "There is no clear difference to explain.";
    if (worse->source == COUNT_ABSENT)
        return arena_format(arena,
                            "Without counts of what it runs, it is not known why %s is slower.",
                            worse->name);
    return arena_format(arena,
                        "The counts do not explain why %s is slower: it may wait on slow "
                        "operations, such as divisions, or on a chain of results.",
                        worse->name);
}

const char *cause_sentence(struct arena *arena, const struct figures *old,
                           const struct figures *new, enum verdict verdict)
{
    const struct figures *worse = new_is_worse(old, new, verdict) ? new : old;
    const struct figures *better = worse == new ? old : new;
    const struct causes causes = cause_kinds(old, new, verdict);

    if (causes.first == CAUSE_UNKNOWN)
        return unexplained(arena, worse, verdict);
    const char *reason = clause(arena, causes.first, worse, better);
    if (causes.second != CAUSE_UNKNOWN)
        reason =
            arena_format(arena, "%s and %s", reason, clause(arena, causes.second, worse, better));
    if (worse->seconds == 0)
        return arena_format(arena, "The likeliest cause is that %s %s.", worse->name, reason);
    if (verdict == VERDICT_INCONCLUSIVE)
        return arena_format(arena, "The times do not clearly differ, but %s %s.", worse->name,
                            reason);
    return arena_format(arena, "The likeliest reason that %s is slower: it %s.", worse->name,
                        reason);
}
