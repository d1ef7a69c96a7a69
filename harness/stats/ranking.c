#include "stats/ranking.h"

#include "stats/unpaired.h"

static const double OVERHEAD_LIMIT = 0.02;
static const double PREEMPTION_LIMIT = 0.1;

struct estimate cost_per_item(struct arena *arena, const struct result_case *measured)
{
    double *samples = arena_alloc(arena, measured->round_count, sizeof *samples);

    for (size_t i = 0; i < measured->round_count; i++)
        samples[i] = measured->rounds[i].cost / measured->dataset->items;
    return estimate_median(samples, measured->round_count, STANDARD_CONFIDENCE);
}

struct estimate case_cost(struct arena *arena, const struct results *results,
                          const struct result_case *measured)
{
    const struct estimate cost = cost_per_item(arena, measured);
    const double items = metric_is_whole(results->metric) ? measured->dataset->items : 1;

    return estimate_scaled(cost, items);
}

double row_cost(const struct metric *metric, const struct ranking_row *row)
{
    return row->shown_cost * (metric_is_whole(metric) ? row->measured->dataset->items : 1);
}

size_t lead_rank(const char *level)
{
    return strings_index(STRINGS("O2", "O3", "native", "Os", "O1"), level);
}

const char *lead_build(const struct results *results, struct strings builds)
{
    const struct result_build *lead = NULL;

    for (const struct result_build *build = results->builds;
         build < results->builds + results->build_count; build++)
        if (strings_has(builds, build->name) &&
            (!lead || lead_rank(build->level) < lead_rank(lead->level)))
            lead = build;
    return lead ? lead->name : NULL;
}

const char *dataset_lead_build(struct arena *arena, const struct results *results,
                               const struct result_dataset *dataset)
{
    struct strings builds = {0};

    for (size_t i = 0; i < dataset->case_count; i++)
        if (!dataset->cases[i].hidden && !dataset->cases[i].unverified)
            strings_add_once(arena, &builds, dataset->cases[i].build->name);
    return lead_build(results, builds);
}

struct estimate speedup_over(struct arena *arena, const struct results *results,
                             const struct result_case *measured, const struct result_case *baseline)
{
    if (results->origin->paired)
        return paired_speedup(arena, measured, baseline, results->confidence);
    if (measured == baseline)
        return (struct estimate){1, 1, 1, false};
    return unpaired_speedup(measured, baseline);
}

static const char *shared_name(const struct results *results, const struct result_case *measured)
{
    return results->baseline_build ? measured->kernel : measured->build->name;
}

static const char *own_name(const struct results *results, const struct result_case *measured)
{
    return results->baseline_build ? measured->build->name : measured->kernel;
}

static bool belongs(const struct results *results, const struct result_case *measured,
                    const char *shared)
{
    return (measured->unverified && !results->baseline_build) ||
           strcmp(shared_name(results, measured), shared) == 0;
}

static const char *wanted_baseline(const struct results *results,
                                   const struct result_dataset *dataset)
{
    return results->baseline_build ? results->baseline_build : dataset->baseline;
}

static const struct result_case *find_baseline(const struct results *results,
                                               const struct result_dataset *dataset,
                                               const char *shared)
{
    const char *wanted = wanted_baseline(results, dataset);
    const struct result_case *found = NULL;

    for (size_t i = 0; i < dataset->case_count; i++) {
        const struct result_case *candidate = &dataset->cases[i];
        if (belongs(results, candidate, shared) &&
            (!found || strcmp(own_name(results, candidate), wanted) == 0))
            found = candidate;
    }
    return found;
}

bool case_was_preempted(struct arena *arena, const struct results *results,
                        const struct result_case *measured)
{
    if (!results->origin->paired || !metric_times_calls(results->metric) || measured->threads > 1)
        return false;
    double *shares = arena_alloc(arena, measured->round_count, sizeof *shares);

    for (size_t i = 0; i < measured->round_count; i++)
        shares[i] = measured->rounds[i].cpu_cost / measured->rounds[i].cost;
    return median(shares, measured->round_count) * (1 + PREEMPTION_LIMIT) < 1;
}

bool case_was_disturbed(struct arena *arena, const struct results *results,
                        const struct result_case *measured)
{
    size_t slices = 0;

    for (size_t i = 0; i < measured->round_count; i++)
        slices += measured->rounds[i].slice_count;
    return (double)measured->disturbed_slices > PREEMPTION_LIMIT * (double)slices ||
           case_was_preempted(arena, results, measured);
}

