/* What a reader is told first: the answers of a run, tables for a paper, and other machines. */
#include "sandbox.h"

#define ONE_BUILD " --build " TEST_BUILD

SANDBOX_SUITE(answers);

/* Gives every slice of that kernel the same time. */
static void set_time(json_t *document, const char *kernel, double nanoseconds)
{
    json_t *rows = at(document, "benchmarks");

    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        if (strcmp(json_string_value(at(row, "kernel")), kernel) != 0)
            continue;
        json_object_set_new(row, "real_time", json_real(nanoseconds));
        for (size_t k = 0; k < json_array_size(at(row, "slice_times")); k++)
            json_array_set_new(at(row, "slice_times"), k, json_real(nanoseconds));
        for (size_t k = 0; k < json_array_size(at(row, "placement_times")); k++)
            json_array_set_new(at(row, "placement_times"), k, json_real(nanoseconds));
    }
}

static void save(const json_t *document, const char *path)
{
    cr_assert_eq(json_dump_file(document, path, 0), 0);
}

Test(answers, a_run_of_the_tutorials_ends_on_one_screen_of_answers_that_follow_its_times)
{
    const char *out = OUTPUT(
        "boardbench run tutorials --rounds 6 --placements 1 --no-charts --out out" ONE_BUILD);
    const char *last = strstr(out, "Do the tutorials' tricks pay?");

    cr_assert_not_null(last, "%s", out);
    cr_expect_leq(lines_of(last).count, 23, "%s", last);
    expect_80_columns(out);
    cr_expect_lt(strstr(out, "A first look"), last);
    expect_in(last, "all verified");
    expect_in(last, "8 bytes, not 12");
    expect_in(last, "out/report.html");
    expect_not_in(read_file("out/results.json"), "bitslice");
    expect_in(read_file("out/report.html"), "life: 512-entry table vs markers</h2>");

    static const struct {
        double nanoseconds;
        const char *row;
    } outcomes[] = {{250, "| life: 512-entry table vs markers | yes | 4.0x (claimed: 2x) |"},
                    {900, "| life: 512-entry table vs markers | barely | 1.11x"},
                    {2000, "| life: 512-entry table vs markers | no | 0.50x"}};
    json_t *document = read_json("out/results.json");
    set_time(document, "marker", 1000);
    for (size_t i = 0; i < sizeof outcomes / sizeof *outcomes; i++) {
        set_time(document, "lut512", outcomes[i].nanoseconds);
        save(document, "edited.json");
        expect_in(OUTPUT("boardbench report edited.json --format md"), outcomes[i].row);
    }
    set_time(document, "one_pass", 4000);
    set_time(document, "bitmask", 2000);
    set_time(document, "read_once", 1000);
    save(document, "edited.json");
    expect_in(OUTPUT("boardbench report edited.json --format md"),
              "| yes | 2.0x (0.50x against read_once) |");
}

Test(answers, where_builds_disagree_the_answer_says_on_what_it_depends)
{
    OUTPUT("boardbench run marker lut512 --set size=16 --rounds 1 --no-charts --out out" ONE_BUILD);
    json_t *document = read_json(FORMAT_1);
    json_t *rows = at(document, "benchmarks");
    json_t *claims = at(read_json("out/results.json"), "context.boardbench.claims");

    json_object_set(at(document, "context.boardbench"), "claims", claims);
    save(document, "agree.json");
    expect_in(OUTPUT("boardbench report agree.json --format md"), "table vs markers | yes |");
    set_time(document, "marker", 1000);
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (strstr(json_string_value(at(json_array_get(rows, i), "name")), "lut512/"))
            set_time(
                json_adopt(&scratch, json_pack("{s:[O]}", "benchmarks", json_array_get(rows, i))),
                "lut512",
                strstr(json_string_value(at(json_array_get(rows, i), "name")), "O0") ? 2000 : 250);
    save(document, "disagree.json");
    expect_in(OUTPUT("boardbench report disagree.json --format md"),
              "| it depends | on the level: 0.50x-4.0x |");
}

