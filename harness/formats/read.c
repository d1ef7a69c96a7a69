#include "formats/read.h"

#include "formats/claims.h"
#include "formats/context.h"

#include <math.h>

struct reader {
    struct arena *arena;
    const char *name;
    json_t *ours; /* context.boardbench */
    struct results *results;
    struct bb_failure *failure;
};

static bool damaged(const struct reader *reader, const char *place, const char *cause)
{
    bb_fail(reader->failure, "%s is damaged: %s: %s", reader->name, place, cause);
    return false;
}

/* json_unpack, failing with the place and Jansson's account of what is missing. */
static bool unpack(const struct reader *reader, const char *place, json_t *value,
                   const char *format, ...)
{
    json_error_t error;
    va_list arguments;

    va_start(arguments, format);
    const int status = json_vunpack_ex(value, &error, 0, format, arguments);
    va_end(arguments);
    return status == 0 || damaged(reader, place, error.text);
}

static bool read_build(const struct reader *reader, json_t *entry)
{
    struct results *results = reader->results;
    struct result_build *build = ARENA_PUSH(reader->arena, results->builds, results->build_count);

    return unpack(reader, "builds", entry, "{s:s, s:s, s:s}", "name", &build->name, "compiler",
                  &build->compiler, "level", &build->level) &&
           unpack(reader, "compilers", reader->ours, "{s:{s:s}, s:{s:s}}", "compilers",
                  build->compiler, &build->version, "flags", build->name, &build->flags);
}

static bool read_settings(const struct reader *reader, json_t *settings,
                          struct result_dataset *dataset)
{
    for (void *at = json_object_iter(settings); at; at = json_object_iter_next(settings, at)) {
        const json_t *value = json_object_iter_value(at);
        if (!json_is_number(value) && !json_is_string(value))
            return damaged(reader, "datasets", "a setting is neither a number nor a string");
        strings_add(reader->arena, &dataset->keys, json_object_iter_key(at));
        strings_add(reader->arena, &dataset->values, setting_text(reader->arena, value));
    }
    return true;
}

static bool read_dataset(const struct reader *reader, json_t *entry)
{
    struct results *results = reader->results;
    struct result_dataset *dataset =
        ARENA_PUSH(reader->arena, results->datasets, results->dataset_count);
    json_t *settings = NULL;
    json_t *notes = NULL;

    if (!unpack(reader, "datasets", entry, "{s:s, s:s, s:o, s:s, s:s, s:F, s:s, s:o}", "family",
                &dataset->family, "dataset", &dataset->name, "settings", &settings, "checksum",
                &dataset->checksum, "item", &dataset->item, "items", &dataset->items, "baseline",
                &dataset->baseline, "notes", &notes))
        return false;
    dataset->source = text_at(entry, "source");
    dataset->limit = amount_at(entry, "limit");
    if (!results_plausible(dataset->items))
        return damaged(reader, "datasets", "items must be above 0");
    dataset->notes = texts_at(reader->arena, entry, "notes");
    return read_settings(reader, settings, dataset);
}

static bool read_unmeasured(const struct reader *reader, const char *place, json_t *entry,
                            struct result_unmeasured *into)
{
    return unpack(reader, place, entry, "{s:s, s:s, s:s, s:s, s?s, s?s, s?s}", "family",
                  &into->family, "kernel", &into->kernel, "build", &into->build, "reason",
                  &into->reason, "dataset", &into->dataset, "detail", &into->detail, "replay",
                  &into->replay);
}

static bool read_skipped(const struct reader *reader, json_t *entry)
{
    struct results *results = reader->results;

    return read_unmeasured(reader, "skipped", entry,
                           ARENA_PUSH(reader->arena, results->skipped, results->skipped_count));
}

static bool read_failed(const struct reader *reader, json_t *entry)
{
    struct results *results = reader->results;

    return read_unmeasured(reader, "failed", entry,
                           ARENA_PUSH(reader->arena, results->failed, results->failed_count));
}

