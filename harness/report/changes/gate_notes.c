/* The sentences under a gate's table. */
#include "report/changes/phrases.h"
#include "report/notes.h"
#include "report/prose.h"
#include "report/units.h"

#include <glib.h>

/* The parts that were sampled in rounds, taken together. */
struct sampled_parts {
    size_t comparisons;
    size_t least_rounds;
    size_t most_rounds;
    struct confidence confidence;
    struct strings thresholds;
};

static void add_sampling(struct arena *arena, const struct pairing *pairing,
                         struct sampled_parts *all)
{
    all->confidence = pairing->results.confidence;
    strings_add_once(arena, &all->thresholds,
                     arena_format(arena, "+%g%%", 100 * pairing->results.threshold));
    for (size_t i = 0; i < pairing->changes.count; i++) {
        const struct result_case *measured = pairing->changes.items[i].new_case;
        if (!measured)
            continue;
        all->comparisons++;
        all->least_rounds = MIN(all->least_rounds, measured->round_count);
        all->most_rounds = MAX(all->most_rounds, measured->round_count);
    }
}

static const char *method(struct arena *arena, struct sampled_parts all)
{
    const size_t needed = samples_needed(all.confidence, 0);
    const char *counted = units_count(arena, all.comparisons, "comparison");

    if (all.most_rounds < needed)
        return arena_format(
            arena, "Too few rounds for an interval over %s: %zu are needed (%s).", counted, needed,
            all.confidence.sequential ? "raise --max-time"
                                      : arena_format(arena, "--rounds %zu", needed));
    return arena_format(
        arena, "Paired over %s%s. %s. A case is slower when its whole interval is above %s%s.",
        all.least_rounds < all.most_rounds ? arena_format(arena, "%zu to ", all.least_rounds) : "",
        units_count(arena, all.most_rounds, "round"),
        all.comparisons == 1
            ? "The interval is 95%"
            : arena_format(arena, "The intervals are 95%% jointly, for %s", counted),
        all.thresholds.count > 1 ? "its threshold: " : "",
        strings_join(arena, all.thresholds, " or "));
}

static void add_placement(struct arena *arena, const struct change *change, struct strings *varying)
{
    const struct result_case *before = change->old_case;
    const struct result_case *after = change->new_case;
    const bool grew = after->placement_spread_low > NOTABLE_SPREAD * before->placement_spread;

    if (after->placement_spread_low > NOTABLE_SPREAD)
        strings_add_once(
            arena, varying,
            arena_format(arena, "%s%s%s %.1fx%s", change->kernel, change->build ? " in " : "",
                         change->build ? change->build : "", after->placement_spread,
                         grew ? arena_format(arena, " (the base %.1fx)", before->placement_spread)
                              : ""));
}

/* What the measured cases showed besides their verdicts. */
static void add_case_notes(struct arena *arena, const struct changes *changes,
                           struct strings *notes)
{
    struct strings varying = {0};
    struct strings peaks = {0};
    struct strings unchecked = {0};

    for (const struct change *change = changes->items; change < changes->items + changes->count;
         change++) {
        if (!change->new_case)
            continue;
        add_placement(arena, change, &varying);
        if (change->new_case->unchecked)
            strings_add_once(arena, &unchecked, change->kernel);
        if (change->is_rate)
            strings_add_once(arena, notes,
                             "For a rate, the change is in the time that the same work takes: half "
                             "the rate is +100%.");
        if (change->old_case->peak_bytes > 0 && change->new_case->peak_bytes > 0)
            prose_add(arena, &peaks, "%s %s to %s", change->kernel,
                      units_bytes(arena, change->old_case->peak_bytes),
                      units_bytes(arena, change->new_case->peak_bytes));
    }
    if (unchecked.count > 0)
        prose_add(arena, notes, "Results were not checked where there is no bb_answer: %s.",
                  prose_first_few(arena, unchecked, MOST_NAMED));
    if (peaks.count > 0)
        prose_add(arena, notes, "Peak memory: %s.", strings_join(arena, peaks, "; "));
    notes_add_placement(arena, varying, notes);
}

static void add_results_notes(struct arena *arena, const struct results *results,
                              struct strings *notes)
{
    if (results->rounds > 0 && results->metric->exact)
        strings_add_once(
            arena, notes,
            arena_format(arena,
                         "Each figure is the %s of one call, iteration or run, %s and exact.",
                         results->metric->quantity, results->metric->method));
    notes_add_disturbance(arena, results->datasets, results->dataset_count, notes);
    for (size_t i = 0; i < results->dataset_count; i++)
        for (size_t k = 0; k < results->datasets[i].notes.count; k++)
            strings_add_once(arena, notes, results->datasets[i].notes.items[k]);
    for (size_t i = 0; i < results->notes.count; i++)
        strings_add_once(arena, notes, results->notes.items[i]);
}

static void add_advice(struct arena *arena, const struct pairing *pairing, struct strings *notes)
{
    const struct judging judging = pairing->part->judging;

    if (changes_count(&pairing->changes, VERDICT_INCONCLUSIVE) == 0)
        return;
    strings_add_once(
        arena, notes,
        arena_format(arena, "Inconclusive cases %s. %s may settle them.",
                     judging.strict ? "fail under --strict"
                     : judging.limit >= NO_LIMIT
                         ? "pass, unless --strict is given"
                         : arena_format(arena, "pass if they rule out a slowdown of %g%%",
                                        100 * judging.limit),
                     pairing->results.confidence.sequential ? "A longer --max-time"
                                                            : "More --rounds"));
}

void changes_add_gate_notes(struct arena *arena, const struct gate_outcome *outcome,
                            struct change_report *report)
{
    const struct pairing *end = outcome->pairings + outcome->pairing_count;
    const struct changes *changes = report->changes;
    struct strings *notes = &report->notes;
    struct sampled_parts sampling = {.least_rounds = SIZE_MAX};
    bool can_accept = false;

    for (const struct pairing *pairing = outcome->pairings; pairing < end; pairing++)
        if (pairing->results.rounds > 0 && !pairing->results.metric->exact)
            add_sampling(arena, pairing, &sampling);
    if (sampling.comparisons > 0)
        strings_add(arena, notes, method(arena, sampling));
    add_case_notes(arena, changes, notes);
    for (const struct pairing *pairing = outcome->pairings; pairing < end; pairing++) {
        add_results_notes(arena, &pairing->results, notes);
        add_advice(arena, pairing, notes);
    }
    if (changes_count(changes, VERDICT_IDENTICAL) > 0)
        strings_add(arena, notes,
                    "Identical cases have the same code, data and libraries, and were not timed.");
    for (const struct change *change = changes->items; change < changes->items + changes->count;
         change++)
        can_accept = can_accept || (change->fails && change->verdict != VERDICT_ADDED &&
                                    (change->verdict != VERDICT_FAILED || change->answer_changed));
    if (can_accept)
        strings_add(arena, notes,
                    "An intended change passes with --accept NAMES, or a '" ACCEPT_TRAILER
                    ": NAMES' commit trailer.");
}
