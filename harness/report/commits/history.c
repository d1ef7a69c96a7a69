#include "report/commits/commits.h"

#include "formats/comparisons.h"
#include "formats/history.h"
#include "report/changes/phrases.h"
#include "report/prose.h"
#include "report/units.h"

#include <limits.h>

static void add_gaps(struct arena *arena, const struct chain *path, struct strings *notes)
{
    const size_t pending = chain_count(path, LINK_PENDING);
    struct strings broken = {0};

    for (const struct chain_link *link = path->links; link < path->links + path->count; link++) {
        if (link->state == LINK_BROKEN)
            prose_add(arena, &broken, "%.7s", link->commit);
        for (const struct change *change = link->changes.items;
             link > path->links && change < link->changes.items + link->changes.count; change++)
            if (!change->measured && change->reason &&
                (change->verdict == VERDICT_FAILED || change->verdict == VERDICT_INCONCLUSIVE))
                prose_add(arena, notes, "At %.7s, %s has no ratio: %s.", link->commit,
                          phrase_subject(arena, change), change->reason);
    }
    if (broken.count > 0)
        prose_add(arena, notes,
                  "Skipped, since they do not build or run: %s. A change in one of them shows at "
                  "the next commit.",
                  strings_join(arena, broken, ", "));
    if (pending > 0)
        prose_add(arena, notes, "Not measured yet: %s.", units_count(arena, pending, "commit"));
}

static bool is_unsure(const struct changes *changes)
{
    for (size_t i = 0; i < changes->count; i++)
        if (changes->items[i].measured && changes->items[i].verdict == VERDICT_INCONCLUSIVE)
            return true;
    return false;
}

static const char *method(struct arena *arena, const struct chain *path)
{
    size_t timed = 0;
    size_t identical = 0;
    size_t unsure = 0;

    for (size_t i = 1; i < path->count; i++) {
        const struct changes *changes = &path->links[i].changes;
        if (path->links[i].state != LINK_COMPARED)
            continue;
        *(changes_count(changes, VERDICT_IDENTICAL) == changes->count ? &identical : &timed) += 1;
        unsure += is_unsure(changes);
    }
    return arena_format(
        arena,
        "Each commit was paired with the one before: %zu measured, %zu identical. A step is over "
        "%g%%%s.%s",
        timed, identical, path->threshold, path->metric->exact ? "" : ", and was measured twice",
        unsure > 0
            ? arena_format(arena,
                           " At %s a case was inconclusive; a longer --max-time may settle it.",
                           units_count(arena, unsure, "commit"))
            : "");
}

struct change_report history_summary(struct arena *arena, const struct chain *path)
{
    struct changes *changes = arena_alloc(arena, 1, sizeof *changes);
    struct chain_step *steps = NULL;
    const size_t count = chain_steps(arena, path, &steps);
    struct change_report report = {changes,
                                   .old_name = path->links[0].commit,
                                   .new_name = path->links[path->count - 1].commit,
                                   .threshold = path->threshold,
                                   .is_gate = true,
                                   .machine = path->machine,
                                   .heading = "History",
                                   .dataset_title = "commit"};
    size_t commits = 0;

    changes->metric = path->metric;
    for (size_t i = 0; i < count; i++) {
        const struct chain_link *link = steps[i].link;
        struct change change = *steps[i].change;
        change.dataset = arena_format(
            arena, "%s%s%s", phrase_commit(arena, link->commit, link->subject, link->date),
            change.dataset ? ": " : "", change.dataset ? change.dataset : "");
        *ARENA_PUSH(arena, changes->items, changes->count) = change;
        report.failures += change.fails;
        commits += i == 0 || link != steps[i - 1].link;
    }
    report.title = arena_format(
        arena, "%s changed at %s of the %s in %.7s..%.7s",
        path->metric->exact ? arena_format(arena, "The count of %s", path->metric->quantity)
                            : "Speed",
        commits > 0 ? arena_format(arena, "%zu", commits) : "none",
        units_count(arena, path->count - 1, "commit"), report.old_name, report.new_name);
    strings_add(arena, &report.notes, method(arena, path));
    add_gaps(arena, path, &report.notes);
    return report;
}

static int greatest_first(const void *left, const void *right)
{
    const double x = ((const struct table_row *)left)->cells[1].key;
    const double y = ((const struct table_row *)right)->cells[1].key;

    return (x < y) - (x > y);
}

struct document *history_add_totals(struct document *document, const struct chain *path)
{
    struct arena *arena = document->arena;
    struct chain_series *series = NULL;
    const size_t count =
        chain_count(path, LINK_PENDING) > 0 ? 0 : chain_series(arena, path, &series);
    struct document *section = document_section(
        document, arena_format(arena, "Change in %s over them all, by the product of the ratios",
                               path->metric ? path->metric->quantity : "cost"));
    struct table *table = document_table(section);

    for (size_t i = 0; i < count; i++) {
        size_t last = path->count - 1;
        while (last > 0 && series[i].levels[last] == 0)
            last--;
        table_row(table);
        table_text(table, "case", phrase_subject(arena, series[i].subject));
        table_figure(table, "change", prose_change(arena, series[i].levels[last]),
                     series[i].levels[last]);
        table_text(table, "",
                   last + 1 < path->count
                       ? arena_format(arena, "up to %.*s", path->runs ? INT_MAX : 7,
                                      path->links[last].commit)
                       : "");
    }
    if (count > 0)
        qsort(table->rows, count, sizeof *table->rows, greatest_first);
    return section;
}

void history_print_text(const struct page *page, const struct chain *path)
{
    const struct change_report summary = history_summary(page->arena, path);
    struct document *document = document_new(page->arena, summary.title);

    changes_add_cases(document, &summary, SIZE_MAX);
    history_add_totals(document, path);
    document_notes(document, summary.notes);
    document_print(page, document);
}

static json_t *describe_steps(struct arena *arena, const struct chain *path)
{
    struct chain_step *steps = NULL;
    const size_t count = chain_steps(arena, path, &steps);
    json_t *array = json_array();

    for (const struct chain_step *step = steps; step < steps + count; step++) {
        json_t *entry = json_pack("{s:s, s:o, s:n}", "commit", step->link->commit, "subject",
                                  json_from_text(step->link->subject), "ratio");
        json_object_update_new(entry, comparison_json(&step->link->changes, step->change));
        json_array_append_new(array, entry);
    }
    return array;
}

static json_t *describe_series(struct arena *arena, const struct chain *path)
{
    struct chain_series *series = NULL;
    const size_t count = chain_series(arena, path, &series);
    json_t *array = json_array();

    for (size_t i = 0; i < count; i++) {
        const struct change *subject = series[i].subject;
        json_t *levels = json_array();
        for (size_t k = 0; k < path->count; k++)
            json_array_append_new(levels, series[i].levels[k] > 0 ? json_real(series[i].levels[k])
                                                                  : json_null());
        json_array_append_new(
            array, json_pack("{s:o, s:s?, s:o?, s:o}", "kernel", json_from_text(subject->kernel),
                             "build", subject->build, "dataset",
                             json_from_optional_text(subject->dataset), "relative", levels));
    }
    return array;
}

json_t *history_json(struct arena *arena, const struct chain *path)
{
    json_t *document = json_pack("{s:o, s:o, s:o}", "changes", describe_steps(arena, path), "notes",
                                 json_from_texts(history_summary(arena, path).notes), "series",
                                 describe_series(arena, path));

    history_write(path, document);
    return json_adopt(arena, document);
}
