/* Where the program's own files are: plot scripts, the SDK, its revision and its cache. */
#ifndef BUILD_PATHS_H
#define BUILD_PATHS_H

#include "build/catalog.h"

/* More folders that are laid out as the SDK is, separated by colons. */
#define MODULE_PATH_VARIABLE "BOARDBENCH_MODULE_PATH"

#define SOURCE_SAMPLES "datasets/samples"
#define INSTALLED_SAMPLES "share/boardbench/samples"

bool paths_find(struct arena *arena, const char *name, const char **path,
                struct bb_failure *failure);

/* The folder of sample boards as a shell word: installed, or from the top of the source tree. */
const char *paths_samples(struct arena *arena);

/* The program's own families and kernels, and those on the module path. */
bool paths_load_catalog(struct arena *arena, struct catalog *catalog, struct bb_failure *failure);

/* Fills in the catalog's builds with those that need no option, if their compiler is here. */
bool paths_find_builds(struct arena *arena, struct catalog *catalog, struct bb_failure *failure);

/* The commit that was built, with "-dirty" if files differed from it; or "unknown". */
const char *paths_revision(struct arena *arena);

#endif
