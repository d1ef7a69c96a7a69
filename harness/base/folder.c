#include "base/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fts.h>
#include <sys/stat.h>

struct strings folder_names(struct arena *arena, const char *folder)
{
    struct dirent **entries = NULL;
    struct strings names = {0};
    const int count = scandir(folder, &entries, NULL, alphasort);

    for (int i = 0; i < count; i++) {
        if (!strings_has(STRINGS(".", ".."), entries[i]->d_name))
            strings_add(arena, &names, arena_copy(arena, entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    return names;
}

struct folder_content folder_list(struct arena *arena, const char *folder)
{
    struct folder_content content = {0};

    strings_add(arena, &content.folders, ".");
    for (size_t i = 0; i < content.folders.count; i++) {
        const char *parent = i == 0 ? "" : arena_format(arena, "%s/", content.folders.items[i]);
        const struct strings names =
            folder_names(arena, arena_format(arena, "%s/%s", folder, parent));
        for (size_t k = 0; k < names.count; k++) {
            const char *path = arena_format(arena, "%s/%s%s", folder, parent, names.items[k]);
            struct stat about;
            if (lstat(path, &about) != 0)
                continue;
            strings_add(arena,
                        S_ISDIR(about.st_mode)   ? &content.folders
                        : S_ISLNK(about.st_mode) ? &content.links
                                                 : &content.files,
                        path + strlen(folder) + 1);
        }
    }
    return content;
}

bool folder_remove(const char *path, struct bb_failure *failure)
{
    char *roots[] = {strdup(path), NULL};
    FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR | FTS_XDEV, NULL);
    int error = walk ? 0 : errno;

    for (const FTSENT *entry; walk && (entry = fts_read(walk));) {
        /* Some builds leave folders that cannot be written to. */
        if (entry->fts_info == FTS_D)
            chmod(entry->fts_path, S_IRWXU);
        else if (remove(entry->fts_path) != 0 && errno != ENOENT && errno != ENOTDIR && error == 0)
            error = errno;
    }
    if (walk)
        fts_close(walk);
    free(roots[0]);
    return error == 0 || bb_fail(failure, "cannot remove %s: %s", path, strerror(error));
}

static void remove_quietly(void *path)
{
    struct bb_failure ignored;

    folder_remove(path, &ignored);
}

void folder_remove_with(struct arena *arena, const char *path)
{
    arena_defer(arena, remove_quietly, arena_copy(arena, path));
}
