/* Every module that a command can choose from. */
#ifndef BUILD_REGISTRY_H
#define BUILD_REGISTRY_H

#include "build/builder.h"

struct registry_request {
    struct strings sources; /* the files and folders of --source, as the user gave them */
    struct strings files;   /* benchmark files and the code that they wrap, likewise */
    struct strings builds;  /* patterns; with benchmark files, they are replaced by names */
};

/*
 * The user's kernels, after the program's own unless there are benchmark files. Builds the user's
 * families, but no module. `own_count` gets the number of the user's kernels.
 */
bool registry_find(struct builder *builder, struct registry_request *request,
                   struct catalog *catalog, size_t *own_count, struct bb_failure *failure);

#endif
