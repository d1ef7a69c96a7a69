/* Any program's Google Benchmark JSON. */
#include "base/name_index.h"
#include "formats/context.h"
#include "formats/import.h"

#include <glib.h>

/* All the rows of one benchmark. */
struct benchmark {
    struct imported entry;
    struct result_round median; /* by its aggregate rows; the cost is 0 without one */
    struct result_round mean;
    size_t repetitions;
    double order[3]; /* its family's index, its own in the family, and its place in the file */
};

struct benchmark_list {
    struct name_index keys;
    size_t *latest; /* for each key, the index of its last benchmark; it has room for every row */
    struct benchmark *items;
    size_t count;
};

/*
 * Benchmarks may share a name. Their indices tell them apart or, before 1.5.4, a new repetition 0.
 * Texts are copied, since the rows take far more memory than the results and do not outlast them.
 */
static struct benchmark *benchmark_of(struct arena *arena, struct benchmark_list *all,
                                      const json_t *row, const char *name, bool is_repetition)
{
    const json_t *repetition = json_object_get(row, "repetition_index");
    const bool restarts = is_repetition && !json_object_get(row, "family_index") &&
                          json_is_integer(repetition) && json_integer_value(repetition) == 0;
    const double family = amount_at(row, "family_index");
    const double instance = amount_at(row, "per_family_instance_index");
    const size_t known = all->keys.names.count;
    const size_t key = name_index_add(
        arena, &all->keys, arena_format(arena, "%.15g %.15g %s", family, instance, name));

    if (key == known || (restarts && all->items[all->latest[key]].repetitions > 0)) {
        all->latest[key] = all->count;
        const struct benchmark fresh = {.entry.measured.name = arena_copy(arena, name),
                                        .order = {family, instance, (double)all->count}};
        *ARENA_PUSH(arena, all->items, all->count) = fresh;
    }
    return &all->items[all->latest[key]];
}

/* The kind of aggregate, or NULL for a repetition. Early versions tell by the name alone. */
static const char *classify(struct arena *arena, const json_t *row, const char **name)
{
    const char *aggregate = text_at(row, "aggregate_name");
    const char *type = text_at(row, "run_type");
    const char *suffix = strrchr(*name, '_');

    if (!aggregate && suffix && (!type || strcmp(type, "aggregate") == 0) &&
        strings_has(STRINGS("mean", "median", "stddev", "cv", "BigO", "RMS"), suffix + 1))
        aggregate = suffix + 1;
    if (aggregate && text_at(row, "run_name"))
        *name = text_at(row, "run_name");
    else if (aggregate && suffix)
        *name = arena_format(arena, "%.*s", (int)(suffix - *name), *name);
    return aggregate;
}

static bool read_times(const struct importer *reader, const json_t *row, const char *name,
                       struct result_round *times)
{
    static const double seconds[] = {1e-9, 1e-6, 1e-3, 1};
    const struct strings units = STRINGS("ns", "us", "ms", "s");
    const char *unit = text_at(row, "time_unit");
    const size_t index = unit ? strings_index(units, unit) : 0;

    if (index == units.count)
        return bb_fail(reader->failure, "%s: %s has the time unit '%s', not ns, us, ms or s",
                       reader->name, name, unit);
    times->cost = amount_at(row, "real_time") * seconds[index];
    times->cpu_cost = amount_at(row, "cpu_time") * seconds[index];
    return true;
}

static bool note_complaint(struct arena *arena, const json_t *row, struct imported *entry)
{
    const char *error = text_at(row, "error_message");
    const char *skip = text_at(row, "skip_message");

    if ((error && *error) || json_is_true(json_object_get(row, "error_occurred"))) {
        entry->error = error && *error ? arena_copy(arena, error) : "an error occurred";
        return true;
    }
    if (!skip && !json_is_true(json_object_get(row, "skipped")))
        return false;
    entry->skipped = skip && *skip ? arena_copy(arena, skip) : "no reason was given";
    return true;
}

static bool read_row(const struct importer *reader, const json_t *row, size_t number,
                     struct benchmark_list *all)
{
    const char *name = text_at(row, "name");
    const char *label = text_at(row, "label");
    struct result_round times = {0};

