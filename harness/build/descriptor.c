#include "build/descriptor.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <unistd.h>

/* How both descriptors begin. */
struct preamble {
    uint32_t version;
    uint32_t size;
};

/* What a constructor prints must stay out of the results. */
static void *open_library(const char *path)
{
    fflush(stdout);
    const int out = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    fflush(stdout);
    dup2(out, STDOUT_FILENO);
    close(out);
    return library;
}

static bool load(const char *path, const char *symbol, uint32_t version, void *copy, size_t size,
                 struct bb_failure *failure)
{
    void *library = open_library(path);
    const void *found = library ? dlsym(library, symbol) : NULL;
    struct preamble preamble;

    if (!library)
        return bb_fail(failure, "cannot load %s; build it again", dlerror());
    if (!found)
        return bb_fail(failure,
                       "%s has no descriptor; its source must end with one, as in BB_FAMILY(...)",
                       path);
    memcpy(&preamble, found, sizeof preamble);
    if (preamble.version != version)
        return bb_fail(failure,
                       "%s was built for interface version %" PRIu32 ", and this is %" PRIu32
                       "; build it again",
                       path, preamble.version, version);
    memcpy(copy, found, preamble.size < size ? preamble.size : size);
    return true;
}

bool descriptor_load_family(struct arena *arena, const char *path, const struct bb_family **family,
                            struct bb_failure *failure)
{
    static const struct bb_setting no_settings[1];
    struct bb_family *copy = arena_alloc(arena, 1, sizeof *copy);

    if (!load(path, "boardbench_family", BB_FAMILY_VERSION, copy, sizeof *copy, failure))
        return false;
    if (!copy->summary || !copy->item || !copy->generators || !copy->generators[0] ||
        !copy->generate || !copy->items || !copy->reference || !copy->stage || !copy->run ||
        !copy->collect || copy->kernel_size < sizeof(struct bb_kernel))
        return bb_fail(failure,
                       "%s: a family needs a summary, an item, a generator's name, and the "
                       "functions generate, items, reference, stage, run and collect",
                       path);
    if (copy->answer_type > BB_DOUBLE || !(copy->tolerance >= 0) ||
        (copy->tolerance > 0 && copy->answer_type == BB_BYTES))
        return bb_fail(
            failure,
            "%s: a tolerance must not be below 0, and needs an answer_type, such as BB_DOUBLE",
            path);
    if (!copy->settings)
        copy->settings = no_settings;
    for (const struct bb_setting *setting = copy->settings; setting->name; setting++)
        if (!setting->summary || !setting->standard || setting->kind > BB_CHOICE ||
            (setting->kind == BB_CHOICE && !setting->choices))
            return bb_fail(failure,
                           "%s: the setting %s needs a summary, a kind and a default, and "
                           "BB_CHOICE needs its choices",
                           path, setting->name);
    *family = copy;
    return true;
}
