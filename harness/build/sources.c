#include "build/sources.h"

#include "base/file.h"
#include "build/toolchain.h"

#include <glib.h>
#include <unistd.h>

#define FAMILY_FILE "family.c"

struct finder {
    struct builder *builder;
    struct arena *arena;
    struct found_sources *found;
    struct strings known;   /* the names of all families */
    struct strings folders; /* of each: in the SDK, or among the paths */
    size_t first_found;     /* the index of the first that is among the paths */
    struct bb_failure *failure;
};

static bool has_file(struct arena *arena, const char *folder, const char *name)
{
    return access(arena_format(arena, "%s/%s", folder, name), F_OK) == 0;
}

static struct strings list_files(struct arena *arena, struct strings paths)
{
    struct strings files = {0};

    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        const struct strings inside =
            strings_concat(arena, path_glob(arena, path, "*"), path_glob(arena, path, "*/*"));
        strings_sort(inside);
        for (size_t k = 0; k < inside.count; k++)
            if (path_is_source(inside.items[k]))
                strings_add_once(arena, &files, inside.items[k]);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            strings_add_once(arena, &files, path);
    }
    return files;
}

static const char *root_of(struct arena *arena, const char *folder, const char *family)
{
    return strcmp(basename(folder), family) == 0 ? path_folder(arena, folder) : folder;
}

/* A folder without a build.conf has that of its family. */
static bool make_recipe(const struct finder *finder, const char *source, const char *family,
                        const struct recipe **made)
{
    struct arena *arena = finder->arena;
    const size_t index = strings_index(finder->known, family);
    const char *folder = path_folder(arena, source);
    struct recipe *recipe = arena_alloc(arena, 1, sizeof *recipe);

    *recipe = (struct recipe){source, root_of(arena, folder, family), family,
                              index >= finder->first_found && index < finder->folders.count
                                  ? finder->folders.items[index]
                                  : NULL,
                              .snapshot = finder->found->snapshot};
    if (recipe->family_folder && !has_file(arena, folder, CONF_NAME))
        folder = recipe->family_folder;
    recipe->conf.root = root_of(arena, folder, family);
    *made = recipe;
    return conf_read(arena, folder, &recipe->conf, finder->failure);
}

static bool add_family(struct finder *finder, const char *folder, bool builds)
{
    struct arena *arena = finder->arena;
    struct catalog *catalog = &finder->found->catalog;
    struct family *family = arena_alloc(arena, 1, sizeof *family);
    const struct recipe *recipe = NULL;

    family->name = basename(folder);
    if (strings_has(finder->known, family->name))
        return bb_fail(finder->failure, "%s: there is a family named %s already. Rename the folder",
                       folder, family->name);
    if (!toolchain_check_name(family->name, arena_format(arena, "%s: the family", folder),
                              finder->failure))
        return false;
    strings_add(arena, &finder->known, family->name);
    strings_add(arena, &finder->folders, folder);
    if (!builds)
        return true;
    *ARENA_PUSH(arena, catalog->families, catalog->family_count) = family;
    return make_recipe(finder, arena_format(arena, "%s/" FAMILY_FILE, folder), family->name,
                       &recipe) &&
           builder_family(finder->builder, recipe, catalog->builds[0], family, finder->failure);
}

/* The family of the first header in any family's folder that the file includes, or NULL. */
static const char *family_by_includes(const struct finder *finder, const char *file)
{
    struct arena *arena = finder->arena;
    struct strings command = strings_from(
        arena,
        (const char *[]){finder->found->catalog.builds[0]->tools->program, file,
                         arena_format(arena, "-I%s/harness/include", finder->builder->sdk), NULL});

    for (size_t i = 0; i < finder->folders.count; i++)
        command = strings_concat(arena, command,
                                 STRINGS("-I", finder->folders.items[i], "-I",
                                         path_folder(arena, finder->folders.items[i])));
    const struct strings read =
        snapshot_reading((struct reading_request){finder->found->snapshot, command}).files;
    for (size_t i = 1; i < read.count; i++) {
        const size_t index =
            strings_index(finder->folders, path_folder(arena, path_plain(arena, read.items[i])));
        if (index < finder->folders.count)
            return finder->known.items[index];
    }
    return NULL;
}

