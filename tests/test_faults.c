/* Kernels that are wrong, crash or hang: each is named and gets no time, and the rest go on. */
#include "sandbox.h"

SANDBOX_SUITE(faults);

#define RUN WITH_FAULTS "boardbench run --build " TEST_BUILD " --no-charts --out run "
#define VERIFY WITH_FAULTS "boardbench verify --build " TEST_BUILD " "

static size_t rows_of(const char *kernel)
{
    return occurrences(read_file("run/results.json"),
                       arena_format(&scratch, "\"kernel\":\"%s\"", kernel));
}

static const char *replay_of(const char *report)
{
    const char *start = strstr(report, "Replay: ");

    cr_assert_not_null(start, "%s", report);
    return lines_of(start + strlen("Replay: ")).items[0];
}

Test(faults, a_wrong_kernel_gets_exit_1_and_no_time)
{
    const char *out = expect_exit(1, shell(RUN "life/flips_corner life/lut512 --rounds 2")).out;
    json_t *failed = at(read_json("run/results.json"), "context.boardbench.failed");

    expect_in(out, "FAILED life/flips_corner in " TEST_BUILD ": gave a wrong answer");
    expect_not_in(out, "   flips_corner ");
    expect_in(out, "   lut512 ");
    cr_expect_eq(rows_of("flips_corner"), 0);
    cr_expect_eq(rows_of("lut512"), 2);
    cr_assert_eq(json_array_size(failed), 1);
    cr_expect_str_eq(json_string_value(at(failed, "0.kernel")), "flips_corner");
}

Test(faults, a_wrong_life_answer_is_shown_as_maps)
{
    OUTPUT("printf 'x = 77, y = 8, rule = B3/S23:P77,8\\n5$69b3o!' >blinker.rle");
    const char *out = expect_exit(1, shell(VERIFY "wrong_at_77 --data blinker.rle")).out;

    expect_in(out, "a 77x8 board after 1 generation: 1 cell is wrong");
    expect_in(out, "rows 0 to 7, columns 57 to 76");
    expect_in(
        out, "  input                  expected               actual                 difference\n");
    expect_in(out, "  ....................   .............O......   .............O......   "
                   "....................\n"
                   "  ............OOO.....   .............O......   ....................   "
                   ".............-......\n");
}

Test(faults, the_replay_command_brings_the_same_failure_back)
{
    const char *first =
        expect_exit(1, shell(RUN "wrong_at_77 --set size=16,77x30 --set density=0.3 --seed 12"))
            .out;
    const char *again = expect_exit(1, shell("%s", replay_of(first))).out;

    expect_in(replay_of(first), "verify life/wrong_at_77");
    expect_in(again, "on soup size=77x30");
    expect_in(again, "density=0.3 generations=1");
    expect_in(first, strstr(again, "FAILED life"));
}

Test(faults, a_cell_that_is_neither_0_nor_1_is_wrong)
{
    expect_in(expect_exit(1, shell(VERIFY "leaves_marker")).out, "row 0, column 0 (?) holds 2");
}

Test(faults, a_wrong_sudoku_verdict_is_shown_with_its_board)
{
    const char *out = expect_exit(1, shell(VERIFY "no_boxes")).out;

    expect_in(out, "board 1 of 1:\n");
    cr_assert_geq(lines_of(out).count, 5);
    cr_expect_eq(strspn(lines_of(out).items[4], " 123456789"), 2 + 81, "%s", out);
    expect_in(out, "expected: invalid\n  actual:   valid\n");
}

Test(faults, a_repeated_pair_of_generals_is_wrong)
{
    expect_in(expect_exit(1, shell(VERIFY "repeats")).out,
              "missing:  (9, 8)\n  extra:    (9, 7)\n");
}

Test(faults, a_wrong_warm_up_call_is_a_wrong_answer)
{
    expect_in(expect_exit(1, shell(VERIFY "wakes_late")).out, "actual:   0 pairs");
}

Test(faults, a_file_without_a_descriptor_is_told_what_it_lacks)
{
    expect_in(refusal(shell(VERIFY "nameless")), "A kernel ends with one");
}

Test(faults, an_absent_baseline_is_not_replaced_in_silence)
{
    expect_in(
        expect_exit(1, shell(RUN "flips_corner lut512 --baseline flips_corner --rounds 1")).out,
        "flips_corner has no figures for " TEST_BUILD ", so ratios there are to lut512.");
}

Test(faults, a_family_without_an_explanation_shows_input_and_answers)
{
    const char *printed = expect_exit(1, shell(VERIFY "layout/narrow")).out;
    const char *in_hex = expect_exit(1, shell(VERIFY "tally/odd")).out;

    for (const char *const *title = (const char *[]){"input:\n", "expected:\n", "actual:\n", NULL};
         *title; title++) {
        expect_in(printed, *title);
        expect_in(in_hex, *title);
    }
    expect_in(in_hex, " 00 00 00 00 00 00\n");
}

