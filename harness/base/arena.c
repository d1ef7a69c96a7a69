#include "base/arena.h"

struct cleanup {
    void (*release)(void *);
    void *resource;
};

void arena_defer(struct arena *arena, void (*release)(void *), void *resource)
{
    struct cleanup *cleanup = bb_append(&arena->cleanups, sizeof *cleanup);

    *cleanup = (struct cleanup){release, resource};
}

void *arena_adopt(struct arena *arena, void *allocated)
{
    arena_defer(arena, free, bb_must(allocated));
    return allocated;
}

void *arena_alloc(struct arena *arena, size_t count, size_t size)
{
    return arena_adopt(arena, calloc(count ? count : 1, size));
}

char *arena_format(struct arena *arena, const char *format, ...)
{
    char *text = NULL;
    va_list arguments;

    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return arena_adopt(arena, length < 0 ? NULL : text);
}

char *arena_copy(struct arena *arena, const char *text)
{
    return text ? arena_adopt(arena, strdup(text)) : NULL;
}

char *arena_copy_until(struct arena *arena, const char *text, const char *stops)
{
    return arena_adopt(arena, strndup(text, strcspn(text, stops)));
}

/* The capacity is the next power of two, so it need not be stored. */
void *arena_grow(struct arena *arena, void *items, size_t count, size_t size)
{
    if (count == 0)
        return arena_alloc(arena, 1, size);
    if ((count & (count - 1)) != 0)
        return items;
    return memcpy(arena_alloc(arena, 2 * count, size), items, count * size);
}

void arena_free(struct arena *arena)
{
    const struct cleanup *cleanups = arena->cleanups.data;

    for (size_t i = arena->cleanups.size / sizeof *cleanups; i-- > 0;)
        cleanups[i].release(cleanups[i].resource);
    free(arena->cleanups.data);
    *arena = (struct arena){0};
}
