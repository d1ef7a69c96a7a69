/* --suite, --threads, and the machine's limits. */
#include "sandbox.h"

#include <math.h>

SANDBOX_SUITE(suites);

#define RUN "boardbench run --rounds 1 --no-charts --out run "
#define IN_ONE_BUILD " --build " TEST_BUILD

static const char *case_names(void)
{
    json_t *rows = at(read_json("run/results.json"), "benchmarks");
    struct strings names = {0};

    for (size_t i = 0; i < json_array_size(rows); i++)
        strings_add(&scratch, &names, json_string_value(at(json_array_get(rows, i), "name")));
    return strings_join(&scratch, names, "\n");
}

Test(suites, each_line_has_its_own_kernels_and_a_shared_dataset_is_made_once)
{
    write_file("mine", "# small boards\r\n"
                       "life/copy --set size=4,5" IN_ONE_BUILD "\r\n"
                       "\r\n"
                       "generals/base9" IN_ONE_BUILD " # no input\r\n"
                       "'life/lut5*2' --set \"size=5\"" IN_ONE_BUILD "\r\n");
    OUTPUT(RUN "--suite mine");
    const char *names = case_names();

    cr_expect_eq(lines_of(names).count, 4, "%s", names);
    expect_in(names, "life/copy/" TEST_BUILD "/soup/size=4/");
    expect_in(names, "life/copy/" TEST_BUILD "/soup/size=5/");
    expect_in(names, "life/lut512/" TEST_BUILD "/soup/size=5/");
    expect_in(names, "generals/base9/");
    cr_expect_eq(json_array_size(at(read_json("run/results.json"), "context.boardbench.datasets")),
                 3);
}

Test(suites, the_commands_kernels_and_builds_narrow_a_suite)
{
    OUTPUT(RUN "--suite full sudoku/branchless" IN_ONE_BUILD);
    const char *names = case_names();

    expect_in(names, "clues=81");
    expect_in(names, "invalid=0.5");
    cr_expect_eq(occurrences(names, "sudoku/branchless/" TEST_BUILD), lines_of(names).count);
}

Test(suites, shards_of_a_suite_hold_each_case_once)
{
    write_file("mine", "life/copy life/marker --set size=4\nlife/marker --set size=5,6\n");
    for (size_t shard = 1; shard <= 3; shard++) {
        OUTPUT(RUN "--suite mine --force --shard %zu/3" IN_ONE_BUILD, shard);
        const char *names = case_names();
        cr_expect_eq(lines_of(names).count, shard == 1 ? 2 : 1, "%s", names);
        expect_in(names, arena_format(&scratch, "size=%zu/", 3 + shard));
        OUTPUT("mkdir -p shards && mv run shards/%zu", shard);
    }
    /* Each has measured other limits, and they are one run all the same. */
    expect_not_in(OUTPUT("boardbench report shards --format md"), "Run 2");
}

Test(suites, a_case_over_its_lines_time_budget_is_left_out_and_named)
{
    write_file("mine", "life/marker --set size=4,2048 --time-budget 0.02\n");

    expect_in(OUTPUT(RUN "--suite mine" IN_ONE_BUILD), "over the budget of 0.02 s");
    expect_in(case_names(), "size=4/");
    expect_not_in(case_names(), "size=2048");
}

Test(suites, a_mistake_is_refused_with_its_line)
{
    static const char *const mistakes[][2] = {
        {"life\nlife/nope\n", "mine:2:1: no kernel matches 'life/nope'"},
        {"life/copy --build " TEST_BUILD " --set size=0\n", "mine:1:1: "},
        {"life --rounds 3\n", "mine:1:1: unknown option --rounds"},
        {"life --data 'a b\n", "mine:1:1: the line lacks a closing '"},
        {"# nothing\n", "has no sweep"},
    };

    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        write_file("mine", mistakes[i][0]);
        expect_in(refusal(shell(RUN "--suite mine")), mistakes[i][1]);
    }
    write_file("mine", "life/copy\nlife/nope\n");
    expect_in(refusal(shell(RUN "life/copy --suite mine")), "mine:2:1: no kernel matches");
    write_file("mine", "life/copy --build gcc-O9\n");
    expect_in(refusal(shell(RUN "--suite mine" IN_ONE_BUILD)), "mine:1:1: no build matches");
    expect_in(refusal(shell(RUN "--suite ful")), "these kernels have full");
    expect_in(refusal(shell(RUN "--suite full --set size=8")), "leave out --data, --set");
    expect_in(refusal(shell(RUN "life/copy --threads 0" IN_ONE_BUILD)), "--threads");
}

