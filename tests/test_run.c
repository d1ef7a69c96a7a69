/* Whole runs. Nothing here depends on how long anything took. */
#include "sandbox.h"

#include "formats/read.h"

SANDBOX_SUITE(run);

#define RUN "boardbench run --build " TEST_BUILD " --no-charts "

Test(run, results_have_the_documented_keys_and_a_row_per_case_and_round)
{
    static const char *const context_keys[] = {"date",
                                               "host_name",
                                               "executable",
                                               "num_cpus",
                                               "mhz_per_cpu",
                                               "caches",
                                               "load_avg",
                                               "boardbench.version",
                                               "boardbench.revision",
                                               "boardbench.command",
                                               "boardbench.cpu",
                                               "boardbench.compilers",
                                               "boardbench.flags",
                                               "boardbench.fingerprints",
                                               "boardbench.skipped",
                                               "boardbench.failed"};

    OUTPUT(RUN "life/marker life/lut512 --set size=20x10 --set generations=3 --rounds 3 --seed 42 "
               "--out out");
    json_t *file = read_json("out/results.json");
    json_t *row = at(file, "benchmarks.4");

    for (size_t i = 0; i < sizeof context_keys / sizeof *context_keys; i++)
        cr_expect_not_null(at(at(file, "context"), context_keys[i]), "%s", context_keys[i]);
    cr_expect_eq(json_integer_value(at(file, "context.boardbench.format")), 1);
    cr_expect_eq(json_integer_value(at(file, "context.boardbench.seed")), 42);
    cr_assert_eq(json_array_size(at(file, "benchmarks")), 6);

    json_t *fixed = json_adopt(
        &scratch,
        json_loads("{\"name\": \"life/marker/" TEST_BUILD
                   "/soup/size=20x10/density=0.5/generations=3\", \"run_type\": \"iteration\","
                   " \"repetition_index\": 1, \"time_unit\": \"ns\", \"family\": \"life\", "
                   "\"kernel\": \"marker\","
                   " \"build\": \"" TEST_BUILD
                   "\", \"dataset\": \"soup\", \"threads\": 1, \"metric\": \"time\","
                   " \"settings\": {\"size\": \"20x10\", \"density\": 0.5, \"generations\": 3}}",
                   0, NULL));
    for (void *key = json_object_iter(fixed); key; key = json_object_iter_next(fixed, key))
        cr_expect(json_equal(at(row, json_object_iter_key(key)), json_object_iter_value(key)), "%s",
                  json_object_iter_key(key));
    cr_expect(json_equal(at(row, "revision"), at(file, "context.boardbench.revision")));
    cr_expect_geq(json_array_size(at(row, "slice_times")), 5);
    cr_expect_geq(json_integer_value(at(row, "iterations")), 5);
    cr_expect_gt(json_number_value(at(row, "cpu_time")), 0);
    cr_expect_float_eq(json_number_value(at(row, "real_time")) *
                           json_number_value(at(row, "items_per_second")) / 1e9,
                       600, 0.1);
}

static struct strings dataset_labels(const char *options)
{
    struct results results;
    struct strings labels = {0};

    OUTPUT(RUN "--rounds 1 --out out --force %s", options);
    cr_assert(results_parse(&scratch, read_json("out/results.json"), "out", &results, &failure),
              "%s", failure.message);
    for (size_t i = 0; i < results.dataset_count; i++)
        strings_add(&scratch, &labels, results_label(&scratch, &results.datasets[i]));
    return labels;
}

static void expect_datasets(const char *options, const char *expected)
{
    cr_expect_str_eq(strings_join(&scratch, dataset_labels(options), "; "), expected);
}

Test(run, a_bare_sudoku_run_times_invalid_boards_too)
{
    expect_datasets("bitmask", "random boards=4096 clues=30 invalid=0 conflict=any; random "
                               "boards=4096 clues=30 invalid=1 conflict=any");
    expect_datasets("bitmask --set clues=20", "random boards=4096 clues=20 invalid=0 conflict=any");
}

Test(run, a_sweep_is_every_combination_once_for_the_families_that_have_the_settings)
{
    expect_datasets(
        "lut512 base9 --set size=64,64x64,32 --set density=0.10 --set density=1",
        "palace; soup size=64 density=0.1 generations=1; soup size=64 density=1 generations=1; "
        "soup size=32 density=0.1 generations=1; soup size=32 density=1 generations=1");
}

Test(run, many_generations_of_a_small_board_still_get_several_boards)
{
    OUTPUT(RUN "lut512 --set size=16 --set generations=8192 --rounds 1 --out out");
    cr_expect_eq(json_integer_value(
                     at(read_json("out/results.json"), "context.boardbench.datasets.0.inputs")),
                 8);
}

Test(run, files_with_one_name_stay_apart)
{
    OUTPUT("mkdir a b && echo o! >a/p.rle && echo 3o! >b/p.rle && echo o! >q.rle");
    expect_datasets("lut512 --data a/p.rle --data b/p.rle --data ./q.rle",
                    "a/p.rle generations=1; b/p.rle generations=1; q.rle generations=1");
}

