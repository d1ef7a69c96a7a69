#include "stats/sweeps.h"

#include "base/name_index.h"

#include <math.h>

/* In a family with no more datasets than these, all are main ones, or all are ranked. */
enum { ALL_MAIN = 2, ALL_RANKED = 3 };

/* Numbers that differ by a smaller share cannot be told apart on an axis. */
static const double RESOLUTION = 1e-7;

/* Equal for datasets that differ at most in the value of that setting. */
static const char *sweep_identity(struct arena *arena, const struct result_dataset *dataset,
                                  size_t key)
{
    struct strings settings = {0};

    for (size_t i = 0; i < dataset->keys.count; i++)
        strings_add(arena, &settings,
                    i == key ? dataset->keys.items[i]
                             : arena_format(arena, "%s=%s", dataset->keys.items[i],
                                            dataset->values.items[i]));
    strings_sort(settings);
    return strings_command(
        arena, strings_concat(arena, STRINGS(dataset->family, dataset->name), settings));
}

static int left_to_right(const void *left, const void *right)
{
    const struct sweep_point *a = left;
    const struct sweep_point *b = right;

    return (a->x > b->x) - (a->x < b->x);
}

/* Through zero there is no logarithmic axis to set the small numbers apart. */
static bool is_crowded(const struct result_sweep *sweep)
{
    const struct sweep_point *points = sweep->points;
    const double even_gap = (points[sweep->count - 1].x - points[0].x) / (double)(sweep->count - 1);

    for (size_t i = 1; points[0].x <= 0 && i < sweep->count; i++)
        if (points[i].x - points[i - 1].x < even_gap / 10)
            return true;
    return false;
}

/* The points by rising value, or NULL unless all are numbers that an axis can tell apart. */
static struct sweep_point *as_numbers(struct arena *arena, const struct result_sweep *sweep)
{
    struct sweep_point *points = arena_alloc(arena, sweep->count, sizeof *points);

    for (size_t i = 0; i < sweep->count; i++) {
        char *end = NULL;
        points[i] = sweep->points[i];
        points[i].x = points[i].value = strtod(points[i].label, &end);
        if (end == points[i].label || *end != '\0' ||
            (points[i].x != 0 && !results_plausible(fabs(points[i].x))))
            return NULL;
    }
    qsort(points, sweep->count, sizeof *points, left_to_right);
    for (size_t i = 1; i < sweep->count; i++)
        if (points[i].x - points[i - 1].x <= RESOLUTION * fabs(points[i].x))
            return NULL;
    return points;
}

/* Numbers go where they belong on an axis. Other values are spaced evenly, as they were given. */
static void place_points(struct arena *arena, struct result_sweep *sweep)
{
    struct sweep_point *numbers = as_numbers(arena, sweep);

    sweep->numeric = numbers != NULL;
    if (numbers) {
        sweep->points = numbers;
        sweep->is_ordinal = is_crowded(sweep);
    }
    for (size_t i = 0; i < sweep->count && (sweep->is_ordinal || !sweep->numeric); i++)
        sweep->points[i].x = (double)i;
}

size_t sweep_series(struct arena *arena, const struct result_sweep *sweep, bool by_build,
                    const char *shared, struct sweep_series **series)
{
    struct name_index names = {0};
    size_t count = 0;

    *series = NULL;
    for (size_t point = 0; point < sweep->count; point++) {
        const struct result_dataset *dataset = sweep->points[point].dataset;
        for (size_t i = 0; i < dataset->case_count; i++) {
            const struct result_case *measured = &dataset->cases[i];
            const char *name = by_build ? measured->build->name : measured->kernel;
            const bool belongs =
                by_build ? strcmp(measured->kernel, shared) == 0
                         : measured->unverified || strcmp(measured->build->name, shared) == 0;
            if (measured->hidden || !belongs)
                continue;
            const size_t number = name_index_add(arena, &names, name);
            if (number >= count)
                *ARENA_PUSH(arena, *series, count) = (struct sweep_series){
                    name, arena_alloc(arena, sweep->count, sizeof(const struct result_case *))};
            if (!(*series)[number].cases[point])
                (*series)[number].cases[point] = measured;
        }
    }
    return count;
}

/* Whether some kernel has times in that build on two of the points. */
static bool has_line(const struct result_sweep *sweep, const char *build)
{
    struct arena brief = {0};
    struct name_index seen = {0};
    bool is_found = false;

    for (size_t point = 0; point < sweep->count && !is_found; point++) {
        const struct result_dataset *dataset = sweep->points[point].dataset;
        const size_t earlier = seen.names.count;
        for (const struct result_case *measured = dataset->cases;
             measured < dataset->cases + dataset->case_count && !is_found; measured++)
            is_found = !measured->hidden && strcmp(measured->build->name, build) == 0 &&
                       name_index_add(&brief, &seen, measured->kernel) < earlier;
    }
    arena_free(&brief);
    return is_found;
}

/* One for each setting of each dataset shown, with all the datasets that differ only in that. */
static struct result_sweeps gather(struct arena *arena, const struct results *results)
{
    struct result_sweeps all = {0};
    struct name_index identities = {0};

