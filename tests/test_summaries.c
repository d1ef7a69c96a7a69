/* What a reader is told of a gate and of a sweep, and the tables that carry it. */
#include "sandbox.h"

#include "formats/read.h"
#include "report/document/document.h"
#include "report/explain.h"
#include "report/run.h"
#include "report/units.h"

#include <math.h>
#include <pty.h>

SANDBOX_SUITE(summaries);

/* A gate.json with those ratios. One over 1.02 is slower, and fails. */
static void write_gate(const char *stem, const double *ratios, size_t count)
{
    json_t *cases = json_array();
    bool passed = true;

    for (size_t i = 0; i < count; i++) {
        const bool fails = ratios[i] > 1.02;
        passed = passed && !fails;
        json_array_append_new(
            cases, json_pack("{s:s, s:s, s:b, s:f, s:f, s:f, s:[f, f]}", "name",
                             arena_format(&scratch, "%s%03zu", stem, i), "verdict",
                             fails              ? "slower"
                             : ratios[i] < 0.98 ? "faster"
                                                : "equivalent",
                             "fails", fails, "old", 100.0, "new", 100 * ratios[i], "ratio",
                             ratios[i], "interval", ratios[i] - 0.001, ratios[i] + 0.001));
    }
    json_dump_file(
        json_adopt(&scratch, json_pack("{s:b, s:b, s:s, s:s, s:s, s:f, s:f, s:o}", "passed", passed,
                                       "paired", true, "old", "v1", "new", "v2", "metric", "time",
                                       "threshold", 2.0, "confidence", 0.95, "cases", cases)),
        "gate.json", 0);
}

Test(summaries, failures_come_first_with_the_worst_on_top_and_what_passed_is_folded)
{
    write_gate("BM_", (const double[]){1, 1.1, 0.5, 3, 1.5}, 5);
    const char *summary = expect_exit(1, shell("boardbench report gate.json --format md")).out;

    expect_in_order(summary, STRINGS("Performance gate: failed", "BM_003", "+200%", "BM_004",
                                     "BM_001", "BM_002", "<details>", "BM_000", "</details>"));
    expect_in_order(
        expect_exit(1, shell("boardbench report gate.json --no-charts")).out,
        STRINGS("<!DOCTYPE", "Performance gate: failed", "BM_003", "<details>", "BM_000"));
    expect_in(
        expect_exit(1, shell("boardbench report gate.json --junit a.xml --markdown a.md")).out,
        "FAILED: 3 slower, 1 faster, 1 equivalent");
    expect_in(read_file("a.md"), summary);
    expect_in(read_file("a.xml"), "tests=\"5\" failures=\"3\"");
    cr_expect_eq(
        occurrences(expect_exit(1, shell("boardbench report gate.json --format csv-cases")).out,
                    ",slower,100,true,"),
        3);
    expect_in(refusal(shell("boardbench report gate.json --format csv")), "csv-cases");
    expect_in(refusal(shell("boardbench report gate.json --out gate.json --force")),
              "holds the results");

    write_gate("BM_", (const double[]){1, 0.5}, 2);
    expect_in(OUTPUT("boardbench report gate.json --format md"), "Performance gate: passed");
}

Test(summaries, five_hundred_benchmarks_fit_a_comment_on_a_pull_request)
{
    enum { COUNT = 500, GITHUB_LIMIT = 65536 };
    double ratios[COUNT];

    for (size_t i = 0; i < COUNT; i++)
        ratios[i] = i % 100 == 99 ? 1 + (double)i / 1000 : 1;
    write_gate("BM_", ratios, COUNT);
    cr_expect_eq(occurrences(shell("boardbench report gate.json --format md").out, "| BM_"), COUNT);

    write_gate(arena_format(&scratch, "BM_%0150d", 0), ratios, COUNT);
    const char *summary = shell("boardbench report gate.json --format md").out;
    cr_expect_lt(strlen(summary), GITHUB_LIMIT);
    expect_in_order(summary, STRINGS("5 slower, 495 equivalent", "0499 |", "0099 |", "<details>",
                                     " more, which"));
}

/* Google Benchmark's JSON, in which `quadratic` is faster below n=100, and `twin` equals `linear`.
 */
static void write_sweep(void)
{
    json_t *rows = json_array();

    for (size_t n = 16; n <= 65536; n *= 2) {
        const double size = (double)n;
        const double times[] = {size * size, 100 * size, 100 * size};
        for (size_t i = 0; i < 3 * (size_t)8; i++)
            json_array_append_new(
                rows,
                json_pack("{s:s, s:f}", "name",
                          arena_format(&scratch, "%s/n:%zu",
                                       STRINGS("quadratic", "linear", "twin").items[i % 3], n),
                          "real_time", times[i % 3] * (1 + floor((double)i / 3) / 1000)));
    }
    json_dump_file(json_adopt(&scratch, json_pack("{s:{}, s:o}", "context", "benchmarks", rows)),
                   "sweep.json", 0);
}

