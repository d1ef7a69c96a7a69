/* The comparisons in results.json, and the files of release 0.1 that kept them elsewhere. */
#include "reading.h"
#include "repository.h"

#include "formats/shards.h"

#define FIXTURES SOURCE_FOLDER "/tests/fixtures/"

REPOSITORY_SUITE(saved_verdicts);

Test(saved_verdicts, a_released_gate_opens_whole_by_its_folder_or_either_file)
{
    const struct strings paths =
        STRINGS(FIXTURES "format-1-gate", FIXTURES "format-1-gate/gate.json",
                FIXTURES "format-1-gate/results.json");

    for (size_t i = 0; i < paths.count; i++) {
        const struct runs runs = read_runs(paths.items[i]);
        cr_assert_eq(runs.outcome_count, 1);
        const struct changes *changes = runs.outcomes->changes;
        cr_assert_eq(changes->count, 2);
        cr_expect_eq(runs.outcomes->failures, 1);
        cr_expect(changes->items[0].verdict == VERDICT_SLOWER && changes->items[0].fails);
        cr_expect_float_eq(changes->items[0].ratio.median, 11.5059259522, 1e-9);
        cr_expect(changes->items[1].verdict == VERDICT_IDENTICAL && !changes->items[1].fails);
        const char *report =
            expect_exit(1, shell("boardbench report '%s' --format md", paths.items[i])).out;
        expect_in(report, "+1051%");
        expect_in(report, "mix.h:4");
        expect_in(report, "Paired over 8 rounds");
    }
}

Test(saved_verdicts, a_released_gates_samples_alone_keep_their_ratio)
{
    OUTPUT("cp '" FIXTURES "format-1-gate/results.json' samples.json");
    const char *report = OUTPUT("boardbench report samples.json --format md");

    expect_in(report, "slower");
    expect_in(report, "11.5");
}

Test(saved_verdicts, a_released_history_opens_whole)
{
    const struct runs runs = read_runs(FIXTURES "format-1-history");
    const struct chain path = chain_longest_path(&scratch, &runs.history);
    struct chain_step *steps = NULL;

    cr_assert_eq(path.count, 3);
    cr_assert_eq(chain_steps(&scratch, &path, &steps), 1);
    cr_expect_str_eq(steps->link->subject, "Mix for longer");
    cr_expect_float_eq(steps->change->ratio.median, 11.1861815941, 1e-9);
    expect_in(OUTPUT("boardbench report '" FIXTURES "format-1-history' --format md"), "+1019%");
}

Test(saved_verdicts, report_on_a_gates_results_alone_gives_its_summary_and_status)
{
    write_file("costs", "1 slow\n1 excused\n1 same\n1 gone\n1 broken\n");
    commit_all("base");
    write_file("costs", "2.5 slow\n3 excused\n1 same\n1 new\nerror broken\n");
    expect_exit(1, shell("boardbench gate --base HEAD --rounds 8 --placements 1 --accept excused "
                         "--out ../out --markdown ../gate.md " GBENCH));
    cr_expect_eq(
        json_array_size(at(read_json("../out/results.json"), "context.boardbench.comparisons")), 6);
    expect_exit(1, shell("rm ../out/gate.json; boardbench report ../out --markdown ../report.md"));
    cr_expect_str_eq(read_file("../report.md"), read_file("../gate.md"));
}

Test(saved_verdicts, a_run_lists_each_case_against_its_baseline)
{
    OUTPUT("boardbench run generals/base9 generals/nibbles --metric allocations --no-charts --out "
           "../run --build " TEST_BUILD);
    json_t *comparisons = at(read_json("../run/results.json"), "context.boardbench.comparisons");

    cr_assert_eq(json_array_size(comparisons), 1);
    cr_expect_str_neq(string_at(comparisons, "0.case"), string_at(comparisons, "0.baseline"));
    cr_expect_str_eq(string_at(comparisons, "0.verdict"), "equivalent");
}
