#include "measure/gbench.h"

#include "base/file.h"
#include "base/name_index.h"
#include "formats/context.h"
#include "formats/load.h"

#include <glib.h>
#include <unistd.h>

/* The library takes its defaults from these variables. Other BENCHMARK_* are a project's own. */
static const char *const FLAG_VARIABLES[] = {
    "BENCHMARK_COLOR",
    "BENCHMARK_CONTEXT",
    "BENCHMARK_COUNTERS_TABULAR",
    "BENCHMARK_DISPLAY_AGGREGATES_ONLY",
    "BENCHMARK_DRY_RUN",
    "BENCHMARK_ENABLE_RANDOM_INTERLEAVING",
    "BENCHMARK_FILTER",
    "BENCHMARK_FORMAT",
    "BENCHMARK_LIST_TESTS",
    "BENCHMARK_MIN_TIME",
    "BENCHMARK_MIN_WARMUP_TIME",
    "BENCHMARK_OUT",
    "BENCHMARK_OUT_FORMAT",
    "BENCHMARK_PERF_COUNTERS",
    "BENCHMARK_REPETITIONS",
    "BENCHMARK_REPORT_AGGREGATES_ONLY",
    "BENCHMARK_TIME_UNIT",
};

/* Our flags come after the user's arguments, and so stand. */
static struct strings start_of_words(struct arena *arena, const struct command *program,
                                     struct strings launcher)
{
    struct strings words = {0};

    for (size_t i = 0; i < G_N_ELEMENTS(FLAG_VARIABLES); i++)
        if (getenv(FLAG_VARIABLES[i]))
            strings_add(arena, &words, arena_format(arena, "--unset=%s", FLAG_VARIABLES[i]));
    if (words.count > 0)
        words = strings_concat(arena, STRINGS("env"), words);
    return strings_concat(arena, strings_concat(arena, words, launcher),
                          strings_concat(arena, program->words, program->options.arguments));
}

/* The least time has no unit: versions from 1.8 on only warn of that, and earlier ones need it. */
struct launch gbench_launch(struct arena *arena, const struct command *program,
                            struct gbench_run run)
{
    const struct strings flags =
        STRINGS(arena_format(arena, "--benchmark_filter=%s", run.filter ? run.filter : "."),
                arena_format(arena, "--benchmark_min_time=%.9f", MAX(run.seconds, 1e-9)),
                "--benchmark_repetitions=1",
                arena_format(arena, "--benchmark_out=%s", run.out ? run.out : ""),
                "--benchmark_out_format=json");

    if (run.out)
        unlink(run.out);
    return (struct launch){
        strings_concat(arena, start_of_words(arena, program, run.launcher), flags),
        program->folder};
}

const char *gbench_filter(struct arena *arena, const struct command *benchmark)
{
    char *escaped = arena_alloc(arena, strlen(benchmark->benchmark) + 1, 2);
    char *end = escaped;

    for (const char *at = benchmark->benchmark; *at != '\0'; *end++ = *at++)
        if (strchr(".[\\()*+?{|^$", *at))
            *end++ = '\\';
    return arena_format(arena, "^%s$", escaped);
}

/* What it prints when it is asked for a list. The library opens its file even then. */
static bool print_list(struct arena *arena, const struct command *program, const char *shown,
                       const char *filter, double seconds, struct strings *lines,
                       struct bb_failure *failure)
{
    const char *folder = NULL;
    struct supervised ran;

    if (!file_temporary_folder(arena, &folder, failure))
        return false;
    const char *out = arena_format(arena, "%s/list.json", file_real_path(arena, folder));
    struct launch launch = gbench_launch(arena, program, (struct gbench_run){filter, 0, out});
    launch.keep_out = true;
    strings_add(arena, &launch.words, "--benchmark_list_tests=true");
    if (!supervise_together(arena, &launch, 1, seconds, (struct ticker){0}, &ran, failure))
        return false;
    if (ran.overdue)
        return bb_fail(failure,
                       "%s did not list its benchmarks in %g s. If it is a Google Benchmark "
                       "program, raise --timeout; time any other with --command",
                       shown, seconds);
    if (access(out, F_OK) != 0)
        return bb_fail(failure,
                       "%s is not a Google Benchmark program, or cannot start: it ignored "
                       "--benchmark_out (%s). Time any other program with --command%s%s",
                       shown, ran.ending, *ran.err ? ". It says:\n" : "", ran.err);
    *lines = (struct strings){0};
    strings_split(arena, lines,
                  arena_format(arena, "%.*s", (int)ran.out.size, (const char *)ran.out.data), '\n');
    return true;
}

/* Whether two lines are one message, in which a number, a time or a temporary name may vary. */
static bool are_alike(const char *one, const char *other)
{
    const size_t start = strlen(one) / 3 + 1;

    if (strlen(one) == strlen(other) && memcmp(one, other, start) == 0)
        return true;
    for (;; one++, other++) {
        one += strspn(one, "0123456789. ");
        other += strspn(other, "0123456789. ");
        if (*one != *other || *one == '\0')
            return *one == *other;
    }
}

