#include "report/changes/phrases.h"

#include "formats/outcome.h"
#include "report/prose.h"
#include "report/ranking.h"

/* GitHub takes a comment of up to 65,536 characters. */
enum { MOST_SUMMARY_BYTES = 60000, FEWEST_ROWS = 10 };

/* What passed is folded, unless it changed or could not be measured. */
static bool is_notable(const struct change *change)
{
    return change->fails || change->verdict == VERDICT_SLOWER ||
           change->verdict == VERDICT_FASTER || (!change->measured && change->reason);
}

/* Failures come first, and then the notable. Of each, those without figures lead, and then the
 * greatest slowdown. */
static int worst_first(const void *left, const void *right)
{
    const struct change *x = *(const struct change *const *)left;
    const struct change *y = *(const struct change *const *)right;
    const int ranks[] = {4 * x->fails + 2 * is_notable(x) + !x->measured,
                         4 * y->fails + 2 * is_notable(y) + !y->measured};

    if (ranks[0] != ranks[1])
        return ranks[1] - ranks[0];
    if (x->measured && x->ratio.median != y->ratio.median)
        return x->ratio.median > y->ratio.median ? -1 : 1;
    return (x > y) - (x < y);
}

static void add_row(struct table *table, const struct change_report *report,
                    const struct change *change)
{
    struct arena *arena = table->arena;
    const struct strings figures =
        change->measured ? phrase_figures(arena, report->changes, change) : STRINGS("", "", "", "");
    const char *const titles[] = {report->is_gate ? "base" : "old", "new", "change", "interval"};
    const double keys[] = {change->old_cost, change->new_cost, change->ratio.median,
                           change->ratio.low};
    const char *item = change->item                                          ? change->item
                       : change_metric(report->changes, change)->per_process ? "run"
                                                                             : "call";
    const char *figure = change->printed_unit ? "as printed" : arena_format(arena, "per %s", item);

    table_row(table);
    table_text(table, arena_format(arena, "case (%s)", figure),
               change->build ? arena_format(arena, "%s %s", change->kernel, change->build)
                             : change->kernel)
        ->general_title = "case";
    table_text(table, report->dataset_title ? report->dataset_title : "dataset", change->dataset)
        ->layout = LAYOUT_HEADING;
    struct cell *cell = table_text(table, "figures", figure);
    cell->layout = LAYOUT_CORNER;
    cell->only_if_varied = true;
    for (size_t i = 0; i < figures.count; i++)
        table_figure(table, titles[i], figures.items[i], keys[i]);
    cell = table_figure(
        table, "threshold",
        arena_format(arena, "%g%%",
                     change->threshold > 0 ? 100 * change->threshold : report->threshold),
        change->threshold);
    cell->only_if_varied = true;
    table_text(table, "verdict", phrase_verdict(arena, report->changes, change))->colour =
        change->fails                       ? COLOUR_RED
        : change->verdict == VERDICT_SLOWER ? COLOUR_YELLOW
                                            : verdict_colour(change->verdict);
}

static const struct change **sort_changes(struct arena *arena, const struct changes *changes)
{
    const struct change **sorted =
        arena_alloc(arena, changes->count + 1, sizeof(const struct change *));

    for (size_t i = 0; i < changes->count; i++)
        sorted[i] = &changes->items[i];
    qsort((void *)sorted, changes->count, sizeof(const struct change *), worst_first);
    return sorted;
}

void changes_add_rows(struct table *table, const struct change_report *report)
{
    const struct change **sorted = sort_changes(table->arena, report->changes);

    for (size_t i = 0; i < report->changes->count; i++)
        if (sorted[i]->measured || sorted[i]->verdict != VERDICT_IDENTICAL)
            add_row(table, report, sorted[i]);
}

