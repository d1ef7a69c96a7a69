/* Benchmark files: source files with BB_EXPR or BB_BENCH in them. Each kernel becomes a module. */
#ifndef BUILD_BENCHMARKS_H
#define BUILD_BENCHMARKS_H

#include "build/sources.h"

/* A family that benchmark files define. benchmarks_describe fills in most of it. */
struct benchmark_family {
    struct bb_family descriptor;
    bool is_expression;
    size_t repeats;                  /* of an expression in one call, at most */
    bool answers_differ;             /* BB_ANSWERS_DIFFER */
    bool has_unit;                   /* bb_unit has named its item */
    const struct module **answering; /* the modules that gave an answer, in order */
    size_t answering_count;
    const struct module **silent; /* the others */
    size_t silent_count;
    const char *file_reader; /* "FILE:LINE: FAMILY/KERNEL" of one that calls bb_file, or NULL */
};

/* The file and all that it includes if boardbench.h is among those, and otherwise nothing. */
bool benchmarks_file_parts(struct builder *builder, const struct build *build, const char *file,
                           struct strings *parts, struct bb_failure *failure);

struct benchmark_files {
    struct strings files;      /* absolute; those without benchmarks go into every module */
    const char *tree;          /* that holds the rest, for a benchmark outside it; or NULL */
    const char *working_tree;  /* paths into this, in the build.conf of such a one, go to `tree` */
    const struct build *build; /* in which to find the kernels */
    bool defines_families;     /* otherwise, they are taken to be known already */
    bool keeps_known;          /* a kernel that has been found already is no mistake, and stays */
};

/* Compiles the files that may have benchmarks, and adds their kernels. */
bool benchmarks_find(struct builder *builder, struct benchmark_files request,
                     struct found_sources *found, struct bb_failure *failure);

/*
 * Under an #ifdef, the module's compiled file may have other kernels than were found. Fails if it
 * lacks the module's own, and has the builder name any more.
 */
bool benchmarks_check_build(struct builder *builder, const struct artifact_cache *cache,
                            const struct module *module, struct bb_failure *failure);

/*
 * Runs each selected kernel once, and its family's first, to learn the family's settings. Fails on
 * a mistake in the use of the header. `all` has the kernels that are not selected too.
 */
bool benchmarks_describe(struct builder *builder, const struct catalog *all,
                         const struct catalog *selection, struct bb_failure *failure);

/* The builds that `patterns` name or, if there are none, those that benchmark files get unasked. */
bool benchmarks_builds(const struct builder *builder, const struct catalog *catalog,
                       struct strings *patterns, const struct build **first,
                       struct bb_failure *failure);

#endif
