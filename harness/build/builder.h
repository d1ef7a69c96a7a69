/* The one way to build modules: the program's own, a user's, and those of any revision. */
#ifndef BUILD_BUILDER_H
#define BUILD_BUILDER_H

#include "build/artifact_cache.h"
#include "build/variants.h"

/* For the untimed first run of a benchmark file's kernels. */
struct first_run_limits {
    double seconds;
    size_t memory_budget;
    const char *file; /* for bb_file, or NULL */
};

struct builder {
    struct arena *arena;
    const struct catalog *shipped; /* the program's own families and kernels */
    struct progress progress;
    const char *sdk;          /* the public headers and the built-in kernels */
    struct strings compilers; /* these two are in addition to the program's own */
    struct strings flag_sets;
    struct strings build_patterns;
    struct variants variants;
    /* For benchmark files, as the user gave them. Each side finds the paths in its own tree. */
    struct strings includes;
    struct strings definitions;
    struct strings linked;    /* objects and libraries */
    struct strings libraries; /* of the system: "z" for -l z */
    size_t placements;        /* that a module is to have; 0 or 1 for none but its own */
    struct first_run_limits first_run;
    /* For the level pgo: runs a module on inputs that will not be timed, and lets it exit. */
    bool (*train)(const void *context, const struct module *module, struct bb_failure *failure);
    const void *train_context;
    struct strings said; /* the compilers' warnings and errors, whole, for the caller to show */
};

/* Fails on a path that a results file or the cache's records could not hold. */
bool builder_check_path(const char *path, struct bb_failure *failure);

/* The real paths of files and folders that a user named. Fails on one that cannot be built from. */
bool builder_resolve(struct arena *arena, struct strings given, struct strings *paths,
                     struct bb_failure *failure);

/* Fills in the builds of a catalog with those that this machine can make. */
bool builder_find_builds(const struct builder *builder, struct catalog *catalog,
                         struct bb_failure *failure);

/* The cache for one task. It reads each source once, and so does not see later edits. */
bool builder_cache(struct builder *builder, struct artifact_cache *cache,
                   struct bb_failure *failure);

/* Replaces each module that is yet to be built by one that is. */
bool builder_build(struct builder *builder, const struct module **modules, size_t count,
                   struct bb_failure *failure);

/* Replaces each built module by its final form, with the builder's number of placements. */
bool builder_place(struct builder *builder, const struct module **modules, size_t count,
                   struct bb_failure *failure);

/* The same for modules that come in twos, each a base and its rival, which share a layout. */
bool builder_place_pairs(struct builder *builder, const struct module **modules, size_t count,
                         struct bb_failure *failure);

/* The same for one module, after an edit that adds `bytes` before its code and its data. */
bool builder_shift(struct builder *builder, const struct module **module, size_t bytes,
                   struct bb_failure *failure);

/* Builds a family with the compiler of `like`, and loads it. */
bool builder_family(struct builder *builder, const struct recipe *recipe, const struct build *like,
                    struct family *family, struct bb_failure *failure);

/*
 * The next two ask the compiler what a user's module reads. This does so in parallel, for the
 * selected modules and for those of the same names among the rivals.
 */
bool builder_read_ahead(const struct artifact_cache *cache, const struct catalog *selection,
                        const struct catalog *rivals, struct bb_failure *failure);

/* Its sources, all that they include, and its operands. The paths are absolute and plain. */
struct strings builder_files_read(const struct artifact_cache *cache, const struct module *module);

/* Whether two modules are sure to come out the same. Builds neither. */
bool builder_same_inputs(const struct artifact_cache *cache, const struct module *first,
                         const struct module *second);

#endif
