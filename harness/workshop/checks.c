#include "workshop/checks.h"

#include "system/file.h"

#include <unistd.h>

/* The baseline may be a file beside the one that --source names. */
static bool check_baseline(struct arena *arena, const struct catalog *catalog,
                           const struct family *family, struct bb_failure *failure)
{
    const char *baseline = family->descriptor->baseline;
    struct names others = {0};

    for (size_t i = 0; baseline && i < catalog->kernel_count; i++) {
        const struct kernel *kernel = catalog->kernels[i];
        const int folder = (int)(basename(kernel->source) - kernel->source);
        if (kernel->family != family)
            continue;
        if (access(arena_format(arena, "%.*s%s.c", folder, kernel->source, baseline), F_OK) == 0)
            return true;
        names_add(arena, &others, kernel->name);
    }
    return others.count == 0 ||
           bb_fail(failure,
                   "%s/family.c names the baseline '%s', which is no kernel; choose from %s",
                   family->name, baseline, names_join(arena, others, ", "));
}

bool checks_names(const struct workshop *workshop, const struct side *side, const char *exempt,
                  struct bb_failure *failure)
{
    struct arena *arena = workshop->arena;
    const struct names taken = catalog_kernel_names(arena, workshop->home);

    if (side->strays.count > 0)
        return bb_fail(failure,
                       "%s belongs to no family; include its family's header, or put it in a "
                       "folder of that name. The families are %s, and 'boardbench new kernel' "
                       "writes a start",
                       side->strays.items[0],
                       names_join(arena, catalog_family_names(arena, &side->catalog), ", "));
    for (size_t i = 0; i < side->catalog.kernel_count; i++) {
        const struct kernel *kernel = side->catalog.kernels[i];
        if (names_has(taken, kernel->full_name) &&
            !(exempt && strncmp(kernel->source, exempt, strlen(exempt)) == 0))
            return bb_fail(failure, "%s: there is a kernel named %s already; rename the file",
                           kernel->source, kernel->full_name);
    }
    for (size_t i = workshop->home->family_count; i < side->catalog.family_count; i++)
        if (!check_baseline(arena, &side->catalog, side->catalog.families[i], failure))
            return false;
    return true;
}

bool checks_descriptor(const struct module *module, struct bb_failure *failure)
{
    static const char symbol[] = "boardbench_kernel";
    struct arena arena = {0};
    int descriptor = -1;
    struct mapping file;
    bool found = file_open(&arena, module->path, &descriptor, failure) &&
                 file_map(&arena, descriptor, false, &file, failure);

    if (found && !memmem(file.data, file.size, symbol, sizeof symbol))
        found = bb_fail(failure,
                        "%s has no descriptor. A kernel ends with one, such as LIFE_KERNEL(...); a "
                        "helper is listed in build.conf, as 'sources = %s'",
                        module->kernel->source, basename(module->kernel->source));
    arena_free(&arena);
    return found;
}