static bool has_descriptor(const char *file)
{
    g_autofree char *text = NULL;

    return g_file_get_contents(file, &text, NULL, NULL) && strstr(text, "_KERNEL(");
}

/* Whether it is the family's own file, or code that the build.conf beside it wraps. */
static bool is_part(const struct finder *finder, const char *file, bool *part)
{
    struct conf conf = {0};

    *part = strcmp(basename(file), FAMILY_FILE) == 0;
    if (!conf_read(finder->arena, path_folder(finder->arena, file), &conf, finder->failure))
        return false;
    for (size_t i = 0; i < conf.sources.count; i++)
        *part = *part || strcmp(path_plain(finder->arena, conf.sources.items[i]), file) == 0;
    return true;
}

static bool add_kernel(const struct finder *finder, const char *file, const char *family)
{
    struct arena *arena = finder->arena;
    struct catalog *catalog = &finder->found->catalog;
    const char *name = path_stem(arena, file);
    const char *full_name = arena_format(arena, "%s/%s", family, name);
    const size_t taken = strings_index(catalog_kernel_names(arena, catalog), full_name);
    const size_t index = strings_index(catalog_family_names(arena, catalog), family);
    const struct recipe *recipe = NULL;

    if (taken < catalog->kernel_count)
        return bb_fail(finder->failure, "%s and %s are both %s. Rename one", file,
                       catalog->kernels[taken]->source, full_name);
    if (!toolchain_check_name(name, arena_format(arena, "%s: the kernel", file), finder->failure) ||
        !make_recipe(finder, file, family, &recipe))
        return false;
    if (index < catalog->family_count)
        catalog_add_kernel(arena, catalog, catalog->families[index], name, recipe);
    else
        strings_add(arena, &finder->found->orphans, full_name);
    return true;
}

/* A file that is `named` must be a kernel. So must a C file in a family's folder. */
static bool add_file(const struct finder *finder, const char *file, bool named)
{
    struct arena *arena = finder->arena;
    const char *folder = path_folder(arena, file);
    const bool has_family = has_file(arena, folder, FAMILY_FILE);
    const bool is_known = strings_has(finder->known, basename(folder));
    bool part = false;

    if (!is_part(finder, file, &part))
        return false;
    if (part)
        return !named ||
               bb_fail(finder->failure,
                       "%s is part of a family, not a kernel. Give --source its folder", file);
    if (!named && (!is_known || path_is_cxx(file)) && !has_descriptor(file)) {
        strings_add(arena, &finder->found->passed_over, file);
        return true;
    }

    const char *included =
        !has_family && (named || !is_known) ? family_by_includes(finder, file) : NULL;
    if (included || is_known)
        return add_kernel(finder, file, included ? included : basename(folder));
    strings_add(arena, &finder->found->unassigned, file);
    return true;
}

struct found_sources sources_start(struct arena *arena, const struct catalog *builds,
                                   const struct catalog *families)
{
    struct catalog catalog = {.builds = builds->builds, .build_count = builds->build_count};

    for (size_t i = 0; i < families->family_count; i++)
        *ARENA_PUSH(arena, catalog.families, catalog.family_count) = families->families[i];
    return (struct found_sources){catalog, .snapshot = snapshot_open(arena, NULL, NULL)};
}

bool sources_find(struct builder *builder, struct strings paths, bool builds_families,
                  struct found_sources *found, struct bb_failure *failure)
{
    struct arena *arena = builder->arena;
    const struct strings files = list_files(arena, paths);
    const struct strings shipped = catalog_family_names(arena, builder->shipped);
    struct finder finder = {builder,           arena, found, shipped, .first_found = shipped.count,
                            .failure = failure};

    for (size_t i = 0; i < shipped.count; i++)
        strings_add(arena, &finder.folders,
                    arena_format(arena, "%s/kernels/%s", builder->sdk, shipped.items[i]));
    for (size_t i = 0; i < files.count; i++) {
        const char *folder = path_folder(arena, files.items[i]);
        if (has_file(arena, folder, FAMILY_FILE) && !strings_has(finder.folders, folder) &&
            !add_family(&finder, folder, builds_families))
            return false;
    }
    for (size_t i = 0; i < files.count; i++)
        if (!add_file(&finder, files.items[i], strings_has(paths, files.items[i])))
            return false;
    return true;
}
