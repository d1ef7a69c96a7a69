/* Numbers names in the order in which they first come, and finds each in constant time. */
#ifndef BASE_NAME_INDEX_H
#define BASE_NAME_INDEX_H

#include "base/strings.h"

/* Starts as {0}. It keeps a copy of each name, in the arena. */
struct name_index {
    void *table;
    struct strings names;
};

/* The name's number. A new name gets the next one. */
size_t name_index_add(struct arena *arena, struct name_index *index, const char *name);

/* The name's number, or the count of names if it is not there. */
size_t name_index_find(const struct name_index *index, const char *name);

bool name_index_has(const struct name_index *index, const char *name);

#endif
