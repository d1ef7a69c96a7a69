/* The charts that are panels of lines, a line per kernel: by level, and along a sweep. */
#include "report/charts/kinds.h"

#include "analysis/ranking.h"

#include <math.h>

/* What some datasets have to show, in the results' order. */
struct cast {
    struct names kernels;
    struct names builds;
};

struct panels {
    struct chart chart;
    struct names kernels;
    bool as_throughput;
    double least; /* of all values plotted */
    double most;
};

static bool appears(const struct result_dataset *const *datasets, size_t count, const char *kernel,
                    const char *build)
{
    for (size_t i = 0; i < count; i++)
        if (results_find(datasets[i], kernel, build))
            return true;
    return false;
}

static struct cast find_cast(const struct subject *subject,
                             const struct result_dataset *const *datasets, size_t count)
{
    struct arena *arena = subject->easel->arena;
    const struct names kernels = results_kernels(arena, subject->results, subject->dataset->family);
    const struct names builds = results_builds(arena, subject->results);
    struct cast cast = {0};

    for (size_t b = 0; b < builds.count; b++) {
        for (size_t k = 0; k < kernels.count; k++) {
            if (appears(datasets, count, kernels.items[k], builds.items[b])) {
                names_add_once(arena, &cast.builds, builds.items[b]);
                names_add_once(arena, &cast.kernels, kernels.items[k]);
            }
        }
    }
    return cast;
}

static void start_panel(struct panels *panels, const char *title)
{
    struct arena *arena = panels->chart.easel->arena;
    struct names columns =
        names_from(arena, (const char *[]){arena_format(arena, "# %s", title), "x", NULL});

    for (size_t blank = 0; blank < 2 && panels->chart.data.count > 0; blank++)
        chart_row(&panels->chart, (struct names){0});
    for (size_t i = 0; i < panels->kernels.count; i++) {
        names_add(arena, &columns, panels->kernels.items[i]);
        names_add(arena, &columns, "low");
        names_add(arena, &columns, "high");
    }
    chart_row(&panels->chart, columns);
}

/* A row: the label and place on the x axis, then each kernel's median and interval, or NaN. */
static void add_point(struct panels *panels, const char *label, double x,
                      const struct result_dataset *dataset, const char *build)
{
    struct arena *arena = panels->chart.easel->arena;
    struct names cells =
        names_from(arena, (const char *[]){label, arena_format(arena, "%.15g", x), NULL});

    for (size_t i = 0; i < panels->kernels.count; i++) {
        const struct result_case *of = results_find(dataset, panels->kernels.items[i], build);
        struct estimate y = of ? cost_per_item(arena, of) : (struct estimate){NAN, NAN, NAN, false};
        if (panels->as_throughput)
            y = reciprocal(y);
        const double values[] = {y.median, y.low, y.high};
        for (size_t k = 0; k < 3; k++)
            names_add(arena, &cells, of ? arena_format(arena, "%.6g", values[k]) : "NaN");
        panels->least = fmin(panels->least, y.low);
        panels->most = fmax(panels->most, y.high);
    }
    chart_row(&panels->chart, cells);
}

static bool finish(const struct subject *subject, struct panels *panels, struct names titles,
                   const char *name, const char *script, struct bb_failure *failure)
{
    struct arena *arena = subject->easel->arena;
    struct names styles = {0};

    for (size_t i = 0; i < panels->kernels.count; i++)
        names_add(arena, &styles,
                  arena_format(arena, "%zu", subject_style(subject, panels->kernels.items[i])));
    chart_texts(&panels->chart, "panels", titles);
    chart_texts(&panels->chart, "kernels", panels->kernels);
    chart_text(&panels->chart, "styles", names_join(arena, styles, " "));
    chart_number(&panels->chart, "least", panels->least);
    chart_number(&panels->chart, "most", panels->most);
    return chart_draw(&panels->chart, name, (const char *[]){"style.gp", script, "panels.gp", NULL},
                      failure);
}

