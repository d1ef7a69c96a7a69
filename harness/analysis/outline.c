#include "analysis/outline.h"

#include "analysis/ranking.h"

#include <math.h>

/* In a family with no more datasets than these, all are main ones, or all are ranked. */
enum { ALL_MAIN = 2, ALL_RANKED = 3 };

/* Numbers that differ by a smaller share cannot be told apart on an axis. */
static const double RESOLUTION = 1e-7;

/* Whether two datasets agree in everything but, perhaps, the value of `key`. */
static bool in_line(const struct result_dataset *a, const struct result_dataset *b, const char *key)
{
    if (strcmp(a->family, b->family) != 0 || strcmp(a->name, b->name) != 0 ||
        a->keys.count != b->keys.count)
        return false;
    for (size_t i = 0; i < a->keys.count; i++) {
        const char *theirs = results_value(b, a->keys.items[i]);
        if (!theirs ||
            (strcmp(a->keys.items[i], key) != 0 && strcmp(a->values.items[i], theirs) != 0))
            return false;
    }
    return true;
}

static int left_to_right(const void *left, const void *right)
{
    const struct stop *a = left;
    const struct stop *b = right;

    return (a->x > b->x) - (a->x < b->x);
}

/* Numbers go where they belong on an axis. Other values are spaced evenly, as they were given. */
static void place_stops(struct course *course)
{
    course->numeric = true;
    for (size_t i = 0; i < course->count; i++) {
        struct stop *stop = &course->stops[i];
        char *end = NULL;
        stop->x = strtod(stop->label, &end);
        course->numeric = course->numeric && end > stop->label && *end == '\0' &&
                          (stop->x == 0 || results_plausible(fabs(stop->x)));
        for (size_t k = 0; k < i; k++)
            course->numeric =
                course->numeric && fabs(course->stops[k].x - stop->x) > RESOLUTION * fabs(stop->x);
    }
    for (size_t i = 0; i < course->count && !course->numeric; i++)
        course->stops[i].x = (double)i;
    qsort(course->stops, course->count, sizeof *course->stops, left_to_right);
}

size_t course_coverage(const struct course *course, const char *kernel, const char *build)
{
    size_t count = 0;

    for (size_t i = 0; i < course->count; i++)
        count += results_rival(course->stops[i].dataset, kernel, build) != NULL;
    return count;
}

static void find_builds(struct arena *arena, const struct results *results, struct course *course)
{
    const struct names kernels = results_kernels(arena, results, course->stops[0].dataset->family);

    for (size_t b = 0; b < results->build_count; b++) {
        const char *build = results->builds[b].name;
        for (size_t k = 0; k < kernels.count; k++) {
            size_t count = 0;
            for (size_t i = 0; i < course->count; i++)
                count += results_find(course->stops[i].dataset, kernels.items[k], build) != NULL;
            if (count > 1)
                names_add_once(arena, &course->builds, build);
        }
    }
}

/* Adds the course along `key`, if there is one and this is its first dataset. */
static void add_course(struct arena *arena, const struct results *results,
                       const struct result_dataset *first, const char *key, struct outline *outline)
{
    struct course course = {.key = key};

    for (const struct result_dataset *dataset = results->datasets;
         dataset < results->datasets + results->dataset_count; dataset++) {
        if (!in_line(first, dataset, key) || results_shown(dataset) == 0)
            continue;
        if (dataset < first)
            return;
        *ARENA_PUSH(arena, course.stops, course.count) =
            (struct stop){dataset, results_value(dataset, key)};
    }
    if (course.count < 2)
        return;
    place_stops(&course);
    find_builds(arena, results, &course);
    if (course.builds.count > 0)
        *ARENA_PUSH(arena, outline->courses, outline->course_count) = course;
}

/* How many courses of at least that many stops pass through the dataset. */
static size_t crossings(const struct outline *outline, const struct result_dataset *dataset,
                        size_t least_stops)
{
    size_t count = 0;

    for (size_t i = 0; i < outline->course_count; i++)
        for (size_t k = 0; k < outline->courses[i].count; k++)
            count += outline->courses[i].count >= least_stops &&
                     outline->courses[i].stops[k].dataset == dataset;
    return count;
}

static bool has_parallel(const struct outline *outline, const struct course *course)
{
    for (const struct course *other = outline->courses;
         other < outline->courses + outline->course_count; other++)
        if (other != course && (course->incidental || !other->incidental) &&
            strcmp(other->key, course->key) == 0 &&
            strcmp(other->stops[0].dataset->family, course->stops[0].dataset->family) == 0)
            return true;
    return false;
}

/* The main dataset has the most cases, then the most courses. Of equals, it is the middle one. */
static void weigh_family(struct arena *arena, const struct results *results, const char *family,
                         struct outline *outline)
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
        const size_t courses = crossings(outline, dataset, 2);
        const size_t weight = results_shown(dataset) * (outline->course_count + 1) + courses;
        if (count <= ALL_MAIN)
            outline->prominence[members[i]] = PROMINENCE_MAIN;
        else
            outline->prominence[members[i]] =
                count <= ALL_RANKED || courses == 0 ? PROMINENCE_RANKED : PROMINENCE_STOP;
        if (weight > best_weight) {
            best_weight = weight;
            best_count = 0;
        }
        if (weight == best_weight)
            best[best_count++] = members[i];
    }
    if (best_count > 0)
        outline->prominence[best[best_count / 2]] = PROMINENCE_MAIN;
}

struct outline outline_results(struct arena *arena, const struct results *results)
{
    struct outline outline = {
        .prominence = arena_alloc(arena, results->dataset_count, sizeof *outline.prominence)};
    struct names families = {0};

    for (const struct result_dataset *dataset = results->datasets;
         dataset < results->datasets + results->dataset_count; dataset++) {
        names_add_once(arena, &families, dataset->family);
        for (size_t i = 0; i < dataset->keys.count && results_shown(dataset) > 0; i++)
            add_course(arena, results, dataset, dataset->keys.items[i], &outline);
    }
    for (size_t i = 0; i < outline.course_count; i++) {
        struct course *course = &outline.courses[i];
        course->incidental = course->count == 2 &&
                             crossings(&outline, course->stops[0].dataset, 3) > 0 &&
                             crossings(&outline, course->stops[1].dataset, 3) > 0;
    }
    for (size_t i = 0; i < outline.course_count; i++)
        outline.courses[i].has_parallel = has_parallel(&outline, &outline.courses[i]);
    for (size_t i = 0; i < families.count; i++)
        weigh_family(arena, results, families.items[i], &outline);
    return outline;
}

const char *course_best_build(struct arena *arena, const struct course *course)
{
    const char *best = NULL;
    size_t most_points = 0;
    double least_cost = INFINITY;

    for (size_t b = 0; b < course->builds.count; b++) {
        size_t points = 0;
        double cost = 0;
        for (size_t i = 0; i < course->count; i++) {
            const struct result_dataset *dataset = course->stops[i].dataset;
            for (const struct result_case *of = dataset->cases;
                 of < dataset->cases + dataset->case_count; of++) {
                if (of->hidden || strcmp(of->build->name, course->builds.items[b]) != 0)
                    continue;
                points++;
                cost += log(cost_per_item(arena, of).median);
            }
        }
        if (points > most_points || (points == most_points && cost < least_cost)) {
            best = course->builds.items[b];
            most_points = points;
            least_cost = cost;
        }
    }
    return best;
}
