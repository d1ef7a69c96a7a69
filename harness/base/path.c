#include "base/path.h"

#include <fnmatch.h>
#include <glib.h>

const char *path_folder(struct arena *arena, const char *path)
{
    return arena_adopt(arena, g_path_get_dirname(path));
}

bool path_is_named(const char *path, const char *pattern)
{
    return fnmatch(pattern, basename(path), FNM_EXTMATCH) == 0;
}

const char *path_plain(struct arena *arena, const char *path)
{
    return arena_adopt(arena, g_canonicalize_filename(path, NULL));
}

bool path_is_in(const char *path, const char *folder)
{
    return g_str_has_prefix(path, folder) && strchr("/", path[strlen(folder)]);
}

bool path_is_in_any(const char *path, struct strings folders)
{
    for (size_t i = 0; i < folders.count; i++)
        if (path_is_in(path, folders.items[i]))
            return true;
    return false;
}

const char *path_stem(struct arena *arena, const char *path)
{
    const char *name = basename(path);
    const char *dot = strrchr(name, '.');

    return dot ? arena_format(arena, "%.*s", (int)(dot - name), name) : name;
}
