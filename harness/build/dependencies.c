#include "build/dependencies.h"

#include "base/checksum.h"
#include "base/name_index.h"

#include <glib.h>

struct file_contents {
    struct arena *arena;
    struct name_index paths;
    uint64_t *hashes;
    size_t count;
};

struct file_contents *contents_open(struct arena *arena)
{
    struct file_contents *contents = arena_alloc(arena, 1, sizeof *contents);

    contents->arena = arena;
    return contents;
}

uint64_t contents_hash_now(const char *path)
{
    g_autofree char *text = NULL;
    gsize size = 0;

    return g_file_get_contents(path, &text, &size, NULL) ? checksum((struct bb_bytes){text, size})
                                                         : 0;
}

uint64_t contents_hash(struct file_contents *contents, const char *path)
{
    const size_t index = name_index_add(contents->arena, &contents->paths, path);

    if (index == contents->count)
        *ARENA_PUSH(contents->arena, contents->hashes, contents->count) = contents_hash_now(path);
    return contents->hashes[index];
}

/* The names after the target, with Make's escapes. Any of `gaps` ends a name, as does " \\\n". */
static struct strings split_rule(struct arena *arena, const char *text, const char *gaps)
{
    const char *at = strstr(text, ": ");
    char *to = arena_alloc(arena, strlen(text) + 1, 1);
    struct strings paths = {0};

    for (at = at ? at + 1 : ""; *at != '\0' && *at != '\n';) {
        if (*at == ' ' || g_str_has_prefix(at, "\\\n")) {
            at += *at == ' ' ? 1 : 2;
            continue;
        }
        strings_add(arena, &paths, to);
        for (; !strchr(gaps, *at) && !g_str_has_prefix(at, " \\\n"); *to++ = *at++)
            at +=
                (at[0] == '\\' && (at[1] == ' ' || at[1] == '#')) || (at[0] == '$' && at[1] == '$');
        to++;
    }
    return paths;
}

struct strings dependencies_of_rule(struct arena *arena, const char *text)
{
    return split_rule(arena, text, " \n");
}

struct strings dependencies_of_link(struct arena *arena, const char *text)
{
    return split_rule(arena, text, "\n");
}
