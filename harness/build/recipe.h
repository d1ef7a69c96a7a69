/* What a module or a family is built from, in any build. */
#ifndef BUILD_RECIPE_H
#define BUILD_RECIPE_H

#include "base/path.h"
#include "base/strings.h"

#define CONF_NAME "build.conf"

/* A build.conf. Its paths keep their "..", so that they are spelt alike in every revision. */
struct conf {
    const char *root; /* compiled code names its files from here */
    struct strings sources;
    struct strings includes;
    struct strings definitions;
    struct strings libraries;
    struct strings flags;
};

struct recipe {
    const char *source;
    const char *root;
    const char *family;        /* whose headers in the SDK it sees */
    const char *family_folder; /* if the family is a user's; or NULL */
    struct conf conf;
    struct snapshot *snapshot; /* NULL for a kernel of the program's own */
    struct strings variant;    /* more definitions; see variants.h */
    /* Only in a benchmark file: */
    const char *entry;      /* the symbol that is to be the descriptor */
    const char *place;      /* FILE:LINE */
    struct strings linked;  /* the operands that are objects and libraries, on this side */
    struct strings kernels; /* all of that file's, in the build in which they were found */
};

/* Adds what FOLDER/build.conf says, if there is one. */
bool conf_read(struct arena *arena, const char *folder, struct conf *conf,
               struct bb_failure *failure);

/* Fails, naming the place, unless it is NAME or NAME=VALUE. */
bool conf_check_definition(const char *place, const char *definition, struct bb_failure *failure);

/* The same unless it could be the name of a system library. */
bool conf_check_library(const char *place, const char *name, struct bb_failure *failure);

/* By the end of the name. */
bool path_is_cxx(const char *path);
bool path_is_source(const char *path);
bool path_is_linkable(const char *path); /* .a, .o or .so */

/* The paths that match a glob which starts at `folder`, sorted. Hidden files are left out. */
struct strings path_glob(struct arena *arena, const char *folder, const char *pattern);

#endif
