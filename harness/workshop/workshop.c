#include "workshop/workshop.h"

#include "measure/machine.h"
#include "measure/store.h"
#include "system/file.h"
#include "system/json.h"
#include "system/process.h"
#include "system/text.h"
#include "workshop/checks.h"
#include "workshop/ledger.h"
#include "workshop/ninja.h"
#include "workshop/shelf.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* Enough to keep the cores busy, and few enough to show progress. */
enum { MODULES_PER_STEP = 32 };

/* These characters mean something in CMake's lists, globs and expressions, or in Ninja's files. */
bool workshop_check_path(const char *path, struct bb_failure *failure)
{
    json_t *text = json_string(path); /* as the manifest will have it */
    const bool is_utf8 = text != NULL;

    json_decref(text);
    return (is_utf8 && !strpbrk(path, ";[]<>*?\\\"|\n")) ||
           bb_fail(
               failure,
               "CMake cannot build in %s; use a path in UTF-8, without ; [ ] < > * ? \\ \" or |",
               path);
}

bool workshop_resolve(struct arena *arena, struct names given, struct names *paths,
                      struct bb_failure *failure)
{
    *paths = (struct names){0};
    for (size_t i = 0; i < given.count; i++) {
        const char *path = file_real_path(arena, given.items[i]);
        struct stat status;
        if (!path || stat(path, &status) != 0 || access(path, R_OK) != 0)
            return bb_fail(failure, "cannot use --source %s: %s", given.items[i], strerror(errno));
        const char *extension = strrchr(path, '.');
        if (!S_ISDIR(status.st_mode) && !(extension && strcmp(extension, ".c") == 0))
            return bb_fail(failure, "--source takes a .c file or a folder, and %s is neither",
                           given.items[i]);
        if (!workshop_check_path(path, failure))
            return false;
        names_add_once(arena, paths, path);
    }
    return true;
}

/* Machines that share a home folder get a cache each, or they would undo each other's `native`. */
static uint64_t cache_key(const struct workshop *workshop, struct names sources)
{
    struct arena *arena = workshop->arena;
    const struct names place =
        NAMES(workshop->kit, machine_cpu_name(arena), machine_features(arena));
    const char *text = names_join(arena, names_concat(arena, sources, place), "\n");

    return checksum((struct bb_bytes){text, strlen(text)});
}

bool workshop_open(const struct workshop *workshop, struct names sources, const char *name,
                   struct side *side, struct bb_failure *failure)
{
    struct arena *arena = workshop->arena;
    const char *root = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    struct bb_failure cause;

    if (!root || *root != '/') {
        if (!home || *home != '/')
            return bb_fail(failure, "building kernels needs a cache folder; set XDG_CACHE_HOME to "
                                    "an absolute path");
        root = arena_format(arena, "%s/.cache", home);
    }
    if (strchr(root, '#'))
        return bb_fail(failure, "CMake cannot build in %s; set XDG_CACHE_HOME to a path without #",
                       root);
    const char *folder = arena_format(arena, "%s/boardbench/%016" PRIx64 "/%s", root,
                                      cache_key(workshop, sources), name);
    if (!process_require(arena, "cmake", "cmake", "building kernels", failure) ||
        !process_require(arena, "ninja", "ninja-build", "building kernels", failure) ||
        !workshop_check_path(root, failure) || !workshop_check_path(workshop->kit, failure))
        return false;
    if (!file_make_folder(arena, folder, &cause) || !file_open(arena, folder, &side->lock, &cause))
        return bb_fail(failure, "%s; set XDG_CACHE_HOME to a folder of your own", cause.message);
    side->folder = folder;
    flock(side->lock, LOCK_EX);
    return true;
}

void workshop_close(const struct side *side)
{
    if (side->folder)
        flock(side->lock, LOCK_UN);
}

static const char *definition(struct arena *arena, const char *name, struct names values)
{
    return arena_format(arena, "-D%s=%s", name, names_join(arena, values, ";"));
}

