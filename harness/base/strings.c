#include "base/strings.h"

void strings_add(struct arena *arena, struct strings *names, const char *name)
{
    *ARENA_PUSH(arena, names->items, names->count) = name;
}

void strings_add_once(struct arena *arena, struct strings *names, const char *name)
{
    if (!strings_has(*names, name))
        strings_add(arena, names, name);
}

void strings_split(struct arena *arena, struct strings *names, const char *text, char separator)
{
    for (;;) {
        const char *end = strchrnul(text, separator);
        strings_add(arena, names, arena_adopt(arena, strndup(text, (size_t)(end - text))));
        if (*end == '\0')
            return;
        text = end + 1;
    }
}

struct strings strings_pieces(struct arena *arena, const char *text, char separator)
{
    struct strings pieces = {0};

    if (text && *text != '\0')
        strings_split(arena, &pieces, text, separator);
    return pieces;
}

struct strings strings_from(struct arena *arena, const char *const *array)
{
    struct strings names = {0};

    for (; array && *array; array++)
        strings_add(arena, &names, *array);
    return names;
}

struct strings strings_concat(struct arena *arena, struct strings first, struct strings second)
{
    struct strings both = {0};

    for (size_t i = 0; i < first.count + second.count; i++)
        strings_add(arena, &both, i < first.count ? first.items[i] : second.items[i - first.count]);
    return both;
}

struct strings strings_copy(struct arena *arena, struct strings names)
{
    return strings_concat(arena, names, (struct strings){0});
}

size_t strings_index(struct strings names, const char *name)
{
    size_t index = 0;

    while (index < names.count && strcmp(names.items[index], name) != 0)
        index++;
    return index;
}

bool strings_has(struct strings names, const char *name)
{
    return strings_index(names, name) < names.count;
}

static int by_bytes(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void strings_sort(struct strings names)
{
    if (names.count > 0)
        qsort(names.items, names.count, sizeof *names.items, by_bytes);
}

bool strings_same(struct strings first, struct strings second)
{
    size_t shared = 0;

    for (size_t i = 0; i < first.count; i++)
        shared += strings_has(second, first.items[i]);
    return shared == first.count && shared == second.count;
}

const char *strings_join(struct arena *arena, struct strings names, const char *separator)
{
    size_t size = 1;

    for (size_t i = 0; i < names.count; i++)
        size += strlen(separator) + strlen(names.items[i]);
    char *joined = arena_alloc(arena, size, 1);
    char *end = joined;
    for (size_t i = 0; i < names.count; i++)
        end = stpcpy(stpcpy(end, i > 0 ? separator : ""), names.items[i]);
    return joined;
}
