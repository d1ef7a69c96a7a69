/*
 * For github-action-benchmark (tool googlecpp) and Bencher (adapter cpp_google). The first takes
 * every row for a benchmark of its own, and shows its iterations, cpu_time and threads. The second
 * insists on context.caches.
 */
#include "report/rows/rows.h"

#include "stats/ranking.h"

#include <glib.h>
#include <math.h>

static json_t *describe_case(struct arena *arena, const struct metric *metric, const char *name,
                             const struct result_case *measured)
{
    const double scale = measured->exact ? 1 : 1e9;
    double *cpu_costs = arena_alloc(arena, measured->round_count, sizeof *cpu_costs);

    for (size_t i = 0; i < measured->round_count; i++)
        cpu_costs[i] = measured->rounds[i].cpu_cost;
    return json_pack(
        "{s:o, s:o, s:s, s:I, s:I, s:f, s:f, s:s}", "name", json_from_text(name), "run_name",
        json_from_text(name), "run_type", "iteration", "iterations",
        (json_int_t)fmin(fmax(measured->iterations, 1), 1e15), "threads",
        (json_int_t)fmin(fmax(measured->threads, 1), 1e15), "real_time",
        metric_figure(metric, cost_per_item(arena, measured).median * measured->dataset->items) *
            scale,
        "cpu_time", median(cpu_costs, measured->round_count) * scale, "time_unit", "ns");
}

static json_t *describe_context(const struct results *results)
{
    const json_t *original = results->machine.context;
    json_t *context = json_is_object(original) ? json_deep_copy(original) : json_object();

    json_object_del(context, "boardbench");
    if (!json_is_array(json_object_get(context, "caches")))
        json_object_set_new(context, "caches", json_array());
    json_object_set_new(context, "metric", json_string(results->metric->name));
    return context;
}

/* A name that a later program has too gets its own program in front. */
static const char *unique_name(struct arena *arena, json_t *programs, const struct results *run,
                               const char *name)
{
    const char *owner = json_string_value(json_object_get(programs, name));

    return run->program && owner && strcmp(owner, run->program) != 0
               ? arena_format(arena, "%s: %s", run->program, name)
               : name;
}

static void take_names(const struct results *run, json_t *programs)
{
    for (size_t i = 0; run->program && i < run->dataset_count; i++)
        for (size_t k = 0; k < run->datasets[i].case_count; k++)
            json_object_set_new(programs, run->datasets[i].cases[k].name,
                                json_from_text(run->program));
}

/* Removes the row of that name, and for a module those of its cases. */
static void remove_rows(json_t *rows, const char *name, bool is_module)
{
    json_object_del(rows, name);
    for (void *at = is_module ? json_object_iter(rows) : NULL; at;) {
        const char *key = json_object_iter_key(at);
        at = json_object_iter_next(rows, at);
        if (g_str_has_prefix(key, name) && key[strlen(name)] == '/')
            json_object_del(rows, key);
    }
}

/* Each by name. What a later run says of a case replaces what an earlier one did. */
struct named_rows {
    json_t *timed;
    json_t *failed;
    json_t *programs;
};

static void add_run(struct arena *arena, const struct results *run, struct named_rows rows)
{
    for (size_t i = 0; i < run->dataset_count; i++) {
        const struct result_dataset *dataset = &run->datasets[i];
        for (const struct result_case *measured = dataset->cases;
             measured < dataset->cases + dataset->case_count; measured++) {
            if (measured->hidden)
                continue;
            const char *name = unique_name(arena, rows.programs, run, measured->name);
            json_object_set_new(rows.timed, name,
                                describe_case(arena, run->metric, name, measured));
            json_object_del(rows.failed, run->origin->has_families
                                             ? results_module_name(arena, measured)
                                             : name);
        }
    }
    for (size_t i = 0; i < run->failed_count; i++) {
        const char *name = unique_name(arena, rows.programs, run,
                                       results_unmeasured_name(arena, run, &run->failed[i]));
        remove_rows(rows.timed, name, run->origin->has_families);
        json_object_set_new(rows.failed, name,
                            json_pack("{s:o, s:b, s:o}", "name", json_from_text(name),
                                      "error_occurred", true, "error_message",
                                      json_from_text(run->failed[i].reason)));
    }
}

static json_t *values_of(json_t *object)
{
    json_t *array = json_array();

    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        json_array_append(array, json_object_iter_value(at));
    return array;
}

/* Failures are listed apart, since those readers would take them for times of 0. */
void rows_print_ci_json(const struct page *page, struct history history)
{
    struct arena *arena = page->arena;
    const struct named_rows rows = {json_adopt(arena, json_object()),
                                    json_adopt(arena, json_object()),
                                    json_adopt(arena, json_object())};

    for (size_t run = 0; run < history.count; run++)
        take_names(history.runs[run], rows.programs);
    for (size_t run = 0; run < history.count; run++)
        add_run(arena, history.runs[run], rows);
    page_json(page, json_adopt(page->arena,
                               json_pack("{s:o, s:o, s:o*}", "context",
                                         describe_context(history.runs[history.count - 1]),
                                         "benchmarks", values_of(rows.timed), "failed",
                                         json_object_size(rows.failed) > 0 ? values_of(rows.failed)
                                                                           : NULL)));
}
