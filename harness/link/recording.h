/*
 * Recording the links of a project's own build. gcc and clang look for their linker, and gcc for
 * its compiler proper, in COMPILER_PATH first. The wrappers there (scripts/wrappers) give each
 * function and variable a section, and keep each link's command and inputs.
 */
#ifndef LINK_RECORDING_H
#define LINK_RECORDING_H

#include "base/strings.h"

/* The resource that holds the wrappers. */
#define RECORDING_WRAPPERS "wrappers"

/*
 * The NAME=VALUE words to add to a build's environment, so that it records its links in `links`.
 * The first link makes that folder. It must lie directly in the folder that holds the tree and its
 * build, by a path without symbolic links. ccache hashes the path `wrappers`, and not `links`.
 * The build also gets line tables, so that a slowdown can be traced to its line.
 */
struct strings recording_environment(struct arena *arena, const char *wrappers, const char *links);

#endif
