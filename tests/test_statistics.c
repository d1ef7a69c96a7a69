#include "sandbox.h"

#include "measure/order.h"
#include "stats/ranking.h"

#include <math.h>

SANDBOX_SUITE(statistics);

Test(statistics, medians_of_odd_and_even_counts)
{
    cr_expect_eq(median((double[]){9, 1, 4}, 3), 4);
    cr_expect_eq(median((double[]){9, 1, 4, 2}, 4), 3);
    cr_expect_eq(median((double[]){7}, 1), 7);
}

Test(statistics, binomial_tails_match_pascals_triangle)
{
    cr_expect_float_eq(binomial_tail(1, 10), 11 / 1024.0, 1e-12);
    cr_expect_float_eq(binomial_tail(3, 15), 576 / 32768.0, 1e-12);
    cr_expect_float_eq(binomial_tail(5, 20), 21700 / 1048576.0, 1e-12);
    cr_expect_float_eq(binomial_tail(1000, 2001), 0.5, 1e-9);
}

static struct estimate of_ranks(size_t count, double alpha)
{
    double *ranks = arena_alloc(&scratch, count, sizeof *ranks);

    for (size_t i = 0; i < count; i++)
        ranks[i] = (double)(count - i);
    return estimate_median(ranks, count, (struct confidence){alpha});
}

/* The two-sided critical values from the sign-test table of statistics textbooks. */
Test(statistics, intervals_match_the_sign_test_table)
{
    static const struct {
        size_t n;
        double alpha;
        double critical;
    } table[] = {
        {6, 0.05, 0},  {8, 0.05, 0},   {9, 0.05, 1},    {12, 0.05, 2},
        {15, 0.05, 3}, {17, 0.05, 4},  {20, 0.05, 5},   {25, 0.05, 7},
        {30, 0.05, 9}, {50, 0.05, 17}, {100, 0.05, 39}, {8, 0.01, 0},
        {15, 0.01, 2}, {20, 0.01, 3},  {50, 0.01, 15},  {100, 0.01, 36},
    };

    for (size_t i = 0; i < sizeof table / sizeof *table; i++) {
        const struct estimate estimate = of_ranks(table[i].n, table[i].alpha);
        cr_expect(estimate.has_interval);
        cr_expect_eq(estimate.low, table[i].critical + 1, "n = %zu", table[i].n);
        cr_expect_eq(estimate.high, (double)table[i].n - table[i].critical, "n = %zu", table[i].n);
    }
}

Test(statistics, five_samples_give_no_interval)
{
    cr_expect_not(of_ranks(5, 0.05).has_interval);
    cr_expect_eq(samples_needed((struct confidence){0.05}, 0), 6);
}

Test(statistics, more_comparisons_need_more_samples)
{
    cr_expect_eq(samples_needed((struct confidence){0.05}, 3), 15);
    cr_expect_eq(samples_needed((struct confidence){0.05 / 12}, 3), 20);
    cr_expect_eq(samples_needed((struct confidence){0.05 / 144}, 3), 24);
}

Test(statistics, intervals_cover_the_median_of_skewed_noise_as_often_as_promised)
{
    struct bb_random random = {1};
    int covered = 0;

    for (int experiment = 0; experiment < 10000; experiment++) {
        double samples[15];
        for (size_t i = 0; i < 15; i++)
            samples[i] = -log((double)(1 + bb_random_below(&random, 1 << 30)) / (1 << 30));
        const struct estimate estimate = estimate_median(samples, 15, STANDARD_CONFIDENCE);
        covered += estimate.low <= M_LN2 && M_LN2 <= estimate.high;
    }
    /* The exact coverage of ranks 4 and 12 of 15 is 96.48%. */
    cr_expect(covered > 9580 && covered < 9720, "%d", covered);
}

/* The two-sided critical values from the Mann-Whitney table of statistics textbooks. */
Test(statistics, the_u_test_matches_its_table)
{
    static const size_t table[][3] = {{4, 4, 0},     {5, 5, 2},     {3, 7, 1},    {8, 8, 13},
                                      {10, 10, 23},  {12, 9, 26},   {15, 15, 64}, {20, 20, 127},
                                      {30, 30, 317}, {40, 40, 595}, {2, 20, 2}};

    for (size_t i = 0; i < sizeof table / sizeof *table; i++)
        cr_expect_eq(mann_whitney_rejections(table[i][0], table[i][1], 0.05), table[i][2] + 1,
                     "%zu and %zu", table[i][0], table[i][1]);
    cr_expect_eq(mann_whitney_rejections(3, 4, 0.05), 0);
    cr_expect_eq(mann_whitney_rejections(10, 10, 0.01), 16 + 1);
}

Test(statistics, an_unpaired_ratio_is_the_median_of_all_ratios)
{
    const struct estimate ratio =
        estimate_ratio((double[]){10, 20, 30, 40, 50}, 5, (double[]){1, 1, 1, 1, 10}, 5);

    /* In order: 1 to 5, and then 10 to 50 four times each. The test rejects a U of up to 2. */
    cr_expect_eq(ratio.median, 20);
    cr_expect_eq(ratio.low, 3);
    cr_expect_geq(ratio.high, 50);
}

static double normal(struct bb_random *random)
{
    const double u = (double)(1 + bb_random_below(random, 1 << 30)) / (1 << 30);
    const double v = (double)bb_random_below(random, 1 << 30) / (1 << 30);

    return sqrt(-2 * log(u)) * cos(2 * M_PI * v);
}

