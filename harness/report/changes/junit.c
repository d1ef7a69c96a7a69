#include "report/changes/phrases.h"

#include "report/escape.h"
#include "report/units.h"

static bool counts_as_skipped(const struct change *change)
{
    return !change->fails &&
           (change->verdict == VERDICT_SKIPPED || change->verdict == VERDICT_REMOVED ||
            change->verdict == VERDICT_INCONCLUSIVE);
}

static const char *message(struct arena *arena, const struct changes *changes,
                           const struct change *change)
{
    const char *verdict = phrase_verdict(arena, changes, change);

    if (!change->measured)
        return change->reason ? arena_format(arena, "%s: %s", verdict, change->reason) : verdict;
    const struct strings figures = phrase_figures(arena, changes, change);
    return arena_format(arena, "%s: %s to %s, %s (%s)%s%s", verdict,
                        units_ascii(arena, figures.items[0]), units_ascii(arena, figures.items[1]),
                        figures.items[2], figures.items[3], change->reason ? ". " : "",
                        change->reason ? change->reason : "");
}

static void print_case(const struct page *page, const struct changes *changes,
                       const struct change *change)
{
    struct arena *arena = page->arena;
    const char *said = escape_xml(arena, message(arena, changes, change));

    fprintf(page->out, "    <testcase classname=\"%s\" name=\"%s\">\n      ",
            escape_xml(arena, change->kernel), escape_xml(arena, phrase_subject(arena, change)));
    if (change->fails)
        fprintf(page->out, "<failure type=\"%s\" message=\"%s\">%s</failure>",
                verdict_name(change->verdict), said,
                change->evidence ? escape_xml(arena, change->evidence) : said);
    else if (counts_as_skipped(change))
        fprintf(page->out, "<skipped message=\"%s\"/>", said);
    else
        fprintf(page->out, "<system-out>%s</system-out>", said);
    fputs("\n    </testcase>\n", page->out);
}

void changes_print_junit(const struct page *page, const struct change_report *report)
{
    const struct changes *changes = report->changes;
    size_t skipped = 0;

    for (size_t i = 0; i < changes->count; i++)
        skipped += counts_as_skipped(&changes->items[i]);
    fprintf(page->out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"boardbench gate\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" "
            "skipped=\"%zu\">\n",
            changes->count, report->failures, skipped);
    for (size_t i = 0; i < changes->count; i++)
        print_case(page, changes, &changes->items[i]);
    fputs("  </testsuite>\n</testsuites>\n", page->out);
}
