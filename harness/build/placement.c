#include "build/placement.h"

#include "base/file.h"
#include "link/layout.h"
#include "link/linker.h"

/* Stands for the objects in a linker's command. It must be a file that exists. */
#define OBJECTS "/dev/null"

struct placer {
    const struct artifact_cache *cache;
    struct placement_request request;
    struct name_index drivers; /* commands, without their objects */
    struct strings *linkers;   /* behind each. Starting it directly saves most of a link's time. */
    struct bb_failure *failure;
};

static bool find_linker(struct placer *placer, const struct module_link *link,
                        struct strings *command, struct bb_failure *reason)
{
    struct arena *arena = placer->cache->arena;
    const struct strings driver = strings_concat(
        arena, strings_concat(arena, link->words.before, STRINGS(OBJECTS)), link->words.after);
    const char *name = strings_join(arena, driver, "\n");
    const size_t index = name_index_find(&placer->drivers, name);

    if (index == placer->drivers.names.count) {
        if (!linker_ask_driver(arena, driver, command, reason))
            return false;
        name_index_add(arena, &placer->drivers, name);
        placer->linkers[index] = *command;
    }
    const struct strings linker = placer->linkers[index];
    *command = (struct strings){0};
    for (size_t i = 0; i < linker.count; i++)
        if (strcmp(linker.items[i], OBJECTS) == 0)
            *command = strings_concat(arena, *command, link->objects);
        else
            strings_add(arena, command, linker.items[i]);
    return true;
}

/* A module's path stands for its content. Returns whether all of them are in the cache. */
static bool find_placed(const struct placer *placer, struct module *const *sides,
                        struct artifact *placed)
{
    const struct placement_request request = placer->request;
    struct arena *arena = placer->cache->arena;
    uint64_t key = LAYOUT_VERSION;
    bool is_found = true;

    for (size_t side = 0; side < request.sides; side++)
        key = artifact_hash_words(key, STRINGS(sides[side]->path));
    for (size_t side = 0; side < request.sides; side++) {
        for (size_t i = 0; i < request.count; i++, placed++) {
            const char *which = arena_format(arena, "%zu %zu %zu", side, i, request.shift);
            *placed = (struct artifact){artifact_hash_words(key, STRINGS(which)),
                                        arena_format(arena, "%s.%zx", sides[side]->link->name, i),
                                        .snapshot = sides[side]->recipe->snapshot};
            is_found = artifact_find(placer->cache, placed) && is_found;
        }
    }
    return is_found;
}

static bool read_map(struct arena *arena, const struct module *module, struct link_map *map,
                     struct bb_failure *reason)
{
    const struct snapshot *snapshot = module->recipe->snapshot;

    return link_map_read(arena,
                         (struct link_files){module->path,
                                             arena_format(arena, "%s" ARTIFACT_MAP, module->path),
                                             snapshot ? snapshot->folder : NULL},
                         map, reason);
}

/* Writes the scripts, and gives the artifacts their commands; or else gives the sides a reason. */
static bool plan_layout(struct placer *placer, struct arena *scratch, struct module *const *sides,
                        struct artifact *placed)
{
    const struct placement_request request = placer->request;
    struct arena *arena = placer->cache->arena;
    struct link_map *maps = arena_alloc(scratch, request.sides, sizeof *maps);
    struct strings *linkers = arena_alloc(scratch, request.sides, sizeof *linkers);
    struct layout_side *layout = arena_alloc(scratch, request.sides, sizeof *layout);
    struct bb_failure reason;

    for (size_t side = 0; side < request.sides; side++) {
        if (read_map(scratch, sides[side], &maps[side], &reason) &&
            find_linker(placer, sides[side]->link, &linkers[side], &reason))
            continue;
        sides[0]->unplaced = arena_copy(arena, reason.message);
        return true;
    }
    for (size_t i = 0; i < request.count; i++) {
        for (size_t side = 0; side < request.sides; side++) {
            struct artifact *artifact = &placed[side * request.count + i];
            const char *folder = artifact_folder(placer->cache, artifact);
            layout[side] = (struct layout_side){
                &maps[side], arena_format(arena, "%s/placement.ld", folder), request.shift};
            artifact->command = linker_with_script(arena, linkers[side], layout[side].script);
            if (!file_make_folder(folder, placer->failure))
                return false;
        }
        if (!layout_write(scratch, layout, request.sides, i, placer->failure))
            return false;
    }
    return true;
}

/* Returns how many of the artifacts were those of these sides. */
static size_t hand_out(const struct placer *placer, struct module *const *sides,
                       const struct artifact *placed)
{
    const struct placement_request request = placer->request;
    const size_t count = sides[0]->unplaced ? 0 : request.sides * request.count;

    for (size_t i = 0; i < count; i++)
        if (!placed[i].path)
            sides[0]->unplaced = "the linker cannot place functions, as GNU ld and lld can";
    for (size_t side = 0; side < request.sides; side++) {
        sides[side]->unplaced = sides[0]->unplaced;
        sides[side]->placements = (struct strings){0};
        for (size_t i = 0; !sides[0]->unplaced && i < request.count; i++)
            strings_add(placer->cache->arena, &sides[side]->placements, placed++->path);
    }
    return count;
}

bool placement_link(const struct artifact_cache *cache, struct module *const *modules, size_t count,
                    struct placement_request request, struct bb_failure *failure)
{
    struct placer placer = {cache, request,
                            .linkers = arena_alloc(cache->arena, count, sizeof *placer.linkers),
                            .failure = failure};
    struct artifact *all = arena_alloc(cache->arena, count * request.count, sizeof *all);
    size_t planned = 0;

    for (size_t i = 0; i < count; i += request.sides) {
        struct arena scratch = {0};
        const bool is_planned = find_placed(&placer, modules + i, all + planned) ||
                                plan_layout(&placer, &scratch, modules + i, all + planned);
        arena_free(&scratch);
        if (!is_planned)
            return false;
        planned += modules[i]->unplaced ? 0 : request.sides * request.count;
    }
    if (!artifacts_make(cache, all, planned, "placing", failure))
        return false;
    for (size_t i = 0; i < count; i += request.sides)
        all += hand_out(&placer, modules + i, all);
    return true;
}