    for (const struct result_dataset *dataset = results->datasets;
         dataset < results->datasets + results->dataset_count; dataset++) {
        for (size_t i = 0; i < dataset->keys.count && results_shown(dataset) > 0; i++) {
            const size_t number =
                name_index_add(arena, &identities, sweep_identity(arena, dataset, i));
            if (number >= all.sweep_count)
                *ARENA_PUSH(arena, all.sweeps, all.sweep_count) =
                    (struct result_sweep){.key = dataset->keys.items[i]};
            struct result_sweep *sweep = &all.sweeps[number];
            *ARENA_PUSH(arena, sweep->points, sweep->count) =
                (struct sweep_point){dataset, dataset->values.items[i]};
        }
    }
    return all;
}

/* Of two sweeps through a dataset, the one along threads shows it better, and then the longer. */
static size_t merit(const struct results *results, const struct result_sweep *sweep)
{
    return sweep->is_threads ? 2 * results->dataset_count + 2 : 2 * sweep->count + sweep->numeric;
}

/* Marks the incidental ones and the groups, and returns how many pass through each dataset. */
static size_t *relate(struct arena *arena, const struct results *results,
                      struct result_sweeps *sweeps)
{
    size_t *through = arena_alloc(arena, results->dataset_count, sizeof *through);
    size_t *best = arena_alloc(arena, results->dataset_count, sizeof *best);
    size_t *firsts = NULL;
    size_t group_count = 0;
    struct name_index groups = {0};

    for (size_t k = 0; k < sweeps->sweep_count; k++) {
        const struct result_sweep *sweep = &sweeps->sweeps[k];
        for (size_t i = 0; i < sweep->count; i++) {
            const ptrdiff_t dataset = sweep->points[i].dataset - results->datasets;
            if (through[dataset]++ == 0 ||
                merit(results, sweep) > merit(results, &sweeps->sweeps[best[dataset]]))
                best[dataset] = k;
        }
    }
    for (size_t k = 0; k < sweeps->sweep_count; k++) {
        struct result_sweep *sweep = &sweeps->sweeps[k];
        sweep->incidental = true;
        for (size_t i = 0; i < sweep->count; i++)
            if (best[sweep->points[i].dataset - results->datasets] == k)
                sweep->incidental = false;
        const size_t number =
            name_index_add(arena, &groups,
                           arena_format(arena, "%d %s=%s", sweep->incidental, sweep->key,
                                        sweep->points[0].dataset->family));
        if (number >= group_count)
            *ARENA_PUSH(arena, firsts, group_count) = k;
        sweep->group = firsts[number];
    }
    return through;
}

/* The main dataset has the most cases, then the most sweeps. Of equals, it is the middle one. */
static void assign_roles(struct arena *arena, const struct results *results, const char *family,
                         const size_t *through, struct result_sweeps *sweeps)
{
    size_t *members = NULL;
    size_t *best = arena_alloc(arena, results->dataset_count, sizeof *best);
    size_t count = 0;
    size_t best_count = 0;
    size_t best_weight = 0;

    for (size_t i = 0; i < results->dataset_count; i++)
        if (strcmp(results->datasets[i].family, family) == 0 &&
            results_shown(&results->datasets[i]) > 0)
            *ARENA_PUSH(arena, members, count) = i;
    for (size_t i = 0; i < count; i++) {
        const struct result_dataset *dataset = &results->datasets[members[i]];
        const size_t on_sweeps = through[members[i]];
        const size_t weight = results_shown(dataset) * (sweeps->sweep_count + 1) + on_sweeps;
        if (count <= ALL_MAIN)
            sweeps->roles[members[i]] = ROLE_MAIN;
        else
            sweeps->roles[members[i]] =
                count <= ALL_RANKED || on_sweeps == 0 ? ROLE_RANKED : ROLE_SWEEP_POINT;
        if (weight > best_weight) {
            best_weight = weight;
            best_count = 0;
        }
        if (weight == best_weight)
            best[best_count++] = members[i];
    }
    if (best_count > 0)
        sweeps->roles[best[best_count / 2]] = ROLE_MAIN;
}

struct result_sweeps sweeps_find(struct arena *arena, const struct results *results)
{
    struct result_sweeps sweeps = {
        .roles = arena_alloc(arena, results->dataset_count, sizeof *sweeps.roles)};
    const struct result_sweeps all = gather(arena, results);
    struct strings families = {0};

    for (size_t i = 0; i < results->dataset_count; i++)
        strings_add_once(arena, &families, results->datasets[i].family);
    for (struct result_sweep *sweep = all.sweeps; sweep < all.sweeps + all.sweep_count; sweep++) {
        for (size_t i = 0; i < results->build_count && sweep->count > 1; i++)
            if (has_line(sweep, results->builds[i].name))
                strings_add_once(arena, &sweep->builds, results->builds[i].name);
        if (sweep->builds.count == 0)
            continue;
        place_points(arena, sweep);
        sweep->is_threads = sweep->numeric && strcmp(sweep->key, "threads") == 0;
        *ARENA_PUSH(arena, sweeps.sweeps, sweeps.sweep_count) = *sweep;
    }
    const size_t *through = relate(arena, results, &sweeps);
    for (size_t i = 0; i < families.count; i++)
        assign_roles(arena, results, families.items[i], through, &sweeps);
    return sweeps;
}