static struct result_dataset *dataset_of_row(const struct reader *reader, const json_t *row)
{
    const json_t *datasets = json_object_get(reader->ours, "datasets");

    for (size_t i = 0; i < reader->results->dataset_count; i++)
        if (context_same_dataset(row, json_array_get(datasets, i)))
            return &reader->results->datasets[i];
    return NULL;
}

/* An outside program has no module, so its build need not be listed. */
static bool read_module(const struct reader *reader, const char *build,
                        struct result_case *measured)
{
    struct arena *arena = reader->arena;
    const char *kernel = arena_format(arena, "%s/%s", measured->dataset->family, measured->kernel);
    const char *module = arena_format(arena, "%s/%s", kernel, build);
    const json_t *code = json_object_get(json_object_get(reader->ours, "code"), module);
    const size_t index = strings_index(results_builds(arena, reader->results), build);

    if (measured->unverified) {
        struct result_build *none = arena_alloc(arena, 1, sizeof *none);
        *none = (struct result_build){build, "", "", "", ""};
        measured->build = none;
        return true;
    }
    if (index == reader->results->build_count)
        return damaged(reader, measured->name, "the context does not list its build");
    measured->build = &reader->results->builds[index];
    measured->code_bytes = amount_at(code, "bytes");
    measured->vector_bits = amount_at(code, "vector_bits");
    measured->source = text_at(json_object_get(reader->ours, "sources"), kernel);
    return unpack(reader, "fingerprints", reader->ours, "{s:{s:s}}", "fingerprints", module,
                  &measured->fingerprint);
}

static void read_counts(struct arena *arena, json_t *row, struct result_case *measured)
{
    json_t *counts = json_object_get(row, "counts");
    const char *name = NULL;
    json_t *value = NULL;

    json_object_foreach(counts, name, value)
    {
        struct result_count *count = ARENA_PUSH(arena, measured->counts, measured->count_count);
        *count = (struct result_count){name, json_number_value(value)};
        json_unpack(row, "{s:{s:[F, F]}}", "count_intervals", name, &count->low, &count->high);
    }
}

/*
 * A dataset's label depends on the order of its settings, and a JSON formatter may have sorted
 * them. A case's name ends with them in the order that they were written, each as /KEY=VALUE.
 */
static void order_settings(struct arena *arena, const char *name, struct result_dataset *dataset)
{
    const struct strings parts = strings_pieces(arena, name, '/');
    struct strings keys = {0};
    struct strings values = {0};

    for (size_t i = 0; i < parts.count; i++) {
        const char *part = parts.items[i];
        const char *key = arena_copy_until(arena, part, "=");
        if (i + dataset->keys.count >= parts.count && results_value(dataset, key) &&
            !strings_has(keys, key)) {
            strings_add(arena, &keys, key);
            strings_add(arena, &values, results_value(dataset, key));
        }
    }
    if (keys.count == dataset->keys.count) {
        dataset->keys = keys;
        dataset->values = values;
    }
}

/* Finds the row's case, or starts it. */
static bool case_of_row(const struct reader *reader, const char *name, json_t *row,
                        struct result_case **found)
{
    struct result_dataset *dataset = dataset_of_row(reader, row);
    struct result_case fresh = {dataset, name, .exact = reader->results->metric->exact};
    const char *build = NULL;

    if (!unpack(reader, name, row, "{s:s, s:s, s:F, s?F, s?F, s?F}", "kernel", &fresh.kernel,
                "build", &build, "extra_bytes", &fresh.extra_bytes, "overhead_time",
                &fresh.overhead_seconds, "simulated_branch_misses", &fresh.branch_misses,
                "simulated_l1_misses", &fresh.cache_misses))
        return false;
    if (!dataset)
        return damaged(reader, name, "the context does not list its dataset");
    const struct result_case *known = results_find(dataset, fresh.kernel, build);
    if (known) {
        *found = &dataset->cases[known - dataset->cases];
        return true;
    }

