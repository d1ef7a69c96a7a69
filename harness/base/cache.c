#include "base/cache.h"

#include "base/file.h"

#include <errno.h>
#include <glib.h>
#include <sys/stat.h>
#include <unistd.h>

const char *cache_find(struct arena *arena, const char *name)
{
    return file_real_path(arena,
                          arena_format(arena, "%s/boardbench/%s", g_get_user_cache_dir(), name));
}

bool cache_folder(struct arena *arena, const char *name, const char **path,
                  struct bb_failure *failure)
{
    const char *root = arena_format(arena, "%s/boardbench", g_get_user_cache_dir());
    const char *ignore = arena_format(arena, "%s/.gitignore", root);

    if (*root != '/')
        return bb_fail(
            failure,
            "the cache folder '%s' is a relative path; set XDG_CACHE_HOME to an absolute one",
            g_get_user_cache_dir());
    if (g_mkdir_with_parents(arena_format(arena, "%s/%s", root, name), 0700) != 0 ||
        chmod(root, 0700) != 0 || !(*path = cache_find(arena, name)))
        return bb_fail(failure,
                       "cannot make the folder %s/%s: %s; set XDG_CACHE_HOME to a folder "
                       "of your own",
                       root, name, strerror(errno));
    /* Some CI services can only keep a cache that is inside the project. */
    if (access(ignore, F_OK) != 0)
        g_file_set_contents(ignore, "*\n", -1, NULL);
    return true;
}
