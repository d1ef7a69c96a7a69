/* The builds that this machine can make: every compiler at every level. */
#ifndef BUILD_TOOLCHAIN_H
#define BUILD_TOOLCHAIN_H

#include "build/catalog.h"

struct compiler {
    const char *name;
    const char *program; /* its path */
    struct build **builds;
    size_t build_count;

    /* The rest is set by toolchain_probe. */
    const char *version;
    /* Changes with whatever decides the code, but for the command and the files that it reads. */
    uint64_t identity;
    struct strings openmp;    /* the flag, if it has OpenMP */
    bool has_cxx_library;     /* libstdc++, for linking */
    bool has_assembler_rules; /* its assembler takes --MD */
};

struct toolchain_request {
    const char *matrix;       /* the file with the program's own compilers and levels */
    struct strings compilers; /* both are in addition to those */
    struct strings flag_sets;
    struct strings patterns; /* of builds; lto and pgo exist only where one of them names that */
};

/* Fills in the catalog's builds. A default compiler that is not installed is left out. */
bool toolchain_find(struct arena *arena, struct toolchain_request request, struct catalog *catalog,
                    struct bb_failure *failure);

/* Asks the compiler about itself, once, and completes the versions and flags of its builds. */
void toolchain_probe(struct arena *arena, struct compiler *compiler);

/* The build's compiler at -O2, under that name. */
struct build toolchain_family_build(struct arena *arena, const struct build *like,
                                    const char *name);

/* Names end up in paths, globs and JSON. `what` is as in "the compiler". */
bool toolchain_check_name(const char *name, const char *what, struct bb_failure *failure);

#endif
