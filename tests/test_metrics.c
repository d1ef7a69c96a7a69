/* Instruction counts, and the planted work of `calibrate`. */
#include "sandbox.h"

#include "formats/read.h"

SANDBOX_SUITE(metrics);

#define RUN "boardbench run --build " TEST_BUILD " --no-charts --out out --force "

static json_int_t count_of(const char *environment, const char *arguments)
{
    OUTPUT("%s " RUN "--metric instructions %s", environment, arguments);
    return json_integer_value(at(read_json("out/results.json"), "benchmarks.0.instructions"));
}

Test(metrics, counts_are_the_same_on_every_run_and_of_the_kernel_alone)
{
    skip_without_valgrind();
    const json_int_t one = count_of("", "layout/loose --set records=1000");
    const json_int_t two = count_of("", "layout/loose --set records=2000");

    cr_expect_eq(count_of("PADDING=moves_the_stack_somewhat", "layout/loose --set records=1000"),
                 one);
    /* What does not grow with the records is the kernel's own entry and exit, and no more. */
    cr_expect_gt(two - one, 4000);
    cr_expect(2 * one - two > 0 && 2 * one - two < 25, "%d", (int)(2 * one - two));
}

Test(metrics, a_dense_soup_has_more_simulated_branch_misses_than_an_empty_board)
{
    skip_without_valgrind();
    expect_in(OUTPUT(RUN "marker --metric instructions --set size=64 --set density=0,0.5 --detail"),
              "branch misses");
    json_t *rows = at(read_json("out/results.json"), "benchmarks");

    cr_expect_str_eq(json_string_value(at(rows, "0.metric")), "instructions");
    cr_expect_gt(json_integer_value(at(rows, "1.simulated_branch_misses")),
                 10 * json_integer_value(at(rows, "0.simulated_branch_misses")));
    cr_expect_not_null(at(rows, "0.simulated_l1_misses"));
}

Test(metrics, a_module_that_valgrind_cannot_run_is_skipped_with_the_reason)
{
    skip_without_valgrind();
    const char *out = OUTPUT(WITH_FAULTS RUN "shuns_valgrind plain --metric instructions");

    expect_in(out, "Skipped tally/shuns_valgrind in " TEST_BUILD ": valgrind cannot run it");
    cr_expect_eq(json_array_size(at(read_json("out/results.json"), "benchmarks")), 1);
}

Test(metrics, without_valgrind_the_package_is_named)
{
    expect_in(refusal(shell(WITH_COMPILERS_ALONE RUN "base9 --metric instructions")),
              "install the package valgrind");
}

Test(metrics, frozen_counts_open_whole)
{
    struct results results;

    cr_assert(results_parse(&scratch, read_json(FORMAT_1_COUNTS), "file", &results, &failure), "%s",
              failure.message);
    const struct result_case *marker = results_find(&results.datasets[0], "marker", "gcc-O2");
    cr_expect_eq(results.metric, &METRIC_INSTRUCTIONS);
    cr_expect_eq(results.datasets[0].case_count, 2);
    cr_expect_eq(marker->rounds[0].cost, 19744);
    cr_expect_eq(marker->branch_misses, 497);
    cr_expect_eq(marker->cache_misses, 10);
}

Test(metrics, calibrate_plants_exactly_the_work_that_it_says)
{
    OUTPUT(WITH_FAULTS WITH_VIRTUAL_CLOCK
           "boardbench calibrate tally/ticks --plant 0,1,3,10 --trials 2 --json >report.json");
    json_t *plantings = at(read_json("report.json"), "kernels.0.plantings");

    cr_expect_eq(json_integer_value(at(plantings, "0.equivalent")), 2);
    cr_expect_eq(json_integer_value(at(plantings, "1.equivalent")), 2);
    cr_expect_eq(json_integer_value(at(plantings, "2.catches")), 2);
    cr_expect_float_eq(json_number_value(at(plantings, "2.measured")), 3, 0.01);
    cr_expect_float_eq(json_number_value(at(plantings, "3.measured")), 10, 0.01);
}

Test(metrics, calibrate_shrinks_long_calls_and_refuses_a_faulty_kernel)
{
    const char *out = OUTPUT("boardbench calibrate marker --build " TEST_BUILD
                             " --plant 5 --trials 1 --rounds 1");

    expect_in(out, "caught: 0 of 1");
    expect_80_columns(out);
    expect_not_in(out, "size=256");
    expect_in(refusal(shell("boardbench calibrate marker --set size=1024")),
              "choose a smaller dataset");
    expect_in(refusal(shell(WITH_FAULTS "boardbench calibrate repeats")), "gave a wrong answer");
}
