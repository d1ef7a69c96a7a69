/* Charts of a quantity against a setting. */
#include "plotting.h"

CHART_SUITE(sweep_charts);

Test(sweep_charts, a_sweep_has_a_panel_for_each_of_a_few_builds)
{
    cr_expect_str_eq(plot(OURS "--chart sweep"), "charts/life-sweep-size.svg\n");

    const char *sweep = read_file("charts/life-sweep-size.svg");
    expect_in(read_file("charts/life-sweep-size.tsv"), "\n0\t317154333");
    expect_in(sweep, ">gcc-O0<");
    expect_in(sweep, ">gcc-O2<");
    expect_in(sweep, ">64x32<");
    expect_in(sweep, "cell updates per second");
}

Test(sweep_charts, a_kernel_may_be_missing_from_a_panel_or_a_point)
{
    OUTPUT("grep -v -e '\"life/lut512/gcc-O0/' '%s' | grep -v '\"life/marker/gcc-O2/soup/size=16/' "
           ">gaps.json",
           FORMAT_1);
    plot("gaps.json");
    expect_in(read_file("charts/life-sweep-size.tsv"), "lut512 in gcc-O2");
    expect_not_in(read_file("charts/life-sweep-size.tsv"), "lut512 in gcc-O0");
}

Test(sweep_charts, many_datasets_get_their_sweeps_and_one_close_look)
{
    write_file("suite", "layout --set records=10,100,1000,10000,100000,200000,300000\n");
    run_untimed("layout/loose layout/columns --suite suite");
    plot("out");
    cr_expect_str_eq(OUTPUT("cd charts && ls *.svg"),
                     "layout-memory-records_10000.svg\nlayout-ranking-records_10000.svg\nlayout-"
                     "speedup-records.svg\nlayout-sweep-records.svg\n");
}

Test(sweep_charts, a_size_sweep_marks_where_each_layout_leaves_a_cache)
{
    run_untimed("marker bitslice64 --set size=64,128,512");
    json_t *results = read_json("out/results.json");
    json_object_set_new(
        at(results, "context"), "caches",
        json_pack("[{s:s, s:i, s:i}]", "type", "Data", "level", 1, "size", 4 * 256 * 256));
    json_dump_file(results, "cached.json", 0);
    plot("cached.json --chart sweep");

    /* A board of ints fills that cache at size 256, and a board of bits only past the chart's end.
     */
    cr_expect_str_eq(variable("life-sweep-size", "strips[1], strips[2], zone_names_count"),
                     "bitslice64 marker 3\n");
    cr_expect_float_eq(
        strtod(variable("life-sweep-size", "x_from * (x_to / x_from)**zone_ends[2]"), NULL), 256,
        4);
}

/* The frozen run with a limit of so many cell updates per second. Its fastest does 317 million. */
static const char *sweep_under_limit(const char *limit)
{
    OUTPUT("sed 's/\"items\": [0-9]*,/& \"limit\": %s,/' " OURS ">limited.json", limit);
    plot("limited.json --chart sweep --force");
    return read_file("charts/life-sweep-size.svg");
}

Test(sweep_charts, the_limit_is_drawn_only_when_the_data_come_near_it)
{
    expect_in(sweep_under_limit("6e8"), "one core's limit");
    expect_not_in(sweep_under_limit("6e10"), "one core's limit");
}

Test(sweep_charts, the_limit_is_in_the_unit_of_its_axis)
{
    sweep_under_limit("6e8");
    expect_in(read_file("charts/life-sweep-size.tsv"), "\t600000000\t");
    OUTPUT("sed 's/\"cell update\"/\"byte\"/' limited.json >bytes.json");
    plot("bytes.json --chart sweep --force");
    expect_in(read_file("charts/life-sweep-size.svg"), "GB/s");
    expect_in(read_file("charts/life-sweep-size.svg"), "one core's limit");
    expect_in(read_file("charts/life-sweep-size.tsv"), "\t0.6\t");
}

