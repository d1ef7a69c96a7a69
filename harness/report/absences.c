#include "report/absences.h"

#include "report/units.h"

enum { FEW_SENTENCES = 6 };

static bool same_kernel(const struct result_absence *a, const struct result_absence *b)
{
    return strcmp(a->family, b->family) == 0 && strcmp(a->kernel, b->kernel) == 0;
}

static const char *circumstances(struct arena *arena, const struct result_absence *absence)
{
    return arena_format(arena, "%s%s: %s", absence->dataset ? " on " : "",
                        absence->dataset ? absence->dataset : "", absence->reason);
}

/* Describes a run of entries that differ in nothing but their builds, and gives its length. */
static const char *tell_alike(struct arena *arena, const struct result_absence *first,
                              size_t available, size_t *length)
{
    const char *story = circumstances(arena, first);
    struct names builds = {0};

    while (builds.count < available && same_kernel(first, &first[builds.count]) &&
           strcmp(story, circumstances(arena, &first[builds.count])) == 0)
        names_add(arena, &builds, first[builds.count].build);
    *length = builds.count;
    return arena_format(arena, "%s/%s in %s%s", first->family, first->kernel,
                        names_join(arena, builds, ", "), story);
}

static struct names tell_all(struct arena *arena, const struct results *results,
                             const struct result_absence *absences, size_t count)
{
    struct names sentences = {0};

    for (size_t i = 0, length = 1; i < count; i += length)
        names_add(arena, &sentences,
                  results->origin == ORIGIN_OURS
                      ? tell_alike(arena, &absences[i], count - i, &length)
                      : arena_format(arena, "%s: %s", absences[i].kernel, absences[i].reason));
    return sentences;
}

/* All of one kernel's entries, by the first of them. */
static const char *tell_briefly(struct arena *arena, const struct result_absence *first,
                                size_t available)
{
    size_t count = 0;
    size_t alike = 0;
    const char *example = tell_alike(arena, first, available, &alike);

    for (size_t i = 0; i < available; i++)
        count += same_kernel(first, &first[i]);
    if (count == alike)
        return example;
    return arena_format(arena, "%s (and %s, listed in the results file)", example,
                        units_count(arena, count - alike, "more case"));
}

struct names absences_skipped(struct arena *arena, const struct results *results)
{
    const struct result_absence *skipped = results->skipped;
    struct names sentences = tell_all(arena, results, skipped, results->skipped_count);

    if (sentences.count <= FEW_SENTENCES || results->origin != ORIGIN_OURS)
        return sentences;
    sentences = (struct names){0};
    for (size_t i = 0; i < results->skipped_count; i++) {
        size_t first = 0;
        while (!same_kernel(&skipped[first], &skipped[i]))
            first++;
        if (first == i)
            names_add(arena, &sentences,
                      tell_briefly(arena, &skipped[i], results->skipped_count - i));
    }
    return sentences;
}

struct names absences_failed(struct arena *arena, const struct results *results)
{
    struct names sentences = tell_all(arena, results, results->failed, results->failed_count);

    for (size_t i = 0; i < sentences.count; i++)
        sentences.items[i] =
            arena_format(arena, "Failed, and so without a time: %s", sentences.items[i]);
    return sentences;
}

void report_skipped(const struct page *page, const struct results *results)
{
    const struct names sentences = absences_skipped(page->arena, results);

    if (sentences.count > 0)
        fputc('\n', page->out);
    for (size_t i = 0; i < sentences.count; i++)
        page_paragraph(page, 0,
                       arena_format(page->arena, "%s %s", page_ink(page, INK_YELLOW, "Skipped"),
                                    sentences.items[i]));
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
    for (size_t i = 0, length = 0; i < results->failed_count; i += length) {
        const struct result_absence *fault = &results->failed[i];
        const bool is_new = i == 0 || !same_kernel(fault - 1, fault);
        if (is_new)
            fputc('\n', page->out);
        page_paragraph(
            page, 0,
            arena_format(page->arena, "%s %s", page_ink(page, INK_RED, "FAILED"),
                         tell_alike(page->arena, fault, results->failed_count - i, &length)));
        if (is_new)
            print_evidence(page, fault);
    }
}
