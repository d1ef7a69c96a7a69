/* The files of docs/examples each show the trap that they describe. */
#include "benchmark_file.h"

#define EXAMPLE(file) RUN "\"$SOURCE/docs/examples/" file "\""

REPOSITORY_SUITE(examples);

Test(examples, example_1_warns_of_dead_code)
{
    expect_in(OUTPUT(EXAMPLE("01-dead-code.c")), "discarded (unverified)");
    skip_without_virtual_clock();
    write_file("b.c", SPEND);
    OUTPUT("sed 's/BB_TIME/spend(50000); &/; s/sum = sum_of/spend(2000); &/' "
           "\"$SOURCE/docs/examples/01-dead-code.c\" >>b.c");
    const char *out = unwrapped(expect_exit(0, shell(WITH_VIRTUAL_CLOCK RUN "b.c")));

    expect_in(out, "Warning for discarded: its block takes no longer than an empty one");
    expect_not_in(out, "Warning for kept");
}

Test(examples, example_2_warns_of_the_learnt_input_alone)
{
    const char *out = OUTPUT(EXAMPLE("02-learnt-input.c"));

    expect_in(out, "Every sample has the same small input");
    expect_not_in(strstr(out, "fresh: random"), "Every sample");
}

Test(examples, example_3_gives_the_wrong_variant_no_time)
{
    expect_in(expect_exit(1, shell(EXAMPLE("03-wrong-variant.c"))).out, "FAILED popcount/narrow");
    cr_expect_eq(json_array_size(at(read_json("out/results.json"), "benchmarks")), 1);
}

Test(examples, example_4_is_refused_for_its_timed_setup)
{
    expect_in(refusal(shell(EXAMPLE("04-timed-setup.c"))), "calls bb_noise where it is timed");
}

Test(examples, example_5_has_four_placements_of_the_same_code)
{
    skip_without_identical_code();
    expect_in(OUTPUT(EXAMPLE("05-placement.c")), "identical");
    cr_expect_eq(first_figure("second", "placements"), 4);
    cr_expect_geq(first_figure("second", "placement_spread"), 1);
}

Test(examples, example_6_passes_the_reordered_sum_and_shows_the_coarse_one_as_numbers)
{
    const char *out = expect_exit(1, shell(EXAMPLE("06-float-sums.c"))).out;

    cr_expect_eq(occurrences(out, "FAILED"), 1);
    expect_in(out, "FAILED sum/in_floats");
    expect_in(out, "expected: 3791.5497");
}

Test(examples, example_7_counts_allocations)
{
    OUTPUT(EXAMPLE("07-allocation.cpp"));
    cr_expect_eq(first_figure("reserved", "allocations"), 1);
    cr_expect_eq(first_figure("reserved", "allocated_bytes"), 4096);
    cr_expect_eq(first_figure("growing", "allocations"), 11);
}

Test(examples, example_8_runs_every_kind_of_input_and_counts_comparisons)
{
    OUTPUT(EXAMPLE("08-kinds-of-input.c") " insertion --set n=10");
    json_t *rows = at(read_json("out/results.json"), "benchmarks");
    json_t *sorted = json_array_get(rows, json_array_size(rows) - 1);

    cr_expect_str_eq(string_at(rows, "0.settings.order"), "random");
    cr_expect_str_eq(string_at(sorted, "settings.order"), "sorted");
    cr_expect_eq(json_number_value(at(sorted, "counts.comparisons")), 9);
}

Test(examples, example_9_times_hashes_that_differ_in_gigabytes_per_second)
{
    expect_in(OUTPUT(EXAMPLE("09-hashes.c")), "GB/s");
}

Test(examples, example_10_passes_both_orders_of_adding)
{
    expect_in(OUTPUT(EXAMPLE("10-matrix.c")), "GFLOP/s");
}

Test(examples, example_11_gives_the_same_values_whether_or_not_it_waits)
{
    expect_not_in(OUTPUT(EXAMPLE("11-latency.c")), "unverified");
    cr_expect_eq(json_array_size(at(read_json("out/results.json"), "benchmarks")), 4);
}

Test(examples, example_12_counts_the_items_of_all_threads)
{
    expect_in(OUTPUT(EXAMPLE("12-threads.c") " --threads 1,3"), "the ideal is 3");
    cr_expect_eq(json_integer_value(
                     at(read_json("out/results.json"), "context.boardbench.datasets.1.items")),
                 60000);
}

Test(examples, example_13_has_a_setting_for_its_type)
{
    OUTPUT(EXAMPLE("13-types.cpp") " tree --define KEY=uint8_t,double");
    expect_in(read_file("out/results.json"), "/KEY=uint8_t");
    expect_in(read_file("out/results.json"), "/KEY=double");
}

Test(examples, example_14_gives_the_same_answer_with_lto)
{
    expect_in(OUTPUT(EXAMPLE("14-lto-pgo.c") " \"$SOURCE/docs/examples/14-weight.c\" "
                                             "--build " TEST_COMPILER "-O2," TEST_COMPILER
                                             "-lto --baseline-build " TEST_COMPILER "-O2"),
              TEST_COMPILER "-lto");
}