Test(statistics, an_unpaired_ratio_is_what_sorting_all_ratios_gives)
{
    struct bb_random random = {8};

    for (size_t attempt = 0; attempt < 500; attempt++) {
        const size_t n = 1 + bb_random_below(&random, 12);
        const size_t m = 1 + bb_random_below(&random, 12);
        double values[24];
        double ratios[144];
        for (size_t i = 0; i < 24; i++)
            values[i] =
                attempt % 2 ? exp(normal(&random)) : (double)(1 + bb_random_below(&random, 4));
        for (size_t i = 0; i < n * m; i++)
            ratios[i] = values[i / m] / values[12 + i % m];
        cr_assert_eq(estimate_ratio(values, n, values + 12, m).median, median(ratios, n * m));
    }
}

Test(statistics, an_unpaired_interval_holds_when_one_side_is_noisier)
{
    enum { ATTEMPTS = 2000 };
    static const size_t sizes[][2] = {{4, 4},  {5, 5},   {3, 20}, {6, 6},
                                      {6, 30}, {10, 10}, {9, 40}, {30, 30}};
    static const double quiet_shares[] = {1, 0.5, 0.2, 0.01};
    struct bb_random random = {9};

    for (size_t i = 0; i < 4 * sizeof sizes / sizeof *sizes; i++) {
        const size_t *size = sizes[i / 4];
        size_t covered = 0;
        for (size_t attempt = 0; attempt < ATTEMPTS; attempt++) {
            double values[80];
            for (size_t k = 0; k < size[0] + size[1]; k++)
                values[k] = exp(0.1 * normal(&random) * (k < size[0] ? 1 : quiet_shares[i % 4]));
            const struct estimate ratio =
                estimate_ratio(values, size[0], values + size[0], size[1]);
            covered += ratio.has_interval && ratio.low <= 1 && ratio.high >= 1;
        }
        /* 95%, less three standard errors. */
        cr_expect_geq(covered, 0.935 * ATTEMPTS, "%zu and %zu, %g: %zu", size[0], size[1],
                      quiet_shares[i % 4], covered);
    }
}

Test(statistics, one_sample_against_many_gets_no_interval)
{
    double many[60];

    for (size_t i = 0; i < 60; i++)
        many[i] = 100 + (double)i;
    cr_expect_not(estimate_ratio((double[]){1}, 1, many, 60).has_interval);
}

static const char *verdict_on(double low, double high)
{
    return verdict_name(judge_speedup((struct estimate){(low + high) / 2, low, high, true}, 0.02));
}

Test(statistics, a_verdict_needs_the_whole_interval)
{
    cr_expect_str_eq(verdict_on(1.03, 1.10), "faster");
    cr_expect_str_eq(verdict_on(0.90, 0.97), "slower");
    cr_expect_str_eq(verdict_on(0.99, 1.015), "equivalent");
    cr_expect_str_eq(verdict_on(1.01, 1.10), "inconclusive");
    cr_expect_str_eq(verdict_on(0.90, 0.99), "inconclusive");
    cr_expect_eq(judge_speedup((struct estimate){2, 2, 2, false}, 0.02), VERDICT_INCONCLUSIVE);
}

Test(statistics, a_ratio_is_taken_slice_by_slice)
{
    /* The ratio of the medians would be 20 / 30. */
    struct result_round ours = {30, (double[]){5, 30, 50}, 3};
    struct result_round theirs = {20, (double[]){10, 20, 100, 1}, 4};
    const struct result_case subject = {.rounds = &ours, .round_count = 1};
    const struct result_case baseline = {.rounds = &theirs, .round_count = 1};

    cr_expect_eq(paired_speedup(&scratch, &subject, &baseline, STANDARD_CONFIDENCE).median, 2);
}

enum { CASES = 12, SLICES = 6 };

static struct order_step *order_for(uint64_t seed, const struct order_case *cases, size_t *count)
{
    return order_slices(&scratch, cases, CASES, &(struct bb_random){seed}, count);
}

Test(statistics, slices_are_balanced_with_each_group_together)
{
    struct order_case cases[CASES];

    for (size_t i = 0; i < CASES; i++)
        cases[i] = (struct order_case){.group = i % 3, .slices = SLICES};
    for (uint64_t seed = 0; seed < 50; seed++) {
        size_t count = 0;
        size_t places[CASES] = {0};
        const struct order_step *steps = order_for(seed, cases, &count);
        cr_assert_eq(count, (size_t)CASES * SLICES);
        for (size_t i = 0; i < count; i++) {
            cr_assert_eq(steps[i].slice, i / CASES);
            cr_assert_eq(steps[i].index % 3, steps[i - i % 4].index % 3);
            places[steps[i].index] += i;
        }
        for (size_t i = 1; i < CASES; i++)
            cr_assert_eq(places[i], places[0], "every case has the same mean place");
    }
}

Test(statistics, the_order_follows_the_seed_and_each_case_gets_its_own_slices)
{
    struct order_case cases[CASES];
    size_t count = 0;

    for (size_t i = 0; i < CASES; i++)
        cases[i] = (struct order_case){.slices = 1 + i % 2};
    const struct order_step *first = order_for(1, cases, &count);
    cr_assert_eq(count, 18);
    cr_expect_eq(memcmp(first, order_for(1, cases, &count), 18 * sizeof *first), 0);
    cr_expect_neq(memcmp(first, order_for(2, cases, &count), 18 * sizeof *first), 0);
}
