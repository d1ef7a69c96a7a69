/* One lifetime for many allocations. What a function returns belongs to the arena that it took. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "boardbench_dataset.h"

/* Starts as {0}. */
struct arena {
    struct bb_buffer cleanups;
};

/* A zeroed array. */
void *arena_alloc(struct arena *arena, size_t count, size_t size);

/* Takes over memory from malloc, and returns it. */
void *arena_adopt(struct arena *arena, void *allocated);

__attribute__((format(printf, 2, 3))) char *arena_format(struct arena *arena, const char *format,
                                                         ...);

/* NULL for NULL. */
char *arena_copy(struct arena *arena, const char *text);

/* A copy of the text before the first of the characters `stops`, or of all of it. */
char *arena_copy_until(struct arena *arena, const char *text, const char *stops);

/* Has arena_free call `release(resource)`. The last one deferred goes first. */
void arena_defer(struct arena *arena, void (*release)(void *), void *resource);

void arena_free(struct arena *arena);

/* Appends a zeroed element to an array that started as NULL and 0, and yields its address. */
#define ARENA_PUSH(arena, items, count) \
    ((items) = arena_grow(arena, items, count, sizeof(__typeof__(*(items)))), &(items)[(count)++])

void *arena_grow(struct arena *arena, void *items, size_t count, size_t size);

#endif
