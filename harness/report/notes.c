#include "report/notes.h"

#include "base/name_index.h"
#include "report/prose.h"
#include "report/units.h"

#include <math.h>

static void add_overhead(struct arena *arena, struct rankings rankings, struct strings *notes)
{
    double least = 1;
    double most = 0;

    for (const struct ranking *ranking = rankings.items; ranking < rankings.items + rankings.count;
         ranking++) {
        for (const struct ranking_row *row = ranking->rows; row < ranking->rows + ranking->count;
             row++) {
            const double share = row->measured->overhead_seconds /
                                 (row->measured->dataset->items * row->cost_per_item.median);
            least = row->overhead_matters ? fmin(least, share) : least;
            most = row->overhead_matters ? fmax(most, fmin(share, 1)) : most;
        }
    }
    if (most > 0)
        prose_add(arena, notes,
                  "* About %s%.0f%% of this time is the cost of the call, which is not subtracted.",
                  most - least > 0.01 ? arena_format(arena, "%.0f to ", 100 * least) : "",
                  100 * most);
}

/* The cases that have one remark. */
struct warning {
    struct strings kernels;
    struct strings datasets;
};

static void add_warnings(struct arena *arena, const struct results *results,
                         const struct result_dataset *const *datasets, size_t count,
                         struct strings *notes)
{
    struct name_index remarks = {0};
    struct warning *warnings = NULL;
    size_t warning_count = 0;

    for (size_t i = 0; i < count; i++) {
        for (const struct result_case *measured = datasets[i]->cases;
             measured < datasets[i]->cases + datasets[i]->case_count; measured++) {
            if (measured->hidden || !measured->remark)
                continue;
            const size_t index = name_index_add(arena, &remarks, measured->remark);
            while (index >= warning_count)
                *ARENA_PUSH(arena, warnings, warning_count) = (struct warning){0};
            strings_add_once(arena, &warnings[index].kernels, measured->kernel);
            strings_add_once(arena, &warnings[index].datasets,
                             prose_settings(arena, results, datasets[i], (struct strings){0}));
        }
    }
    for (size_t i = 0; i < warning_count; i++) {
        const bool is_everywhere = warnings[i].datasets.count == count;
        prose_add(arena, notes, "Warning for %s%s%s%s: %s.",
                  warnings[i].kernels.count > 1 ? "each of " : "",
                  prose_list(arena, warnings[i].kernels), is_everywhere ? "" : ", only on ",
                  is_everywhere ? "" : prose_first_few(arena, warnings[i].datasets, MOST_NAMED),
                  remarks.names.items[i]);
    }
}

static void add_doubts(struct arena *arena, const struct results *results,
                       const struct result_case *measured, struct strings *notes)
{
    if (measured->unchecked)
        strings_add_once(
            arena, notes,
            "An unverified kernel gave no bb_answer to compare: it may have done other work.");
    if (measured->unverified)
        strings_add_once(
            arena, notes,
            "An unverified program's answer was not checked: it may have done other work.");
    if (case_was_preempted(arena, results, measured))
        strings_add_once(arena, notes,
                         "Some times are well above their CPU time: other work took the core, or a "
                         "kernel sleeps.");
}

void notes_add_cautions(struct arena *arena, const struct results *results,
                        const struct result_dataset *const *datasets, size_t count,
                        struct strings *notes)
{
    add_warnings(arena, results, datasets, count, notes);
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < datasets[i]->case_count; k++)
            if (!datasets[i]->cases[k].hidden)
                add_doubts(arena, results, &datasets[i]->cases[k], notes);
        for (size_t k = 0; k < datasets[i]->notes.count; k++)
            strings_add_once(arena, notes, datasets[i]->notes.items[k]);
    }
}

void notes_add_placement(struct arena *arena, struct strings varying, struct strings *notes)
{
    if (varying.count > 0)
        prose_add(arena, notes,
                  "Time varies with where the code lands in memory: %s. Every placement counts in "
                  "the figures.",
                  prose_first_few(arena, varying, MOST_NAMED));
}

void notes_add_disturbance(struct arena *arena, const struct result_dataset *datasets, size_t count,
                           struct strings *notes)
{
    size_t disturbed = 0;
    size_t slices = 0;

    for (const struct result_dataset *dataset = datasets; dataset < datasets + count; dataset++) {
        for (const struct result_case *measured = dataset->cases;
             measured < dataset->cases + dataset->case_count; measured++) {
            disturbed += measured->disturbed_slices;
            slices += measured->round_count * measured->rounds[0].slice_count;
        }
    }
    if (disturbed > 0)
        prose_add(arena, notes,
                  "%zu of %zu slices lost the core to other work, and were counted by CPU time.",
                  disturbed, slices);
}

static int widest_spread_first(const void *left, const void *right)
{
    const double x = ((const struct result_case *)left)->placement_spread;
    const double y = ((const struct result_case *)right)->placement_spread;

    return (x < y) - (x > y);
}

static void add_case_notes(struct arena *arena, const struct results *results,
                           const struct result_dataset *dataset, struct strings *notes)
{
    struct result_case *cases = NULL;
    size_t count = 0;
    struct strings allocating = {0};
    struct strings varying = {0};

    for (size_t i = 0; i < dataset->case_count && results->origin->has_families; i++)
        if (!dataset->cases[i].hidden)
            *ARENA_PUSH(arena, cases, count) = dataset->cases[i];
    if (count > 0)
        qsort(cases, count, sizeof *cases, widest_spread_first);
    for (size_t i = 0; i < count; i++) {
        const struct result_case *measured = &cases[i];
        if (measured->allocations.calls > 0 && !results->metric->may_be_zero &&
            !strings_has(allocating, measured->kernel)) {
            strings_add(arena, &allocating, measured->kernel);
            prose_add(arena, notes, "%s in %s makes %s per call: %s in all, %s at the peak.",
                      measured->kernel, measured->build->name,
                      units_allocations(arena, measured->allocations.calls),
                      units_bytes(arena, measured->allocations.bytes),
                      units_bytes(arena, measured->allocations.peak_bytes));
        }
        if (measured->placement_spread_low > NOTABLE_SPREAD)
            prose_add(arena, &varying, "%s in %s %.1fx", measured->kernel, measured->build->name,
                      measured->placement_spread);
    }
    notes_add_placement(arena, varying, notes);
    notes_add_disturbance(arena, dataset, 1, notes);
}

struct strings notes_of_dataset(struct arena *arena, const struct results *results,
                                const struct result_dataset *dataset, struct rankings rankings)
{
    const char *limit = prose_limit(arena, results, dataset);
    struct strings notes = {0};

    if (limit)
        strings_add(arena, &notes, limit);
    add_overhead(arena, rankings, &notes);
    for (const struct ranking *ranking = rankings.items; ranking < rankings.items + rankings.count;
         ranking++)
        if (ranking->absent_baseline)
            prose_add(arena, &notes, "%s has no figures for %s, so ratios there are to %s.",
                      ranking->absent_baseline, ranking->name, ranking->baseline);
    add_case_notes(arena, results, dataset, &notes);
    notes_add_cautions(arena, results, &dataset, 1, &notes);
    return notes;
}
