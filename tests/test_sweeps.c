#include "sandbox.h"

#include "plan/range.h"
#include "stats/sweep_summary.h"

#include <math.h>

SANDBOX_SUITE(sweeps);

static const char *expanded(const char *list)
{
    struct strings values = {0};

    cr_assert(range_expand(&scratch, "--set n", list, &values, &failure), "%s", failure.message);
    return strings_join(&scratch, values, " ");
}

Test(sweeps, a_range_doubles_or_goes_in_steps)
{
    cr_expect_str_eq(expanded("16..128"), "16 32 64 128");
    cr_expect_str_eq(expanded("3,10..79,7..7"), "3 10 20 40 7");
    cr_expect_str_eq(expanded("10..50:10"), "10 20 30 40 50");
    cr_expect_str_eq(expanded("-0.3..0.3:0.1"), "-0.3 -0.2 -0.1 0 0.1 0.2 0.3");
    cr_expect_str_eq(expanded("a..b,64x32"), "a..b 64x32");
    cr_expect_eq(occurrences(expanded("1..1000:1"), " "), 999);
}

Test(sweeps, a_bad_range_is_refused_before_anything_is_built)
{
    static const char *const wrong[][2] = {
        {"--set n=64..16", "--set n: the range 64..16 is empty"},
        {"--set n=1..1001:1", "has 1001 points, and the limit is 1000"},
        {"--set n=1..1e18:1", "the limit is 1000"},
        {"--set n=0..64", "as in 0..64:1"},
        {"--set n=1..9:0", "is no range"},
        {"--set n=1..", "is no range"},
        {"--threads 4..1", "--threads: the range"},
    };

    write_file("broken.c", "#include <boardbench.h>\nno C at all");
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        expect_in(refusal(shell("boardbench run broken.c %s", wrong[i][0])), wrong[i][1]);
}

enum { SIZES = 13, ROUNDS = 15 };

/* A call costs scale * n^power * log(n)^log_power, and `cliff` times that from n = 16384 on. */
struct law {
    const char *kernel;
    double scale;
    double power;
    double log_power;
    double cliff;
};

static double size_at(size_t point)
{
    return ldexp(16, (int)point);
}

static double true_cost(struct law law, size_t point)
{
    const double n = size_at(point);

    return law.scale * pow(n, law.power) * pow(log2(n), law.log_power) *
           (law.cliff > 0 && n >= 16384 ? law.cliff : 1);
}

static double uniform(struct bb_random *random)
{
    return ldexp((double)(bb_random_bits(random) >> 11), -53);
}

/* Each round is off by up to that share, either way. */
static struct sweep_summary summary_of(const struct law *laws, size_t count, double noise,
                                       size_t rounds, struct bb_random *random)
{
    static struct result_build build = {"gcc-O2", "gcc", "O2"};
    struct results *results = arena_alloc(&scratch, 1, sizeof *results);

    *results = (struct results){.origin = &ORIGIN_OURS,
                                .metric = &METRIC_TIME,
                                .confidence = STANDARD_CONFIDENCE,
                                .threshold = 0.02,
                                .builds = &build,
                                .build_count = 1,
                                .datasets = arena_alloc(&scratch, SIZES, sizeof *results->datasets),
                                .dataset_count = SIZES};
    for (size_t i = 0; i < SIZES; i++) {
        struct result_dataset *dataset = &results->datasets[i];
        *dataset = (struct result_dataset){
            .family = "sort", .name = "random", .items = size_at(i), .baseline = laws[0].kernel};
        strings_add(&scratch, &dataset->keys, "n");
        strings_add(&scratch, &dataset->values, arena_format(&scratch, "%g", size_at(i)));
        for (size_t k = 0; k < count; k++) {
            struct result_case measured = {
                .dataset = dataset, .kernel = laws[k].kernel, .build = &build};
            while (measured.round_count < rounds) {
                double *cost = arena_alloc(&scratch, 1, sizeof *cost);
                *cost = true_cost(laws[k], i) * (1 + noise * (2 * uniform(random) - 1));
                *ARENA_PUSH(&scratch, measured.rounds, measured.round_count) =
                    (struct result_round){.cost = *cost, .slices = cost, .slice_count = 1};
            }
            *ARENA_PUSH(&scratch, dataset->cases, dataset->case_count) = measured;
        }
    }
    return sweep_summarise(&scratch, results, sweeps_find(&scratch, results).sweeps, NULL);
}

