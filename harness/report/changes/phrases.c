#include "report/changes/phrases.h"

#include "base/name_index.h"
#include "report/escape.h"
#include "report/prose.h"
#include "report/units.h"

const char *phrase_subject(struct arena *arena, const struct change *change)
{
    const char *subject = change->kernel;

    if (change->build)
        subject = arena_format(arena, "%s in %s", subject, change->build);
    return change->dataset ? arena_format(arena, "%s on %s", subject, change->dataset) : subject;
}

const char *phrase_verdict(struct arena *arena, const struct changes *changes,
                           const struct change *change)
{
    return arena_format(arena, "%s%s",
                        prose_verdict(change_metric(changes, change)->exact || change->is_own_count,
                                      change->verdict),
                        change->accepted ? " (accepted)" : "");
}

struct strings phrase_figures(struct arena *arena, const struct changes *changes,
                              const struct change *change)
{
    const struct estimate ratio = change->ratio;
    const struct metric *metric = change_metric(changes, change);
    const char *interval = "-";
    struct strings figures = {0};

    if (metric->exact)
        interval = "exact";
    else if (ratio.has_interval)
        interval = arena_format(arena, "%s to %s", prose_change(arena, ratio.low),
                                prose_change(arena, ratio.high));
    for (size_t side = 0; side < 2; side++) {
        const double cost = side == 0 ? change->old_cost : change->new_cost;
        strings_add(arena, &figures,
                    change->printed_unit
                        ? units_printed(arena, change->printed_unit, change->is_rate, cost)
                        : units_cost(arena, metric, cost));
    }
    return strings_concat(arena, figures, STRINGS(prose_change(arena, ratio.median), interval));
}

const char *phrase_amount(struct arena *arena, const struct changes *changes,
                          const struct change *change)
{
    const struct strings figures = phrase_figures(arena, changes, change);

    return arena_format(
        arena, "%s %s (%s)", figures.items[2], change_metric(changes, change)->quantity,
        change->ratio.has_interval ? figures.items[3] : "too few rounds for an interval");
}

const char *phrase_commit(struct arena *arena, const char *hash, const char *subject,
                          const char *date)
{
    return arena_format(arena, "%.7s %s (%s)", hash, escape_controls(arena, subject), date);
}

struct strings phrase_kernels(struct arena *arena, const struct changes *changes,
                              enum verdict verdict)
{
    struct name_index kernels = {0};

    for (size_t i = 0; i < changes->count; i++)
        if (changes->items[i].verdict == verdict && !changes->items[i].measured)
            name_index_add(arena, &kernels, changes->items[i].kernel);
    return kernels.names;
}

/* Those that are slower, or those that are faster. Counts are told apart from times. */
static void tally_changed(struct arena *arena, const struct changes *changes, enum verdict verdict,
                          struct strings *parts)
{
    size_t own_counts = 0;

    for (size_t i = 0; i < changes->count; i++)
        own_counts += changes->items[i].verdict == verdict && changes->items[i].is_own_count;
    const size_t others = changes_count(changes, verdict) - own_counts;
    if (others > 0)
        strings_add(arena, parts,
                    changes->metric->exact
                        ? arena_format(arena, "%zu with %s %s", others,
                                       prose_verdict(true, verdict), changes->metric->quantity)
                        : arena_format(arena, "%zu %s", others, verdict_name(verdict)));
    if (own_counts > 0)
        prose_add(arena, parts, "%zu with a %s count", own_counts,
                  verdict == VERDICT_SLOWER ? "higher" : "lower");
}

const char *phrase_tally(struct arena *arena, const struct changes *changes)
{
    static const enum verdict order[] = {VERDICT_FAILED,  VERDICT_SLOWER,     VERDICT_INCONCLUSIVE,
                                         VERDICT_FASTER,  VERDICT_EQUIVALENT, VERDICT_IDENTICAL,
                                         VERDICT_SKIPPED, VERDICT_ADDED,      VERDICT_REMOVED};
    struct strings parts = {0};
    size_t accepted = 0;

    for (size_t i = 0; i < changes->count; i++)
        accepted += changes->items[i].accepted && changes->items[i].answer_changed;
    for (size_t i = 0; i < sizeof order / sizeof *order; i++) {
        const bool by_kernel = order[i] == VERDICT_ADDED || order[i] == VERDICT_REMOVED;
        const size_t count = by_kernel ? phrase_kernels(arena, changes, order[i]).count
                                       : changes_count(changes, order[i]) -
                                             (order[i] == VERDICT_FAILED ? accepted : 0);
        if (order[i] == VERDICT_SLOWER || order[i] == VERDICT_FASTER)
            tally_changed(arena, changes, order[i], &parts);
        else if (count > 0)
            prose_add(arena, &parts, "%zu %s", count, verdict_name(order[i]));
    }
    if (accepted > 0)
        prose_add(arena, &parts, "%s accepted", units_count(arena, accepted, "changed answer"));
    if (!changes_any_compared(changes) && changes_count(changes, VERDICT_FAILED) == 0)
        strings_add(arena, &parts,
                    parts.count ? "but nothing was compared" : "nothing was compared");
    return strings_join(arena, parts, ", ");
}

const char *phrase_outcome(struct arena *arena, const struct change_report *report)
{
    size_t failing = 0;

    for (size_t i = 0; i < report->changes->count; i++)
        failing += report->changes->items[i].fails;
    return arena_format(arena, "%s%s", phrase_tally(arena, report->changes),
                        report->shard == 0 && report->shard_count > 0 && report->failures > failing
                            ? "; some shards are missing"
                            : "");
}
