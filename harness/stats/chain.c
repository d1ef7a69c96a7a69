#include "stats/chain.h"

#include "base/name_index.h"

struct chain_link *chain_find(const struct chain *chain, const char *commit)
{
    for (size_t i = 0; commit && i < chain->count; i++)
        if (strcmp(chain->links[i].commit, commit) == 0)
            return &chain->links[i];
    return NULL;
}

void chain_add(struct arena *arena, struct chain *chain, struct chain_link link)
{
    struct chain_link *known = chain_find(chain, link.commit);

    if (!known) {
        *ARENA_PUSH(arena, chain->links, chain->count) = link;
        return;
    }
    /* A commit that now follows another must be compared anew. */
    const bool has_moved =
        link.previous && (!known->previous || strcmp(known->previous, link.previous) != 0);
    if (has_moved || known->state == LINK_PENDING ||
        (link.state == LINK_COMPARED && known->state != LINK_COMPARED)) {
        link.previous = link.previous ? link.previous : known->previous;
        *known = link;
    }
}

struct chain chain_path(struct arena *arena, const struct chain *chain, const char *first,
                        const char *last)
{
    struct chain_link *links = arena_alloc(arena, chain->count + 1, sizeof *links);
    struct chain path = *chain;
    size_t start = chain->count;

    for (const struct chain_link *link = chain_find(chain, last); link && start > 0;) {
        links[--start] = *link;
        link = first && strcmp(link->commit, first) == 0 ? NULL : chain_find(chain, link->previous);
    }
    path.links = links + start;
    path.count = chain->count - start;
    return path;
}

struct chain chain_longest_path(struct arena *arena, const struct chain *chain)
{
    bool *is_followed = arena_alloc(arena, chain->count + 1, sizeof *is_followed);
    struct chain longest = chain_path(arena, chain, NULL, NULL);

    for (size_t i = 0; i < chain->count; i++) {
        const struct chain_link *previous = chain_find(chain, chain->links[i].previous);
        if (previous)
            is_followed[previous - chain->links] = true;
    }
    for (size_t i = 0; i < chain->count; i++) {
        const struct chain path =
            is_followed[i] ? longest : chain_path(arena, chain, NULL, chain->links[i].commit);
        longest = path.count >= longest.count ? path : longest;
    }
    return longest;
}

size_t chain_count(const struct chain *chain, enum link_state state)
{
    size_t count = 0;

    for (size_t i = 0; i < chain->count; i++)
        count += chain->links[i].state == state;
    return count;
}

static bool admits(const char *name, const char *other)
{
    return !name || (other && strcmp(name, other) == 0);
}

bool chain_covers(const struct change *change, const struct change *subject)
{
    return strcmp(change->kernel, subject->kernel) == 0 && admits(change->build, subject->build) &&
           admits(change->dataset, subject->dataset);
}

bool chain_overlaps(const struct change *one, const struct change *other)
{
    return chain_covers(one, other) || chain_covers(other, one);
}

const struct change *chain_change_of(const struct changes *changes, const struct change *subject)
{
    for (size_t i = 0; i < changes->count; i++)
        if (chain_covers(&changes->items[i], subject))
            return &changes->items[i];
    return NULL;
}

const struct change *chain_change_near(const struct changes *changes, const struct change *subject)
{
    for (size_t i = 0; i < changes->count; i++)
        if (chain_overlaps(&changes->items[i], subject))
            return &changes->items[i];
    return NULL;
}

/* The series of one kernel, by their numbers. */
struct kernel_series {
    size_t *numbers;
    size_t count;
};

/* A module that was identical has no dataset, and stands for any. */
static void add_case(struct arena *arena, const struct change *change, struct kernel_series *own,
                     struct chain_series **series, size_t *count)
{
    for (size_t i = 0; *series && i < own->count; i++) {
        struct chain_series *known = &(*series)[own->numbers[i]];
        if (chain_covers(change, known->subject))
            return;
        if (chain_covers(known->subject, change)) {
            known->subject = change;
            return;
        }
    }
    *ARENA_PUSH(arena, own->numbers, own->count) = *count;
    ARENA_PUSH(arena, *series, *count)->subject = change;
}

static void add_level(const struct chain *path, size_t link, const struct change *change,
                      struct chain_series *series)
{
    if (series->changes[link] || !chain_covers(change, series->subject))
        return;
    if (series->last == 0) {
        const struct chain_link *base =
            chain_find(path, change->base ? change->base : path->links[link].base);
        series->first = series->last = base ? (size_t)(base - path->links) : link;
        series->levels[series->first] = 1;
    }
    series->levels[link] =
        series->levels[series->last] * (change->measured ? change->ratio.median : 1);
    series->changes[link] = change;
    series->last = link;
}

size_t chain_series(struct arena *arena, const struct chain *path, struct chain_series **series)
{
    struct name_index kernels = {0};
    struct kernel_series *by_kernel = NULL;
    size_t kernel_count = 0;
    size_t count = 0;

    *series = NULL;
    for (size_t i = 1; i < path->count; i++) {
        for (size_t k = 0; k < path->links[i].changes.count; k++) {
            const struct change *change = &path->links[i].changes.items[k];
            const size_t number = name_index_add(arena, &kernels, change->kernel);
            if (number >= kernel_count)
                (void)ARENA_PUSH(arena, by_kernel, kernel_count);
            if (change_has_ratio(change))
                add_case(arena, change, &by_kernel[number], series, &count);
        }
    }
    for (size_t i = 0; i < count; i++) {
        (*series)[i].levels = arena_alloc(arena, path->count, sizeof(double));
        (*series)[i].changes = arena_alloc(arena, path->count, sizeof(const struct change *));
    }
    for (size_t i = 1; i < path->count && count > 0; i++) {
        for (size_t k = 0; k < path->links[i].changes.count; k++) {
            const struct change *change = &path->links[i].changes.items[k];
            const struct kernel_series *own = &by_kernel[name_index_find(&kernels, change->kernel)];
            for (size_t s = 0; s < own->count && change_has_ratio(change); s++)
                add_level(path, i, change, &(*series)[own->numbers[s]]);
        }
    }
    return count;
}

size_t chain_steps(struct arena *arena, const struct chain *path, struct chain_step **steps)
{
    size_t count = 0;

    *steps = NULL;
    for (size_t i = 1; i < path->count; i++) {
        const struct chain_link *link = &path->links[i];
        for (const struct change *change = link->changes.items;
             change < link->changes.items + link->changes.count; change++)
            if (change->verdict == VERDICT_SLOWER || change->verdict == VERDICT_FASTER)
                *ARENA_PUSH(arena, *steps, count) = (struct chain_step){link, change};
    }
    return count;
}
