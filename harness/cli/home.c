#include "cli/home.h"

#include "system/process.h"
#include "system/text.h"

bool home_path(struct arena *arena, const char *name, const char **path, struct bb_failure *failure)
{
    const char *program = NULL;

    if (!process_own_path(arena, &program, failure))
        return false;
    *path = arena_format(arena, "%.*s%s", (int)(basename(program) - program), program, name);
    return true;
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
