#include "sandbox.h"

static void enter_with_gnuplot(void)
{
    sandbox_enter();
    skip_unless("command -v gnuplot", "gnuplot-nox");
}

TestSuite(charts, .init = enter_with_gnuplot, .fini = sandbox_leave, .timeout = 300);

#define RUN "boardbench run --build " TEST_BUILD " --rounds 1 --out out "

/* Draws without a word from gnuplot, and gives the paths. */
static const char *plot(const char *arguments)
{
    const struct outcome outcome =
        expect_exit(0, shell("boardbench plot --out charts %s", arguments));

    cr_expect_str_empty(outcome.err, "%s", outcome.err);
    return outcome.out;
}

Test(charts, each_dataset_gets_a_ranking_and_levels_and_a_sweep_its_own_chart)
{
    cr_expect_str_eq(plot("'" FORMAT_1 "'"),
                     "charts/life-ranking-size_16.svg\ncharts/life-levels-size_16.svg\ncharts/"
                     "life-sweep-size.svg\n"
                     "charts/life-ranking-size_64x32.svg\ncharts/life-levels-size_64x32.svg\n");

    const char *ranking = read_file("charts/life-ranking-size_16.svg");
    const char *sweep = read_file("charts/life-sweep-size.svg");
    expect_in(ranking, "speedup over marker");
    expect_in(ranking, "5.29×");
    expect_in(ranking, "AMD EPYC, gcc 12.2.0");
    expect_in(read_file("charts/life-ranking-size_16.tsv"),
              "lut512\t1\t5.29214\t4.97387\t6.73319\t");
    expect_in(read_file("charts/life-levels-size_16.tsv"), "O2\t1\t3.15304e-09\t");
    expect_in(read_file("charts/life-sweep-size.tsv"), "16\t0\t3.17154e+08\t");
    expect_in(sweep, "gcc-O0");
    expect_in(sweep, "gcc-O2");
    expect_in(sweep, "64x32");
    expect_in(sweep, "</svg>");
}

Test(charts, plain_gnuplot_redraws_a_chart)
{
    plot("'" FORMAT_1 "' --chart sweep");
    OUTPUT("cd charts && mv life-sweep-size.svg before && gnuplot life-sweep-size.gp && cmp before "
           "life-sweep-size.svg");
}

Test(charts, kernel_and_build_choose_what_is_shown)
{
    plot("'" FORMAT_1 "' --kernel lut512 --build gcc-O0");
    expect_not_in(read_file("charts/life-sweep-size.svg"), "marker");
    expect_not_in(read_file("charts/life-sweep-size.svg"), "gcc-O2");
    expect_in(read_file("charts/life-ranking-size_16.svg"), "2.60×");
}

Test(charts, a_kernel_may_be_missing_from_a_panel_or_a_point)
{
    OUTPUT("grep -v -e '\"life/lut512/gcc-O0/' '%s' | grep -v '\"life/lut512/gcc-O2/soup/size=16/' "
           ">gaps.json",
           FORMAT_1);
    plot("gaps.json");
    expect_in(read_file("charts/life-sweep-size.tsv"), "NaN");
    expect_in(read_file("charts/life-sweep-size.svg"), "lut512");
}

Test(charts, several_files_do_not_overwrite_each_other_and_only_force_overwrites)
{
    expect_in(plot("'" FORMAT_1 "' '" FORMAT_1 "' --chart sweep"),
              "life-sweep-size.svg\ncharts/life-sweep-size-2.svg");
    expect_in(refusal(shell("boardbench plot '%s' --out charts", FORMAT_1)), "--force");
    plot("'" FORMAT_1 "' --force");
}

Test(charts, a_run_draws_its_charts_and_force_removes_only_the_old_ones)
{
    expect_in(OUTPUT(RUN "layout/loose --set records=10,100,1000"),
              "Charts:  out/charts/ (7 SVG files)");
    OUTPUT("echo mine >out/charts/mine.gp && echo mine >out/charts/mine.svg");
    OUTPUT(RUN "base9 --force --baseline-build " TEST_BUILD);
    cr_expect_str_eq(OUTPUT("cd out/charts && ls *.svg"),
                     "generals-levels.svg\ngenerals-ranking.svg\nmine.svg\n");
}

Test(charts, a_file_name_stays_text)
{
    const char *name = "a_b `touch made` '.system('touch made').' \"<&>\n@x.rle";

    write_file(name, "3o!");
    setenv("NAME", name, 1);
    OUTPUT(RUN "lut512 --data \"$NAME\" --data soup");
    cr_expect_str_empty(OUTPUT("find . -name made"));
    expect_in(OUTPUT("cat out/charts/life-ranking-a_b*.svg"), "a_b `touch made`");
}
