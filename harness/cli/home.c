#include "cli/home.h"

#include "system/file.h"
#include "system/process.h"
#include "system/text.h"

#include <libgen.h>
#include <unistd.h>

/* Beside the program in a build folder, and in lib/ once it is installed. */
static bool find_home(struct arena *arena, const char **home, bool *installed,
                      struct bb_failure *failure)
{
    const char *program = NULL;

    if (!process_own_path(arena, &program, failure))
        return false;
    *home = dirname(arena_format(arena, "%s", program));
    *installed = access(arena_format(arena, "%s/kit/matrix.cmake", *home), F_OK) != 0;
    if (*installed)
        *home = arena_format(arena, "%s/lib/boardbench", dirname(arena_format(arena, "%s", *home)));
    return true;
}

bool home_path(struct arena *arena, const char *name, const char **path, struct bb_failure *failure)
{
    const char *home = NULL;
    bool installed = false;

    if (!find_home(arena, &home, &installed, failure))
        return false;
    *path = arena_format(arena, "%s/%s", home, name);
    return access(home, F_OK) == 0 ||
           bb_fail(failure,
                   "cannot find %s. The program works only in its build folder or its installed "
                   "prefix; link to it instead of copying it",
                   home);
}

bool home_is_installed(struct arena *arena)
{
    struct bb_failure ignored;
    const char *home = NULL;
    bool installed = false;

    return find_home(arena, &home, &installed, &ignored) && installed;
}

const char *home_samples(struct arena *arena)
{
    struct bb_failure ignored;
    const char *path = NULL;

    if (!home_is_installed(arena) || !home_path(arena, "../../" INSTALLED_SAMPLES, &path, &ignored))
        return SOURCE_SAMPLES;
    const char *real = file_real_path(arena, path);
    return names_command(arena, NAMES(real ? real : path));
}

bool home_catalog(struct arena *arena, struct catalog *catalog, struct bb_failure *failure)
{
    const char *more = getenv(MODULE_PATH_VARIABLE);
    const char *own = NULL;
    struct names folders = {0};

    if (!home_path(arena, "modules", &own, failure))
        return false;
    names_add(arena, &folders, own);
    if (more && *more)
        names_split(arena, &folders, more, ':');
    return catalog_load(arena, folders, catalog, failure);
}

const char *home_revision(struct arena *arena)
{
    struct bb_failure ignored;
    struct bb_text text;
    const char *path = NULL;

    if (!home_path(arena, "revision.txt", &path, &ignored) ||
        !text_read(arena, path, &text, &ignored))
        return "unknown";
    return arena_format(arena, "%.*s", (int)strcspn(text.content, "\n"), text.content);
}
