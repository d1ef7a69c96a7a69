#include "build/checks.h"

#include "base/file.h"
#include "base/isolate.h"

#include <dlfcn.h>
#include <unistd.h>

/* The baseline may be a file beside the one that --source names. */
static bool check_baseline(struct arena *arena, const struct catalog *catalog,
                           const struct family *family, struct bb_failure *failure)
{
    const char *baseline = family->descriptor->baseline;
    struct strings others = {0};

    for (size_t i = 0; baseline && i < catalog->kernel_count; i++) {
        const struct kernel *kernel = catalog->kernels[i];
        if (kernel->family != family)
            continue;
        if (path_glob(arena, path_folder(arena, kernel->source),
                      arena_format(arena, "%s.c*", baseline))
                .count > 0)
            return true;
        strings_add(arena, &others, kernel->name);
    }
    return others.count == 0 ||
           bb_fail(failure,
                   "%s/family.c names the baseline '%s', which is no kernel; choose from %s",
                   family->name, baseline, strings_join(arena, others, ", "));
}

bool checks_names(struct builder *builder, const struct found_sources *found, const char *exempt,
                  struct bb_failure *failure)
{
    struct arena *arena = builder->arena;
    const struct strings taken = catalog_kernel_names(arena, builder->shipped);

    for (size_t i = 0; i < found->passed_over.count; i++)
        strings_add(arena, &builder->said,
                    arena_format(arena,
                                 "boardbench: %s is passed over: it has no kernel, and no "
                                 "build.conf lists it under sources",
                                 found->passed_over.items[i]));
    if (found->unassigned.count > 0)
        return bb_fail(failure,
                       "%s belongs to no family; include its family's header, or put it in a "
                       "folder of that name. The families are %s, and 'boardbench new kernel' "
                       "writes a start",
                       found->unassigned.items[0],
                       strings_join(arena, catalog_family_names(arena, &found->catalog), ", "));
    for (size_t i = 0; i < found->catalog.kernel_count; i++) {
        const struct kernel *kernel = found->catalog.kernels[i];
        if (!kernel->family->benchmark && strings_has(taken, kernel->full_name) &&
            !(exempt && strncmp(kernel->source, exempt, strlen(exempt)) == 0))
            return bb_fail(failure, "%s: there is a kernel named %s already; rename the file",
                           kernel->source, kernel->full_name);
    }
    for (size_t i = builder->shipped->family_count; i < found->catalog.family_count; i++)
        if (!found->catalog.families[i]->benchmark &&
            !check_baseline(arena, &found->catalog, found->catalog.families[i], failure))
            return false;
    return true;
}

static bool has_descriptor(const struct module *module, struct bb_failure *failure)
{
    static const char symbol[] = "boardbench_kernel";
    struct arena arena = {0};
    struct bb_bytes file;
    bool found = file_map_path(&arena, module->path, &file, failure);

    if (found && !memmem(file.data, file.size, symbol, sizeof symbol))
        found = bb_fail(failure,
                        "%s has no descriptor. A kernel ends with one, such as LIFE_KERNEL(...); a "
                        "helper is listed in build.conf, as 'sources = %s'",
                        module->kernel->source, basename(module->kernel->source));
    arena_free(&arena);
    return found;
}

bool checks_build(struct builder *builder, const struct module **modules, size_t count,
                  struct bb_failure *failure)
{
    if (!builder_build(builder, modules, count, failure))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!has_descriptor(modules[i], failure))
            return false;
    return true;
}

static bool open_in_child(const void *path, FILE *out, struct bb_failure *failure)
{
    (void)out;
    (void)failure;
    isolate_step("while being loaded");
    /* The parent will load it too, and show what it prints. */
    close(STDOUT_FILENO);
    (void)dlopen(path, RTLD_NOW | RTLD_LOCAL);
    return true;
}

bool checks_loading(const char *path, const char *subject, double seconds,
                    struct bb_failure *failure)
{
    struct arena arena = {0};
    struct bb_bytes nothing;
    const bool returned = isolate(&arena, (struct isolated){subject, seconds, open_in_child, path},
                                  &nothing, failure);

    arena_free(&arena);
    return returned;
}
