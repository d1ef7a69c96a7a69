#include "build/paths.h"

#include "base/file.h"
#include "base/process.h"
#include "base/text.h"
#include "build/toolchain.h"

#include <unistd.h>

/* Beside the program in a build folder, and in lib/ once it is installed. */
bool paths_find(struct arena *arena, const char *name, const char **path,
                struct bb_failure *failure)
{
    const char *program = NULL;

    if (!process_own_path(arena, &program, failure))
        return false;
    const char *resources = path_folder(arena, program);
    if (access(arena_format(arena, "%s/sdk/matrix.txt", resources), F_OK) != 0)
        resources = path_plain(arena, arena_format(arena, "%s/../lib/boardbench", resources));
    *path = arena_format(arena, "%s/%s", resources, name);
    return access(resources, F_OK) == 0 ||
           bb_fail(failure,
                   "cannot find %s. The program works only in its build folder or its installed "
                   "prefix; link to it instead of copying it",
                   resources);
}

const char *paths_samples(struct arena *arena)
{
    struct bb_failure ignored;
    const char *path = NULL;
    const char *real = paths_find(arena, "../../" INSTALLED_SAMPLES, &path, &ignored)
                           ? file_real_path(arena, path)
                           : NULL;

    return real ? strings_command(arena, STRINGS(real)) : SOURCE_SAMPLES;
}

bool paths_load_catalog(struct arena *arena, struct catalog *catalog, struct bb_failure *failure)
{
    const struct strings more = strings_pieces(arena, getenv(MODULE_PATH_VARIABLE), ':');
    const char *own = NULL;

    return paths_find(arena, "sdk", &own, failure) &&
           catalog_load(arena, strings_concat(arena, STRINGS(own), more), catalog, failure);
}

bool paths_find_builds(struct arena *arena, struct catalog *catalog, struct bb_failure *failure)
{
    struct toolchain_request request = {0};

    return paths_find(arena, "sdk/matrix.txt", &request.matrix, failure) &&
           toolchain_find(arena, request, catalog, failure);
}

const char *paths_revision(struct arena *arena)
{
    struct bb_failure ignored;
    struct bb_text text;
    const char *path = NULL;

    if (!paths_find(arena, "revision.txt", &path, &ignored) ||
        !text_read(arena, path, &text, &ignored))
        return "unknown";
    return arena_copy_until(arena, text.content, "\n");
}
