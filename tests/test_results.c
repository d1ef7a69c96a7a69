/* Reading results, and the tables made of them. Expected figures were worked out in Python. */
#include "sandbox.h"

#include "formats/read.h"
#include "formats/write.h"
#include "model/filter.h"
#include "report/run.h"
#include "report/units.h"
#include "report/unmeasured.h"
#include "stats/ranking.h"

#include <signal.h>
#include <sys/resource.h>

SANDBOX_SUITE(results);

static struct results parsed(json_t *document)
{
    struct results results;

    cr_assert(results_parse(&scratch, document, "file", &results, &failure), "%s", failure.message);
    return results;
}

static const char *printed(json_t *document, bool detail)
{
    struct results results = parsed(document);
    char *text = NULL;
    size_t size = 0;
    const struct page page = {&scratch, open_memstream(&text, &size), false};

    struct document *report = document_new(&scratch, NULL);
    results.dataset_count = detail ? results.dataset_count : 1; /* both would make a sweep */
    run_add_rankings(report, &results, detail);
    unmeasured_add(report, &results);
    document_print(&page, report);
    fclose(page.out);
    return arena_adopt(&scratch, text);
}

static void set(json_t *document, const char *parent, const char *key, json_t *value)
{
    cr_assert_eq(json_object_set_new(at(document, parent), key, value), 0);
}

Test(results, format_1_opens_whole)
{
    const struct results results = parsed(read_json(FORMAT_1));
    const struct result_case *first = results_find(&results.datasets[0], "lut512", "gcc-O0");

    cr_expect_str_eq(results.cpu, "AMD EPYC");
    cr_expect_eq(results.rounds, 6);
    cr_expect_eq(results.threshold, 0.02);
    cr_assert_eq(results.dataset_count, 2);
    cr_expect_str_eq(results_label(&scratch, &results.datasets[1]),
                     "soup size=64x32 density=0.5 generations=1");
    for (size_t i = 0; i < 2; i++) {
        cr_assert_eq(results.datasets[i].case_count, 4);
        for (size_t k = 0; k < 4; k++)
            cr_expect_eq(results.datasets[i].cases[k].round_count, 6);
    }
    cr_expect_str_eq(first->build->version, "12.2.0");
    cr_expect_str_eq(first->fingerprint, "d6e0c835483386fa");
    cr_expect_eq(first->extra_bytes, 3072);
    cr_expect_float_eq(first->rounds[0].cost, 6444.77e-9, 1e-15);
    cr_assert_eq(first->rounds[0].slice_count, 6);
    cr_expect_float_eq(first->rounds[0].slices[4], 7846.59e-9, 1e-15);
    cr_assert_eq(results.skipped_count, 1);
    cr_expect_str_eq(results.skipped[0].kernel, "needs_more");
    cr_assert_eq(results.failed_count, 1);
    expect_in(results.failed[0].detail, "1 cell is wrong");
}

Test(results, what_is_written_reads_back_the_same)
{
    const json_t *document = read_json(FORMAT_1);

    cr_assert(results_write(&scratch, document, ".", &failure));
    cr_expect(json_equal(read_json("results.json"), document));
    cr_expect_str_eq(OUTPUT("ls"), "results.json\n");
}

Test(results, a_file_whose_keys_a_formatter_sorted_gives_the_same_report)
{
    const char *const files[] = {FORMAT_1, SOURCE_FOLDER "/results/reference/results.json"};

    OUTPUT("mkdir written sorted");
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        const json_t *document = read_json(files[i]);
        cr_assert_eq(json_dump_file(document, "written/results.json", 0), 0);
        cr_assert_eq(json_dump_file(document, "sorted/results.json", JSON_SORT_KEYS), 0);
        OUTPUT("for side in written sorted; do (cd $side && for format in md csv; do "
               "boardbench report results.json --format $format || exit; done >report) || exit; "
               "done; test -s written/report && diff written/report sorted/report");
        const char *out = shell("boardbench compare written sorted").out;
        expect_in(out, "identical");
        expect_not_in(out, "Warning");
    }
}

