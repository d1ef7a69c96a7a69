#include "build/builder.h"

#include "base/cache.h"
#include "base/file.h"
#include "base/text.h"
#include "build/benchmarks.h"
#include "build/checks.h"
#include "build/descriptor.h"
#include "build/placement.h"
#include "build/profile_guided.h"
#include "build/toolchain.h"

#include <errno.h>
#include <glib.h>
#include <sys/stat.h>
#include <unistd.h>

bool builder_check_path(const char *path, struct bb_failure *failure)
{
    return (g_utf8_validate(path, -1, NULL) && !strpbrk(path, "\\\n")) ||
           bb_fail(failure, "cannot build in %s; use a path in UTF-8, without a backslash", path);
}

bool builder_resolve(struct arena *arena, struct strings given, struct strings *paths,
                     struct bb_failure *failure)
{
    *paths = (struct strings){0};
    for (size_t i = 0; i < given.count; i++) {
        const char *path = file_real_path(arena, given.items[i]);
        struct stat status;
        if (!path || stat(path, &status) != 0 || access(path, R_OK) != 0)
            return bb_fail(failure, "cannot use %s: %s", given.items[i], strerror(errno));
        if (!S_ISDIR(status.st_mode) && !path_is_source(path))
            return bb_fail(
                failure,
                "--source takes a .c file or a folder, or a C++ file, and %s is none of these",
                given.items[i]);
        if (!builder_check_path(path, failure))
            return false;
        strings_add_once(arena, paths, path);
    }
    return true;
}

bool builder_find_builds(const struct builder *builder, struct catalog *catalog,
                         struct bb_failure *failure)
{
    return toolchain_find(
        builder->arena,
        (struct toolchain_request){arena_format(builder->arena, "%s/matrix.txt", builder->sdk),
                                   builder->compilers, builder->flag_sets, builder->build_patterns},
        catalog, failure);
}

bool builder_cache(struct builder *builder, struct artifact_cache *cache,
                   struct bb_failure *failure)
{
    *cache = (struct artifact_cache){builder->arena,    NULL,
                                     builder->sdk,      contents_open(builder->arena),
                                     builder->progress, &builder->said};
    return cache_folder(builder->arena, "artifacts", &cache->folder, failure) &&
           builder_check_path(cache->folder, failure);
}

static struct artifact plan_link(const struct artifact_cache *cache, struct module *module,
                                 const char *name, const struct artifact *objects)
{
    struct arena *arena = cache->arena;
    const struct recipe *recipe = module->recipe;
    struct module_link *link = arena_alloc(arena, 1, sizeof *link);

    *link = (struct module_link){.name = name, .words = commands_link(cache, module)};
    for (size_t i = 0; i < commands_object_count(recipe); i++)
        strings_add(arena, &link->objects, objects[i].path);
    struct artifact linked = {
        .name = name,
        .command = strings_concat(arena, strings_concat(arena, link->words.before, link->objects),
                                  link->words.after),
        .tools = TOOL_LINKER,
        .subject = recipe->source,
        .complaint = commands_complaint(arena, recipe->source, "link", module->build),
        .snapshot = recipe->snapshot};
    linked.key = artifact_hash_command(
        cache, &linked, artifact_hash_words(module->build->tools->identity, STRINGS(name)));
    module->link = link;
    return linked;
}

/* Sets the path of each module, whose file in the cache gets the name of the same index. */
static bool make(struct builder *builder, struct module *const *modules, struct strings names,
                 struct bb_failure *failure)
{
    struct arena *arena = builder->arena;
    struct artifact *links = arena_alloc(arena, names.count, sizeof *links);
    struct artifact *objects = NULL;
    size_t object_count = 0;
    struct artifact_cache cache;

    if (!builder_cache(builder, &cache, failure) ||
        !commands_read_ahead(&cache, (const struct module *const *)modules, names.count, failure))
        return false;
    for (struct module *const *module = modules; module < modules + names.count; module++) {
        struct bb_text text;
        struct bb_failure unreadable;
        for (size_t i = 0; i < commands_object_count((*module)->recipe); i++)
            *ARENA_PUSH(arena, objects, object_count) = commands_object(&cache, *module, i);
        if (text_read_lines(arena, (*module)->recipe->source, &text, &unreadable))
            (*module)->source_text = text.content;
    }
    if (!objects || !artifacts_make(&cache, objects, object_count, "compiling", failure))
        return !objects;
    for (size_t i = 0, first = 0; i < names.count; i++) {
        if (modules[i]->recipe->entry &&
            !benchmarks_check_build(builder, &cache, modules[i], failure))
            return false;
        links[i] = plan_link(&cache, modules[i], names.items[i], objects + first);
        first += modules[i]->link->objects.count;
    }
    if (!artifacts_make(&cache, links, names.count, "linking", failure))
        return false;
    for (size_t i = 0; i < names.count; i++)
        modules[i]->path = links[i].path;
    return true;
}