Test(run, a_short_file_is_enlarged_or_flagged)
{
    const char *sudoku = OUTPUT(RUN "bitmask --rounds 1 --data \"$SAMPLES/leetcode-36.txt\"");

    expect_in(sudoku, "leetcode-36.txt (2 boards per call)");
    expect_in(sudoku, "enlarged to 8192 times its size");
    expect_in(OUTPUT(RUN "lut512 --rounds 1 --data - <\"$SAMPLES/glider.rle\""),
              "branch predictor may learn it");
}

Test(run, the_baseline_is_the_one_named_or_the_familys_or_the_first)
{
    static const char *const choices[][2] = {{"generals --baseline nibbles", "nibbles"},
                                             {"generals", "nested_loops"},
                                             {"nibbles bitfield", "nibbles"}};

    for (size_t i = 0; i < 3; i++)
        cr_expect_str_eq(
            OUTPUT(RUN "--rounds 1 %s | awk '/ baseline / { printf \"%%s\", $1 }'", choices[i][0]),
            choices[i][1]);
}

Test(run, too_few_rounds_give_no_interval_and_say_how_many_would)
{
    expect_in(OUTPUT(RUN "generals --rounds 5"), "6 are needed");
    expect_not_in(OUTPUT(RUN "generals --rounds 6"), "are needed");
}

Test(run, the_ranking_fits_80_columns_with_every_build)
{
    const char *out = OUTPUT("boardbench run generals --rounds 6 --no-charts");

    cr_expect_gt(lines_of(out).count, 10);
    expect_80_columns(out);
    expect_not_in(out, "\033");
}

Test(run, a_comment_or_a_summary_changes_no_fingerprint)
{
    skip_without_identical_code();
    const char *out = OUTPUT(
        WITH_FAULTS RUN
        "plain reworded hates_replay --baseline plain --rounds 1 | awk '/identical/ { print $1 }'");

    cr_expect_str_eq(out, "reworded\n");
}

Test(run, only_force_overwrites_and_each_plain_run_gets_its_own_folder)
{
    OUTPUT(RUN "base9 --rounds 1 --out 'a b/é' && cp 'a b/é/results.json' before.json");
    expect_in(refusal(shell(RUN "base9 --rounds 2 --out 'a b/é'")), "--force");
    OUTPUT("cmp before.json 'a b/é/results.json'");
    OUTPUT(RUN "base9 --rounds 2 --out 'a b/é' --force && ! cmp before.json 'a b/é/results.json'");

    OUTPUT(RUN "base9 --rounds 1 & " RUN "base9 --rounds 1 && wait");
    cr_expect_eq(lines_of(OUTPUT("ls results/*/results.json")).count, 2);
}

Test(run, an_unusable_folder_is_found_before_any_kernel_runs)
{
    expect_in(refusal(shell("touch file && " WITH_FAULTS RUN "tires --out file/out")), "file/out");
    expect_in(refusal(shell("mkdir busy && " WITH_FAULTS "flock busy " RUN "tires --out busy")),
              "another run");
    OUTPUT("test ! -e processes");
}

Test(run, an_interrupt_saves_the_finished_rounds_as_partial)
{
    /* `tires` counts its processes: up to five before the rounds, and then one per round. */
    expect_exit(
        143, shell("touch processes; " WITH_FAULTS RUN
                   "tires tally/slow --set bytes=16384 --rounds 1000 --placements 1 --out out & "
                   "until [ $(wc -c <processes) -ge 7 ]; do sleep 0.02; done; kill $!; wait $!"));
    json_t *ours = at(read_json("out/results.json"), "context.boardbench");

    cr_expect(json_is_true(at(ours, "partial")));
    cr_expect(json_integer_value(at(ours, "rounds")) >= 1 &&
              json_integer_value(at(ours, "rounds")) < 1000);
}

Test(run, google_benchmarks_environment_variables_change_nothing)
{
    OUTPUT("BENCHMARK_FILTER=none BENCHMARK_REPETITIONS=3 BENCHMARK_OUT=theirs.json " RUN
           "base9 --rounds 2 --out out");
    cr_expect_eq(json_array_size(at(read_json("out/results.json"), "benchmarks")), 2);
    OUTPUT("test ! -e theirs.json");
}

Test(run, without_gnuplot_the_results_are_still_saved)
{
    const struct outcome outcome =
        expect_exit(0, shell(WITH_COMPILERS_ALONE "boardbench run base9 --build " TEST_BUILD
                                                  " --rounds 1 --out out"));

    expect_in(outcome.err, "gnuplot-nox");
    cr_expect_eq(json_array_size(at(read_json("out/results.json"), "benchmarks")), 1);
    expect_in(refusal(shell("PATH='" BUILD_FOLDER "' boardbench plot out")), "gnuplot-nox");
}

Test(run, compare_py_reads_two_results_files)
{
    skip_unless("/usr/bin/python3 -B /usr/share/benchmark/compare.py --help", "libbenchmark-tools");
    OUTPUT(RUN "base9 --rounds 9 --out old && " RUN "base9 --rounds 9 --out new");
    const char *out = OUTPUT("/usr/bin/python3 -B /usr/share/benchmark/compare.py --no-color "
                             "benchmarks old/results.json new/results.json");

    expect_in(out, "generals/base9/" TEST_BUILD "/palace_pvalue");
    expect_in(out, "Repetitions: 9 vs 9");
}
