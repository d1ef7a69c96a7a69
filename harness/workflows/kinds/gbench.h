/* The kind of target that is one benchmark of a Google Benchmark program. */
#ifndef WORKFLOWS_KINDS_GBENCH_H
#define WORKFLOWS_KINDS_GBENCH_H

#include "workflows/kind.h"

struct gbench_targets {
    const char *path;              /* from the top of each tree */
    const char *built[SIDE_COUNT]; /* in its place, for a part without a project */
    const char *prefix;            /* of its cases' names: "PROGRAM:", or "" */
    struct command_options options;
};

extern const struct kind KIND_GBENCH;

#endif
