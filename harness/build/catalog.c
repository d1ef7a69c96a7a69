#include "build/catalog.h"

#include "base/file.h"
#include "build/descriptor.h"

#include <errno.h>

struct strings catalog_family_names(struct arena *arena, const struct catalog *catalog)
{
    struct strings names = {0};

    for (size_t i = 0; i < catalog->family_count; i++)
        strings_add_once(arena, &names, catalog->families[i]->name);
    return names;
}

struct strings catalog_build_names(struct arena *arena, const struct catalog *catalog)
{
    struct strings names = {0};

    for (size_t i = 0; i < catalog->build_count; i++)
        strings_add(arena, &names, catalog->builds[i]->name);
    return names;
}

struct strings catalog_kernel_names(struct arena *arena, const struct catalog *catalog)
{
    struct strings names = {0};

    for (size_t i = 0; i < catalog->kernel_count; i++)
        (catalog->kernels[i]->family->variant.count > 0 ? strings_add_once : strings_add)(
            arena, &names, catalog->kernels[i]->full_name);
    return names;
}

void catalog_add_kernel(struct arena *arena, struct catalog *catalog, const struct family *family,
                        const char *name, const struct recipe *recipe)
{
    struct kernel *kernel = arena_alloc(arena, 1, sizeof *kernel);

    *kernel = (struct kernel){family, name, arena_format(arena, "%s/%s", family->name, name),
                              recipe->source, recipe};
    *ARENA_PUSH(arena, catalog->kernels, catalog->kernel_count) = kernel;
    for (size_t i = 0; i < catalog->build_count; i++) {
        struct module *module = arena_alloc(arena, 1, sizeof *module);
        *module = (struct module){kernel, catalog->builds[i], .recipe = recipe};
        *ARENA_PUSH(arena, catalog->modules, catalog->module_count) = module;
    }
}

static bool add_family(struct arena *arena, struct catalog *catalog, const char *path,
                       struct bb_failure *failure)
{
    struct family *family = arena_alloc(arena, 1, sizeof *family);

    *family = (struct family){path_stem(arena, path), path};
    if (strings_has(catalog_family_names(arena, catalog), family->name))
        return bb_fail(failure, "%s: there is a family named %s already", path, family->name);
    *ARENA_PUSH(arena, catalog->families, catalog->family_count) = family;
    return descriptor_load_family(arena, path, &family->descriptor, failure);
}

static bool add_kernels(struct arena *arena, struct catalog *catalog, const struct family *family,
                        const char *folder, struct bb_failure *failure)
{
    const char *root = arena_format(arena, "%s/kernels", folder);
    const struct strings sources =
        path_glob(arena, arena_format(arena, "%s/%s", root, family->name), "*.c");

    for (size_t i = 0; i < sources.count; i++) {
        const char *name = path_stem(arena, sources.items[i]);
        struct recipe *recipe = arena_alloc(arena, 1, sizeof *recipe);
        if (strings_has(catalog_kernel_names(arena, catalog),
                        arena_format(arena, "%s/%s", family->name, name)))
            return bb_fail(failure, "%s: there is a kernel named %s/%s already", sources.items[i],
                           family->name, name);
        *recipe = (struct recipe){sources.items[i], root, family->name, .conf.root = root};
        catalog_add_kernel(arena, catalog, family, name, recipe);
    }
    return true;
}

bool catalog_load(struct arena *arena, struct strings folders, struct catalog *catalog,
                  struct bb_failure *failure)
{
    *catalog = (struct catalog){0};
    for (size_t i = 0; i < folders.count; i++) {
        const char *folder = file_real_path(arena, folders.items[i]);
        if (!folder)
            return bb_fail(failure, "cannot use %s: %s", folders.items[i], strerror(errno));
        const struct strings families = path_glob(arena, folder, "families/*.so");
        for (size_t k = 0; k < families.count; k++)
            if (!add_family(arena, catalog, families.items[k], failure))
                return false;
        for (size_t k = 0; k < catalog->family_count; k++)
            if (!add_kernels(arena, catalog, catalog->families[k], folder, failure))
                return false;
    }
    return true;
}

const struct module *catalog_find(const struct catalog *catalog, const struct kernel *kernel,
                                  const char *build)
{
    for (size_t i = 0; i < catalog->module_count; i++) {
        const struct module *module = catalog->modules[i];
        if (module->kernel->family->variant.items == kernel->family->variant.items &&
            strcmp(module->kernel->full_name, kernel->full_name) == 0 &&
            strcmp(module->build->name, build) == 0)
            return module;
    }
    return NULL;
}

struct listing *catalog_listings(struct arena *arena, const struct catalog *catalog)
{
    struct listing *listings = arena_alloc(arena, catalog->module_count, sizeof *listings);

    for (size_t i = 0; i < catalog->module_count; i++) {
        const struct module *module = catalog->modules[i];
        listings[i] =
            (struct listing){module->path, module->kernel->family->descriptor->untimed, module};
    }
    return listings;
}
