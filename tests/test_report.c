#include "sandbox.h"

SANDBOX_SUITE(report);

#define REPORT "boardbench report '" FORMAT_1 "' "

/* The frozen run with the keys that later versions added, and an outside program. */
static void write_process_run(const char *path)
{
    json_t *results = read_json(FORMAT_1);
    json_t *rows = at(results, "benchmarks");

    json_object_update_new(at(results, "context.boardbench"),
                           json_pack("{s:s, s:{s:s}, s:{s:{s:i, s:i}}}", "metric", "process",
                                     "sources", "life/lut512", "if (a < b && c)\n\tstep();", "code",
                                     "life/lut512/gcc-O2", "bytes", 700, "vector_bits", 256));
    for (size_t i = 0, count = json_array_size(rows); i < count; i++) {
        json_t *row = json_array_get(rows, i);
        json_object_set_new(row, "peak_bytes", json_integer(3 << 20));
        if (!strstr(json_string_value(at(row, "name")), "marker/gcc-O0/soup/size=16/"))
            continue;
        json_array_append_new(rows, json_deep_copy(row));
        json_object_update_new(json_array_get(rows, json_array_size(rows) - 1),
                               json_pack("{s:s, s:s, s:s, s:b}", "name", "life/golly", "kernel",
                                         "golly", "build", "outside", "verified", false));
    }
    json_dump_file(results, path, 0);
}

Test(report, the_page_has_its_parts_in_order_and_needs_nothing_else)
{
    skip_unless("command -v gnuplot", "gnuplot-nox");
    cr_expect_str_empty(OUTPUT(REPORT "--out page.html"));

    const char *page = read_file("page.html");
    const struct strings parts =
        STRINGS(">Findings</h2>", "lut512 is fastest", ">Sweeps</h2>", ">Charts</h2>",
                "5.29 times as fast as marker (95% interval 4.97 to 6.73)", "<table>",
                ">Kernels</h2>", "L2 1 MiB", "run marker lut512 flips_corner");
    expect_in_order(page, parts);
    cr_expect_eq(occurrences(page, " src="), occurrences(page, " src=\"data:"));
    cr_expect_eq(occurrences(page, " href="), occurrences(page, " href=\"#"));
    expect_in(page, "Failed, and so without a time: life/flips_corner");

    OUTPUT("boardbench plot '%s' --out charts && grep -m1 -o 'base64,[^\"]*' page.html | cut -c8- "
           "| base64 -d | "
           "cmp - charts/life-sweep-size.svg",
           FORMAT_1);
}

Test(report, without_gnuplot_the_page_only_lacks_its_charts)
{
    const struct outcome outcome = expect_exit(0, shell("PATH=" BUILD_FOLDER " " REPORT));

    expect_in(outcome.err, "gnuplot-nox");
    expect_in(outcome.out, ">Tables</h2>");
    expect_not_in(outcome.out, "<img");
}

Test(report, markdown_has_a_row_for_each_case_shown)
{
    const char *text = OUTPUT(REPORT "--format md --set size=16 --build gcc-O2");

    expect_in(text, "| lut512 | gcc-O2 | 5.29× | 4.97 to 6.73 | 3.15 ns | 317 M/s | faster |");
    cr_expect_eq(occurrences(text, "| marker |"), 1);
}

Test(report, code_sources_peak_memory_and_outside_programs_are_shown)
{
    write_process_run("process.json");
    const char *page = OUTPUT("boardbench report process.json --no-charts");

    expect_in(page, "if (a &lt; b &amp;&amp; c)\n\tstep();");
    expect_in(page, ">700 B</td><td data-key=\"256\">256-bit<");
    expect_in(page, ">peak memory<");
    expect_in(page, ">3.00 MiB<");
    expect_in(page, ">807 ns<");
    cr_expect_eq(occurrences(page, "<td>golly (unverified)</td>"), 2);
    cr_expect_eq(
        occurrences(OUTPUT("boardbench report process.json --format csv-cases"), ",golly,"), 1);
}

Test(report, the_share_of_the_limit_is_told_even_when_it_is_passed)
{
    expect_in(
        OUTPUT(
            "sed 's/\"items\": 256,/& \"limit\": 634e6,/' '%s' | boardbench report - --format md",
            FORMAT_1),
        "lut512 in gcc-O2 reaches 50% of one core's limit, 634 M cell updates per second.");
    expect_in(
        OUTPUT("sed 's/\"items\": 256,/& \"limit\": 1e8,/' '%s' | boardbench report - --format md",
               FORMAT_1),
        "3.17 times one core's limit");
}

