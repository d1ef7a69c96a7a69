#include "base/name_index.h"

#include <glib.h>

static void release(void *table)
{
    g_hash_table_unref(table);
}

size_t name_index_add(struct arena *arena, struct name_index *index, const char *name)
{
    const size_t number = name_index_find(index, name);

    if (!index->table) {
        index->table = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
        arena_defer(arena, release, index->table);
    }
    if (number == index->names.count) {
        char *copy = arena_copy(arena, name);
        size_t *kept = g_new(size_t, 1);
        *kept = number;
        g_hash_table_insert(index->table, copy, kept);
        strings_add(arena, &index->names, copy);
    }
    return number;
}

size_t name_index_find(const struct name_index *index, const char *name)
{
    const size_t *number = index->table ? g_hash_table_lookup(index->table, name) : NULL;

    return number ? *number : index->names.count;
}

bool name_index_has(const struct name_index *index, const char *name)
{
    return name_index_find(index, name) < index->names.count;
}
