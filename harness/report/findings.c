#include "report/findings.h"

#include "report/prose.h"
#include "report/sweep.h"
#include "report/units.h"
#include "report/unmeasured.h"

enum { MOST_HEADLINES = 6 };

static const char *name_of(struct arena *arena, const struct results *results,
                           const struct ranking_row *row)
{
    return results->baseline_build ? row->name : prose_case(arena, results, row->measured);
}

/* The best against the baseline and against the second best. */
static const char *comparisons(struct arena *arena, const struct results *results,
                               const struct ranking *ranking)
{
    struct strings clauses = {0};

    for (size_t i = ranking->count - 1; i > 0; i--)
        if (i == 1 ||
            (ranking->rows[i].verdict == VERDICT_BASELINE && results->origin->has_families))
            strings_add(arena, &clauses,
                        prose_comparison(arena, results, ranking->rows->measured,
                                         ranking->rows[i].measured,
                                         name_of(arena, results, &ranking->rows[i])));
    return clauses.count > 0
               ? arena_format(arena, " It %s.", strings_join(arena, clauses, ", and "))
               : "";
}

const char *findings_winner(struct arena *arena, const struct results *results,
                            struct rankings rankings)
{
    const struct ranking *ranking = &rankings.items[rankings.lead];
    const struct result_case *best = ranking->rows->measured;
    const bool is_ours = results->origin->has_families;
    const bool has_build =
        is_ours && !(best->unverified && strcmp(ranking->name, best->build->name) == 0);
    const char *label = results_label(arena, best->dataset);
    const char *where = arena_format(arena, "%s%s%s%s",
                                     !has_build                ? ""
                                     : results->baseline_build ? " for "
                                                               : " with ",
                                     has_build ? ranking->name : "", *label ? " on " : "", label);
    const char *cost =
        best->printed_unit
            ? units_printed(arena, best->printed_unit, best->is_rate,
                            case_cost(arena, results, best).median)
            : arena_format(
                  arena, "%s%s%s per %s",
                  units_cost(arena, results->metric, case_cost(arena, results, best).median),
                  best->exact ? " " : "", best->exact ? results->metric->quantity : "",
                  prose_item(results, best->dataset));

    if (metric_times_calls(results->metric) && units_standard_rate(best->dataset->item))
        cost = arena_format(arena, "%s, or %s", cost,
                            units_throughput(arena, 1 / case_cost(arena, results, best).median,
                                             best->dataset->item));
    /* Another tool's benchmarks with arguments are in other datasets, and may be faster. */
    if (ranking->count == 1 || (!is_ours && *label == '\0' && results->dataset_count > 1))
        return arena_format(arena, "%s takes %s%s.%s", name_of(arena, results, ranking->rows), cost,
                            is_ours ? where : "", comparisons(arena, results, ranking));
    return arena_format(arena, "%s %s%s: %s.%s", name_of(arena, results, ranking->rows),
                        best->exact ? "needs the fewest" : "is the fastest", where, cost,
                        comparisons(arena, results, ranking));
}

void findings_add_headlines(struct document *document, const struct results *results)
{
    struct arena *arena = document->arena;
    const struct result_sweeps sweeps = sweeps_find(arena, results);
    bool *is_told = arena_alloc(arena, results->dataset_count, sizeof *is_told);
    struct strings headlines = sweep_headlines(arena, results, is_told);

    for (size_t i = 0; i < results->dataset_count && headlines.count < MOST_HEADLINES; i++) {
        if (is_told[i] || sweeps.roles[i] < ROLE_RANKED)
            continue;
        const struct rankings rankings = rank_dataset(arena, results, &results->datasets[i]);
        if (rankings.count > 0)
            prose_add(arena, &headlines, "%s%s",
                      prose_family(arena, results, &results->datasets[i]),
                      findings_winner(arena, results, rankings));
    }
    headlines.count = headlines.count < MOST_HEADLINES ? headlines.count : MOST_HEADLINES;
    document_notes(document, headlines);
}

void findings_add_cautions(struct document *document, const struct results *results)
{
    document_notes(document, unmeasured_failed(document->arena, results));
    if (results->partial)
        document_note(document, "The run was stopped early.");
    if (results->skipped_count > 0)
        document_note(document, "No time was taken of %s; the reasons follow the tables.",
                      units_count(document->arena, results->skipped_count, "skipped case"));
}
