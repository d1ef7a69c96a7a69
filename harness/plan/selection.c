#include "plan/selection.h"

#include "base/pattern.h"

static bool has_family(const struct catalog *selection, const struct family *family)
{
    for (size_t i = 0; i < selection->kernel_count; i++)
        if (selection->kernels[i]->family == family)
            return true;
    return false;
}

struct catalog selection_of(struct arena *arena, const struct catalog *catalog,
                            const struct module **modules, size_t count)
{
    struct catalog selection = {.modules = modules, .module_count = count};
    struct strings builds = {0};

    for (size_t i = 0; i < count; i++) {
        if (i == 0 || modules[i]->kernel != modules[i - 1]->kernel)
            *ARENA_PUSH(arena, selection.kernels, selection.kernel_count) = modules[i]->kernel;
        strings_add_once(arena, &builds, modules[i]->build->name);
    }
    for (size_t i = 0; i < catalog->family_count; i++)
        if (has_family(&selection, catalog->families[i]))
            *ARENA_PUSH(arena, selection.families, selection.family_count) = catalog->families[i];
    for (size_t i = 0; i < catalog->build_count; i++)
        if (strings_has(builds, catalog->builds[i]->name))
            *ARENA_PUSH(arena, selection.builds, selection.build_count) = catalog->builds[i];
    return selection;
}

bool selection_make(struct arena *arena, const struct catalog *catalog, struct strings kernels,
                    struct strings builds, struct catalog *selection, struct bb_failure *failure)
{
    struct strings wanted_kernels;
    struct strings wanted_builds;
    const struct module **modules = NULL;
    size_t count = 0;

    if (!pattern_choose(arena, kernels, catalog_kernel_names(arena, catalog), "kernel",
                        &wanted_kernels, failure) ||
        !pattern_choose(arena, builds, catalog_build_names(arena, catalog), "build", &wanted_builds,
                        failure))
        return false;
    for (size_t i = 0; i < catalog->module_count; i++)
        if (strings_has(wanted_kernels, catalog->modules[i]->kernel->full_name) &&
            strings_has(wanted_builds, catalog->modules[i]->build->name))
            *ARENA_PUSH(arena, modules, count) = catalog->modules[i];
    *selection = selection_of(arena, catalog, modules, count);
    return count > 0 ||
           bb_fail(failure, "none of those kernels exists in those builds; see 'boardbench list'");
}

static const struct module *most_optimised(const struct catalog *selection,
                                           const struct kernel *kernel)
{
    const struct strings levels = STRINGS("native", "O3", "O2", "Os", "O1");
    const struct module *best = NULL;

    for (size_t i = 0; i < selection->module_count; i++) {
        const struct module *module = selection->modules[i];
        if (module->kernel == kernel && (!best || strings_index(levels, module->build->level) <
                                                      strings_index(levels, best->build->level)))
            best = module;
    }
    return best;
}

struct catalog selection_of_most_optimised(struct arena *arena, const struct catalog *selection)
{
    const struct module **modules =
        arena_alloc(arena, selection->kernel_count, sizeof(struct module *));

    for (size_t i = 0; i < selection->kernel_count; i++)
        modules[i] = most_optimised(selection, selection->kernels[i]);
    return selection_of(arena, selection, modules, selection->kernel_count);
}