Test(answers, a_time_never_contradicts_the_speedup_beside_it)
{
    /* The table wins four rounds of six by a tenth, and has the greater median all the same. */
    static const double times[2][6] = {{100, 100, 100, 1000, 1000, 1000},
                                       {90, 90, 2000, 900, 900, 2000}};
    json_t *document = read_json(FORMAT_1);
    json_t *rows = at(document, "benchmarks");

    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        const double time = times[strcmp(json_string_value(at(row, "kernel")), "lut512") == 0]
                                 [json_integer_value(at(row, "repetition_index"))] *
                            256;
        json_object_set_new(row, "real_time", json_real(time));
        json_object_set_new(row, "slice_times", json_pack("[f]", time));
    }
    save(document, "edited.json");
    const char *text = OUTPUT("boardbench report edited.json --format md --set size=16");
    expect_in(text, "| lut512 | gcc-O2 | 1.11× | 0.0500 to 1.11 | 495 ns |");
    expect_in(text, "| marker | gcc-O2 | 1.00× |  | 550 ns |");
}

Test(answers, a_table_alone_comes_as_latex_or_markdown_and_another_ending_gets_a_warning)
{
    OUTPUT("boardbench report " FORMAT_1 " --set size=16 --label 'lut512=a_b & 5%%' --out t.tex");
    const char *table = read_file("t.tex");

    cr_expect_eq(strstr(table, "\\begin{tabular}"), table);
    expect_in(table, "a\\_b \\& 5\\%");
    expect_in(table, "5.29");
    const struct strings rows =
        lines_of(OUTPUT("boardbench report " FORMAT_1 " --set size=16 --format md-table"));
    cr_assert_geq(rows.count, 4);
    for (size_t i = 0; i < rows.count; i++)
        cr_expect_eq(rows.items[i][0], '|', "%s", rows.items[i]);
    expect_in(expect_exit(0, shell("boardbench report " FORMAT_1 " --no-charts --out t.doc")).err,
              "warning: .doc is no known ending");
    expect_in(read_file("t.doc"), "<!DOCTYPE html>");
}

Test(answers, two_machines_get_their_speedups_side_by_side_and_no_verdict_on_their_times)
{
    json_t *document = read_json(FORMAT_1);

    json_object_set_new(at(document, "context.boardbench"), "cpu", json_string("Neoverse N1"));
    set_time(document, "marker", 9000);
    set_time(document, "lut512", 3000);
    save(document, "other.json");
    const char *text = OUTPUT("boardbench report " FORMAT_1 " other.json --format md");

    expect_in(text, "## Side by side");
    expect_in(text, "| lut512 | 5.29× (4.97 to 6.73) | 3.00× (3.00 to 3.00) |");
    expect_not_in(text, "identical");
}

Test(answers, like_repeats_a_run_but_starts_no_program_that_only_the_file_names)
{
    OUTPUT("boardbench run lut512 --set size=24 --seed 7 --rounds 2 --no-charts --out a" ONE_BUILD);
    OUTPUT("boardbench run --like a --rounds 1 --out b");
    json_t *first = read_json("a/results.json");
    json_t *second = read_json("b/results.json");

    cr_expect(json_equal(at(first, "context.boardbench.datasets.0.checksum"),
                         at(second, "context.boardbench.datasets.0.checksum")));
    cr_expect(json_equal(at(first, "benchmarks.0.name"), at(second, "benchmarks.0.name")));
    cr_expect_eq(json_array_size(at(second, "benchmarks")), 1);

    json_object_set_new(at(first, "context.boardbench"), "command",
                        json_string("boardbench run --command 'a=touch ran'"));
    save(first, "received.json");
    expect_in(refusal(shell("boardbench run --like received.json")), "give it yourself");
    expect_exit(1, shell("test -e ran"));
}

Test(answers, a_claim_leads_with_a_dataset_that_has_the_lead_build)
{
    write_file("suite", "marker lut512 --build '*-O0' --set size=256\n"
                        "marker lut512 --build '*-O2' --set size=32\n");
    OUTPUT("boardbench run --suite ./suite --rounds 1 --no-charts --out a");
    expect_in(json_string_value(
                  at(read_json("a/results.json"), "context.boardbench.claims.0.lead_dataset")),
              "size=32");
}