/* Replaces the module by a copy that may be changed, and returns that. */
static struct module *writable(struct arena *arena, const struct module **module)
{
    struct module *copy = arena_alloc(arena, 1, sizeof *copy);

    *copy = **module;
    *module = copy;
    return copy;
}

bool builder_build(struct builder *builder, const struct module **modules, size_t count,
                   struct bb_failure *failure)
{
    struct arena *arena = builder->arena;
    struct module **unbuilt = arena_alloc(arena, count, sizeof(struct module *));
    struct strings names = {0};

    for (size_t i = 0; i < count; i++) {
        if (modules[i]->path)
            continue;
        unbuilt[names.count] = writable(arena, &modules[i]);
        strings_add(
            arena, &names,
            arena_format(arena, "%s/%s", modules[i]->build->name, modules[i]->kernel->full_name));
    }
    return names.count == 0 || make(builder, unbuilt, names, failure);
}

static bool place(struct builder *builder, const struct module **modules, size_t count,
                  struct placement_request request, struct bb_failure *failure)
{
    struct module **linked = arena_alloc(builder->arena, count, sizeof(struct module *));
    struct artifact_cache cache;

    if (request.count <= 1 || count == 0)
        return true;
    for (size_t i = 0; i < count; i++)
        linked[i] = writable(builder->arena, &modules[i]);
    return builder_cache(builder, &cache, failure) &&
           placement_link(&cache, linked, count, request, failure);
}

bool builder_place(struct builder *builder, const struct module **modules, size_t count,
                   struct bb_failure *failure)
{
    return profile_guide(builder, modules, count, failure) &&
           place(builder, modules, count, (struct placement_request){builder->placements, 1},
                 failure);
}

bool builder_place_pairs(struct builder *builder, const struct module **modules, size_t count,
                         struct bb_failure *failure)
{
    return profile_guide(builder, modules, count, failure) &&
           place(builder, modules, count, (struct placement_request){builder->placements, 2},
                 failure);
}

bool builder_shift(struct builder *builder, const struct module **module, size_t bytes,
                   struct bb_failure *failure)
{
    return place(builder, module, 1,
                 (struct placement_request){module_placement_count(*module), 1, bytes}, failure);
}

bool builder_family(struct builder *builder, const struct recipe *recipe, const struct build *like,
                    struct family *family, struct bb_failure *failure)
{
    struct arena *arena = builder->arena;
    const struct build build = toolchain_family_build(arena, like, FAMILY_BUILD);
    struct module module = {.recipe = recipe, .build = &build};
    struct module *const modules[] = {&module};

    if (!make(builder, modules, STRINGS(arena_format(arena, FAMILY_BUILD "/%s.so", family->name)),
              failure))
        return false;
    family->path = module.path;
    return checks_loading(family->path, arena_format(arena, "the family %s", family->name),
                          builder->first_run.seconds, failure) &&
           descriptor_load_family(arena, family->path, &family->descriptor, failure);
}

bool builder_read_ahead(const struct artifact_cache *cache, const struct catalog *selection,
                        const struct catalog *rivals, struct bb_failure *failure)
{
    const struct module **modules = NULL;
    size_t count = 0;

    for (size_t i = 0; i < selection->module_count; i++) {
        const struct module *module = selection->modules[i];
        const struct module *rival = catalog_find(rivals, module->kernel, module->build->name);
        *ARENA_PUSH(cache->arena, modules, count) = module;
        if (rival)
            *ARENA_PUSH(cache->arena, modules, count) = rival;
    }
    return commands_read_ahead(cache, modules, count, failure);
}

struct strings builder_files_read(const struct artifact_cache *cache, const struct module *module)
{
    struct strings files = strings_copy(cache->arena, module->recipe->linked);

    for (size_t i = 0; i < commands_object_count(module->recipe); i++) {
        const struct strings read = commands_reading(cache, module, i).files;
        for (size_t k = 0; k < read.count; k++)
            strings_add(cache->arena, &files, path_plain(cache->arena, read.items[k]));
    }
    return files;
}

/* False if the assembler or the linker may read the user's files, as any flag may make them. */
static bool find_key(const struct artifact_cache *cache, const struct module *module, uint64_t *key)
{
    const struct link_words link = commands_link(cache, module);

    *key = artifact_hash_words(artifact_hash_words(0, link.before), link.after);
    if (module->recipe->conf.flags.count + module->recipe->linked.count > 0 ||
        module->build->has_own_flags)
        return false;
    for (size_t i = 0; i < commands_object_count(module->recipe); i++) {
        if (commands_reading(cache, module, i).has_assembly)
            return false;
        *key = artifact_hash_words(*key ^ commands_object(cache, module, i).key, STRINGS(""));
    }
    return true;
}

bool builder_same_inputs(const struct artifact_cache *cache, const struct module *first,
                         const struct module *second)
{
    uint64_t keys[2];

    return find_key(cache, first, &keys[0]) && find_key(cache, second, &keys[1]) &&
           keys[0] == keys[1];
}
