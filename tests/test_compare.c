/* Saved runs: comparing them, and splitting them into shards. */
#include "reading.h"

#include "formats/shards.h"

SANDBOX_SUITE(compare);

/* A Google Benchmark file of one benchmark, with six repetitions from `time` up in steps of 1%. */
static void write_run(const char *path, double time, const char *unit, const char *more_rows)
{
    const char *rows = more_rows;

    for (int i = 0; i < 6; i++)
        rows = arena_format(&scratch,
                            "%s{\"name\": \"BM_a/8\", \"run_type\": \"iteration\", \"real_time\": "
                            "%g, \"time_unit\": \"%s\"}%s",
                            rows, time * (1 + i / 100.0), unit, i < 5 ? ",\n" : "");
    write_file(path,
               arena_format(
                   &scratch,
                   "{\"context\": {\"host_name\": \"box\", \"num_cpus\": 2}, \"benchmarks\": [%s]}",
                   rows));
}

static json_t *compared(int status)
{
    return json_adopt(
        &scratch,
        json_loads(expect_exit(status, shell("boardbench compare old new --json")).out, 0, NULL));
}

Test(compare, a_clear_slowdown_is_found_across_time_units_and_called_unpaired)
{
    write_run("old", 2000, "ns", "");
    write_run("new", 3, "us", "");
    json_t *report = compared(1);

    cr_expect(json_is_false(at(report, "paired")));
    cr_expect_str_eq(json_string_value(at(report, "cases.0.verdict")), "slower");
    cr_expect_float_eq(json_number_value(at(report, "cases.0.ratio")), 1.5, 1e-9);
    /* For 6 and 6, the interval runs from the 6th to the 31st of the 36 ratios. */
    cr_expect_float_eq(json_number_value(at(report, "cases.0.interval.0")), 1.5 * 1.02 / 1.05,
                       1e-9);
    cr_expect_float_eq(json_number_value(at(report, "cases.0.interval.1")), 1.5 * 1.05 / 1.02,
                       1e-9);

    const char *out = OUTPUT("boardbench compare new old");
    expect_in(out, "faster");
    expect_in(out, "unpaired: the machine may have drifted");
    expect_not_in(out, "Warning");
}

Test(compare, overlapping_runs_are_inconclusive)
{
    write_run("old", 100, "ms", "");
    write_run("new", 103, "ms", "");
    cr_expect_str_eq(json_string_value(at(compared(0), "cases.0.verdict")), "inconclusive");
}

Test(compare, aggregates_errors_and_bare_nans_are_understood)
{
    const char *odd_rows =
        "{\"name\": \"BM_b_mean\", \"run_name\": \"BM_b\", \"aggregate_name\": \"mean\", "
        "\"real_time\": 9, \"time_unit\": \"s\"},"
        "{\"name\": \"BM_b_median\", \"run_name\": \"BM_b\", \"aggregate_name\": \"median\", "
        "\"real_time\": 7, \"time_unit\": \"s\"},"
        "{\"name\": \"BM_b_cv\", \"run_name\": \"BM_b\", \"aggregate_name\": \"cv\", "
        "\"real_time\": NaN, \"rate\": -Infinity},"
        "{\"name\": \"BM_NaN\", \"error_occurred\": true, \"error_message\": \"no \\\"inf\\\" "
        "here\", \"real_time\": 0},"
        "{\"name\": \"BM_a/8_mean\", \"run_name\": \"BM_a/8\", \"aggregate_name\": \"mean\", "
        "\"real_time\": 1e9},";

    write_run("old", 5, "ns",
              arena_format(&scratch, "{\"name\": \"BM_gone\", \"real_time\": 1},%s", odd_rows));
    write_run("new", 5, "ns", odd_rows);
    const char *out = expect_exit(1, shell("boardbench compare old new")).out;

    expect_in(out, "BM_a/8           5.12 ns  5.12 ns   +0.0%");
    expect_in(out, "BM_b              7.00 s   7.00 s   +0.0%");
    expect_in(out, "failed: BM_NaN: in the new run: no \"inf\" here");
    expect_in(out, "Removed: BM_gone");
    expect_in(out, "No interval for 1 case");
}

/* The fixture without its failed kernel, as `old`. */
static void write_sound_run(void)
{
    json_t *file = read_json(FORMAT_1);

    json_array_clear(at(file, "context.boardbench.failed"));
    json_array_clear(at(file, "context.boardbench.skipped"));
    cr_assert_eq(json_dump_file(file, "old", JSON_INDENT(1) | JSON_REAL_PRECISION(9)), 0);
}

Test(compare, the_same_code_on_the_same_input_is_identical_whatever_the_times)
{
    write_sound_run();
    OUTPUT("sed 's/\"real_time\": /&1/' old >new");
    expect_in(OUTPUT("boardbench compare old new"), "\n8 identical\n");
    expect_in(
        expect_exit(1, shell("sed -i s/d6e0c835483386fa/0/ new && boardbench compare old new")).out,
        "\n2 slower, 6 identical\n");
}