Test(faults, the_run_survives_a_crash_an_exit_and_a_hang)
{
    const char *out =
        expect_exit(1, shell(RUN "crashes exits hangs lut512 --rounds 2 --timeout 3")).out;

    expect_in(out, "life/crashes in " TEST_BUILD ": crashed (Aborted)");
    expect_in(out, "x = 64, y = 1");
    expect_in(out, "life/exits in " TEST_BUILD ": crashed (exit status 0)");
    expect_in(out, "life/hangs in " TEST_BUILD ": hung");
    cr_expect_eq(rows_of("crashes") + rows_of("exits") + rows_of("hangs"), 0);
    cr_expect_eq(rows_of("lut512"), 2);
}

Test(faults, a_write_just_outside_the_board_is_caught)
{
    const char *out = expect_exit(1, shell(VERIFY "overruns underruns")).out;

    expect_in(out, "FAILED life/overruns");
    expect_in(out, "FAILED life/underruns");
    cr_expect_eq(occurrences(out, " edge case 1\n"), 2, "%s", out);
}

Test(faults, a_kernel_that_fails_in_a_later_round_loses_its_earlier_ones)
{
    const char *out = expect_exit(1, shell(RUN "tires plain --rounds 5 --placements 1")).out;

    expect_in(out, "gave a wrong answer on noise bytes=64, in round ");
    expect_in(expect_exit(1, shell("rm processes && %s", replay_of(out))).out, ", in round ");
    cr_expect_eq(rows_of("tires"), 0);
    cr_expect_eq(rows_of("plain"), 5);
}

Test(faults, inputs_are_not_replayed)
{
    OUTPUT(RUN "hates_replay --rounds 3 --placements 1");
    cr_expect_eq(rows_of("hates_replay"), 3);
    /* With a pool of two inputs, the same kernel does object. */
    expect_exit(1, shell(RUN "hates_replay --force --set bytes=8192"));
}

Test(faults, apply_names_a_kernel_that_crashes)
{
    const struct outcome outcome = expect_exit(
        1, shell(WITH_FAULTS "boardbench apply crashes --build " TEST_BUILD " --set size=64"));

    cr_expect_str_empty(outcome.out);
    expect_in(outcome.err, "life/crashes in " TEST_BUILD " crashed");
}

Test(faults, a_missing_instruction_set_is_a_skip_with_the_reason)
{
    expect_in(OUTPUT(RUN "needs_more lut512 --rounds 1"),
              "Skipped life/needs_more in " TEST_BUILD ": needs abacus9");
    cr_expect_eq(rows_of("needs_more"), 0);
    expect_in(OUTPUT(WITH_FAULTS "boardbench list needs_more"), "abacus9");
    expect_in(refusal(shell(WITH_FAULTS "boardbench apply needs_more")), "needs abacus9");
}

Test(faults, a_module_for_another_contract_is_refused)
{
    expect_in(refusal(shell(VERIFY "from_the_future")), "version 2 of its family's contract");
}

Test(faults, a_case_over_a_budget_is_skipped_with_the_option_that_lifts_it)
{
    expect_in(OUTPUT(RUN "life/lut512 --set size=64,1500 --memory-budget 8 --rounds 1"),
              "--memory-budget");
    cr_expect_eq(rows_of("lut512"), 1);
    expect_in(
        OUTPUT(RUN "tally/slow plain --set bytes=16384 --time-budget 0.25 --rounds 1 --force"),
        "--time-budget");
    cr_expect_eq(rows_of("slow"), 0);
}

Test(faults, a_run_that_skips_everything_is_an_error)
{
    expect_in(expect_exit(2, shell(RUN "layout/loose --memory-budget 4")).err, "nothing was timed");
    expect_in(expect_exit(2, shell(VERIFY "needs_more")).err, "nothing was verified");
}

/* At 999 bytes, the tally family calls its reference slow and checks only the sum's low byte. */

Test(faults, spot_checked_answers_are_labelled)
{
    expect_in(OUTPUT(RUN "plain reworded --set bytes=999 --rounds 1"), "checked in samples");
    expect_in(OUTPUT(VERIFY "plain --set bytes=999"), "checked in samples");
}

Test(faults, a_spot_check_catches_a_lone_wrong_kernel)
{
    expect_in(expect_exit(1, shell(VERIFY "tally/odd --set bytes=999")).out, "FAILED tally/odd");
}

Test(faults, the_reference_settles_a_disagreement_that_spot_checks_miss)
{
    /* `high` comes first, so its wrong answer is the one to match until `plain` disagrees. */
    const char *out = expect_exit(1, shell(VERIFY "high plain --set bytes=999")).out;

    expect_in(out, "FAILED tally/high");
    expect_in(out, "tally/plain  ok");
}
