#include "report/charts/kinds.h"

#include "report/prose.h"
#include "report/units.h"

#include <math.h>

/* Our own runs are shown as throughput. Another tool's benchmarks have no known items. */
static struct estimate height_of(const struct subject *subject, const struct result_case *of)
{
    const struct estimate cost = cost_per_item(subject->easel->arena, of);

    return subject->results->origin == ORIGIN_OURS ? reciprocal(cost) : cost;
}

static void add_panel(const struct subject *subject, const struct course *course, const char *build,
                      struct lines *lines)
{
    struct arena *arena = subject->easel->arena;
    const struct results *results = subject->results;
    const struct names kernels = results_kernels(arena, results, subject->dataset->family);
    const char *panel = results->origin == ORIGIN_OURS ? build : "";

    for (size_t k = 0; k < kernels.count; k++) {
        if (course_coverage(course, kernels.items[k], build) < 2)
            continue;
        for (const struct stop *stop = course->stops; stop < course->stops + course->count;
             stop++) {
            const struct result_case *of = results_rival(stop->dataset, kernels.items[k], build);
            if (of)
                lines_add(arena, lines, panel, prose_kernel(arena, of),
                          case_style(subject->easel, results, of),
                          (struct point){stop->x, height_of(subject, of)});
        }
    }
    for (const struct stop *stop = course->stops; stop < course->stops + course->count; stop++) {
        const double limit = stop->dataset->limit;
        if (limit > 0 && results->metric == METRIC_TIME)
            lines_add(arena, lines, panel, "one core's limit", 0,
                      (struct point){stop->x, {limit, limit, limit, false}});
    }
}

static void name_axes(const struct subject *subject, const struct course *course,
                      struct lines *lines)
{
    const struct results *results = subject->results;

    lines->x_title = course->key;
    if (results->origin != ORIGIN_OURS) {
        lines->y_title = subject_cost_title(subject);
        lines->y_hint = "lower is faster";
        lines->unit = UNIT_SECONDS;
        return;
    }
    lines->y_title =
        arena_format(subject->easel->arena, "%s per %s",
                     units_plural(subject->easel->arena, subject->dataset->item),
                     results->metric == METRIC_INSTRUCTIONS ? "instruction" : "second");
    lines->y_hint = "higher is faster";
    lines->unit = UNIT_COUNT;
}

/* A course that reaches into the millions has its round numbers shortened, as in 64 Ki or 10 M. */
static const char *stop_label(struct arena *arena, const struct course *course, size_t index)
{
    static const struct {
        double size;
        const char *name;
    } multiples[] = {{1e9, "G"},     {0x1p30, "Gi"}, {1e6, "M"},
                     {0x1p20, "Mi"}, {1e3, "k"},     {0x1p10, "Ki"}};
    const double x = course->stops[index].x;

    if (course->numeric && course->stops[course->count - 1].x >= 1e6 && x > 0)
        for (size_t i = 0; i < sizeof multiples / sizeof *multiples; i++)
            if (fmod(x, multiples[i].size) == 0)
                return arena_format(arena, "%g %s", x / multiples[i].size, multiples[i].name);
    return course->stops[index].label;
}

bool draw_sweep(const struct subject *subject, const struct course *course,
                struct bb_failure *failure)
{
    struct arena *arena = subject->easel->arena;
    const struct results *results = subject->results;
    double *places = arena_alloc(arena, course->count, sizeof *places);
    struct lines lines = {.places = places};
    struct names builds = course->builds;
    const char *method = subject_method(subject);

    if (builds.count > FEW_PANELS && !subject->choice.every_build) {
        builds = (struct names){0};
        names_add(arena, &builds, course_best_build(arena, course));
    }
    for (size_t i = 0; i < course->count; i++) {
        places[i] = course->stops[i].x;
        names_add(arena, &lines.labels, stop_label(arena, course, i));
    }
    for (size_t i = 0; i < builds.count; i++)
        add_panel(subject, course, builds.items[i], &lines);
    name_axes(subject, course, &lines);
    const char *strips = results->metric == METRIC_TIME
                             ? mark_caches(arena, &results->machine, course, &lines)
                             : NULL;
    if (strips)
        method = arena_format(arena, "%s %s", method, strips);
    else if (results->machine.cache_count > 0 && strcmp(course->key, "size") == 0)
        method =
            arena_format(arena, "%s Caches: %s.", method, prose_caches(arena, &results->machine));

    const char *title =
        arena_format(arena, "%s against %s", results->origin == ORIGIN_OURS ? "throughput" : "time",
                     course->key);
    struct heading heading = subject_heading(subject, "sweep", title, course->key, builds, method);
    if (!course->has_parallel)
        heading.name = arena_format(arena, "%s-sweep-%s", heading.family, course->key);
    return lines_draw(subject->easel, heading, &lines, failure);
}
