/* Which charts are drawn, how they look, and the files that they are written to. */
#include "plotting.h"

#include "report/charts/charts.h"

CHART_SUITE(charts);

Test(charts, a_small_run_gets_every_chart_that_suits_it)
{
    cr_expect_str_eq(plot(OURS "--set size=16"),
                     "charts/life-ranking-size_16.svg\ncharts/life-heatmap-size_16.svg\n"
                     "charts/life-levels-size_16.svg\ncharts/life-memory-size_16.svg\n"
                     "charts/life-spread-size_16.svg\n");

    const char *ranking = read_file("charts/life-ranking-size_16.svg");
    expect_in(ranking, "speedup over marker");
    expect_in(ranking, "5.29×");
    expect_in(ranking, "4.97 to 6.73");
    expect_in(ranking, "AMD EPYC, gcc 12.2.0. Medians of 6 rounds");
    expect_in(ranking, ">soup size=16");
    expect_in(read_file("charts/life-ranking-size_16.tsv"), "\t5.292144");
    expect_in(read_file("charts/life-levels-size_16.tsv"), "\n1\t3.153039");
    expect_in(read_file("charts/life-heatmap-size_16.svg"), ">3.15 ns<");
    expect_in(read_file("charts/life-memory-size_16.svg"), ">none<");
    cr_expect_eq(occurrences(variable("life-spread-size_16", "form"), "samples"), 1);
    cr_expect_str_eq(variable("life-ranking-size_16", "form, x_from"), "bars 0\n");
}

Test(charts, plain_gnuplot_redraws_every_chart)
{
    plot(OURS "--chart '*' --set size=16 --theme dark");
    cr_expect_eq(lines_of(OUTPUT("ls charts/*board*.svg")).count, 1);
    OUTPUT("cd charts && for script in *.gp; do picture=${script%%.gp}.svg; mv $picture before && "
           "gnuplot $script && cmp before $picture || exit 1; done");
}

Test(charts, kernel_and_build_choose_what_is_shown)
{
    plot(OURS "--kernel lut512 --build gcc-O0 --chart ranking,sweep");
    expect_not_in(read_file("charts/life-sweep-size.svg"), "marker");
    expect_not_in(read_file("charts/life-sweep-size.svg"), "gcc-O2");
    expect_in(read_file("charts/life-ranking-size_16.svg"), "2.60×");
}

Test(charts, a_kernel_has_one_style_whatever_else_ran)
{
    plot(OURS "--chart sweep --kernel marker");
    const char *among_others = variable("life-sweep-size", "key_styles[1]");

    run_untimed("marker --set size=8,16");
    plot("out --chart sweep --force");
    expect_in(variable("life-sweep-size", "key_names[1]"), "marker");
    cr_expect_str_eq(variable("life-sweep-size", "key_styles[1]"), among_others);
}

Test(charts, format_theme_size_and_title_are_heeded)
{
    plot(OURS "--chart sweep --theme dark --size 640x480 --title 'Mine_2 & yours'");
    const char *svg = read_file("charts/life-sweep-size.svg");
    expect_in(svg, "width=\"640\" height=\"480\"");
    expect_in(svg, "#16181d");
    expect_in(svg, ">Mine_2 &amp; yours<");

    plot(OURS "--chart sweep --force --format png --size 513x258");
    cr_expect_str_eq(OUTPUT("od -An -tx1 -j12 -N12 charts/life-sweep-size.png"),
                     " 49 48 44 52 00 00 02 01 00 00 01 02\n");
    plot(OURS "--chart sweep --force --format pdf");
    cr_expect_str_eq(OUTPUT("head -c 5 charts/life-sweep-size.pdf"), "%PDF-");
}

Test(charts, bad_choices_are_refused_with_the_good_ones)
{
    static const char *const wrong[][2] = {
        {"--format gif", "svg, png, pdf"},
        {"--theme blue", "light, dark"},
        {"--size 10x10", "--size"},
        {"--chart pie", "ranking, heatmap"},
        {"--baseline nobody", "life/marker"},
        {"--label nobody=x", "life/marker"},
        {"--label lut512=marker", "two kernels"},
        {"--reference fast", "2x=claimed"},
        {"--set size=17", "size=16, density=0.5"},
        {"--chart history", "several runs"},
        {"--out a.png", "--out a --format png"},
    };

    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        expect_in(refusal(shell("boardbench plot " OURS "%s", wrong[i][0])), wrong[i][1]);
}