Test(results, a_failed_write_leaves_the_older_file_as_it_was)
{
    const json_t *document = read_json(FORMAT_1);
    struct rlimit usual;

    OUTPUT("mkdir out && printf older >out/results.json");
    signal(SIGXFSZ, SIG_IGN);
    cr_assert_eq(getrlimit(RLIMIT_FSIZE, &usual), 0);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1024, usual.rlim_max}), 0);
    const bool written = results_write(&scratch, document, "out", &failure);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &usual), 0);
    cr_expect_not(written);
    expect_in(failure.message, "cannot write out/results.json");
    cr_expect_str_eq(OUTPUT("cat out/results.json && ls -A out"), "olderresults.json\n");
}

Test(results, the_table_shows_time_speedup_interval_verdict_and_memory)
{
    expect_in(printed(read_json(FORMAT_1), true),
              "  gcc-O2   per cell update  speedup  95% interval  verdict     memory\n"
              "   lut512          3.15 ns    5.29x  4.97 to 6.73  faster    3.00 KiB\n"
              "   marker          16.7 ns    1.00x             -  baseline      none\n");
}

Test(results, a_baseline_build_compares_the_builds_of_each_kernel)
{
    json_t *document = read_json(FORMAT_1);

    set(document, "context.boardbench", "baseline_build", json_string("gcc-O0"));
    expect_in(printed(document, true),
              "  marker   per cell update  speedup  95% interval  verdict     memory\n"
              "   gcc-O2          16.7 ns    3.93x  3.75 to 4.13  faster        none\n");
}

Test(results, builds_with_one_fingerprint_are_called_identical)
{
    json_t *document = read_json(FORMAT_1);

    expect_not_in(printed(document, true), "dentical");
    set(document, "context.boardbench.fingerprints", "life/lut512/gcc-O2",
        json_string("d6e0c835483386fa"));
    expect_in(printed(document, true), "Identical code for lut512: gcc-O0 = gcc-O2.\n");
    set(document, "context.boardbench", "baseline_build", json_string("gcc-O0"));
    expect_in(printed(document, true), "  identical  ");
}

Test(results, a_time_that_is_over_2_percent_overhead_is_flagged)
{
    json_t *document = read_json(FORMAT_1);

    /* This case takes about 6500 ns per call. */
    set(document, "benchmarks.0", "overhead_time", json_real(120));
    expect_not_in(printed(document, true), "*");
    set(document, "benchmarks.0", "overhead_time", json_real(140));
    expect_in(printed(document, true), " *25.4 ns");
}

Test(results, time_lost_to_other_work_is_pointed_out)
{
    json_t *document = read_json(FORMAT_1);

    expect_not_in(printed(document, true), "CPU time");
    for (int round = 0; round < 4; round++)
        set(document, arena_format(&scratch, "benchmarks.%d", round), "cpu_time", json_real(3000));
    expect_in(printed(document, true), "well above their CPU time");
}

/* The frozen run with its gcc-O2 rows repeated, for 12 builds and 14 kernels. */
static json_t *crowded(void)
{
    json_t *document = read_json(FORMAT_1);
    json_t *rows = at(document, "benchmarks");
    json_t *ours = at(document, "context.boardbench");

    for (int build = 0; build < 10; build++) {
        const char *level = arena_format(&scratch, "level%d", build);
        const char *name = arena_format(&scratch, "gcc-%s", level);
        json_array_append_new(at(ours, "builds"), json_pack("{s:s, s:s, s:s}", "name", name,
                                                            "compiler", "gcc", "level", level));
        set(ours, "flags", name, json_string("-O2"));
        for (int i = 0; i < 14 * 6; i++) {
            const char *kernel = i < 6 ? "marker" : arena_format(&scratch, "long_kernel_%d", i / 6);
            json_t *row = json_deep_copy(json_array_get(rows, (i < 6 ? 18 : 6) + i % 6));
            json_object_update_new(row, json_pack("{s:s, s:s}", "kernel", kernel, "build", name));
            json_array_append_new(rows, row);
            set(ours, "fingerprints", arena_format(&scratch, "life/%s/%s", kernel, name),
                json_string(kernel));
        }
    }
    return document;
}

