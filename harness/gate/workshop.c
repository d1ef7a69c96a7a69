#include "gate/workshop.h"

#include "measure/machine.h"
#include "measure/store.h"
#include "system/process.h"

#include <inttypes.h>
#include <sys/file.h>

/* Enough to keep the cores busy, and few enough to show progress. */
enum { MODULES_PER_STEP = 32 };

/* Ninja knows flags and files, but not that `native` means something else on another CPU. */
static uint64_t cache_key(const struct workshop *workshop, const char *kernels)
{
    struct arena *arena = workshop->arena;
    struct names facts = names_concat(arena, NAMES(kernels, workshop->kit),
                                      NAMES(machine_cpu_name(arena), machine_features(arena)));

    for (size_t i = 0; i < workshop->home->build_count; i++)
        names_add_once(arena, &facts, workshop->home->builds[i]->version);
    const char *text = names_join(arena, facts, "\n");
    return checksum((struct bb_bytes){text, strlen(text)});
}

bool workshop_open(struct workshop *workshop, const char *kernels, struct bb_failure *failure)
{
    struct arena *arena = workshop->arena;
    const char *root = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    int lock = -1;

    if (!root || *root != '/') {
        if (!home || *home != '/')
            return bb_fail(failure,
                           "the gate needs a cache folder; set XDG_CACHE_HOME to an absolute path");
        root = arena_format(arena, "%s/.cache", home);
    }
    workshop->cache =
        arena_format(arena, "%s/boardbench/%016" PRIx64, root, cache_key(workshop, kernels));
    if (!process_require(arena, "cmake", "cmake", "building kernels", failure) ||
        !process_require(arena, "ninja", "ninja-build", "building kernels", failure) ||
        !file_make_folder(arena, workshop->cache, failure) ||
        !file_open(arena, workshop->cache, &lock, failure))
        return false;
    flock(lock, LOCK_EX);
    return true;
}

bool workshop_survey(const struct workshop *workshop, const char *name, const char *kernels,
                     struct side *side, struct bb_failure *failure)
{
    struct arena *arena = workshop->arena;
    struct transcript said;

    *side = (struct side){name, .folder = arena_format(arena, "%s/%s", workshop->cache, name)};
    const struct names words =
        NAMES("cmake", "-G", "Ninja", "-S",
              arena_format(arena, "%s/scripts/cmake/kernels", workshop->kit), "-B", side->folder,
              arena_format(arena, "-DKERNELS=%s", kernels));
    if (!process_capture(arena, words, &said, failure))
        return false;
    if (!said.succeeded)
        return bb_fail(failure, "cannot set up a build in %s. CMake says:\n%s", side->folder,
                       said.err);
    return catalog_load_kernels(arena, workshop->home,
                                arena_format(arena, "%s/modules", side->folder), &side->catalog,
                                &side->strays, failure);
}

/* Ninja names the output that failed and repeats the command; what the compiler said follows. */
static const char *first_complaint(struct arena *arena, const char *printed)
{
    const char *failed = strstr(printed, "FAILED: ");
    struct names lines = {0};
    struct names kept = {0};

    names_split(arena, &lines, failed ? failed : printed, '\n');
    for (size_t i = failed ? 2 : 0; i < lines.count; i++) {
        if (lines.items[i][0] == '[' || strncmp(lines.items[i], "ninja: ", strlen("ninja: ")) == 0)
            break;
        names_add(arena, &kept, lines.items[i]);
    }
    return names_join(arena, kept, "\n");
}

bool workshop_build(const struct workshop *workshop, const struct side *side,
                    const struct module *const *modules, size_t count, struct bb_failure *failure)
{
    struct arena *arena = workshop->arena;
    const char *stage = arena_format(arena, "building the %s", side->name);
    struct transcript said = {.succeeded = true};

    for (size_t start = 0; start < count && said.succeeded; start += MODULES_PER_STEP) {
        struct names words = names_from(arena, (const char *[]){"ninja", "-C", side->folder, NULL});
        for (size_t i = start; i < count && i < start + MODULES_PER_STEP; i++)
            names_add(arena, &words, modules[i]->path + strlen(side->folder) + 1);
        workshop->progress.update(workshop->progress.context, stage, (double)start / (double)count,
                                  0);
        if (!process_capture(arena, words, &said, failure))
            return false;
    }
    return said.succeeded || bb_fail(failure, "%s%s", first_complaint(arena, said.out), said.err);
}
