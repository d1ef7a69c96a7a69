/* The folder boardbench in $XDG_CACHE_HOME or ~/.cache. Only its user can read it. */
#ifndef BASE_CACHE_H
#define BASE_CACHE_H

#include "base/arena.h"

/* Makes the folder of that name in the cache. Its path is absolute, and has no links. */
bool cache_folder(struct arena *arena, const char *name, const char **path,
                  struct bb_failure *failure);

/* The same path if the folder is there already, and otherwise NULL. */
const char *cache_find(struct arena *arena, const char *name);

#endif
