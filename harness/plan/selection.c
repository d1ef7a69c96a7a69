#include "plan/selection.h"

#include "system/pattern.h"

bool selection_make(struct arena *arena, const struct catalog *catalog, struct names kernels,
                    struct names builds, struct catalog *selection, struct bb_failure *failure)
{
    struct names wanted_kernels;
    struct names wanted_builds;
    struct names used_families = {0};
    struct names used_builds = {0};
    const struct kernel *last_kernel = NULL;

    if (!pattern_choose(arena, kernels, catalog_kernel_names(arena, catalog), "kernel",
                        &wanted_kernels, failure) ||
        !pattern_choose(arena, builds, catalog_build_names(arena, catalog), "build", &wanted_builds,
                        failure))
        return false;

    *selection = (struct catalog){0};
    for (size_t i = 0; i < catalog->module_count; i++) {
        const struct module *module = catalog->modules[i];
        if (!names_has(wanted_kernels, module->kernel->full_name) ||
            !names_has(wanted_builds, module->build->name))
            continue;
        *ARENA_PUSH(arena, selection->modules, selection->module_count) = module;
        if (module->kernel != last_kernel)
            *ARENA_PUSH(arena, selection->kernels, selection->kernel_count) = module->kernel;
        last_kernel = module->kernel;
        names_add_once(arena, &used_families, module->kernel->family->name);
        names_add_once(arena, &used_builds, module->build->name);
    }
    for (size_t i = 0; i < catalog->family_count; i++)
        if (names_has(used_families, catalog->families[i]->name))
            *ARENA_PUSH(arena, selection->families, selection->family_count) = catalog->families[i];
    for (size_t i = 0; i < catalog->build_count; i++)
        if (names_has(used_builds, catalog->builds[i]->name))
            *ARENA_PUSH(arena, selection->builds, selection->build_count) = catalog->builds[i];
    return selection->module_count > 0 ||
           bb_fail(failure, "none of those kernels exists in those builds; see 'boardbench list'");
}
