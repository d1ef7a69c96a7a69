#include "report/charts/inputs.h"

#include "base/checksum.h"
#include "stats/sweeps.h"

#include <inttypes.h>

struct printable {
    const struct bb_family *family;
    struct bb_bytes input;
    size_t format;
};

static void print_board(FILE *out, const void *board)
{
    const struct printable *printable = board;

    printable->family->print_input(out, printable->input, printable->format);
}

/* The first family with pictures whose name is among those, or any if there are none; or NULL. */
static const struct family *find_family(struct arena *arena, const struct catalog *catalog,
                                        struct strings wanted)
{
    for (size_t i = 0; i < catalog->family_count; i++) {
        const struct family *family = catalog->families[i];
        if ((wanted.count == 0 || strings_has(wanted, family->name)) &&
            family->descriptor->print_input &&
            strings_has(strings_from(arena, family->descriptor->formats), "cells"))
            return family;
    }
    return NULL;
}

/* `expected` is the checksum that the input must have, or NULL. */
static bool draw_dataset(struct chart_context *context, const struct dataset *dataset,
                         uint64_t seed, const char *expected, struct bb_failure *failure)
{
    struct arena *arena = context->arena;
    const struct family *family = dataset->family;
    const char *label = dataset_label(arena, dataset);
    struct bb_buffer input = {0};
    const bool made = dataset_input(dataset, seed, 0, &input, failure);
    const struct printable board = {
        family->descriptor, bb_contents(&input),
        strings_index(strings_from(arena, family->descriptor->formats), "cells")};

    arena_defer(arena, free, input.data);
    if (!made)
        return false;
    if (expected &&
        strcmp(expected, arena_format(arena, "%016" PRIx64, checksum(board.input))) != 0)
        return bb_fail(failure,
                       "%s is no longer the input that was timed; to draw it as it is "
                       "now: boardbench plot --chart board %s",
                       label, strings_command(arena, STRINGS(dataset->source)));
    return charts_draw_board(
        context,
        (struct heading){
            arena_format(arena, "%s-board-%s", family->name, dataset->name), family->name,
            arena_format(arena, "%s: %s", family->name, dataset->name),
            dataset->file.content ? label : arena_format(arena, "%s, seed %" PRIu64, label, seed)},
        print_board, &board, failure);
}

static bool draw_request(struct chart_context *context, const struct family *family,
                         struct sweep_request request, uint64_t seed, const char *expected,
                         struct bb_failure *failure)
{
    struct sweep sweep;

    if (!sweep_expand(context->arena, &(struct catalog){.families = &family, .family_count = 1},
                      request, &sweep, failure))
        return false;
    for (size_t i = 0; i < sweep.count; i++)
        if (!draw_dataset(context, &sweep.datasets[i], seed, expected, failure))
            return false;
    return true;
}

bool charts_draw_named_inputs(struct chart_context *context, const struct board_source *source,
                              struct strings words, struct bb_failure *failure)
{
    struct sweep_request request = source->request;
    struct strings families = {0};

    request.sources = strings_copy(context->arena, request.sources);
    const struct strings known = catalog_family_names(context->arena, &source->catalog);
    for (size_t i = 0; i < words.count; i++)
        strings_add(context->arena,
                    strings_has(known, words.items[i]) ? &families : &request.sources,
                    words.items[i]);
    const struct family *family = find_family(context->arena, &source->catalog, families);
    if (!family)
        return bb_fail(failure, "%s has no board to draw: it prints no format named cells",
                       families.count ? families.items[0] : "this program");
    return draw_request(context, family, request, source->seed, NULL, failure);
}

bool charts_draw_run_inputs(struct chart_context *context, const struct board_source *source,
                            const struct results *results, struct bb_failure *failure)
{
    struct arena *arena = context->arena;
    const struct result_sweeps sweeps = sweeps_find(arena, results);
    struct strings seen = {0};

    for (size_t i = 0; i < results->dataset_count; i++) {
        const struct result_dataset *dataset = &results->datasets[i];
        const struct family *family =
            find_family(arena, &source->catalog, STRINGS(dataset->family));
        struct sweep_request request = {.memory_budget = source->request.memory_budget};
        if (!family || !dataset->source || strcmp(dataset->source, "-") == 0 ||
            sweeps.roles[i] < ROLE_RANKED || strings_has(seen, dataset->checksum))
            continue;
        strings_add(arena, &seen, dataset->checksum);
        strings_add(arena, &request.sources, dataset->source);
        for (size_t k = 0; k < dataset->keys.count; k++)
            if (strcmp(dataset->keys.items[k], "threads") != 0)
                strings_add(
                    arena, &request.assignments,
                    arena_format(arena, "%s=%s", dataset->keys.items[k], dataset->values.items[k]));
        if (!draw_request(context, family, request, results->seed, dataset->checksum, failure))
            return false;
    }
    return true;
}