Test(report, csv_is_rectangular_with_a_row_for_each_round_or_case)
{
    const struct strings rounds = lines_of(OUTPUT(REPORT "--format csv"));
    const struct strings cases = lines_of(OUTPUT(REPORT "--format csv-cases"));

    cr_assert_eq(rounds.count, 1 + 2 * 2 * 2 * 6);
    cr_assert_eq(cases.count, 1 + 2 * 2 * 2);
    for (size_t i = 1; i < rounds.count; i++)
        cr_expect_eq(occurrences(rounds.items[i], ","), occurrences(rounds.items[0], ","));
    for (size_t i = 1; i < cases.count; i++)
        cr_expect_eq(occurrences(cases.items[i], ","), occurrences(cases.items[0], ","));
    expect_in(shell(REPORT "--format csv").err, "life/flips_corner in gcc-O0: gave a wrong answer");
    expect_in(rounds.items[0], ",dataset,size,density,generations,metric,unit,");
    expect_in(strings_join(&scratch, rounds, "\n"), ",6444.77,");
    expect_in(strings_join(&scratch, cases, "\n"), ",marker,true,5.292144");
}

Test(report, ci_json_has_one_row_for_each_case_with_what_both_services_read)
{
    OUTPUT(REPORT "'%s' --out rows.json", FORMAT_1);
    json_t *document = read_json("rows.json");

    cr_expect_eq(json_array_size(at(document, "benchmarks")), 8);
    cr_expect_eq(json_array_size(at(document, "context.caches")), 4);
    cr_expect_str_eq(json_string_value(at(document, "benchmarks.1.name")),
                     "life/lut512/gcc-O2/soup/size=16/density=0.5/generations=1");
    cr_expect_float_eq(json_number_value(at(document, "benchmarks.1.real_time")), 3.15304 * 256,
                       0.01);
    cr_expect_eq(json_unpack(at(document, "benchmarks.1"), "{s:I, s:I, s:F, s:s}", "iterations",
                             &(json_int_t){0}, "threads", &(json_int_t){0}, "cpu_time",
                             &(double){0}, "time_unit", &(const char *){0}),
                 0);
    expect_in(
        OUTPUT("boardbench report --format ci-json $SOURCE/tests/fixtures/hyperfine-scan.json"),
        "\"caches\": []");
}

Test(report, a_finding_says_no_more_than_its_interval_allows)
{
    static const char *const cases[][2] = {
        {"[1, 1.1, 1.2, 1.3]",
         "It is 1.87 times as fast as b (unpaired, 95% interval 1.54 to 2.30)"},
        {"[1.9, 2, 2.1, 2.4]", "It does not clearly differ from b by over 2% (speedup 1.05,"},
        {"[1]", "It measured 2.15 times as fast as b (unpaired, too few runs"},
    };

    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_file("two.json", arena_format(&scratch,
                                            "{\"results\": [{\"command\": \"a\", \"times\": %s}, "
                                            "{\"command\": \"b\", \"times\": [2, 2.1, 2.2, 2.3]}]}",
                                            cases[i][0]));
        expect_in(OUTPUT("boardbench report two.json --format md"), cases[i][1]);
    }
}

Test(report, counts_are_reported_as_exact)
{
    const char *text = OUTPUT("boardbench report --format md '%s'", FORMAT_1_COUNTS);

    expect_in(text, "in instructions (exact)");
    expect_not_in(text, "interval");
}

Test(report, a_small_difference_between_counts_is_given_as_a_percentage)
{
    write_file("b.c", "#include <boardbench.h>\n#include <stdlib.h>\n"
                      "static int take(int n) { while (n--) { void *volatile p = malloc(8); "
                      "free(p); } return 1; }\n"
                      "BB_EXPR(f, more, take(1000));\nBB_EXPR(f, fewer, take(999));\n");
    OUTPUT("boardbench run b.c --metric allocations --no-charts --out counted --build " TEST_BUILD);
    expect_in(OUTPUT("boardbench report counted --format md"), "by 0.100% in allocations (exact)");
}

Test(report, only_force_overwrites_and_never_the_results)
{
    OUTPUT("cp '%s' mine.json && echo kept >page.md", FORMAT_1);
    expect_in(refusal(shell(REPORT "--out page.md")), "--force");
    expect_in(refusal(shell("boardbench report mine.json --out ./mine.json --force")),
              "holds the results");
    expect_in(refusal(shell(REPORT "--out .")), "is a folder");
    expect_in(refusal(shell(REPORT "--format pdf")), "html, md, md-table, tex, csv");
    cr_expect_str_eq(read_file("page.md"), "kept\n");
    OUTPUT(REPORT "--out page.md --force");
    expect_in(read_file("page.md"), "# Benchmark report: life\n");
}

Test(report, the_page_of_several_runs_has_their_history)
{
    skip_unless("command -v gnuplot", "gnuplot-nox");
    OUTPUT("sed s/2026-12-25T/2026-12-24T/ '%s' >earlier.json", FORMAT_1);
    expect_in(OUTPUT(REPORT "earlier.json --set size=16 --build gcc-O2"),
              "<summary>history</summary>");
}

Test(report, no_allocations_are_0_in_rows_for_programs)
{
    OUTPUT("boardbench run lut512 lut512_alloc --metric allocations --set size=8 --no-charts --out "
           "out --build " TEST_BUILD);
    const char *rows = OUTPUT(
        "for format in csv csv-cases ci-json; do boardbench report out --format $format; done");

    expect_in(rows, "\"real_time\": 0.0,");
    expect_not_in(rows, "e-18");
    expect_not_in(rows, "e+1");
}
