#include "report/absences.h"

static bool same_kernel(const struct result_absence *a, const struct result_absence *b)
{
    return strcmp(a->family, b->family) == 0 && strcmp(a->kernel, b->kernel) == 0;
}

static const char *circumstances(struct arena *arena, const struct result_absence *absence)
{
    return arena_format(arena, "%s%s: %s", absence->dataset ? " on " : "",
                        absence->dataset ? absence->dataset : "", absence->reason);
}

/* Names the builds of a run of entries that differ in nothing else, and returns its length. */
static size_t print_alike(const struct page *page, const char *heading,
                          const struct result_absence *first, size_t available)
{
    const char *story = circumstances(page->arena, first);
    struct names builds = {0};

    while (builds.count < available && same_kernel(first, &first[builds.count]) &&
           strcmp(story, circumstances(page->arena, &first[builds.count])) == 0)
        names_add(page->arena, &builds, first[builds.count].build);
    page_paragraph(page, 0,
                   arena_format(page->arena, "%s %s/%s in %s%s", heading, first->family,
                                first->kernel, names_join(page->arena, builds, ", "), story));
    return builds.count;
}

void report_skipped(const struct page *page, const struct results *results)
{
    if (results->skipped_count > 0)
        fputc('\n', page->out);
    for (size_t i = 0; i < results->skipped_count;)
        i += print_alike(page, page_ink(page, INK_YELLOW, "Skipped"), &results->skipped[i],
                         results->skipped_count - i);
}

static void print_evidence(const struct page *page, const struct result_absence *fault)
{
    if (fault->detail)
        page_block(page, fault->detail);
    if (fault->replay)
        fprintf(page->out, "  Replay: %s\n", fault->replay);
}

void report_failed(const struct page *page, const struct results *results)
{
    for (size_t i = 0; i < results->failed_count;) {
        const struct result_absence *fault = &results->failed[i];
        const bool is_new = i == 0 || !same_kernel(fault - 1, fault);
        if (is_new)
            fputc('\n', page->out);
        i += print_alike(page, page_ink(page, INK_RED, "FAILED"), fault, results->failed_count - i);
        if (is_new)
            print_evidence(page, fault);
    }
}
