#include "stats/history.h"

#include "base/name_index.h"

#include <time.h>

struct history_index {
    struct name_index names;          /* of all its cases */
    const struct result_case **shown; /* by the name's number; NULL for a hidden case */
    size_t program;                   /* the first run of the same program */
};

/* Google Benchmark writes ISO 8601 with a zone; early versions wrote a space, and no zone. */
static bool moment_of(const struct results *run, time_t *moment)
{
    struct tm parts = {0};
    const char *rest = run->machine.date ? strptime(run->machine.date, "%Y-%m-%d", &parts) : NULL;

    rest = rest && *rest != '\0' ? strptime(rest + 1, "%H:%M:%S", &parts) : NULL;
    if (!rest)
        return false;
    const time_t east = strptime(rest, "%z", &parts) ? parts.tm_gmtoff : 0;
    *moment = timegm(&parts) - east;
    return true;
}

static struct history_index index_of(struct arena *arena, const struct results *run)
{
    struct history_index index = {0};
    size_t count = 0;

    for (size_t i = 0; i < run->dataset_count; i++) {
        for (size_t k = 0; k < run->datasets[i].case_count; k++) {
            const struct result_case *measured = &run->datasets[i].cases[k];
            const size_t number = name_index_add(arena, &index.names, measured->name);
            if (number == count)
                *ARENA_PUSH(arena, index.shown, count) = NULL;
            if (!measured->hidden && !index.shown[number])
                index.shown[number] = measured;
        }
    }
    return index;
}

/*
 * Two builds of a program may have different paths, and two programs may each have a benchmark of
 * some name. What tells them apart is whether most names of the shorter list are in the other.
 */
static bool is_one_program(struct history history, size_t run, size_t other)
{
    const char *path = history.runs[run]->program_path;
    const char *other_path = history.runs[other]->program_path;
    const struct strings names = history.indexes[run].names.names;
    const struct name_index *others = &history.indexes[other].names;
    size_t shared = 0;

    if (history.runs[run]->origin != history.runs[other]->origin)
        return false;
    if (!path || !other_path || strcmp(path, other_path) == 0)
        return true;
    for (size_t i = 0; i < names.count; i++)
        shared += name_index_has(others, names.items[i]);
    return 2 * shared > names.count || 2 * shared > others->names.count;
}

static size_t program_of(struct history history, size_t run)
{
    for (size_t earlier = run; earlier-- > 0;)
        if (is_one_program(history, run, earlier))
            return history.indexes[earlier].program;
    return run;
}

struct history history_of(struct arena *arena, const struct results *runs, size_t count)
{
    const struct history history = {arena_alloc(arena, count, sizeof(const struct results *)),
                                    count, arena_alloc(arena, count, sizeof *history.indexes)};
    time_t *moments = arena_alloc(arena, count, sizeof *moments);
    bool dated = true;

    for (size_t i = 0; i < count; i++)
        dated = moment_of(&runs[i], &moments[i]) && dated;
    for (size_t i = 0; i < count; i++) {
        size_t place = 0;
        for (size_t k = 0; k < count; k++)
            place += dated && moments[k] != moments[i] ? moments[k] < moments[i] : k < i;
        history.runs[place] = &runs[i];
        history.indexes[place] = index_of(arena, &runs[i]);
    }
    for (size_t i = 0; i < count; i++)
        history.indexes[i].program = program_of(history, i);
    return history;
}

const struct result_case *history_find(struct history history, size_t run, size_t own_run,
                                       const struct result_case *measured)
{
    const struct history_index *index = &history.indexes[run];

    if (index->program != history.indexes[own_run].program ||
        history.runs[run]->metric != history.runs[own_run]->metric)
        return NULL;
    const size_t number = name_index_find(&index->names, measured->name);
    return number < index->names.names.count ? index->shown[number] : NULL;
}

size_t history_first_alike(struct history history, size_t run)
{
    size_t first = 0;

    while (history.indexes[first].program != history.indexes[run].program ||
           history.runs[first]->metric != history.runs[run]->metric)
        first++;
    return first;
}

struct strings history_programs(struct arena *arena, struct history history, size_t run)
{
    struct strings programs = {0};

    for (size_t i = 0; i < history.count; i++)
        if (history.runs[i]->program && history.indexes[i].program == history.indexes[run].program)
            strings_add_once(arena, &programs, history.runs[i]->program);
    return programs;
}

bool history_repeats(struct history history, size_t run)
{
    const struct history_index *index = &history.indexes[run];

    for (size_t i = 0; i < index->names.names.count; i++) {
        const struct result_case *measured = index->shown[i];
        size_t later = run + 1;
        while (measured && later < history.count && !history_find(history, later, run, measured))
            later++;
        if (measured && later == history.count)
            return false;
    }
    return true;
}
