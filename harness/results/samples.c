#include "results/samples.h"

#include "results/context.h"
#include "results/read.h"
#include "system/text.h"

#include <strings.h>

/* Google Benchmark writes NaN and Infinity bare, which JSON forbids. They become 0: no measurement.
 */
static const char *without_non_numbers(struct arena *arena, const char *text)
{
    char *copy = arena_format(arena, "%s", text);
    bool in_string = false;

    for (char *at = copy; *at != '\0'; at++) {
        if (in_string && *at == '\\' && at[1] != '\0')
            at++;
        else if (*at == '"')
            in_string = !in_string;
        else if (!in_string && (strncasecmp(at, "nan", 3) == 0 || strncasecmp(at, "inf", 3) == 0))
            *(char *)memset(at, ' ', strncasecmp(at, "infinity", 8) == 0 ? 8 : 3) = '0';
    }
    return copy;
}

const struct series *samples_find(const struct samples *samples, const char *name)
{
    /* From the end, where the repetitions of one benchmark follow each other. */
    for (size_t i = samples->count; i-- > 0;)
        if (strcmp(samples->series[i].name, name) == 0)
            return &samples->series[i];
    return NULL;
}

static struct series *series_named(struct arena *arena, struct samples *samples, const char *name)
{
    const struct series *known = samples_find(samples, name);

    if (known)
        return &samples->series[known - samples->series];
    struct series *series = ARENA_PUSH(arena, samples->series, samples->count);
    *series = (struct series){.name = name, .error = "no usable time"};
    return series;
}

static void add_ours(struct arena *arena, const struct results *results, struct samples *samples)
{
    names_add_once(arena, &samples->cpus, results->cpu);
    for (const struct result_build *build = results->builds;
         build < results->builds + results->build_count; build++) {
        names_add_once(arena, &samples->compilers,
                       arena_format(arena, "%s: %s", build->compiler, build->version));
        names_add_once(arena, &samples->flags,
                       arena_format(arena, "%s: %s", build->name, build->flags));
    }
    for (const struct result_dataset *dataset = results->datasets;
         dataset < results->datasets + results->dataset_count; dataset++) {
        names_add_once(
            arena, &samples->datasets,
            arena_format(arena, "%s %s", dataset->family, results_label(arena, dataset)));
        for (const struct result_case *of = dataset->cases;
             of < dataset->cases + dataset->case_count; of++) {
            struct series *series = series_named(arena, samples, of->name);
            series->fingerprint = of->fingerprint;
            series->checksum = dataset->checksum;
            for (size_t round = 0; round < of->round_count; round++)
                *ARENA_PUSH(arena, series->values, series->count) = of->rounds[round].cost;
        }
    }
}

static bool add_time(struct arena *arena, const char *path, const json_t *row,
                     struct series *series, struct bb_failure *failure)
{
    static const double seconds[] = {1e-9, 1e-6, 1e-3, 1};
    const struct names units = NAMES("ns", "us", "ms", "s");
    const char *unit = text_at(row, "time_unit");
    const size_t index = unit ? names_index(units, unit) : 0;
    const double time = json_number_value(json_object_get(row, "real_time"));
    const char *complaint = text_at(row, "error_message") ? text_at(row, "error_message")
                                                          : text_at(row, "skip_message");

    if (index == units.count)
        return bb_fail(failure, "%s: %s has the time unit '%s', not ns, us, ms or s", path,
                       series->name, unit);
    if (complaint || json_is_true(json_object_get(row, "error_occurred")))
        series->error = complaint ? complaint : "an error occurred";
    else if (results_plausible(time))
        *ARENA_PUSH(arena, series->values, series->count) = time * seconds[index];
    return true;
}

/* Takes the rows of one kind: plain repetitions for NULL, or else that aggregate where they are
 * missing. */
static bool add_rows(struct arena *arena, const char *path, const json_t *rows, const char *kind,
                     struct samples *samples, struct bb_failure *failure)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const char *aggregate = text_at(row, "aggregate_name");
        const char *name = text_at(row, aggregate ? "run_name" : "name");
        if (!name)
            return bb_fail(failure, "%s is damaged: benchmark %zu has no name", path, i + 1);
        if (kind ? !aggregate || strcmp(aggregate, kind) != 0 : aggregate != NULL)
            continue;
        struct series *series = series_named(arena, samples, name);
        if ((!kind || series->count == 0) && !add_time(arena, path, row, series, failure))
            return false;
    }
    return true;
}

static bool add_foreign(struct arena *arena, const char *path, const json_t *document,
                        struct samples *samples, struct bb_failure *failure)
{
    const json_t *context = json_object_get(document, "context");
    const json_t *rows = json_object_get(document, "benchmarks");

    if (!json_is_array(rows))
        return bb_fail(failure, "%s is not Google Benchmark JSON: it has no list of benchmarks",
                       path);
    /* Such a file names no CPU, and its clock rate wanders from run to run. */
    const char *host = text_at(context, "host_name");
    names_add_once(arena, &samples->cpus,
                   arena_format(arena, "%s with %.0f CPUs", host ? host : "a host",
                                json_number_value(json_object_get(context, "num_cpus"))));
    return add_rows(arena, path, rows, NULL, samples, failure) &&
           add_rows(arena, path, rows, "median", samples, failure) &&
           add_rows(arena, path, rows, "mean", samples, failure);
}

bool samples_read(struct arena *arena, const char *path, struct samples *samples,
                  struct bb_failure *failure)
{
    struct bb_text text;
    struct results results = {.metric = METRIC_TIME};
    json_error_t error;

    if (!text_read(arena, path, &text, failure))
        return false;
    json_t *document = json_loads(without_non_numbers(arena, text.content), 0, &error);
    if (!document)
        return bb_fail(failure, "%s:%d:%d: damaged JSON: %s", text.name, error.line, error.column,
                       error.text);
    json_adopt(arena, document);

    const bool is_ours =
        json_object_get(json_object_get(document, "context"), "boardbench") != NULL;
    if (is_ours && !results_parse(arena, document, text.name, &results, failure))
        return false;
    if (samples->count > 0 && samples->metric != results.metric)
        return bb_fail(failure,
                       "%s measures %s and the files before it measure %s; they do not mix",
                       text.name, METRIC_NAMES[results.metric], METRIC_NAMES[samples->metric]);
    samples->metric = results.metric;
    if (!is_ours)
        return add_foreign(arena, text.name, document, samples, failure);
    add_ours(arena, &results, samples);
    return true;
}
