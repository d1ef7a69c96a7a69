/* Other tools' files. */
#include "sandbox.h"

#include "formats/load.h"
#include "stats/ranking.h"
#include "stats/sweeps.h"

SANDBOX_SUITE(import);

#define GOOGLE SOURCE_FOLDER "/tests/fixtures/google-oddities.json"
#define HYPERFINE SOURCE_FOLDER "/tests/fixtures/hyperfine-scan.json"

static struct results loaded(const char *path)
{
    struct results results;
    json_t *document = NULL;

    cr_assert(results_load(&scratch, path, &document, &failure) &&
                  results_parse_any(&scratch, document, path, &results, &failure),
              "%s", failure.message);
    return results;
}

static const struct result_case *named(const struct results *results, const char *name)
{
    for (size_t i = 0; i < results->dataset_count; i++)
        for (size_t k = 0; k < results->datasets[i].case_count; k++)
            if (strcmp(results->datasets[i].cases[k].name, name) == 0)
                return &results->datasets[i].cases[k];
    cr_assert_fail("no case is named %s", name);
    abort();
}

static double seconds(const struct results *results, const char *name)
{
    return cost_per_item(&scratch, named(results, name)).median;
}

Test(import, times_are_read_in_every_unit_and_from_aggregates)
{
    const struct results results = loaded(GOOGLE);

    cr_expect_float_eq(seconds(&results, "BM_sort<int>/8"), 500e-9, 1e-15);
    cr_expect_float_eq(seconds(&results, "BM_sort<int>/64"), 6e-6, 1e-15);
    cr_expect_float_eq(seconds(&results, "BM_sort<int>/512"), 64e-6, 1e-15);
    cr_expect_float_eq(seconds(&results, "BM_radix/8"), 2e-6, 1e-15);
    cr_expect_float_eq(seconds(&results, "BM_radix/512"), 16e-6, 1e-15);
    cr_expect_str_eq(named(&results, "BM_radix/8")->aggregate, "median");
    cr_expect_str_eq(named(&results, "BM_radix/512")->aggregate, "mean");
}

Test(import, arguments_become_settings)
{
    const struct results results = loaded(GOOGLE);
    const struct result_case *pool = named(&results, "Pool/take/depth:4/real_time/threads:2");

    cr_expect_str_eq(pool->kernel, "Pool/take/real_time");
    cr_expect_str_eq(results_label(&scratch, pool->dataset), "depth=4 threads=2");
    cr_expect_eq(named(&results, "BM_radix/8")->dataset,
                 named(&results, "BM_sort<int>/8")->dataset);
}

Test(import, rows_without_a_time_are_named_with_the_reason_and_given_none)
{
    const char *report = OUTPUT("boardbench report --format md '%s'", GOOGLE);

    expect_in(report, "Failed, and so without a time: BM_open: no such file");
    expect_in(report, "- BM_gpu: no device\n- BM_nothing: no usable time");
    expect_not_in(report, "12.0 ns");
    expect_not_in(report, "BigO");
    cr_expect_eq(
        json_array_size(
            at(json_adopt(
                   &scratch,
                   json_loads(OUTPUT("boardbench report --format ci-json '%s'", GOOGLE), 0, NULL)),
               "benchmarks")),
        6);
}

Test(import, hyperfines_parameters_are_put_back_into_its_commands)
{
    const struct results results = loaded(HYPERFINE);
    const struct result_case *gzip = named(&results, "gzip -1 file1");
    const struct estimate speedup =
        speedup_over(&scratch, &results, gzip, named(&results, "xz -1 file1"));

    cr_expect_str_eq(gzip->kernel, "gzip -{level} file1");
    cr_expect_str_eq(named(&results, "xz -1 file1")->kernel, "xz -{level} file1");
    cr_assert_eq(results.failed_count, 1);
    cr_expect_str_eq(results.failed->kernel, "xz -9 file1");
    cr_expect_str_eq(results.failed->reason, "it failed in 1 of 2 runs, with exit code 1");
    cr_expect_eq(gzip->peak_bytes, 2 << 20);
    cr_expect_float_eq(speedup.median, 4, 1e-9);
    cr_expect(speedup.has_interval && speedup.low > 3.6 && speedup.high < 4.4);
}

Test(import, both_tools_files_are_drawn_and_a_size_is_a_sweep)
{
    skip_unless("command -v gnuplot", "gnuplot-nox");
    const struct outcome outcome =
        expect_exit(0, shell("boardbench plot '%s' '%s' --out .", GOOGLE, HYPERFINE));

    cr_expect_str_empty(outcome.err, "%s", outcome.err);
    expect_in(read_file("google-oddities-ranking.svg"), ">BM_sort&lt;int>/512<");
    expect_in(read_file("google-oddities-sweep-size.tsv"),
              "\n8\t5e-07\t5e-07\t5e-07\t0\tBM_sort<int>\n64\t6e-06\t");
    expect_in(read_file("google-oddities-ranking.svg"), ">failed<");
    expect_in(read_file("hyperfine-scan-sweep-level.svg"), ">gzip -{level} file1<");
    expect_in(read_file("hyperfine-scan-memory.svg"), "peak memory");
}