Test(results, many_builds_and_kernels_fit_the_page)
{
    const char *brief = printed(crowded(), false);
    const struct strings lines = lines_of(brief);

    for (size_t i = 0; i < lines.count; i++)
        cr_expect(page_width(lines.items[i]) <= 80 || strstr(lines.items[i], "Replay: "), "%s",
                  lines.items[i]);
    /* 6.73 is 27.2% above 5.29, and the figure is rounded up. */
    cr_expect_eq(occurrences(brief, "5.29x ±28%"), 13 * 10 + 1);
    cr_expect_eq(occurrences(printed(crowded(), true), "4.97 to 6.73"), 13 * 10 + 1);
}

Test(results, a_hidden_baseline_still_serves_as_the_baseline)
{
    struct results results = parsed(read_json(FORMAT_1));

    cr_assert(results_filter(&scratch, &results, 1,
                             &(struct filter){STRINGS("lut*"), STRINGS("gcc-O2")}, &failure));
    const struct rankings rankings = rank_dataset(&scratch, &results, &results.datasets[0]);
    cr_assert_eq(rankings.count, 1);
    cr_assert_eq(rankings.items[0].count, 1);
    cr_expect_float_eq(rankings.items[0].rows[0].speedup.median, 5.292144, 1e-5);
}

Test(results, a_damaged_unknown_or_newer_file_is_refused_with_the_cause)
{
    static const char *const damage[][2] = {
        {"head -c 0", "is empty"},
        {"head -c 5000", "damaged JSON"},
        {"sed 's/\"format\": 1/\"format\": 2/'", "is in format 2"},
        {"sed 's/\"boardbench\": {/\"other\": {/'", "not a boardbench results file"},
        {"sed 's/\"real_time\":6444.77/\"real_time\":-1/'", "above 0"},
        {"sed 's/7846.59/\"soon\"/'", "above 0"},
        {"sed 's/\"slice_times\"/\"slices\"/'", "slice_times"},
        {"sed '/\"real_time\":6444.77/d'", "a round is missing"},
        {"sed 's/\"build\":\"gcc-O2\"/\"build\":\"tcc\"/'", "does not list its build"},
        {"sed 's/\"size\":16/\"size\":17/'", "does not list its dataset"},
    };

    for (size_t i = 0; i < sizeof damage / sizeof *damage; i++)
        expect_in(refusal(shell("%s <'%s' >bad.json && boardbench plot bad.json", damage[i][0],
                                FORMAT_1)),
                  damage[i][1]);
    expect_in(refusal(shell("boardbench plot missing.json")), "missing.json: No such file");
}

Test(results, numbers_have_three_digits_and_a_fitting_unit)
{
    cr_expect_str_eq(units_time(&scratch, 1.2345e-11), "12.3 ps");
    cr_expect_str_eq(units_time(&scratch, 999.6e-9), "1.00 µs");
    cr_expect_str_eq(units_time(&scratch, 1234), "1230 s");
    cr_expect_str_eq(units_rate(&scratch, 8.126e8), "813 M/s");
    cr_expect_str_eq(units_number(&scratch, 9.996), "10.0");
    cr_expect_str_eq(units_number(&scratch, 0.04567), "0.0457");
    cr_expect_str_eq(units_bytes(&scratch, 6 << 20), "6.00 MiB");
    cr_expect_str_eq(units_duration(&scratch, 124.2), "2 min 5 s");
}
