/* The members of a static library. */
#ifndef BINARY_ARCHIVE_H
#define BINARY_ARCHIVE_H

#include "base/arena.h"

struct archive_member {
    const char *name;        /* two may have the same */
    struct bb_bytes content; /* NULL in a thin archive, where the name is a path from its folder */
};

struct archive {
    struct archive_member *members;
    size_t count;
};

/* Of a file in GNU ar's format. Any other has no members. */
struct archive archive_parse(struct arena *arena, struct bb_bytes file);

#endif