/* Some of the cases, worst first. Those that have figures share a table. */
static void add_cases(struct document *document, const struct change_report *report,
                      const struct change *const *cases, size_t count, size_t most)
{
    struct arena *arena = document->arena;
    struct table *table = NULL;
    struct strings with_evidence = {0};
    size_t shown = 0;

    for (size_t i = 0; i < count; i++) {
        const struct change *change = cases[i];
        if ((!change->measured && !change->reason) || ++shown > most)
            continue;
        if (change->measured && !table)
            table = document_table(document);
        if (change->measured)
            add_row(table, report, change);
        if (change->reason)
            document_remark(
                document, change->fails ? COLOUR_RED : COLOUR_PLAIN,
                arena_format(arena, "%s:", phrase_verdict(arena, report->changes, change)),
                arena_format(arena, "%s: %s", phrase_subject(arena, change), change->reason));
        if (change->evidence && !strings_has(with_evidence, change->kernel)) {
            strings_add(arena, &with_evidence, change->kernel);
            document_code(document, change->evidence);
        }
    }
    if (shown > most)
        document_paragraph(document, "And %zu more, which --out or --json saves.", shown - most);
}

static void add_names(struct document *document, const char *label, struct strings names,
                      size_t most)
{
    if (names.count > 0)
        document_remark(document, COLOUR_PLAIN, label,
                        prose_first_few(document->arena, names, most));
}

void changes_add_cases(struct document *document, const struct change_report *report, size_t most)
{
    struct arena *arena = document->arena;
    const struct changes *changes = report->changes;
    const struct change **sorted = sort_changes(arena, changes);
    size_t failing = 0;
    size_t notable = 0;

    for (size_t i = 0; i < changes->count; i++) {
        failing += sorted[i]->fails;
        notable += is_notable(sorted[i]);
    }
    add_cases(document, report, sorted, failing, most);
    add_cases(failing > 0 ? document_section(document, "Changed, and passed") : document, report,
              sorted + failing, notable - failing, most);
    add_names(document, "Added:", phrase_kernels(arena, changes, VERDICT_ADDED), most);
    add_names(document, "Removed:", phrase_kernels(arena, changes, VERDICT_REMOVED), most);
    add_cases(document_fold(document, "Passed without a clear change"), report, sorted + notable,
              changes->count - notable, most);
}

void changes_print_text(const struct page *page, const struct change_report *report)
{
    struct document *document = document_new(page->arena, report->title);

    changes_add_cases(document, report, SIZE_MAX);
    document_notes(document, report->notes);
    struct document *tally =
        document_paragraph(document, "%s", phrase_outcome(page->arena, report));
    if (report->is_gate) {
        tally->label = report->failures ? "FAILED:" : "PASSED:";
        tally->colour = report->failures ? COLOUR_RED : COLOUR_GREEN;
    }
    document_print(page, document);
}

struct document *changes_add_summary(struct document *document, const struct change_report *report,
                                     size_t most)
{
    struct document *section =
        document_section(document, report->heading    ? report->heading
                                   : report->failures ? "Performance gate: failed"
                                                      : "Performance gate: passed");

    document_paragraph(section, "%s: %s.", report->title, phrase_outcome(document->arena, report));
    changes_add_cases(section, report, most);
    for (size_t i = 0; i < report->notes.count && i < most; i++)
        document_note(section, "%s", report->notes.items[i]);
    return section;
}

void changes_print_markdown(const struct page *page, const struct change_report *report)
{
    char *text = NULL;
    size_t size = SIZE_MAX;

    for (size_t most = MOST_SUMMARY_BYTES / 50; size > MOST_SUMMARY_BYTES && most >= FEWEST_ROWS;
         most -= most / 4) {
        struct arena arena = {0};
        struct document *document = document_new(&arena, NULL);
        free(text);
        FILE *out = bb_must(open_memstream(&text, &size));
        changes_add_summary(document, report, most);
        document_print_markdown(&(struct page){&arena, out}, document);
        fclose(out);
        arena_free(&arena);
    }
    fputs(arena_adopt(page->arena, text), page->out);
}

void changes_print_json(const struct page *page, const struct change_report *report)
{
    page_json(page, json_adopt(page->arena, outcome_printed(report)));
}