/*
 * A program may print lines of its own. They are those that it prints with no benchmark to list,
 * and the list lies somewhere among them. A line that was left unended runs into the first name.
 */
static struct strings without_chatter(struct arena *arena, struct strings all,
                                      struct strings chatter)
{
    const size_t count = all.count > chatter.count ? all.count - chatter.count : 0;
    size_t first = 0;

    while (count > 0 && first + 1 < chatter.count &&
           are_alike(chatter.items[first], all.items[first]))
        first++;

    const struct strings names =
        strings_concat(arena, (struct strings){all.items + first, count}, (struct strings){0});
    if (count > 0 && chatter.count > 0) {
        const size_t before = strlen(chatter.items[first]) - strlen(all.items[first + count]);
        if (before < strlen(names.items[0]) &&
            strncmp(names.items[0], chatter.items[first], before) == 0)
            names.items[0] += before;
    }
    return names;
}

bool gbench_list(struct arena *arena, const struct command *program, const char *shown,
                 const char *filter, double seconds, struct benchmarks *benchmarks,
                 struct bb_failure *failure)
{
    struct strings chatter = {0};
    struct strings all = {0};

    if (!print_list(arena, program, shown, "^$", seconds, &chatter, failure) ||
        !print_list(arena, program, shown, filter, seconds, &all, failure))
        return false;
    const struct strings names = without_chatter(arena, all, chatter);
    size_t *seen = arena_alloc(arena, names.count, sizeof *seen);
    struct name_index distinct = {0};
    *benchmarks = (struct benchmarks){arena_alloc(arena, names.count, sizeof *benchmarks->items),
                                      names.count};
    for (size_t i = 0; i < names.count; i++) {
        struct command *benchmark = &benchmarks->items[i];
        *benchmark = *program;
        benchmark->name = benchmark->benchmark = names.items[i];
        benchmark->namesakes = seen[name_index_add(arena, &distinct, names.items[i])]++;
        if (benchmark->namesakes > 0)
            benchmark->name =
                arena_format(arena, "%s#%zu", names.items[i], benchmark->namesakes + 1);
    }
    return true;
}

const char *gbench_behaviour(struct arena *arena, const struct command *program, const char *filter,
                             double seconds)
{
    const char *folder = NULL;
    struct bb_failure ignored;
    struct supervised ran;
    json_t *document = NULL;
    struct strings rows = {0};

    if (!file_temporary_folder(arena, &folder, &ignored))
        return NULL;
    const char *out = arena_format(arena, "%s/out.json", file_real_path(arena, folder));
    const struct launch launch = gbench_launch(arena, program, (struct gbench_run){filter, 0, out});
    if (!supervise_together(arena, &launch, 1, seconds, (struct ticker){0}, &ran, &ignored) ||
        !ran.succeeded || !results_load(arena, out, &document, &ignored))
        return NULL;
    const json_t *benchmarks = json_object_get(document, "benchmarks");
    for (size_t i = 0; i < json_array_size(benchmarks); i++) {
        const json_t *row = json_array_get(benchmarks, i);
        const char *name = text_at(row, "name");
        strings_add(arena, &rows,
                    arena_format(arena, "%s %d %d", name ? name : "",
                                 json_is_true(json_object_get(row, "error_occurred")),
                                 json_is_true(json_object_get(row, "skipped"))));
    }
    strings_sort(rows);
    return strings_join(arena, rows, "\n");
}

static bool begins_benchmark(const json_t *row, const json_t *previous)
{
    static const char *const keys[] = {"family_index", "per_family_instance_index"};
    const json_t *repetition = json_object_get(row, "repetition_index");

    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        if (json_integer_value(json_object_get(row, keys[i])) !=
            json_integer_value(json_object_get(previous, keys[i])))
            return true;
    return repetition && json_integer_value(repetition) == 0 && !text_at(row, "aggregate_name");
}

static void keep_one_benchmark(json_t *document, size_t wanted)
{
    const json_t *rows = json_object_get(document, "benchmarks");
    json_t *kept = json_array();

    for (size_t i = 0, index = 0; i < json_array_size(rows); i++) {
        index += i > 0 && begins_benchmark(json_array_get(rows, i), json_array_get(rows, i - 1));
        if (index == wanted)
            json_array_append(kept, json_array_get(rows, i));
    }
    json_object_set_new(document, "benchmarks", kept);
}

struct gbench_result gbench_read(struct arena *arena, const char *out,
                                 const struct command *benchmark)
{
    json_t *document = NULL;
    struct results *results = arena_alloc(arena, 1, sizeof *results);
    struct bb_failure cause;

    if (!results_load(arena, out, &document, &cause))
        return (struct gbench_result){0};
    keep_one_benchmark(document, benchmark->namesakes);
    if (!results_parse_any(arena, document, "its output", results, &cause))
        return (struct gbench_result){NULL, arena_copy(arena, cause.message), true};
    if (results->failed_count > 0)
        return (struct gbench_result){NULL, results->failed[0].reason, true};
    if (results->dataset_count > 0)
        return (struct gbench_result){results};
    return (struct gbench_result){
        .complaint = results->skipped_count > 0 ? results->skipped[0].reason : "it gave no time"};
}
