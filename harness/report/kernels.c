#include "report/kernels.h"

#include "report/prose.h"
#include "report/ranking.h"

/* A case for each module of the kernel that is shown, in the order of the builds. */
struct modules {
    const struct result_case **cases;
    size_t count;
};

static struct modules find_modules(struct arena *arena, const struct results *results,
                                   const char *family, const char *kernel)
{
    struct modules modules = {0};

    for (size_t b = 0; b < results->build_count; b++) {
        const struct result_case *found = NULL;
        for (size_t i = 0; i < results->dataset_count && !found; i++)
            if (strcmp(results->datasets[i].family, family) == 0)
                found = results_find(&results->datasets[i], kernel, results->builds[b].name);
        if (found && found->fingerprint)
            *ARENA_PUSH(arena, modules.cases, modules.count) = found;
    }
    return modules;
}

/* The builds that give the same code as that module, its own among them. */
static struct strings alike_builds(struct arena *arena, struct modules modules, size_t index)
{
    struct strings builds = {0};

    for (size_t i = 0; i < modules.count; i++)
        if (strcmp(modules.cases[i]->fingerprint, modules.cases[index]->fingerprint) == 0)
            strings_add(arena, &builds, modules.cases[i]->build->name);
    return builds;
}

struct strings kernels_identical(struct arena *arena, const struct results *results,
                                 const char *family)
{
    const struct strings kernels = results_kernels(arena, results, family);
    struct strings sentences = {0};

    for (size_t k = 0; k < kernels.count; k++) {
        const struct modules modules = find_modules(arena, results, family, kernels.items[k]);
        struct strings groups = {0};
        for (size_t i = 0; i < modules.count; i++)
            if (alike_builds(arena, modules, i).count > 1)
                strings_add_once(arena, &groups,
                                 strings_join(arena, alike_builds(arena, modules, i), " = "));
        if (groups.count > 0)
            prose_add(arena, &sentences, "Identical code for %s: %s.", kernels.items[k],
                      strings_join(arena, groups, ", "));
    }
    return sentences;
}

static void add_kernel(struct document *document, struct modules modules)
{
    struct arena *arena = document->arena;
    const struct result_case *first = modules.cases[0];
    struct document *fold = document_fold(
        document, arena_format(arena, "%s/%s", first->dataset->family, first->kernel));
    struct table *table = document_table(fold);

    for (size_t i = 0; i < modules.count; i++) {
        const struct result_case *measured = modules.cases[i];
        const char *twin = alike_builds(arena, modules, i).items[0];
        table_row(table);
        table_text(table, "build", measured->build->name);
        ranking_add_code(table, measured);
        table_text(table, "same code as", twin == measured->build->name ? "" : twin);
        table_text(table, "fingerprint", measured->fingerprint);
    }
    if (first->source)
        document_add(fold, BLOCK_SOURCE, first->source)->label = first->kernel;
}

void kernels_add(struct document *document, const struct results *results)
{
    const struct strings families = shown_families(document->arena, results);

    for (size_t i = 0; i < families.count && results->origin->has_families; i++) {
        const struct strings kernels = results_kernels(document->arena, results, families.items[i]);
        struct document *family =
            families.count > 1 ? document_fold(document, families.items[i]) : document;
        for (size_t k = 0; k < kernels.count; k++) {
            const struct modules modules =
                find_modules(document->arena, results, families.items[i], kernels.items[k]);
            if (modules.count > 0)
                add_kernel(family, modules);
        }
    }
}
