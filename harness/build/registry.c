#include "build/registry.h"

#include "build/benchmarks.h"
#include "build/checks.h"

static bool add_files(struct builder *builder, struct registry_request *request,
                      struct found_sources *found, struct bb_failure *failure)
{
    struct benchmark_files files = {.defines_families = true};

    return builder_resolve(builder->arena, request->files, &files.files, failure) &&
           benchmarks_builds(builder, &found->catalog, &request->builds, &files.build, failure) &&
           benchmarks_find(builder, files, found, failure);
}

static void add_kernels(struct arena *arena, struct catalog *catalog, const struct catalog *from)
{
    for (size_t i = 0; i < from->kernel_count; i++)
        catalog_add_kernel(arena, catalog, from->kernels[i]->family, from->kernels[i]->name,
                           from->kernels[i]->recipe);
}

bool registry_find(struct builder *builder, struct registry_request *request,
                   struct catalog *catalog, size_t *own_count, struct bb_failure *failure)
{
    struct arena *arena = builder->arena;
    const bool has_files = request->files.count > 0;
    struct catalog builds = {0};
    struct strings paths;

    if (!builder_resolve(arena, request->sources, &paths, failure) ||
        !builder_find_builds(builder, &builds, failure))
        return false;
    struct found_sources found = sources_start(arena, &builds, builder->shipped);
    if (!sources_find(builder, paths, true, &found, failure) ||
        (has_files && !add_files(builder, request, &found, failure)) ||
        !checks_names(builder, &found, NULL, failure))
        return false;
    *catalog = sources_start(arena, &builds, &found.catalog).catalog;
    if (!has_files)
        add_kernels(arena, catalog, builder->shipped);
    add_kernels(arena, catalog, &found.catalog);
    variants_expand(arena, builder->variants, NULL, catalog);
    *own_count = found.catalog.kernel_count;
    return true;
}