Test(sweep_charts, a_sweep_of_speedups_has_the_paired_ratio_and_its_interval)
{
    cr_expect_str_eq(plot(OURS "--chart speedup --build gcc-O2"), "charts/life-speedup-size.svg\n");
    cr_expect_str_eq(
        OUTPUT("awk '/lut512/ { printf \"%%.2f %%.2f %%.2f\", $2, $3, $4; exit }' charts/*.tsv"),
        "5.29 4.97 6.73");
    plot(OURS "--chart speedup --build gcc-O2 --baseline lut512 --force");
    expect_in(read_file("charts/life-speedup-size.svg"), "speedup over lut512");
    expect_in(read_file("charts/life-speedup-size.tsv"), "\n0\t0.18");
}

/* The frozen run, with its two sizes as that setting's values, and that text in each row. */
static void write_variant(const char *key, const char *first, const char *second, const char *more)
{
    OUTPUT("sed -e 's/\"size\": *16/\"%s\": %s/; s/\"size\": *\"64x32\"/\"%s\": %s/' "
           "-e 's/\"slice_times\"/%s&/' " OURS ">variant.json",
           key, first, key, second, more);
}

Test(sweep_charts, a_count_is_drawn_with_its_interval)
{
    write_variant("n", "1", "2",
                  "\"counts\": {\"swaps\": 20}, \"count_intervals\": {\"swaps\": [18, 23]},");
    expect_in(plot("variant.json"), "life-swaps-n.svg");
    expect_in(read_file("charts/life-swaps-n.tsv"), "\n2\t20\t18\t23\t");
    expect_in(read_file("charts/life-swaps-n_1.svg"), ">18 to 23<");
    plot("variant.json --y swaps --force");
    expect_in(read_file("charts/life-sweep-n.svg"), "swaps against n");
}

Test(sweep_charts, threads_scale_beside_the_ideal_line)
{
    write_variant("threads", "2", "6", "");
    expect_in(plot("variant.json --build gcc-O2"), "life-scaling-threads.svg");
    expect_in(read_file("charts/life-scaling-threads.tsv"), "\n6\t3\t3\t3\t0\tideal");
    expect_in(read_file("charts/life-scaling-threads.tsv"), "\n2\t1\t1\t1\t0\tlut512");
    expect_in(read_file("charts/life-scaling-threads.svg"), "speedup over threads=2");
    cr_expect_str_eq(variable("life-scaling-threads", "x_log, y_log"), "0 0\n");
}

Test(sweep_charts, a_sweep_over_bytes_marks_the_caches)
{
    write_variant("table_bytes", "1024", "4194304", "");
    plot("variant.json --chart sweep --build gcc-O2");
    cr_expect_float_eq(
        strtod(variable("life-sweep-table_bytes", "x_from * (x_to / x_from)**zone_ends[1]"), NULL),
        32768, 1);
    expect_in(read_file("charts/life-sweep-table_bytes.svg"), ">L2, 1 MiB<");
}

Test(sweep_charts, parallel_sweeps_are_the_panels_of_one_chart)
{
    run_untimed("life/copy --set size=8..32 --set density=0.2,0.4");
    cr_expect_str_eq(plot("out --y time"), "charts/life-ranking-size_16-density_0.4.svg\n"
                                           "charts/life-sweep-size.svg\n");
    cr_expect_str_eq(variable("life-sweep-size", "panels[1], panels[2]"),
                     "density=0.2 density=0.4\n");
}

Test(sweep_charts, a_sweep_through_zero_labels_every_point_and_an_unused_reference_gets_a_warning)
{
    static const int sizes[] = {-1, 0, 1, 10, 1000};
    json_t *rows = json_array();

    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        json_array_append_new(rows, json_pack("{s:s, s:f}", "name",
                                              arena_format(&scratch, "f/%d", sizes[i]), "real_time",
                                              (double)(3 + i)));
    json_dump_file(json_adopt(&scratch, json_pack("{s:{}, s:o}", "context", "benchmarks", rows)),
                   "z.json", 0);
    plot("z.json --chart sweep --reference 5ns");
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        expect_in(read_file("charts/z-sweep-size.svg"), arena_format(&scratch, ">%d<", sizes[i]));
    expect_in(shell("boardbench plot z.json --reference 2x --chart sweep --out other").err,
              "--reference is not drawn");
}
