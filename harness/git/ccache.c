#include "git/ccache.h"

#include "base/cache.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/machine.h"
#include "base/path.h"

#include <glib.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

enum { USUAL_LIMIT_MIB = 4096 };

static const char COMPILER_NAMES[] = "?(*-)@(cc|c++|gcc|g++|clang|clang++)?(-+([0-9.]))";

/*
 * Gives each compiler on PATH a link to ccache, and lists them all with their dates. Where CMake
 * runs ccache on such a link, ccache takes itself for the compiler, and only the list tells it that
 * the real one has changed.
 */
static const char *link_compilers(struct arena *arena, const char *ccache, const char *links)
{
    const struct strings folders = strings_pieces(arena, getenv("PATH"), ':');
    struct strings found = {0};

    for (size_t i = 0; i < folders.count; i++) {
        const struct strings names = folder_names(arena, folders.items[i]);
        for (size_t k = 0; k < names.count; k++) {
            const char *path = arena_format(arena, "%s/%s", folders.items[i], names.items[k]);
            struct stat about;
            if (!path_is_named(path, COMPILER_NAMES) || stat(path, &about) != 0)
                continue;
            const bool is_first =
                symlink(ccache, arena_format(arena, "%s/%s", links, names.items[k])) == 0;
            strings_add(arena, &found,
                        arena_format(arena, "%s %d %jd %jd", path, is_first,
                                     (intmax_t)about.st_size, (intmax_t)about.st_mtime));
        }
    }
    /* Older versions of ccache do not know what -march=native stands for. */
    strings_add(arena, &found, machine_cpu_name(arena));
    return strings_join(arena, found, "\n");
}

bool ccache_environment(struct arena *arena, const struct tree *tree, struct strings *environment,
                        struct bb_failure *failure)
{
    const char *limit = getenv(CCACHE_LIMIT_VARIABLE);
    const char *links = arena_format(arena, "%s/compilers", tree->home);
    const char *list = arena_format(arena, "%s.txt", links);
    const char *folder = NULL;
    guint64 mebibytes = USUAL_LIMIT_MIB;
    g_autofree char *ccache = getenv("PATH") ? g_find_program_in_path("ccache") : NULL;

    if (limit && *limit && !g_ascii_string_to_unsigned(limit, 10, 0, UINT32_MAX, &mebibytes, NULL))
        return bb_fail(failure, CCACHE_LIMIT_VARIABLE " cannot be '%s'; it takes a number of MiB",
                       limit);
    if (!ccache)
        return true;
    if (!cache_folder(arena, "ccache", &folder, failure))
        return false;
    if (mebibytes == 0)
        return folder_remove(folder, failure);
    if (!file_make_folder(links, failure) ||
        !file_write_text(list, link_compilers(arena, ccache, links), failure))
        return false;
    /* Direct mode would miss a new header that hides one later on the search path. */
    *environment = strings_concat(
        arena, *environment,
        STRINGS(arena_format(arena, "PATH=%s:%s", links, getenv("PATH")),
                "CMAKE_C_COMPILER_LAUNCHER=ccache", "CMAKE_CXX_COMPILER_LAUNCHER=ccache",
                arena_format(arena, "CCACHE_DIR=%s", folder),
                arena_format(arena, "CCACHE_MAXSIZE=%" PRIu64 "Mi", (uint64_t)mebibytes),
                arena_format(arena, "CCACHE_BASEDIR=%s", tree->home),
                arena_format(arena, "CCACHE_EXTRAFILES=%s", list), "CCACHE_NOHASHDIR=1",
                "CCACHE_NODIRECT=1"));
    return true;
}
