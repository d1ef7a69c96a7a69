/* Paths as text. Nothing here looks at a file. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include "base/strings.h"

/* All of a path before its last slash. */
const char *path_folder(struct arena *arena, const char *path);

/* Its last part, less the extension. */
const char *path_stem(struct arena *arena, const char *path);

/* Whether its last part matches a glob, which may have forms such as "*.@(c|h)". */
bool path_is_named(const char *path, const char *pattern);

/* An absolute path without "." or "..". Links are not followed. */
const char *path_plain(struct arena *arena, const char *path);

/* Whether the path is the folder, or lies under it. Neither is resolved. */
bool path_is_in(const char *path, const char *folder);
bool path_is_in_any(const char *path, struct strings folders);

#endif
