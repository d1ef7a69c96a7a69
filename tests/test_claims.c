/* The command `claims`. */
#include "sandbox.h"

#include "formats/read.h"
#include "stats/ranking.h"

SANDBOX_SUITE(claims);

#define CLAIMS "boardbench claims --build " TEST_BUILD " "

static const char *text_in(json_t *value, const char *path)
{
    const char *text = json_string_value(at(value, path));

    cr_assert_not_null(text, "no %s", path);
    return text;
}

Test(claims, every_claim_is_measured_on_dense_and_thin_boards_and_says_whose_it_is)
{
    OUTPUT(CLAIMS
           "--rounds 1 --placements 1 --set size=32 --set records=64,128 --json >claims.json");
    json_t *claims = at(read_json("claims.json"), "claims");
    struct strings seen = {0};

    for (size_t i = 0; i < json_array_size(claims); i++) {
        json_t *claim = json_array_get(claims, i);
        strings_add(&scratch, &seen,
                    arena_format(&scratch, "%s %s %zu %s", text_in(claim, "name"),
                                 text_in(claim, "whose"), json_array_size(at(claim, "comparisons")),
                                 text_in(claim, "verdict")));
    }
    /* One round judges no speed. */
    cr_expect(strings_same(seen, STRINGS("table-twice-as-fast the tutorials' 8 inconclusive",
                                         "two-bit-beats-marker the tutorials' 2 inconclusive",
                                         "in-place-costs-time the tutorials' 4 inconclusive",
                                         "one-pass-beats-three the tutorials' 4 inconclusive",
                                         "masks-beat-arrays ours 8 inconclusive",
                                         "one-byte-suffices the tutorials' 3 holds",
                                         "padding-sizes the tutorials' 0 holds",
                                         "sorted-members-pay the tutorials' 2 holds")),
              "%s", strings_join(&scratch, seen, "\n"));
    expect_in(read_file("claims.json"), "\"density\": 0.03");
    cr_expect_str_eq(OUTPUT("ls"), "claims.json\n");
}

Test(claims, the_saved_results_give_the_ratios_that_were_printed)
{
    const char *out =
        OUTPUT(CLAIMS "'two-bit*' --rounds 7 --placements 1 --set size=32 --out kept");
    struct results results;

    cr_assert(results_parse(&scratch, read_json("kept/results.json"), "file", &results, &failure));
    cr_assert_eq(results.dataset_count, 2);
    cr_expect_float_eq(results.confidence.alpha, 0.05 / 2, 1e-12);
    cr_expect_eq(results.datasets[1].case_count, 2);
    const struct estimate speedup = paired_speedup(
        &scratch, results_find(&results.datasets[1], "two_bit", TEST_BUILD),
        results_find(&results.datasets[1], "marker", TEST_BUILD), results.confidence);
    const char *figures =
        arena_format(&scratch, "%.2f (%.2f-%.2f)", speedup.median, speedup.low, speedup.high);
    expect_in(out, figures);
    expect_80_columns(out);
    expect_in(read_file("kept/claims.md"), figures);
    expect_in(read_file("kept/claims.md"), "intervals are corrected for their number");
    cr_expect_float_eq(
        json_number_value(at(read_json("kept/claims.json"), "claims.0.comparisons.1.low")),
        speedup.low, 1e-4);
    expect_in(refusal(shell(CLAIMS "padding-sizes --out kept")), "--force");

    /* Those results are not behind the verdicts that now take their place. */
    OUTPUT(CLAIMS "padding-sizes --out kept --force");
    cr_expect_str_eq(OUTPUT("ls kept"), "claims.json\nclaims.md\n");
}

Test(claims, sizes_need_no_clock)
{
    const char *out = OUTPUT("boardbench claims padding-sizes | tr -s ' '");

    expect_in(out, "size of {char, int, char} 12 B 12 B +");
    expect_in(out, "size of two 4-bit fields 1 B 1 B +");
    expect_in(out, "Verdict: holds.");
    expect_not_in(out, "round");
}

Test(claims, a_claim_or_a_setting_that_does_not_exist_is_refused)
{
    expect_in(refusal(shell(CLAIMS "thrice")), "life/table-twice-as-fast");
    expect_in(refusal(shell(WITH_FAULTS CLAIMS "tally")), "tally declares no claims");
    expect_in(refusal(shell("boardbench claims sudoku --build tcc-O9")), "no build matches");
    expect_in(refusal(shell(CLAIMS "sudoku --set density=0.1")), "no setting 'density'");
    expect_in(refusal(shell(CLAIMS "life --set density=2")), "density");
    expect_in(refusal(shell(CLAIMS "--metric process")), "unknown option --metric");
}

/* Runs `claims` on a copy of the family tally that has one claim, with those fields. */
static struct outcome boast(const char *fields)
{
    write_file("boast.c",
               arena_format(&scratch,
                            "#include \"boardbench_family.h\"\n"
                            "static const struct bb_claim claims[] = {{\"boast\", \"ours\", "
                            "\"It is so.\", %s}, {0}};\n"
                            "#define spot_check claims = claims, .spot_check\n"
                            "#include \"tally/family.c\"\n",
                            fields));
    OUTPUT("cp -R \"$TEST_MODULES\" . && cd \"$SOURCE\" && cc -shared -fPIC -Ikernels "
           "-Iharness/include -Itests/kernels -Itests/families \"$OLDPWD/boast.c\" -o "
           "\"$OLDPWD/modules/families/tally.so\"");
    return shell("BOARDBENCH_MODULE_PATH=modules " CLAIMS "tally --rounds 1 --placements 1");
}

Test(claims, a_refuted_claim_is_an_answer_and_a_wrong_kernel_is_a_finding)
{
    expect_in(expect_exit(0, boast(".sizes = (const struct bb_type_size[]){{\"char\", 2, "
                                   "sizeof(char)}, {0}}"))
                  .out,
              "Verdict: refuted.");
    expect_in(expect_exit(0, boast("\"plain\", \"reworded\", .saves_memory = true")).out,
              "Verdict: refuted.");

    const char *out = expect_exit(1, boast("\"odd\", \"plain\", .most_speedup = 1")).out;
    expect_in(out, "Verdict: refuted.");
    expect_in(out, "gave a wrong answer");
    expect_not_in(out, "speedup of");
    expect_in(expect_exit(1, boast("\"plain\", \"odd\", .most_speedup = 1")).out,
              "Verdict: inconclusive.");
}

Test(claims, a_claim_that_cannot_be_judged_is_named_with_what_it_lacks)
{
    expect_in(refusal(boast("\"plain\", .most_speedup = 1")), "both `kernels` and `rivals`");
    expect_in(refusal(boast("\"plain\", \"high\", .least_speedup = 2")), "below `most_speedup`");
    expect_in(refusal(boast("\"plain\", \"high\"")), "claims nothing");
    expect_in(refusal(boast("\"plain\", \"absent\", .most_speedup = 1")), "for the claim boast");
    expect_in(refusal(boast("\"plain\", \"high\", \"hue=red\", .most_speedup = 1")), "'hue'");
}