    if (!name)
        return bb_fail(reader->failure, "%s is damaged: benchmark %zu has no name", reader->name,
                       number);
    const char *aggregate = classify(reader->arena, row, &name);
    if (aggregate && strings_has(STRINGS("BigO", "RMS"), aggregate))
        return true;
    struct benchmark *benchmark = benchmark_of(reader->arena, all, row, name, !aggregate);
    struct result_case *measured = &benchmark->entry.measured;
    if (!read_times(reader, row, name, &times))
        return false;
    benchmark->repetitions += !aggregate;
    if (label && *label && !benchmark->entry.detail)
        benchmark->entry.detail = arena_copy(reader->arena, label);
    if (note_complaint(reader->arena, row, &benchmark->entry) || times.cost == 0)
        return true;

    measured->threads = amount_at(row, "threads");
    if (!aggregate) {
        import_round(reader, measured, times.cost, times.cpu_cost);
        measured->iterations += amount_at(row, "iterations");
    } else if (strcmp(aggregate, "stddev") == 0) {
        measured->deviation = times.cost;
    } else if (strings_has(STRINGS("mean", "median"), aggregate)) {
        *(strcmp(aggregate, "mean") == 0 ? &benchmark->mean : &benchmark->median) = times;
    }
    return true;
}

static bool is_number(const char *text)
{
    const char *digits = text + (*text == '-');

    return *digits != '\0' && digits[strspn(digits, "0123456789")] == '\0';
}

/*
 * In "Fixture/copy/1024/stride:8/real_time", 1024 is the size and 8 the stride. What is left names
 * the kernel, and so do the parts that say how it was timed.
 */
static const char *split_name(struct arena *arena, struct imported *entry)
{
    const struct strings parts = strings_pieces(arena, entry->measured.name, '/');
    struct strings kept = {0};

    for (size_t i = 0; i < parts.count; i++) {
        const char *part = parts.items[i];
        const char *colon = strrchr(part, ':');
        const char *value = colon ? colon + 1 : part;
        const char *key =
            entry->keys.count == 0 ? "size" : arena_format(arena, "arg%zu", entry->keys.count + 1);
        if (colon)
            key = arena_format(arena, "%.*s", (int)(colon - part), part);
        if (i == 0 || !is_number(value) || *key == '\0' || strings_has(entry->keys, key) ||
            strings_has(STRINGS("iterations", "repeats"), key))
            strings_add(arena, &kept, part);
        else
            import_setting(arena, entry, key, value);
    }
    return strings_join(arena, kept, "/");
}

static void add_benchmark(struct importer *reader, struct benchmark *benchmark)
{
    const struct result_round centre =
        benchmark->median.cost > 0 ? benchmark->median : benchmark->mean;
    struct imported *entry = &benchmark->entry;
    struct result_case *measured = &entry->measured;

    if (measured->round_count < benchmark->repetitions)
        measured->remark =
            arena_format(reader->arena, "%zu of %zu repetitions have no time%s%s",
                         benchmark->repetitions - measured->round_count, benchmark->repetitions,
                         entry->skipped ? ": " : "", entry->skipped ? entry->skipped : "");
    if (measured->round_count == 0 && centre.cost > 0) {
        measured->aggregate = benchmark->median.cost > 0 ? "median" : "mean";
        import_round(reader, measured, centre.cost, centre.cpu_cost);
    }
    measured->cpu_time_counts = measured->threads <= 1 && !strstr(measured->name, "/real_time") &&
                                !strstr(measured->name, "/manual_time") &&
                                !strstr(measured->name, "/process_time");
    measured->kernel = split_name(reader->arena, entry);
    *ARENA_PUSH(reader->arena, reader->entries, reader->count) = *entry;
}

/* The version is in files from 1.8.4 on. A build that does not know its own says 0.0.0. */
static bool divides_by_threads(const char *version)
{
    if (!version)
        return true;
    version += *version == 'v';
    return g_str_has_prefix(version, "1.") && strverscmp(version, "1.9") < 0;
}

