/* Families, their kernels, the builds, and a module for each kernel in each build. */
#ifndef BUILD_CATALOG_H
#define BUILD_CATALOG_H

#include "base/strings.h"
#include "binary/listing.h"
#include "boardbench_family.h"
#include "build/recipe.h"

struct family {
    const char *name;
    const char *path; /* empty for that of a benchmark file, which is part of the program */
    const struct bb_family *descriptor;
    struct benchmark_family *benchmark; /* only for that; see benchmarks.h */
    struct strings variant;             /* NAME=VALUE for each macro of --define; see variants.h */
};

struct build {
    const char *name; /* gcc-O2 */
    const char *compiler;
    const char *level;
    const char *version; /* the compiler's; this and the flags are whole after toolchain_probe */
    const char *flags;
    struct compiler *tools;
    struct strings words;      /* the flags */
    bool has_own_flags;        /* from NAME=FLAGS */
    bool is_profile_guided;    /* see profile_guided.h */
    const char *counts_folder; /* where gcc keeps a profile, or NULL */
};

struct kernel {
    const struct family *family;
    const char *name;      /* lut512 */
    const char *full_name; /* life/lut512 */
    const char *source;    /* the path of its C file */
    const struct recipe *recipe;
};

struct module {
    const struct kernel *kernel;
    const struct build *build;
    const char *path;          /* NULL until it is built */
    struct strings placements; /* a file for each; if there are none, `path` is the only one */
    const char *unplaced;      /* why there is only one, though more were wanted; or NULL */
    const struct recipe *recipe;
    const struct module_link *link;
    const char *source_text; /* as it was compiled */
};

enum { MOST_PLACEMENTS = 16 };

static inline size_t module_placement_count(const struct module *module)
{
    return module->placements.count > 0 ? module->placements.count : 1;
}

static inline const char *module_placement(const struct module *module, size_t number)
{
    return module->placements.count > 0 ? module->placements.items[number] : module->path;
}

/* Modules are sorted by kernel, then by build. */
struct catalog {
    const struct family **families;
    size_t family_count;
    const struct build **builds;
    size_t build_count;
    const struct kernel **kernels;
    size_t kernel_count;
    const struct module **modules;
    size_t module_count;
};

/*
 * Loads each folder's families/FAMILY.so, and lists its kernels/FAMILY/NAME.c. A later folder may
 * add kernels to an earlier one's family. The catalog has no builds, and so no modules.
 */
bool catalog_load(struct arena *arena, struct strings folders, struct catalog *catalog,
                  struct bb_failure *failure);

/* Adds a kernel, and an unbuilt module of it in each of the catalog's builds. */
void catalog_add_kernel(struct arena *arena, struct catalog *catalog, const struct family *family,
                        const char *name, const struct recipe *recipe);

/* The module of a kernel of that name and variant, in the build of that name; or NULL. */
const struct module *catalog_find(const struct catalog *catalog, const struct kernel *kernel,
                                  const char *build);

/* A listing of each module, in order, for listing_read to fill in. */
struct listing *catalog_listings(struct arena *arena, const struct catalog *catalog);

/* Each name once, in order. */
struct strings catalog_family_names(struct arena *arena, const struct catalog *catalog);
struct strings catalog_build_names(struct arena *arena, const struct catalog *catalog);
struct strings catalog_kernel_names(struct arena *arena, const struct catalog *catalog);

#endif
