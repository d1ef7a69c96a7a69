/* Linking modules again to each placement of a common layout, through the cache. */
#ifndef BUILD_PLACEMENT_H
#define BUILD_PLACEMENT_H

#include "build/commands.h"

/* How a module was linked. */
struct module_link {
    const char *name; /* of its file in the cache */
    struct link_words words;
    struct strings objects;
};

struct placement_request {
    size_t count;
    size_t sides; /* so many modules in a row share one layout */
    /* Moves every function by so many bytes more, as an edit would without a common layout. */
    size_t shift;
};

/* Gives each module its placements. Where one side cannot have them, all get the reason instead. */
bool placement_link(const struct artifact_cache *cache, struct module *const *modules, size_t count,
                    struct placement_request request, struct bb_failure *failure);

#endif