static bool read_context(const struct importer *reader, const json_t *context)
{
    const char *executable = text_at(context, "executable");

    if (amount_at(context, "json_schema_version") > 1)
        return bb_fail(
            reader->failure,
            "%s is in Google Benchmark's schema %g, and this boardbench reads only 1; use "
            "a newer one",
            reader->name, amount_at(context, "json_schema_version"));
    reader->results->divides_by_threads = divides_by_threads(text_at(context, "library_version"));
    if (executable) {
        reader->results->program_path =
            g_strdelimit(arena_copy(reader->arena, executable), "\\", '/');
        reader->results->program = basename(reader->results->program_path);
    }
    return true;
}

/* Random interleaving shuffles the rows. */
static int as_registered(const void *left, const void *right)
{
    const double *x = ((const struct benchmark *)left)->order;
    const double *y = ((const struct benchmark *)right)->order;
    size_t i = 0;

    while (i < 2 && x[i] == y[i])
        i++;
    return (x[i] > y[i]) - (x[i] < y[i]);
}

bool google_parse(struct importer *reader, const json_t *document)
{
    /* Our ci-json lists failures apart, since its readers would take them for times of 0. */
    const json_t *const lists[] = {json_object_get(document, "benchmarks"),
                                   json_object_get(document, "failed")};
    struct benchmark_list all = {
        .latest = arena_alloc(reader->arena, json_array_size(lists[0]) + json_array_size(lists[1]),
                              sizeof *all.latest)};

    if (!read_context(reader, json_object_get(document, "context")))
        return false;
    for (size_t list = 0; list < 2; list++)
        for (size_t i = 0; i < json_array_size(lists[list]); i++)
            if (!read_row(reader, json_array_get(lists[list], i), i + 1, &all))
                return false;
    if (all.count > 0)
        qsort(all.items, all.count, sizeof *all.items, as_registered);
    for (size_t i = 0; i < all.count; i++)
        add_benchmark(reader, &all.items[i]);
    return true;
}

static void multiply_by_threads(struct arena *arena, struct results *results)
{
    for (size_t i = 0; i < results->dataset_count; i++) {
        for (size_t k = 0; k < results->datasets[i].case_count; k++) {
            struct result_case *measured = &results->datasets[i].cases[k];
            if (measured->threads <= 1)
                continue;
            measured->deviation *= measured->threads;
            for (struct result_round *round = measured->rounds;
                 round < measured->rounds + measured->round_count; round++) {
                round->cost *= measured->threads;
                round->slices = &round->cost;
            }
            strings_add_once(arena, &results->notes,
                             "Its threaded times are multiplied by their threads, since Google "
                             "Benchmark divided them so before 1.9.0 and no longer does.");
        }
    }
    results->divides_by_threads = false;
}

void google_align_threads(struct arena *arena, struct results *some, size_t some_count,
                          struct results *others, size_t other_count)
{
    bool any_is_later = false;

    for (size_t pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < some_count + other_count; i++) {
            struct results *run = i < some_count ? &some[i] : &others[i - some_count];
            if (run->divides_by_threads && any_is_later)
                multiply_by_threads(arena, run);
            any_is_later =
                any_is_later || (run->origin == &ORIGIN_GOOGLE && !run->divides_by_threads);
        }
    }
}

/* Its path without the folders that all the programs of its side share. */
static const char *distinct_path(const struct results *run, const struct results *side,
                                 size_t count)
{
    const char *path = run->program_path;
    size_t length = (size_t)(basename(path) - path);

    for (const struct results *other = side; other < side + count; other++)
        while (other->program_path && length > 0 &&
               (path[length - 1] != '/' || strncmp(path, other->program_path, length) != 0))
            length--;
    return path + length;
}

void google_name_programs(struct results *some, size_t some_count, struct results *others,
                          size_t other_count)
{
    bool is_layout_shared = false;

    for (const struct results *one = some; one < some + some_count; one++)
        for (const struct results *other = others; other < others + other_count; other++)
            is_layout_shared =
                is_layout_shared || (one->program_path && other->program_path &&
                                     strchr(distinct_path(one, some, some_count), '/') &&
                                     strcmp(distinct_path(one, some, some_count),
                                            distinct_path(other, others, other_count)) == 0);
    for (size_t i = 0; is_layout_shared && i < some_count + other_count; i++) {
        struct results *run = i < some_count ? &some[i] : &others[i - some_count];
        if (run->program_path)
            run->program = i < some_count ? distinct_path(run, some, some_count)
                                          : distinct_path(run, others, other_count);
    }
}