bool draw_levels(const struct subject *subject, struct bb_failure *failure)
{
    struct arena *arena = subject->easel->arena;
    const struct results *results = subject->results;
    const struct result_build *const end = results->builds + results->build_count;
    const struct cast cast = find_cast(subject, &subject->dataset, 1);
    struct panels panels = {
        subject_chart(subject, "kernels by optimisation level", NULL, cast.builds), cast.kernels,
        false, INFINITY, 0};
    struct names compilers = {0};
    struct names levels = {0};

    for (const struct result_build *build = results->builds; build < end; build++) {
        if (names_has(cast.builds, build->name)) {
            names_add_once(arena, &compilers, build->compiler);
            names_add_once(arena, &levels, build->level);
        }
    }
    for (size_t i = 0; i < compilers.count; i++) {
        start_panel(&panels, compilers.items[i]);
        for (size_t x = 0; x < levels.count; x++)
            add_point(&panels, levels.items[x], (double)x, subject->dataset,
                      arena_format(arena, "%s-%s", compilers.items[i], levels.items[x]));
    }
    chart_texts(&panels.chart, "levels", levels);
    return finish(subject, &panels, compilers, subject_file_name(subject, "levels", NULL),
                  "levels.gp", failure);
}

/* Whether two datasets agree in everything but, perhaps, the value of `key`. */
static bool in_one_sweep(const struct result_dataset *a, const struct result_dataset *b,
                         const char *key)
{
    if (strcmp(a->family, b->family) != 0 || strcmp(a->name, b->name) != 0 ||
        a->keys.count != b->keys.count)
        return false;
    for (size_t i = 0; i < a->keys.count; i++) {
        const char *theirs = dataset_value(b, a->keys.items[i]);
        if (!theirs ||
            (strcmp(a->keys.items[i], key) != 0 && strcmp(a->values.items[i], theirs) != 0))
            return false;
    }
    return true;
}

struct stop {
    const struct result_dataset *dataset;
    const char *label;
    double x;
};

static int left_to_right(const void *left, const void *right)
{
    const struct stop *a = left;
    const struct stop *b = right;

    return (a->x > b->x) - (a->x < b->x);
}

/* Numbers go where they belong on the axis. Other values are spaced evenly, as they were given. */
static struct stop *place_stops(struct arena *arena, const struct result_dataset *const *datasets,
                                size_t count, const char *key)
{
    struct stop *stops = arena_alloc(arena, count, sizeof *stops);
    bool numeric = true;

    for (size_t i = 0; i < count; i++) {
        const char *label = dataset_value(datasets[i], key);
        char *end = NULL;
        stops[i] = (struct stop){datasets[i], label, strtod(label, &end)};
        numeric = numeric && end > label && *end == '\0' && isfinite(stops[i].x);
    }
    for (size_t i = 0; i < count && !numeric; i++)
        stops[i].x = (double)i;
    qsort(stops, count, sizeof *stops, left_to_right);
    return stops;
}

static bool draw_sweep(const struct subject *subject, const struct result_dataset *const *datasets,
                       size_t count, const char *key, struct bb_failure *failure)
{
    struct arena *arena = subject->easel->arena;
    const struct cast cast = find_cast(subject, datasets, count);
    const struct stop *stops = place_stops(arena, datasets, count, key);
    const char *heading = arena_format(arena, "throughput against %s", key);
    struct panels panels = {subject_chart(subject, heading, key, cast.builds), cast.kernels, true,
                            INFINITY, 0};
    struct names labels = {0};
    struct names places = {0};

    for (size_t build = 0; build < cast.builds.count; build++) {
        start_panel(&panels, cast.builds.items[build]);
        for (size_t i = 0; i < count; i++)
            add_point(&panels, stops[i].label, stops[i].x, stops[i].dataset,
                      cast.builds.items[build]);
    }
    for (size_t i = 0; i < count; i++) {
        names_add(arena, &labels, stops[i].label);
        names_add(arena, &places, arena_format(arena, "%.9e", stops[i].x));
    }
    chart_text(&panels.chart, "setting", key);
    chart_texts(&panels.chart, "stop_labels", labels);
    chart_text(&panels.chart, "stops", names_join(arena, places, " "));
    return finish(subject, &panels, cast.builds,
                  subject_file_name(subject, arena_format(arena, "sweep-%s", key), key), "sweep.gp",
                  failure);
}

bool draw_sweeps(const struct subject *subject, struct bb_failure *failure)
{
    const struct results *results = subject->results;

    for (size_t k = 0; k < subject->dataset->keys.count; k++) {
        const char *key = subject->dataset->keys.items[k];
        const struct result_dataset **datasets = NULL;
        size_t count = 0;
        for (size_t i = 0; i < results->dataset_count; i++)
            if (dataset_is_shown(&results->datasets[i]) &&
                in_one_sweep(subject->dataset, &results->datasets[i], key))
                *ARENA_PUSH(subject->easel->arena, datasets, count) = &results->datasets[i];
        if (count > 1 && datasets[0] == subject->dataset &&
            !draw_sweep(subject, datasets, count, key, failure))
            return false;
    }
    return true;
}