Test(import, a_file_without_times_is_refused_with_the_cause)
{
    static const char *const files[][2] = {
        {"", "is empty"},
        {" \n", "is empty"},
        {"{\"results\": [{\"command\": \"a\", \"mean\": 1", "damaged JSON"},
        {"[1]", "no list of benchmarks"},
        {"{\"benchmarks\": []}", "bad.json holds no times: its list of benchmarks is empty"},
        {"{\"benchmarks\": [7]}", "benchmark 1 has no name"},
        {"{\"results\": [{\"mean\": 1}]}", "result 1 has no command"},
        {"{\"benchmarks\": [{\"name\": \"a\", \"error_message\": \"oh\"}]}", "a: oh"},
        {"{\"benchmarks\": [{\"name\": \"a\", \"real_time\": 1, \"time_unit\": \"h\"}]}",
         "unit 'h'"},
        {"{\"context\": {\"boardbench\": {\"format\": 2}}}", "is in format 2"},
    };

    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        write_file("bad.json", files[i][0]);
        expect_in(refusal(shell("boardbench plot bad.json")), files[i][1]);
        expect_in(refusal(shell("boardbench report bad.json --out page.html")), files[i][1]);
    }
    expect_in(refusal(shell("echo [] | boardbench plot -")), "standard input is not");
    cr_expect_str_eq(OUTPUT("ls"), "bad.json\n");
}

/* Benchmarks kK/a:A/b:B for a random third of the 3 x 4 x 4 that there could be, in falling order.
 */
static struct results random_grid(struct bb_random *random, bool has[3][4][4])
{
    struct strings rows = {0};

    for (int i = 47; i >= 0; i--) {
        has[i / 16][i / 4 % 4][i % 4] = i == 0 || bb_random_below(random, 3) == 0;
        if (has[i / 16][i / 4 % 4][i % 4])
            strings_add(&scratch, &rows,
                        arena_format(&scratch, "{\"name\": \"k%d/a:%d/b:%d\", \"real_time\": 1}",
                                     i / 16, i / 4 % 4, i % 4));
    }
    write_file("grid.json", arena_format(&scratch, "{\"context\": {}, \"benchmarks\": [%s]}",
                                         strings_join(&scratch, rows, ",")));
    return loaded("grid.json");
}

/* On how many points the kernel lies, along a or b, where the other setting has that value. */
static size_t points_of(bool has[4][4], bool along_a, int other)
{
    size_t count = 0;

    for (int i = 0; i < 4; i++)
        count += along_a ? has[i][other] : has[other][i];
    return count;
}

Test(import, every_row_and_column_of_a_grid_with_a_line_is_one_sweep)
{
    struct bb_random random = {11};

    for (int trial = 0; trial < 100; trial++) {
        bool has[3][4][4];
        const struct results results = random_grid(&random, has);
        const struct result_sweeps found = sweeps_find(&scratch, &results);
        size_t expected = 0;
        for (int i = 0; i < 8; i++)
            expected += points_of(has[0], i < 4, i % 4) > 1 ||
                        points_of(has[1], i < 4, i % 4) > 1 || points_of(has[2], i < 4, i % 4) > 1;
        cr_assert_eq(found.sweep_count, expected);
        for (const struct result_sweep *sweep = found.sweeps; sweep < found.sweeps + expected;
             sweep++) {
            const bool along_a = strcmp(sweep->key, "a") == 0;
            const int other = *results_value(sweep->points[0].dataset, along_a ? "b" : "a") - '0';
            struct sweep_series *series = NULL;
            const size_t count =
                sweep_series(&scratch, sweep, false, sweep->builds.items[0], &series);
            size_t points[3] = {0};
            for (size_t i = 0; i < count * sweep->count; i++)
                points[series[i % count].name[1] - '0'] +=
                    series[i % count].cases[i / count] != NULL;
            for (size_t k = 0; k < 3; k++)
                cr_assert_eq(points[k], points_of(has[k], along_a, other));
            for (size_t i = 1; i < sweep->count; i++)
                cr_assert_gt(*sweep->points[i].label, *sweep->points[i - 1].label);
        }
    }
}

Test(import, a_run_of_no_time_counts_for_hyperfines_command)
{
    write_file("h.json", "{\"results\": [{\"command\": \"a\", \"times\": [0, 0.0, 0, 0.002]},"
                         "{\"command\": \"b\", \"times\": [0.001, 0.001, 0.001, 0.001]}]}");
    const struct results results = loaded("h.json");

    cr_expect_eq(named(&results, "a")->round_count, 4);
    cr_expect_gt(
        speedup_over(&scratch, &results, named(&results, "a"), named(&results, "b")).median, 1);
}

Test(import, nanobenchs_epochs_are_rounds_of_one_operation)
{
    write_file("n.json", "| a table |\n{\n \"results\": [{\"title\": \"t\", \"name\": \"sum\", "
                         "\"batch\": 10, \"complexityN\": 8, \"median(elapsed)\": 3e-8, "
                         "\"measurements\": [{\"iterations\": 5, \"elapsed\": 2e-8},"
                         "{\"iterations\": 5, \"elapsed\": 4e-8}]}]}");
    const struct results results = loaded("n.json");
    const struct result_case *sum = named(&results, "sum/8");

    cr_assert_eq(sum->round_count, 2);
    cr_expect_float_eq(sum->rounds[1].cost, 4e-9, 1e-15);
    expect_in(OUTPUT("boardbench report n.json"), "nanobench");
}