Test(charts, several_files_do_not_overwrite_each_other_and_only_force_overwrites)
{
    expect_in(plot(OURS OURS "--chart sweep"), "life-sweep-size.svg\ncharts/life-sweep-size-2.svg");
    expect_in(refusal(shell("boardbench plot " OURS "--out charts")), "--force");
    plot(OURS "--force --chart sweep");
}

Test(charts, history_goes_by_date_and_names_each_commit)
{
    OUTPUT("sed 's/2026-12-25T06:46:46+00:00/2026-12-25T07:30:00+02:00/; "
           "s/6a42a30b0489/abcdef012345/' " OURS ">earlier.json");
    const char *drawn = plot(OURS "earlier.json --set size=16");

    cr_expect_eq(occurrences(drawn, "charts/history-life_"), 4);
    cr_expect_eq(occurrences(drawn, "ranking"), 1);
    cr_expect_str_eq(
        variable("history-life_lut512_in_gcc-O2_on_soup_size_16_density_0.5_generations_1",
                 "x_labels[1], x_labels[2]"),
        "abcdef0 6a42a30\n");
}

Test(charts, a_filtered_ranking_shows_its_baseline)
{
    run_untimed("layout --set records=100");
    plot("out --chart ranking --kernel packed,sorted");
    expect_not_in(read_file("charts/layout-ranking.svg"), "loose");
    expect_in(read_file("charts/layout-ranking.svg"), "speedup over packed");
    plot("out --chart ranking --kernel packed --force");
    expect_in(read_file("charts/layout-ranking.svg"), ">loose");
}

Test(charts, disturbed_times_are_marked)
{
    plot(OURS "--chart ranking,speedup");
    expect_not_in(OUTPUT("cat charts/*.svg"), "took the core");
    expect_not_in(OUTPUT("cat charts/*.svg"), "scale(0.00)"); /* librsvg refuses the file */
    OUTPUT(
        "sed '/\"life.lut512.gcc-O2.soup.size=16/s/\"slice_times\"/\"disturbed_slices\":9,&/' " OURS
        ">busy.json");
    plot("busy.json --chart ranking,speedup --force");
    expect_in(read_file("charts/life-ranking-size_16.svg"), "lut512 †");
    expect_in(read_file("charts/life-speedup-size.svg"), ">other work took the core<");
    cr_expect_eq(occurrences(read_file("charts/life-speedup-size.tsv"), "\t1\tlut512 in gcc-O2"),
                 1);
}

Test(charts, levels_keep_their_order_and_no_line_joins_them)
{
    OUTPUT("sed 's/O0/native/g' " OURS ">native.json");
    plot("native.json --chart levels --set size=16");
    cr_expect_str_eq(variable("life-levels-size_16", "x_labels[1], x_labels[2], joined"),
                     "O2 native 0\n");
}

Test(charts, an_author_sets_labels_a_subtitle_a_reference_line_and_several_formats)
{
    cr_expect_str_eq(plot(OURS
                          "--chart ranking --set size=16 --format svg,pdf --label 'marker=2 & 3' "
                          "--subtitle Small --x-label Gain --reference 8x=hoped"),
                     "charts/life-ranking-size_16.svg\ncharts/life-ranking-size_16.pdf\n");
    const char *svg = read_file("charts/life-ranking-size_16.svg");
    expect_not_in(svg, "marker");
    expect_in(svg, "Dataset: soup size=16");
    cr_expect_eq(occurrences(svg, ">2 &amp; 3<") + occurrences(svg, ">Small<") +
                     occurrences(svg, ">Gain<") + occurrences(svg, ">hoped<"),
                 4);
    cr_expect_str_eq(variable("life-ranking-size_16", "x_mark, x_to > 8"), "8 1\n");
    cr_expect_str_eq(OUTPUT("head -c 5 charts/*.pdf"), "%PDF-");
}