Test(sweeps, leads_ties_and_a_crossing_are_where_the_costs_put_them)
{
    /* n * n / 4 meets 64 n at 256. */
    const struct law laws[] = {{"insertion", 0.25, 2}, {"radix", 64, 1}, {"slow", 4000, 1, 1}};
    const struct sweep_summary found = summary_of(laws, 3, 0.01, ROUNDS, &(struct bb_random){1});

    cr_assert_eq(found.lead_count, 3);
    cr_expect(strings_same(found.leads[0].names, STRINGS("insertion")));
    cr_expect_eq(size_at(found.leads[0].last), 128);
    cr_expect_float_eq(found.leads[0].least_margin, 2, 0.05);
    cr_expect_float_eq(found.leads[0].most_margin, 16, 0.4);
    cr_expect(strings_same(found.leads[1].names, STRINGS("insertion", "radix")));
    cr_expect(found.rows[0].cells[4].is_tied && !found.rows[0].cells[5].is_tied);
    cr_expect_eq(size_at(found.leads[2].first), 512);
    cr_assert_eq(found.crossing_count, 1);
    cr_expect_str_eq(found.crossings[0].ahead_after, "radix");
    cr_expect(found.crossings[0].before == 3 && found.crossings[0].after == 5);
    cr_expect(found.crossings[0].changes_lead);
}

Test(sweeps, a_named_crossing_and_a_lone_leader_are_true_ones)
{
    struct bb_random random = {7};
    size_t crossings = 0;

    for (int trial = 0; trial < 40; trial++) {
        const struct law laws[] = {{"a", 1, 1},
                                   {"b", pow(2, -4 * uniform(&random)), 1 + uniform(&random) / 2}};
        const struct sweep_summary found = summary_of(laws, 2, 0.05, ROUNDS, &random);
        for (size_t i = 0; i < found.crossing_count; i++, crossings++) {
            const struct sweep_crossing crossing = found.crossings[i];
            cr_assert_str_eq(crossing.ahead_before, "b");
            cr_assert_lt(true_cost(laws[1], crossing.before), true_cost(laws[0], crossing.before));
            cr_assert_gt(true_cost(laws[1], crossing.after), true_cost(laws[0], crossing.after));
        }
        for (size_t i = 0; i < found.lead_count; i++) {
            const struct sweep_lead lead = found.leads[i];
            const size_t best = (size_t)(*lead.names.items[0] - 'a');
            cr_assert_eq(lead.first, i == 0 ? 0 : found.leads[i - 1].last + 1);
            for (size_t point = lead.first; lead.names.count == 1 && point <= lead.last; point++)
                cr_assert_lt(true_cost(laws[best], point), true_cost(laws[1 - best], point));
        }
    }
    cr_expect_gt(crossings, 10);
}

Test(sweeps, equal_kernels_are_tied_and_never_cross_and_one_round_judges_nothing)
{
    const struct law laws[] = {{"a", 1, 1}, {"b", 1, 1}, {"c", 1, 1}};
    struct bb_random random = {3};

    for (int trial = 0; trial < 10; trial++) {
        const struct sweep_summary found = summary_of(laws, 3, 0.02, ROUNDS, &random);
        cr_assert(found.lead_count == 1 && found.leads[0].names.count == 3);
        cr_assert_eq(found.crossing_count, 0);
    }
    const struct sweep_summary unsure = summary_of(laws, 3, 0.5, 1, &random);
    cr_expect(!unsure.is_judged && unsure.lead_count + unsure.crossing_count == 0);
}

Test(sweeps, growth_names_a_law_only_where_it_fits)
{
    static const struct law laws[] = {{"n", 1, 1},      {"n log n", 1, 1, 1},  {"n squared", 1, 2},
                                      {"none", 1, 1.5}, {"n cubed", 1, 3},     {"none", 1, 2.5},
                                      {"none", 1, 0},   {"none", 1, 0.7, 0, 3}};
    struct bb_random random = {5};

    for (size_t i = 0; i < 5 * sizeof laws / sizeof *laws; i++) {
        const struct law *law = &laws[i / 5];
        const struct growth growth = summary_of(law, 1, 0.05, ROUNDS, &random).rows[0].growth;
        cr_assert(growth.is_known && size_at(growth.first) == 1024);
        cr_assert_str_eq(growth.law ? growth.law : "none", law->kernel);
        if (law->log_power == 0 && law->cliff == 0)
            cr_assert_float_eq(growth.exponent, law->power, 0.02);
    }
}

Test(sweeps, a_build_that_is_measured_at_one_point_keeps_its_ranking)
{
    write_file("suite", "marker lut512 --build '*-O0' --set size=16,32,64\n"
                        "marker lut512 --build '*-O2' --set size=32\n");
    const char *shown = OUTPUT("boardbench run --suite ./suite --rounds 1 --no-charts --out a");

    expect_in(shown, "by size");
    expect_in(shown, "-O2");
    cr_expect_eq(occurrences(shown, "cell updates per call)"), 1, "%s", shown);
}