    if (dataset->case_count == 0)
        order_settings(reader->arena, name, dataset);
    fresh.overhead_seconds *= 1e-9;
    fresh.input_bytes = amount_at(row, "input_bytes");
    fresh.limit = amount_at(row, "limit");
    fresh.threads = amount_at(row, "threads");
    fresh.last_level_misses = amount_at(row, "simulated_last_level_misses");
    fresh.revision = text_at(row, "revision");
    fresh.conf_flags = text_at(row, "conf_flags");
    fresh.printed_unit = text_at(row, "printed_unit");
    fresh.is_rate = json_is_true(json_object_get(row, "rate"));
    fresh.remark = text_at(row, "remark");
    fresh.placements = (size_t)fmin(amount_at(row, "placements"), INT32_MAX);
    fresh.placement_spread = amount_at(row, "placement_spread");
    fresh.placement_spread_low = amount_at(row, "placement_spread_low");
    fresh.allocations = (struct allocations){
        json_is_number(json_object_get(row, "allocations")), amount_at(row, "allocations"),
        amount_at(row, "allocated_bytes"), amount_at(row, "peak_allocated_bytes")};
    /* Only a module has an input in a layout of its own. */
    if (json_is_false(json_object_get(row, "verified")))
        *(json_object_get(row, "input_bytes") ? &fresh.unchecked : &fresh.unverified) = true;
    read_counts(reader->arena, row, &fresh);
    if (!read_module(reader, build, &fresh))
        return false;
    *found = ARENA_PUSH(reader->arena, dataset->cases, dataset->case_count);
    **found = fresh;
    return true;
}

/* Clears `sound` if one of them cannot be a cost. */
static double *read_costs(const struct reader *reader, const struct metric *metric,
                          const json_t *array, bool *sound)
{
    double *costs = arena_alloc(reader->arena, json_array_size(array), sizeof *costs);

    for (size_t i = 0; i < json_array_size(array); i++) {
        costs[i] =
            metric_cost(metric, json_number_value(json_array_get(array, i))) * (1 / metric->scale);
        *sound = *sound && results_plausible(costs[i]);
    }
    return costs;
}

static bool read_row(const struct reader *reader, json_t *row)
{
    struct result_case *measured = NULL;
    const char *name = NULL;
    const char *unit = NULL;
    json_int_t round = 0;
    double nanoseconds = 0;
    double cpu_nanoseconds = 0;
    json_t *times = NULL;

    if (!unpack(reader, "benchmarks", row, "{s:s, s:I, s:F, s:F, s:s, s:o}", "name", &name,
                "repetition_index", &round, "real_time", &nanoseconds, "cpu_time", &cpu_nanoseconds,
                "time_unit", &unit, "slice_times", &times) ||
        !case_of_row(reader, name, row, &measured))
        return false;
    if ((size_t)round != measured->round_count)
        return damaged(reader, name, "a round is missing, repeated or out of order");

    measured->iterations += amount_at(row, "iterations");
    measured->peak_bytes = fmax(measured->peak_bytes, amount_at(row, "peak_bytes"));

    /* The parts of a gate may each have a metric of their own. */
    const struct metric *own = text_at(row, "metric") ? metric_find(text_at(row, "metric")) : NULL;
    const struct metric *metric = own ? own : reader->results->metric;
    const double scale = 1 / metric->scale;
    nanoseconds = metric_cost(metric, nanoseconds);
    const size_t count = json_array_size(times);
    const json_t *placements = json_object_get(row, "placement_times");
    bool sound = count > 0 && results_plausible(nanoseconds) && strcmp(unit, "ns") == 0;
    const double *slices = read_costs(reader, metric, times, &sound);
    const size_t disturbed = (size_t)fmin(amount_at(row, "disturbed_slices"), (double)count);
    measured->disturbed_slices += disturbed;
    *ARENA_PUSH(reader->arena, measured->rounds, measured->round_count) =
        (struct result_round){nanoseconds * scale,
                              slices,
                              count,
                              cpu_nanoseconds * scale,
                              disturbed,
                              amount_at(row, "cycles"),
                              amount_at(row, "instructions"),
                              amount_at(row, "branch_misses"),
                              (size_t)fmin(amount_at(row, "placement"), INT32_MAX),
                              json_is_number(json_object_get(row, "l1_misses")),
                              amount_at(row, "l1_misses"),
                              amount_at(row, "last_level_misses"),
                              read_costs(reader, metric, placements, &sound),
                              json_array_size(placements)};
    return sound || damaged(reader, name, "times must be numbers above 0, in ns");
}

