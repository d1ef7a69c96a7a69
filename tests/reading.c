#include "reading.h"

#include "plan/sweep.h"

static const struct catalog *built_modules(void)
{
    static struct catalog catalog;
    const char *folder = BUILD_FOLDER "/sdk";

    if (catalog.family_count == 0)
        cr_assert(catalog_load(&scratch, (struct strings){&folder, 1}, &catalog, &failure), "%s",
                  failure.message);
    return &catalog;
}

static const char *printed(const struct bb_family *family, struct bb_bytes input)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);

    family->print_input(out, input,
                        strings_index(strings_from(&scratch, family->formats), "cells"));
    fclose(out);
    return arena_adopt(&scratch, text);
}

const char *reading_of(const char *family, const char *content, const char *settings)
{
    const char *path = "in";
    const struct sweep_request request = {{&path, 1}, {&settings, *settings != '\0'}};
    const struct catalog *all = built_modules();
    const struct catalog selection = {
        all->families + strings_index(catalog_family_names(&scratch, all), family), 1};
    struct sweep sweep;
    struct bb_buffer input = {0};

    write_file(path, content);
    const bool is_read = sweep_expand(&scratch, &selection, request, &sweep, &failure) &&
                         dataset_input(sweep.datasets, 1, 0, &input, &failure);
    arena_defer(&scratch, free, input.data);
    return is_read ? printed(selection.families[0]->descriptor, bb_contents(&input))
                   : arena_format(&scratch, "%s", failure.message);
}

void expect_refusals(const char *family, const char *const files[][2])
{
    for (size_t i = 0; files[i][0]; i++)
        expect_in(reading_of(family, files[i][0], ""), files[i][1]);
}

struct runs read_runs(const char *path)
{
    struct strings files = {0};
    struct runs runs = {0};

    cr_assert(results_locate(&scratch, path, &files, &failure) &&
                  results_read_runs(&scratch, files, &runs, &failure),
              "%s", failure.message);
    return runs;
}
