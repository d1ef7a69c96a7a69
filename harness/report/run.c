#include "report/run.h"

#include "report/findings.h"
#include "report/kernels.h"
#include "report/notes.h"
#include "report/prose.h"
#include "report/ranking.h"
#include "report/sweep.h"
#include "report/units.h"

#include <inttypes.h>

static const char *dataset_title(struct arena *arena, const struct result_dataset *dataset)
{
    const char *title = prose_dataset(arena, dataset);

    return dataset->items == 1 && strings_has(STRINGS("call", "run", "iteration"), dataset->item)
               ? title
               : arena_format(arena, "%s (%s per call)", title,
                              units_count(arena, (size_t)dataset->items, dataset->item));
}

/* Tells whether it left some builds' full tables out. */
static bool add_dataset(struct document *document, const struct results *results,
                        const struct result_dataset *dataset, bool detail)
{
    struct arena *arena = document->arena;
    const struct rankings rankings = rank_dataset(arena, results, dataset);
    const bool in_full = detail || results->baseline_build || rankings.count <= FEW_BUILDS ||
                         !ranking_has_overview(rankings);

    if (rankings.count == 0)
        return false;
    struct document *section = document_section(document, dataset_title(arena, dataset));
    struct table *table = document_table(section);
    for (size_t i = 0; i < rankings.count; i++)
        if (in_full || i == rankings.lead)
            ranking_add_rows(table, results, &rankings.items[i], RANKING_TERMINAL);
    if (!in_full)
        ranking_add_overview(section, results, rankings);
    ranking_add_counts(section, &rankings.items[rankings.lead]);
    const struct ranking *lead = &rankings.items[rankings.lead];
    if (results->dataset_count == shown_families(arena, results).count && lead->count > 1 &&
        lead->rows->speedup.has_interval)
        document_paragraph(section, "%s", findings_winner(arena, results, rankings));
    document_notes(section, kernels_identical(arena, results, dataset->family));
    document_notes(section, notes_of_dataset(arena, results, dataset, rankings));
    return !in_full;
}

void run_add_rankings(struct document *document, const struct results *results, bool detail)
{
    struct arena *arena = document->arena;
    const struct metric *metric = results->metric;
    const size_t needed = samples_needed(results->confidence, 0);
    bool *is_in_sweep = arena_alloc(arena, results->dataset_count, sizeof *is_in_sweep);
    const struct result_dataset **unranked = NULL;
    size_t unranked_count = 0;
    struct strings cautions = {0};
    bool is_abridged = false;

    if (results->rounds == 0)
        return;
    document_paragraph(
        document, "%s, %s%s, seed %" PRIu64 "; differences under %g%% count as equal", results->cpu,
        metric->exact ? arena_format(arena, "%s %s", metric->quantity, metric->method)
                      : prose_rounds(arena, results),
        results->partial ? " (stopped early)" : "", results->seed, 100 * results->threshold);
    struct document *rankings = document_group(document, "rankings");
    struct document *sweeps = document_group(document, "sweeps");
    sweep_add_sections(sweeps, results, is_in_sweep);
    for (size_t i = 0; i < results->dataset_count; i++) {
        if (is_in_sweep[i] && !detail)
            *ARENA_PUSH(arena, unranked, unranked_count) = &results->datasets[i];
        else if (add_dataset(rankings, results, &results->datasets[i], detail))
            is_abridged = true;
    }
    if (sweeps->part_count > 0 && !detail)
        document_paragraph(document,
                           "--detail prints the ranking at each point, with its intervals.");
    notes_add_cautions(arena, results, unranked, unranked_count, &cautions);
    document_notes(document, cautions);
    document_notes(document, results->notes);
    if (is_abridged && !metric->may_be_zero)
        document_paragraph(document,
                           "Each \"every build\" table gives the baseline's %s and the others' "
                           "speedups%s. --detail prints every build in full.",
                           metric->exact ? "count" : "time",
                           metric->exact ? "" : "; ± covers the 95% interval");
    if (metric->exact)
        document_paragraph(
            document, "%s",
            metric_is_whole(metric)
                ? "Figures are for one call on the first input, and are exact."
                : "Figures are per item. Counts and their ratios are exact; misses are simulated.");
    else if (results->rounds < needed)
        document_paragraph(
            document,
            "Too few rounds for a 95%% interval or a verdict: %zu are needed (--rounds %zu).",
            needed, needed);
}