static bool configure(const struct workshop *workshop, const struct side *side,
                      struct names sources, struct bb_failure *failure)
{
    struct arena *arena = workshop->arena;
    const char *refusal = arena_format(arena, "%s/refusal.txt", side->folder);
    const struct names words =
        NAMES("cmake", "-G", "Ninja", "-S",
              arena_format(arena, "%s/scripts/cmake/kernels", workshop->kit), "-B", side->folder,
              definition(arena, "SOURCES", sources),
              definition(arena, "KNOWN", catalog_family_names(arena, workshop->home)),
              definition(arena, "MORE_COMPILERS", workshop->compilers),
              definition(arena, "MORE_FLAG_SETS", workshop->flag_sets));
    struct transcript said;
    struct bb_text reason;

    /* It would remember tools that have moved since, and this project has nothing slow to find. */
    unlink(arena_format(arena, "%s/CMakeCache.txt", side->folder));
    unlink(refusal);
    if (!process_capture(arena, words, &said, failure))
        return false;
    if (said.succeeded)
        return true;
    if (text_read(arena, refusal, &reason, failure))
        return bb_fail(failure, "%s", reason.content);
    return bb_fail(failure, "cannot set up a build in %s. CMake says:\n%s", side->folder, said.err);
}

/* Builds the files, and replaces each path by that of its lasting copy. */
static bool make(struct workshop *workshop, const struct side *side, struct names paths,
                 struct bb_failure *failure)
{
    struct arena *arena = workshop->arena;
    struct bb_failure later;
    bool made = true;

    if (paths.count == 0)
        return true;
    ledger_discard_stale(arena, side->folder);
    for (size_t done = 0; made && done < paths.count; done += MODULES_PER_STEP) {
        const size_t left = paths.count - done;
        const struct names step = {paths.items + done,
                                   left < MODULES_PER_STEP ? left : MODULES_PER_STEP};
        workshop->progress.update(workshop->progress.context, "building",
                                  (double)done / (double)paths.count, 0);
        made = ninja_build(arena, side->folder, step, &workshop->said, failure);
    }
    return ledger_record(arena, side->folder, made ? failure : &later) && made &&
           shelf_keep(arena, side->folder, paths, failure);
}

struct family_maker {
    struct workshop *workshop;
    const struct side *side;
};

static bool make_family(void *context, const char **path, struct bb_failure *failure)
{
    const struct family_maker *maker = context;

    return make(maker->workshop, maker->side, (struct names){path, 1}, failure);
}

bool workshop_survey(struct workshop *workshop, struct side *side, struct names sources,
                     const struct catalog *families, struct bb_failure *failure)
{
    struct family_maker maker = {workshop, side};
    const struct unbuilt_folder folder = {arena_format(workshop->arena, "%s/modules", side->folder),
                                          families ? NULL : make_family, &maker};

    return configure(workshop, side, sources, failure) &&
           catalog_load_unbuilt(workshop->arena, families ? families : workshop->home, folder,
                                &side->catalog, &side->strays, failure);
}

static bool belongs(const struct module *module, const struct side *side)
{
    return side->folder && strncmp(module->path, side->folder, strlen(side->folder)) == 0;
}

bool workshop_build(struct workshop *workshop, const struct side *side,
                    const struct module **modules, size_t count, struct bb_failure *failure)
{
    struct names paths = {0};

    for (size_t i = 0; i < count; i++)
        if (belongs(modules[i], side))
            names_add(workshop->arena, &paths, modules[i]->path);
    if (!make(workshop, side, paths, failure))
        return false;
    for (size_t i = 0, next = 0; i < count && next < paths.count; i++) {
        if (!belongs(modules[i], side))
            continue;
        struct module *built = arena_alloc(workshop->arena, 1, sizeof *built);
        *built = *modules[i];
        built->path = paths.items[next++];
        if (!checks_descriptor(built, failure))
            return false;
        modules[i] = built;
    }
    return true;
}