static struct ranking_row make_ranking_row(struct arena *arena, const struct results *results,
                                           const struct result_case *measured,
                                           const struct result_case *baseline)
{
    struct ranking_row row = {measured, own_name(results, measured), cost_per_item(arena, measured),
                              speedup_over(arena, results, measured, baseline)};
    const double baseline_cost = cost_per_item(arena, baseline).median;

    row.shown_cost = row.cost_per_item.median;
    if (results->origin->paired && (row.shown_cost - baseline_cost) * (row.speedup.median - 1) > 0)
        row.shown_cost = baseline_cost / row.speedup.median;
    if (measured == baseline)
        row.verdict = VERDICT_BASELINE;
    else if (results_same_code(measured, baseline))
        row.verdict = VERDICT_IDENTICAL;
    else
        row.verdict = judge_speedup(row.speedup, results->threshold);
    row.overhead_matters = measured->overhead_seconds >
                           OVERHEAD_LIMIT * measured->dataset->items * row.cost_per_item.median;

    return row;
}

static int fastest_first(const void *left, const void *right)
{
    const struct ranking_row *x = left;
    const struct ranking_row *y = right;

    if (x->speedup.median != y->speedup.median)
        return x->speedup.median > y->speedup.median ? -1 : 1;
    return strcmp(x->name, y->name);
}

static bool only_outside(const struct result_dataset *dataset)
{
    for (size_t i = 0; i < dataset->case_count; i++)
        if (!dataset->cases[i].hidden && !dataset->cases[i].unverified)
            return false;
    return true;
}

static struct ranking rank(struct arena *arena, const struct results *results,
                           const struct result_dataset *dataset, const char *shared)
{
    const struct result_case *baseline = find_baseline(results, dataset, shared);
    struct ranking ranking = {.name = shared};
    bool has_own = false; /* besides the outside programs that every build gets */

    for (size_t i = 0; i < dataset->case_count; i++) {
        const struct result_case *measured = &dataset->cases[i];
        if (measured->hidden || !belongs(results, measured, shared))
            continue;
        has_own = has_own || strcmp(shared_name(results, measured), shared) == 0;
        *ARENA_PUSH(arena, ranking.rows, ranking.count) =
            make_ranking_row(arena, results, measured, baseline);
    }
    if (!has_own && !only_outside(dataset))
        ranking.count = 0;
    if (ranking.count > 0) {
        ranking.baseline = own_name(results, baseline);
        ranking.baseline_row = make_ranking_row(arena, results, baseline, baseline);
        if (strcmp(ranking.baseline, wanted_baseline(results, dataset)) != 0)
            ranking.absent_baseline = wanted_baseline(results, dataset);
        qsort(ranking.rows, ranking.count, sizeof *ranking.rows, fastest_first);
    }
    return ranking;
}

struct rankings rank_dataset(struct arena *arena, const struct results *results,
                             const struct result_dataset *dataset)
{
    const struct strings shared = results->baseline_build
                                      ? results_kernels(arena, results, dataset->family)
                                      : results_builds(arena, results);
    const char *lead =
        results->baseline_build ? dataset->baseline : dataset_lead_build(arena, results, dataset);
    struct rankings rankings = {0};

    for (size_t i = 0; i < shared.count; i++) {
        const struct ranking ranking = rank(arena, results, dataset, shared.items[i]);
        if (ranking.count == 0)
            continue;
        if (lead && strcmp(ranking.name, lead) == 0)
            rankings.lead = rankings.count;
        *ARENA_PUSH(arena, rankings.items, rankings.count) = ranking;
    }
    return rankings;
}

struct strings shown_families(struct arena *arena, const struct results *results)
{
    struct strings families = {0};

    for (size_t i = 0; i < results->dataset_count; i++)
        if (results_shown(&results->datasets[i]) > 0)
            strings_add_once(arena, &families, results->datasets[i].family);
    return families;
}

const struct ranking *ranking_of(struct rankings rankings, const char *name)
{
    for (size_t i = 0; i < rankings.count; i++)
        if (strcmp(rankings.items[i].name, name) == 0)
            return &rankings.items[i];
    return NULL;
}

const struct ranking_row *ranking_row_of(const struct ranking *ranking, const char *name)
{
    for (size_t i = 0; ranking && i < ranking->count; i++)
        if (strcmp(ranking->rows[i].name, name) == 0)
            return &ranking->rows[i];
    return NULL;
}