Test(charts, a_name_has_one_colour_in_every_family_and_no_other_name_has_that)
{
    struct styles styles = {.built_in = STRINGS("life/copy", "life/marker")};
    struct strings colours = {0};

    cr_expect_eq(style_of_kernel(&scratch, &styles, "life", "marker"), 2);
    cr_expect_gt(style_of_kernel(&scratch, &styles, "life", "mine"), 2);
    for (size_t i = 0; i < 20; i++) {
        const char *name = arena_format(&scratch, "k%zu", i);
        const size_t style = style_of_kernel(&scratch, &styles, "insert", name);
        cr_expect_eq(style_of_kernel(&scratch, &styles, "find", name), style);
        strings_add_once(&scratch, &colours, arena_format(&scratch, "%zu", style % 22));
    }
    cr_expect_eq(colours.count, 20);
    cr_expect_not(strings_has(colours, "2"));
}

Test(charts, thousands_of_cases_give_a_few_charts)
{
    json_t *rows = json_array();

    for (size_t i = 0; i < 2000; i++)
        json_array_append_new(
            rows, json_pack("{s:s, s:f}", "name",
                            arena_format(&scratch, "BM_%zu/%zu/%zu", i / 100, i / 10 % 10, i % 10),
                            "real_time", (double)(1 + i)));
    json_dump_file(json_adopt(&scratch, json_pack("{s:{}, s:o}", "context", "benchmarks", rows)),
                   "many.json", 0);
    const struct outcome outcome = expect_exit(0, shell("boardbench plot many.json --out charts"));
    cr_expect_leq(lines_of(outcome.out).count, 10);
    expect_in(outcome.err, "charts left out");
}

Test(charts, a_picture_that_cannot_be_written_whole_is_an_error_and_leaves_no_file)
{
    expect_in(refusal(shell("trap '' XFSZ; prlimit --fsize=20000 boardbench plot " OURS
                            "--chart sweep --format png --out charts")),
              "cannot write");
    cr_expect_str_empty(OUTPUT("find . -name '*.png*'"));
}

Test(charts, changes_are_drawn_from_a_comparison)
{
    write_file("gate.json", "{\"passed\": false, \"paired\": true, \"old\": \"0123456789abcdef\", "
                            "\"new\": \"working tree\","
                            "\"metric\": \"time\", \"threshold\": 2, \"confidence\": 0.975, "
                            "\"machine\": \"Z80, gcc 1.0\", \"cases\": ["
                            "{\"kernel\": \"life/copy\", \"build\": \"gcc-O2\", \"dataset\": "
                            "\"soup\", \"verdict\": \"slower\","
                            "\"old\": 10, \"new\": 11, \"ratio\": 1.1, \"interval\": [1.05, 1.2]},"
                            "{\"kernel\": \"life/new\", \"verdict\": \"added\"}]}");
    cr_expect_str_eq(plot("gate.json"), "charts/changes.svg\n");

    const char *svg = read_file("charts/changes.svg");
    expect_in(svg, "+5.0% to +20.0%");
    expect_in(svg, "The gate failed: 1 slower, 1 added");
    expect_in(svg, "Z80, gcc 1.0. Every case: gcc-O2 soup. Paired medians, with 97.5% intervals");
    plot("gate.json --force --kernel new");
    expect_in(refusal(shell("sed 's/1.05/-1/' gate.json | boardbench plot -")), "damaged: case 1");

    OUTPUT("boardbench compare --json " OURS OURS "| boardbench plot - --out charts --force");
    expect_in(read_file("charts/changes.svg"), "Mann-Whitney");
}

Test(charts, a_board_is_drawn_cell_for_cell)
{
    write_file("tiny.csv", "0,1,0\n1,1,0\n");
    cr_expect_str_eq(plot("--chart board tiny.csv"), "charts/life-board-tiny.csv.svg\n");
    expect_in(read_file("charts/life-board-tiny.csv.tsv"), "\n0\t1\t0\n1\t1\t0\n");
    expect_in(read_file("charts/life-board-tiny.csv.svg"), "3 × 2 cells, of which 3 are alive");

    plot("--chart board soup --force --set size=1x1,9x1,1x9,1030x3 --set density=0,1");
    expect_in(refusal(shell("boardbench plot --chart board sudoku")), "no board to draw");
    expect_in(
        refusal(shell("sed 's/\"seed\": 1/\"seed\": 2/' " OURS ">seed.json && boardbench plot "
                      "--chart board seed.json")),
        "no longer the input that was timed");
}