static bool read_each(const struct reader *reader, const json_t *parent, const char *key,
                      bool (*read_one)(const struct reader *reader, json_t *entry))
{
    const json_t *array = json_object_get(parent, key);

    if (!json_is_array(array))
        return damaged(reader, key, "expected an array");
    for (size_t i = 0; i < json_array_size(array); i++)
        if (!read_one(reader, json_array_get(array, i)))
            return false;
    return true;
}

static bool read_header(const struct reader *reader)
{
    struct results *results = reader->results;
    json_int_t format = 0;
    json_int_t seed = 0;
    json_int_t rounds = 0;
    int partial = 0;
    const char *metric = METRIC_TIME.name;
    json_t *fingerprints = NULL;

    if (!unpack(reader, "context", reader->ours, "{s:I}", "format", &format))
        return false;
    if (format > RESULTS_FORMAT)
        return bb_fail(reader->failure,
                       "%s is in format %" JSON_INTEGER_FORMAT ", and this boardbench reads up to "
                       "format %d; use a newer one",
                       reader->name, format, RESULTS_FORMAT);
    if (format < 1)
        return damaged(reader, "context", "formats start at 1");
    if (!unpack(reader, "context", reader->ours, "{s:s, s:I, s:I, s:b, s:F, s?s, s?s, s:o}", "cpu",
                &results->cpu, "seed", &seed, "rounds", &rounds, "partial", &partial, "threshold",
                &results->threshold, "baseline_build", &results->baseline_build, "metric", &metric,
                "fingerprints", &fingerprints))
        return false;
    results->metric = metric_find(metric);
    if (!results->metric)
        return bb_fail(reader->failure, "%s measures '%s', which needs a newer boardbench",
                       reader->name, metric);
    for (void *at = json_object_iter(fingerprints); at;
         at = json_object_iter_next(fingerprints, at))
        strings_add(reader->arena, &results->modules, json_object_iter_key(at));
    results->command = text_at(reader->ours, "command");
    results->version = text_at(reader->ours, "version");
    results->revision = text_at(reader->ours, "revision");
    results->seed = (uint64_t)seed;
    results->rounds = (size_t)rounds;
    results->partial = partial;
    results->threshold /= 100;
    const double alpha = amount_at(reader->ours, "alpha");
    results->confidence =
        (struct confidence){alpha > 0 && alpha < 1 ? alpha : STANDARD_ALPHA,
                            json_is_true(json_object_get(reader->ours, "sequential"))};
    results->notes = texts_at(reader->arena, reader->ours, "notes");
    return true;
}

bool results_parse(struct arena *arena, json_t *document, const char *name, struct results *results,
                   struct bb_failure *failure)
{
    json_t *ours = context_ours(document);
    const struct reader reader = {arena, name, ours, results, failure};

    *results =
        (struct results){.origin = &ORIGIN_OURS,
                         .path = name,
                         .name = results_name(arena, name),
                         .machine = context_machine(arena, json_object_get(document, "context"))};
    if (!ours)
        return bb_fail(failure, "%s is not a boardbench results file: it has no context.boardbench",
                       name);
    return read_header(&reader) && read_each(&reader, ours, "builds", read_build) &&
           read_each(&reader, ours, "datasets", read_dataset) &&
           read_each(&reader, ours, "skipped", read_skipped) &&
           read_each(&reader, ours, "failed", read_failed) &&
           claims_read(arena, ours, results, failure) &&
           read_each(&reader, document, "benchmarks", read_row);
}
