/* A folder with all that is in it. */
#ifndef BASE_FOLDER_H
#define BASE_FOLDER_H

#include "base/strings.h"

/* Paths from the folder, sorted. */
struct folder_content {
    struct strings folders; /* the first is the folder itself: "." */
    struct strings files;
    struct strings links;
};

/* Follows no link. What cannot be read is left out. */
struct folder_content folder_list(struct arena *arena, const char *folder);

/* The names in one folder, sorted. */
struct strings folder_names(struct arena *arena, const char *folder);

/* Removes a file or a whole folder, if it is there. Follows no link. */
bool folder_remove(const char *path, struct bb_failure *failure);

/* Has arena_free do that. */
void folder_remove_with(struct arena *arena, const char *path);

#endif