Test(charts, force_removes_only_a_runs_old_charts)
{
    expect_in(OUTPUT(RUN "layout/loose --metric allocations --set records=10,100"),
              "(3 SVG files)");
    OUTPUT("echo mine >out/charts/mine.gp && echo mine >out/charts/mine.svg");
    OUTPUT(RUN "base9 --metric allocations --force --baseline-build " TEST_BUILD);
    cr_expect_str_eq(OUTPUT("cd out/charts && ls *.svg"), "generals-ranking.svg\nmine.svg\n");
}

static void print_cell(FILE *out, const void *board)
{
    (void)board;
    fputs("O\n", out);
}

Test(charts, only_a_commands_own_unedited_charts_are_removed_and_no_other_file_is_replaced)
{
    struct chart_context context = {.arena = &scratch,
                                    .scripts = SOURCE_FOLDER "/scripts/plots",
                                    .folder = "charts",
                                    .formats = STRINGS("svg"),
                                    .command = "history"};

    plot(OURS "--chart sweep");
    write_file("charts/board.svg", "mine");
    for (size_t i = 0; i < 3; i++)
        cr_assert(charts_draw_board(&context, (struct heading){"board", NULL, "", ""}, print_cell,
                                    NULL, &failure));
    OUTPUT("echo '# edited' >>charts/board-2.gp && echo 1 >>charts/board-3.tsv");
    cr_expect_eq(lines_of(OUTPUT("ls charts")).count, 13);
    charts_remove(&context);
    cr_expect_str_eq(OUTPUT("cd charts && LC_ALL=C ls *.svg"),
                     "board-2.svg\nboard-3.svg\nboard.svg\nlife-sweep-size.svg\n");
    cr_expect_str_eq(read_file("charts/board.svg"), "mine");
}

Test(charts, y_chooses_the_quantity_of_sweeps_and_rankings)
{
    /* lut512 in gcc-O2 takes 3.15 ns for each of 256 cells, and has a table of 3072 bytes. */
    static const char *const expected[][3] = {
        {"time", "time per call", ">807 ns<"},
        {"time-per-item", "time per cell update", ">3.15 ns<"},
        {"throughput", "cell updates per second", ">317 M<"},
        {"speedup", "speedup over marker", ">5.29×<"},
        {"memory", "extra memory", ">3.00 KiB<"},
    };

    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        const char *drawn =
            plot(arena_format(&scratch, OURS "--build gcc-O2 --force --y %s", expected[i][0]));
        cr_expect_eq(lines_of(drawn).count, 3);
        for (size_t k = 1; k < 3; k++) {
            expect_in(read_file("charts/life-sweep-size.svg"), expected[i][k]);
            expect_in(read_file("charts/life-ranking-size_16.svg"), expected[i][k]);
        }
    }
    cr_expect_str_eq(variable("life-sweep-size", "bars, y_from"), "1 0\n");
    expect_in(refusal(shell("boardbench plot " OURS "--y height")), "throughput, speedup");
}

Test(charts, a_printed_rate_is_drawn_as_it_was_printed)
{
    OUTPUT("boardbench run --command a='echo 250 MB/s' --command b='echo 500 MB/s' --rounds 2 "
           "--rate '(?<speed>[0-9]+) (?<unit>MB/s)' --out out");
    const char *drawn = OUTPUT("cat out/charts/*.svg");

    expect_in(drawn, "B/s, as printed");
    expect_in(drawn, ">250 M<");
    expect_not_in(drawn, " ns<");
}

Test(charts, a_file_name_stays_text)
{
    const char *name = "a_b `touch made` '.system('touch made').' \"<&>\n@x.rle";

    write_file(name, "3o!");
    setenv("NAME", name, 1);
    OUTPUT(RUN "lut512 --metric allocations --data \"$NAME\" --data soup");
    cr_expect_str_empty(OUTPUT("find . -name made"));
    expect_in(OUTPUT("cat out/charts/life-ranking-a_b*.svg"), "a_b `touch made` '.system(");
}
