#include "report/unmeasured.h"

#include "base/name_index.h"
#include "report/units.h"

enum { FEW_SENTENCES = 6 };

static bool same_kernel(const struct result_unmeasured *a, const struct result_unmeasured *b)
{
    return strcmp(a->family, b->family) == 0 && strcmp(a->kernel, b->kernel) == 0;
}

static const char *circumstances(struct arena *arena, const struct result_unmeasured *entry)
{
    return arena_format(arena, "%s%s: %s", entry->dataset ? " on " : "",
                        entry->dataset ? entry->dataset : "", entry->reason);
}

/* Describes a run of entries that differ in nothing but their builds, and gives its length. */
static const char *describe_alike(struct arena *arena, const struct result_unmeasured *first,
                                  size_t available, size_t *length)
{
    const char *cause = circumstances(arena, first);
    struct strings builds = {0};

    while (builds.count < available && same_kernel(first, &first[builds.count]) &&
           strcmp(cause, circumstances(arena, &first[builds.count])) == 0)
        strings_add(arena, &builds, first[builds.count].build);
    *length = builds.count;
    return arena_format(arena, "%s/%s in %s%s", first->family, first->kernel,
                        strings_join(arena, builds, ", "), cause);
}

static struct strings describe_all(struct arena *arena, const struct results *results,
                                   const struct result_unmeasured *unmeasured, size_t count)
{
    struct strings sentences = {0};

    for (size_t i = 0, length = 1; i < count; i += length)
        strings_add(
            arena, &sentences,
            results->origin->has_families
                ? describe_alike(arena, &unmeasured[i], count - i, &length)
                : arena_format(arena, "%s: %s", unmeasured[i].kernel, unmeasured[i].reason));
    return sentences;
}

struct strings unmeasured_skipped(struct arena *arena, const struct results *results)
{
    const struct result_unmeasured *skipped = results->skipped;
    const size_t count = results->skipped_count;
    struct strings sentences = describe_all(arena, results, skipped, count);
    size_t *untold = arena_alloc(arena, count, sizeof *untold); /* by kernel */
    struct name_index kernels = {0};

    if (sentences.count <= FEW_SENTENCES || !results->origin->has_families)
        return sentences;
    sentences.count = 0;
    for (size_t i = 0, length = 0; i < count; i += length) {
        const char *sentence = describe_alike(arena, &skipped[i], count - i, &length);
        const size_t kernel = name_index_add(
            arena, &kernels, arena_format(arena, "%s/%s", skipped[i].family, skipped[i].kernel));
        if (kernel == sentences.count)
            sentences.items[sentences.count++] = sentence;
        else
            untold[kernel] += length;
    }
    for (size_t i = 0; i < sentences.count; i++)
        if (untold[i] > 0)
            sentences.items[i] =
                arena_format(arena, "%s (and %s, listed in the results file)", sentences.items[i],
                             units_count(arena, untold[i], "more case"));
    return sentences;
}

struct strings unmeasured_failed(struct arena *arena, const struct results *results)
{
    struct strings sentences = describe_all(arena, results, results->failed, results->failed_count);

    for (size_t i = 0; i < sentences.count; i++)
        sentences.items[i] =
            arena_format(arena, "Failed, and so without a time: %s", sentences.items[i]);
    return sentences;
}

void unmeasured_add(struct document *document, const struct results *results)
{
    const struct strings skipped = unmeasured_skipped(document->arena, results);

    for (size_t i = 0; i < skipped.count; i++)
        document_remark(document, COLOUR_YELLOW, "Skipped", skipped.items[i]);
    for (size_t i = 0, length = 0; i < results->failed_count; i += length) {
        const struct result_unmeasured *fault = &results->failed[i];
        document_remark(document, COLOUR_RED, "FAILED",
                        describe_alike(document->arena, fault, results->failed_count - i, &length));
        if (i > 0 && same_kernel(fault - 1, fault))
            continue;
        document_code(document, fault->detail);
        if (fault->replay)
            document_code(document, arena_format(document->arena, "Replay: %s", fault->replay));
    }
}

void unmeasured_print(const struct page *page, const struct results *results)
{
    struct document *document = document_new(page->arena, NULL);

    unmeasured_add(document, results);
    fputs(document->part_count > 0 ? "\n" : "", page->out);
    document_print(page, document);
}
