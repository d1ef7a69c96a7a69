/* The links that a build recorded, found by what they made. */
#ifndef LINK_RECORDED_LINKS_H
#define LINK_RECORDED_LINKS_H

#include "base/name_index.h"

struct recorded_links {
    struct name_index contents; /* of each link's output */
    struct strings folders;     /* of each record */
};

/* `folder` may be NULL or missing. */
struct recorded_links recorded_links_read(struct arena *arena, const char *folder);

/*
 * A hash of the code and data of a program or a shared library, and of the libraries that it needs.
 * Stripping it, or changing its run path, does not change that. NULL for any other file.
 */
const char *linked_content(struct arena *arena, const char *path);

/* Both commands lack `-o FILE`. They take the record's copy of a file that is gone or has changed.
 */
struct recorded_link {
    const char *folder;       /* to run in */
    struct strings command;   /* as it was run */
    struct strings installed; /* with the run path that the file has now */
};

/* The link that made the file. A failure says why it cannot be replayed, to follow "because". */
bool recorded_links_find(struct arena *arena, const struct recorded_links *links, const char *path,
                         struct recorded_link *found, struct bb_failure *failure);

#endif