/* `old` without the first row's module, which is listed under that key instead. */
static void write_without_a_module(const char *path, const char *key)
{
    json_t *file = read_json("old");
    json_t *rows = at(file, "benchmarks");
    json_t *first = json_adopt(&scratch, json_deep_copy(at(rows, "0")));

    for (size_t i = json_array_size(rows); i-- > 0;)
        if (json_equal(at(json_array_get(rows, i), "kernel"), at(first, "kernel")) &&
            json_equal(at(json_array_get(rows, i), "build"), at(first, "build")))
            json_array_remove(rows, i);
    json_object_set_new(first, "reason", json_string("went astray"));
    json_object_del(first, "dataset");
    json_array_append(at(at(file, "context.boardbench"), key), first);
    cr_assert_eq(json_dump_file(file, path, 0), 0);
}

Test(compare, a_kernel_that_has_become_wrong_fails_and_is_not_removed)
{
    write_sound_run();
    write_without_a_module("new", "failed");
    const char *out = expect_exit(1, shell("boardbench compare old new")).out;

    expect_in(out, "went astray");
    expect_in(expect_exit(1, shell("boardbench compare new new")).out, "\n1 failed, 6 identical\n");
    expect_in(out, "\n1 failed, 6 identical\n");
    expect_in(OUTPUT("boardbench compare new old"), "\n2 inconclusive, 6 identical\n");
}

Test(compare, a_kernel_that_is_skipped_now_fails_under_strict)
{
    write_sound_run();
    write_without_a_module("new", "skipped");
    expect_in(OUTPUT("boardbench compare old new"), "\n6 identical, 2 skipped\n");
    expect_exit(1, shell("boardbench compare old new --strict"));
    expect_exit(0, shell("boardbench compare new old --strict"));
}

Test(compare, another_cpu_compiler_or_dataset_gets_a_warning)
{
    static const char *const edits[][2] = {
        {"s/AMD EPYC/Other/", "the CPUs differ: AMD EPYC, and then Other"},
        {"s/\"12.2.0/\"14.1.0/", "the compilers differ: gcc: 12.2.0, and then 14.1.0"},
        {"s/-O2 /-O2 -funroll-loops /", "the compiler flags differ"},
        {"s/dc943eba66c58c27/0/", "the datasets differ in 4 cases"},
        {"s/64x32/32x64/g", "the datasets or their settings differ"},
    };

    write_sound_run();
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        const char *out = OUTPUT("sed '%s' old >new && boardbench compare old new", edits[i][0]);
        expect_in(out, edits[i][1]);
        cr_expect_eq(occurrences(out, "Warning"), 1, "%s", out);
    }
}

Test(compare, runs_that_cannot_be_compared_get_exit_2)
{
    write_run("old", 1, "ns", "");
    write_run("odd", 1, "days", "");
    write_file("empty", "{}");
    expect_in(refusal(shell("boardbench compare old '%s'", FORMAT_1)), "no case in common");
    expect_in(refusal(shell("boardbench compare old '%s'", FORMAT_1_COUNTS)), "one --metric");
    expect_in(refusal(shell("boardbench compare old odd")), "time unit 'days'");
    expect_in(refusal(shell("boardbench compare old empty")), "not Google Benchmark JSON");
    expect_in(refusal(shell("boardbench compare old old,missing")), "missing: No such file");
    expect_in(refusal(shell("mkdir none && boardbench compare old none")), "no results.json");
}

#define SWEEP                                   \
    "boardbench run layout --build " TEST_BUILD \
    " --set records=8,16,32,64,128 --metric allocations --no-charts "

Test(compare, shards_share_out_whole_comparisons_and_join_up_again)
{
    OUTPUT(SWEEP "--out whole && for i in 1 2 3; do " SWEEP
                 "--shard $i/3 --out shards/$i || exit; done");
    const struct results second = read_runs("shards/2").items[0];
    const struct runs joined = read_runs("shards");

    cr_assert_eq(joined.paths.count, 1);
    for (size_t i = 0; i < 5; i++) {
        cr_expect_eq(second.datasets[i].case_count, i % 3 == 1 ? 4 : 0);
        cr_expect_eq(joined.items[0].datasets[i].case_count, 4);
    }
    expect_in(OUTPUT("boardbench compare whole shards"), "\n20 identical\n");
    expect_in(OUTPUT("boardbench compare whole shards/1,shards/3"), "\n12 identical, 8 removed\n");
    expect_in(refusal(shell("boardbench plot shards shards/2")), "repeats a shard");
    expect_in(expect_exit(1, shell("boardbench compare whole shards/1,shards/3 --strict")).out,
              "Only 2 of the run's 3 shards");

    OUTPUT("sed -i 's/\"inputs\": /&7/' shards/2/results.json");
    cr_expect_eq(read_runs("shards").paths.count, 1);
    OUTPUT("sed -i 's/\"revision\": \"/&other/' shards/2/results.json");
    cr_expect_eq(read_runs("shards").paths.count, 2);
    expect_in(refusal(shell("boardbench compare whole shards")), "shards of different runs");
}

Test(compare, with_a_baseline_build_a_shard_keeps_a_kernels_builds_together)
{
    OUTPUT("boardbench run generals --build '*-O[02]' --baseline-build " TEST_BUILD
           " --metric allocations --no-charts --shard 2/4 --out out");
    const struct results shard = read_runs("out").items[0];

    cr_expect_eq(shard.datasets[0].case_count, shard.build_count);
    cr_expect_eq(results_kernels(&scratch, &shard, "generals").count, 1);
}