Test(suites, only_a_threaded_kernel_is_given_threads)
{
    if (strstr(OUTPUT(RUN "life/copy life/threads --set size=8 --threads 1,3" IN_ONE_BUILD),
               "lacks"))
        cr_skip_test("life/threads cannot run here");
    json_t *results = read_json("run/results.json");

    expect_in(json_string_value(at(results, "benchmarks.3.name")), "life/threads/");
    expect_in(json_string_value(at(results, "benchmarks.3.name")), "/threads=3");
    cr_expect_eq(json_integer_value(at(results, "benchmarks.1.threads")), 1);
    cr_expect_eq(json_integer_value(at(results, "benchmarks.2.threads")), 1);
    cr_expect_eq(json_integer_value(at(results, "benchmarks.3.threads")), 3);

    OUTPUT(RUN "life/threads --set size=8 --force" IN_ONE_BUILD);
    cr_expect_eq(json_integer_value(at(read_json("run/results.json"), "benchmarks.0.threads")),
                 strtol(OUTPUT("nproc"), NULL, 10));
}

Test(suites, lifes_limit_is_by_logic_in_the_cache_and_by_memory_past_it)
{
    const struct made_input one = make_input("life", "soup", "size=512", 1);
    const struct made_input many = make_input("life", "soup", "size=512 generations=100", 1);
    const struct bb_machine roomy = {33e9, 2, 1e7, 1 << 20};
    const struct bb_machine cramped = {33e9, 2, 1e7, 1 << 10};
    const struct bb_machine ternary = {32e9, 3, 1e7, 1 << 20};

    cr_expect_float_eq(one.family->limit(one.bytes, &roomy), 2e9, 1);
    cr_expect_float_eq(one.family->limit(one.bytes, &ternary), 4e9, 1);
    cr_expect_float_eq(one.family->limit(one.bytes, &cramped), 8e7, 1);
    cr_expect_float_eq(one.family->limit(many.bytes, &cramped), 2e9, 1);
}

Test(suites, a_run_records_the_limits_that_it_measured)
{
    OUTPUT(RUN "life/copy --set size=8" IN_ONE_BUILD);
    json_t *ours = at(read_json("run/results.json"), "context.boardbench");
    const double gates = json_integer_value(at(ours, "limits.gate_inputs")) == 3 ? 8 : 16.5;

    cr_expect_gt(json_number_value(at(ours, "limits.bytes_per_second")), 0);
    cr_expect_gt(json_number_value(at(ours, "datasets.0.limit")), 0);
    cr_expect_float_eq(json_number_value(at(ours, "datasets.0.limit")),
                       json_number_value(at(ours, "limits.gates_per_second")) / gates, 2);
}

Test(suites, without_the_familys_baseline_the_first_kernel_named_is_it)
{
    write_file("mine", "life/two_bit life/copy --set size=4\nlife/copy life/marker --set size=5\n");
    OUTPUT(RUN "--suite mine" IN_ONE_BUILD);
    json_t *datasets = at(read_json("run/results.json"), "context.boardbench.datasets");

    cr_expect_str_eq(json_string_value(at(datasets, "0.baseline")), "two_bit");
    cr_expect_str_eq(json_string_value(at(datasets, "1.baseline")), "marker");
    OUTPUT(RUN "lut512 copy --set size=4 --force" IN_ONE_BUILD);
    cr_expect_str_eq(json_string_value(at(read_json("run/results.json"),
                                          "context.boardbench.datasets.0.baseline")),
                     "lut512");
}