Test(summaries, a_report_says_who_wins_where_on_a_sweep_and_how_each_grows)
{
    write_sweep();
    const char *text = OUTPUT("boardbench report sweep.json --format md");

    expect_in(text, "quadratic is fastest from n=16 to 64");
    expect_in(text, "linear and twin are tied for fastest from n=128 to 65536");
    expect_in(text, "linear overtakes quadratic between n=64 and 128");
    expect_not_in(text, "overtakes twin");
    expect_in(text, "n^2.00 for quadratic (like n squared)");
    expect_in(text, "n^1.00 for linear (like n)");
}

Test(summaries, a_run_of_a_sweep_prints_one_matrix_and_detail_adds_each_ranking)
{
    const char *run =
        "boardbench run marker lut512 --set size=8,16,32 --metric allocations --no-charts "
        "--build " TEST_BUILD;
    const char *out = OUTPUT("%s --out brief", run);

    expect_80_columns(out);
    cr_expect_eq(occurrences(out, "allocations per call by size"), 1);
    expect_not_in(out, "baseline");
    cr_expect_eq(occurrences(OUTPUT("%s --out full --detail", run), " baseline "), 3);
}

Test(summaries, a_sweep_tells_no_growth_of_batched_calls_and_says_where_a_warning_holds)
{
    write_file("b.c", "#include <boardbench.h>\n"
                      "BB_BENCH(f, k) {\n"
                      "    const int64_t n = bb_param(\"n\", 1);\n"
                      "    BB_TIME {}\n"
                      "    bb_items(n < 64 && bb_param(\"batch\", 0) ? 64 : n);\n"
                      "}\n");
    OUTPUT("boardbench run b.c --set n=8..128 --set batch=0,1 --metric allocations --no-charts "
           "--out out --build " TEST_BUILD);
    json_t *document = read_json("out/results.json");
    struct results results;
    cr_assert(results_parse(&scratch, document, "out", &results, &failure));
    results.metric = &METRIC_TIME;
    for (size_t i = 0; i < results.dataset_count; i++)
        results.datasets[i].cases->remark = i == 0 ? "it is odd" : NULL;
    struct document *report = document_new(&scratch, NULL);
    const struct page page = {&scratch, fopen("told", "w")};
    run_add_rankings(report, &results, false);
    document_print(&page, report);
    fclose(page.out);

    cr_expect_eq(occurrences(read_file("told"), "grows"), 1, "%s", read_file("told"));
    expect_in(read_file("told"), "Warning for k, only on n=8 batch=0: it is odd.");
}

Test(summaries, throughput_and_printed_figures_have_their_own_units)
{
    cr_expect_str_eq(units_throughput(&scratch, 2.5e9, "byte"), "2.50 GB/s");
    cr_expect_str_eq(units_throughput(&scratch, 3.1e10, "FLOP"), "31.0 GFLOP/s");
    cr_expect_str_eq(units_printed(&scratch, "B/s", true, 1 / 212e6), "212 MB/s");
    cr_expect_str_eq(units_printed(&scratch, "s", false, 4e-9), "4.00 ns");
}

Test(summaries, a_narrow_terminal_shows_the_end_of_a_long_function_name)
{
    struct part part = {"a::very::deeply::nested::name<int>::sum(long)", .change = 1};
    const struct figures side = {"side", "call", 1};
    const struct explanation explanation = {
        &METRIC_INSTRUCTIONS, "data", {side, side}, .functions = {&part, 1}};
    char shown[4096] = "";
    int ends[2];

    cr_assert_eq(openpty(&ends[0], &ends[1], NULL, NULL, &(struct winsize){24, 47}), 0);
    const struct page page = {&scratch, fdopen(ends[1], "w")};
    explain_print_text(&page, &(struct explanation_report){&explanation, "title", {"old", "new"}});
    fclose(page.out);
    cr_assert_gt(fread(shown, 1, sizeof shown - 1, fdopen(ends[0], "r")), 0);
    expect_in(shown, "...::name::sum");
}

Test(summaries, any_table_fits_80_columns_and_loses_no_cell)
{
    struct bb_random random = {1};

    for (size_t trial = 0; trial < 200; trial++) {
        struct document *document = document_new(&scratch, NULL);
        struct table *table = document_table(document);
        const size_t columns = 1 + bb_random_below(&random, 12);
        struct strings figures = {0};
        char *text = NULL;
        size_t size = 0;
        for (size_t row = 0; row < 4; row++) {
            table_row(table);
            table_text(table, "name",
                       arena_format(&scratch, "%0*d", (int)bb_random_below(&random, 70), 0));
            for (size_t i = 0; i < columns; i++) {
                strings_add(&scratch, &figures,
                            arena_format(&scratch, "<%0*zu>", (int)bb_random_below(&random, 12),
                                         figures.count));
                table_figure(table, "title", figures.items[figures.count - 1], 0);
            }
        }
        const struct page page = {&scratch, open_memstream(&text, &size), false};
        document_print(&page, document);
        fclose(page.out);
        expect_80_columns(arena_adopt(&scratch, text));
        for (size_t i = 0; i < figures.count; i++)
            cr_assert_eq(occurrences(text, figures.items[i]), 1, "%s", text);
    }
}
