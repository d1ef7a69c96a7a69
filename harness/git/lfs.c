#include "git/lfs.h"

#include <glib.h>

const char *lfs_pointer_hash(struct arena *arena, const char *path)
{
    static const char start[] = "version https://git-lfs.github.com/spec/v1\noid sha256:";
    enum { HASH_DIGITS = 64 };
    char text[sizeof start + HASH_DIGITS] = "";
    const char *hash = text + strlen(start);
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;

    if (!file)
        return NULL;
    const bool is_pointer = fread(text, sizeof text - 1, 1, file) == 1 &&
                            g_str_has_prefix(text, start) &&
                            strspn(hash, "0123456789abcdef") == HASH_DIGITS;
    fclose(file);
    return is_pointer ? arena_copy(arena, hash) : NULL;
}

bool lfs_refuse_pointer(const char *path, const char *name, struct bb_failure *failure)
{
    struct arena arena = {0};
    const bool is_pointer = lfs_pointer_hash(&arena, path) != NULL;

    arena_free(&arena);
    return !is_pointer ||
           bb_fail(failure,
                   "%s is a Git LFS pointer, and not the data; get the data with 'git lfs pull'",
                   name);
}
