#include "report/charts/kinds.h"

#include "report/changes/phrases.h"
#include "report/charts/rows.h"
#include "report/prose.h"

#include <math.h>

/* A kernel's name is FAMILY/KERNEL, and a program's case has its arguments after a slash. */
size_t change_style(struct chart_context *context, const struct change *change)
{
    struct strings parts = {0};

    strings_split(context->arena, &parts, change->kernel, '/');
    return style_of_kernel(context->arena, &context->styles, parts.items[0],
                           parts.items[change->build && parts.count > 1]);
}

static int slowest_first(const void *left, const void *right)
{
    const struct row *a = left;
    const struct row *b = right;

    return a->value.median != b->value.median
               ? (a->value.median < b->value.median) - (a->value.median > b->value.median)
               : strcmp(a->name, b->name);
}

/* The kernel's name, and then its build and dataset in pieces, as far as the change has those. */
static struct strings pieces_of(struct arena *arena, const struct change *change)
{
    struct strings pieces = {0};

    strings_split(arena, &pieces, change->kernel, '/');
    if (change->build)
        strings_add(arena, &pieces, change->build);
    if (change->dataset)
        strings_split(arena, &pieces, change->dataset, ' ');
    return pieces;
}

/* Those pieces, past a name's first two, that all measured cases share. They go in the caption. */
static struct strings shared_pieces(struct arena *arena, const struct changes *changes)
{
    struct strings shared = {0};
    bool is_first = true;

    for (size_t i = 0; i < changes->count; i++) {
        const struct strings pieces = pieces_of(arena, &changes->items[i]);
        struct strings kept = {0};
        if (!changes->items[i].measured)
            continue;
        for (size_t k = 2; k < pieces.count; k++)
            if (is_first || strings_has(shared, pieces.items[k]))
                strings_add(arena, &kept, pieces.items[k]);
        shared = kept;
        is_first = false;
    }
    return shared;
}

static const char *row_name(struct arena *arena, const struct change *change, struct strings shared)
{
    const struct strings pieces = pieces_of(arena, change);
    const char *name = pieces.items[0];

    for (size_t i = 1; i < pieces.count; i++)
        if (i == 1 || !strings_has(shared, pieces.items[i]))
            name = arena_format(arena, "%s%s%s", name, i == 1 || !change->build ? "/" : " ",
                                pieces.items[i]);
    return name;
}

static void add_measured(struct chart_context *context, const struct changes *changes,
                         struct strings shared, struct row_chart *rows)
{
    struct arena *arena = context->arena;

    for (const struct change *change = changes->items; change < changes->items + changes->count;
         change++) {
        if (!change->measured)
            continue;
        const struct strings figures = phrase_figures(arena, changes, change);
        *ARENA_PUSH(arena, rows->items, rows->count) = (struct row){
            row_name(arena, change, shared),
            change_style(context, change),
            ratio_involves_zero(change->ratio.median) ? (struct estimate){NAN, NAN, NAN, false}
                                                      : change->ratio,
            {figures.items[2], figures.items[3], phrase_verdict(arena, changes, change)}};
    }
    if (rows->count > 0)
        qsort(rows->items, rows->count, sizeof *rows->items, slowest_first);
}

/* A kernel without figures gets a row that says why. Identical ones do only if there is no other.
 */
static void add_unmeasured(struct arena *arena, const struct changes *changes,
                           struct row_chart *rows)
{
    static const enum verdict verdicts[] = {VERDICT_FAILED,       VERDICT_SKIPPED,
                                            VERDICT_ADDED,        VERDICT_REMOVED,
                                            VERDICT_INCONCLUSIVE, VERDICT_IDENTICAL};

    for (size_t v = 0; v < sizeof verdicts / sizeof *verdicts; v++) {
        const struct strings kernels = phrase_kernels(arena, changes, verdicts[v]);
        if (verdicts[v] == VERDICT_IDENTICAL && rows->count > 0)
            return;
        for (size_t i = 0; i < kernels.count; i++)
            rows_add_word(arena, rows, kernels.items[i], 2, verdict_name(verdicts[v]));
    }
}

/* Of the measured cases, which may be of several kinds. */
struct measures {
    struct strings quantities;
    struct strings methods;
    struct extent thresholds;
    bool is_sampled;
};

static struct measures measures_of(struct arena *arena, const struct change_report *report)
{
    const struct changes *changes = report->changes;
    const char *sampled =
        report->is_gate
            ? arena_format(arena, "Paired medians, with %.4g%% intervals (95%% jointly).",
                           100 * (1 - changes->alpha))
            : "Unpaired runs, with 95% Mann-Whitney intervals, which cannot tell drift from "
              "change.";
    struct measures measures = {.thresholds = EXTENT_EMPTY};

    for (size_t i = 0; i < changes->count; i++) {
        const struct metric *metric = change_metric(changes, &changes->items[i]);
        if (!changes->items[i].measured)
            continue;
        strings_add_once(arena, &measures.quantities, metric->quantity);
        strings_add_once(arena, &measures.methods, metric->exact ? metric->caption : sampled);
        const double own = changes->items[i].threshold;
        extent_take(&measures.thresholds, own > 0 ? own : report->threshold / 100);
        measures.is_sampled = measures.is_sampled || !metric->exact;
    }
    return measures;
}

bool draw_changes(struct chart_context *context, const struct change_report *report,
                  struct bb_failure *failure)
{
    struct arena *arena = context->arena;
    const struct changes *changes = report->changes;
    const struct measures measures = measures_of(arena, report);
    const struct strings shared = shared_pieces(arena, changes);
    struct row_chart rows = {
        .titles = {"change", measures.is_sampled ? "interval" : NULL, "verdict"},
        .unit = UNIT_CHANGE,
        .axis_title =
            arena_format(arena, "change in %s",
                         measures.quantities.count == 1 ? measures.quantities.items[0] : "cost"),
        .hint = "right is worse",
        .reference = "no change",
        .interval = "interval"};
    struct strings caption = {0};

    if (measures.thresholds.least == measures.thresholds.most)
        rows.band = 1 + measures.thresholds.least;
    if (report->machine)
        prose_add(arena, &caption, "%s.", report->machine);
    if (shared.count > 0)
        prose_add(arena, &caption, "Every case: %s.", strings_join(arena, shared, " "));
    add_measured(context, changes, shared, &rows);
    add_unmeasured(arena, changes, &rows);

    const char *outcome = !report->is_gate || report->heading ? ""
                          : report->failures                  ? "The gate failed: "
                                                              : "The gate passed: ";
    return rows_draw(
        context,
        (struct heading){
            "changes", "changes", report->title,
            arena_format(arena, "%s%s", outcome, phrase_tally(arena, changes)),
            strings_join(arena, strings_concat(arena, caption, measures.methods), " ")},
        &rows, failure);
}
