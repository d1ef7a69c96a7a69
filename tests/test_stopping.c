/* The rule for stopping, on simulated times. */
#include "sandbox.h"

#include "stats/stopping.h"

#include <math.h>

SANDBOX_SUITE(stopping);

/* Symmetric, with heavy tails. */
static double noise(struct bb_random *random, double scale)
{
    return exp(scale * tan(M_PI * ((double)(bb_random_bits(random) >> 11) / 0x1p53 - 0.5) * 0.98));
}

/* Looks after every round, as an experiment does. A round takes a second, of a budget of 60. */
static enum verdict simulate(struct bb_random *random, double speedup, bool sequential,
                             size_t *rounds)
{
    struct stop_rule rule = STOP_WHEN_SURE;
    const struct confidence confidence = {0.05, sequential};
    struct stop_state state = {.comparisons = 1};
    struct estimate estimate = {0};
    double samples[MOST_ROUNDS];

    rule.seconds = 60;
    while (stopping_fraction(rule, confidence, state) < 1) {
        samples[state.rounds++] = speedup * noise(random, 0.003);
        estimate = estimate_median(samples, state.rounds, confidence);
        state.settled = rule.is_settled(estimate, 0.02, NULL, 0);
        state.seconds++;
    }
    *rounds = state.rounds;
    return judge_speedup(estimate, 0.02);
}

Test(stopping, a_clear_case_takes_8_rounds_or_12_among_a_dozen)
{
    cr_expect_eq(samples_needed(stopping_confidence(STOP_WHEN_SURE, 1), 0), 8);
    cr_expect_eq(samples_needed(stopping_confidence(STOP_WHEN_SURE, 12), 0), 12);
    cr_expect_eq(samples_needed(stopping_confidence(STOP_WHEN_NARROW, 12), 0), 8);
    cr_expect_eq(samples_needed(stopping_confidence((struct stop_rule){.rounds = 9}, 12), 0), 6);
}

/* At the threshold itself any verdict is an error, so this is the worst case. */
Test(stopping, stopping_when_sure_errs_in_under_5_percent_where_a_fixed_interval_would_not)
{
    enum { TRIALS = 1000 };
    struct bb_random random = {11};
    size_t errors[2] = {0};
    size_t rounds = 0;

    for (size_t i = 0; i < TRIALS; i++)
        for (size_t sequential = 0; sequential < 2; sequential++)
            errors[sequential] +=
                simulate(&random, 1 / 1.02, sequential, &rounds) != VERDICT_INCONCLUSIVE;
    cr_expect_leq(errors[true], TRIALS * 0.05, "%zu", errors[true]);
    cr_expect_gt(errors[false], TRIALS * 0.10, "%zu", errors[false]);
}

Test(stopping, a_real_change_and_none_are_both_settled_early)
{
    struct bb_random random = {12};
    size_t right = 0;
    size_t total = 0;
    size_t rounds = 0;

    for (size_t i = 0; i < 200; i++, total += rounds)
        right += simulate(&random, i % 2 ? 1 / 1.05 : 1, true, &rounds) ==
                 (i % 2 ? VERDICT_SLOWER : VERDICT_EQUIVALENT);
    cr_expect_eq(right, 200);
    cr_expect_lt(total, 200UL * 14);
}

Test(stopping, an_interval_that_leaves_the_limit_open_gets_four_budgets_or_40_rounds)
{
    struct stop_rule rule = STOP_WHEN_SURE;
    const struct confidence confidence = stopping_confidence(rule, 1);
    struct stop_state narrow = {.rounds = 20, .seconds = 5};
    struct stop_state wide = narrow;

    rule.seconds = 5;
    rule.limit = 0.1;
    stopping_count(rule, reciprocal((struct estimate){1.02, 0.96, 1.09, true}), 0.02, 0, &narrow);
    stopping_count(rule, reciprocal((struct estimate){1.1, 0.96, 1.58, true}), 0.02, 0, &wide);
    cr_expect_eq(stopping_fraction(rule, confidence, narrow), 1);
    wide.seconds = 100;
    wide.rounds = 39;
    cr_expect_lt(stopping_fraction(rule, confidence, wide), 1);
    wide.seconds = 19;
    wide.rounds = 100;
    cr_expect_lt(stopping_fraction(rule, confidence, wide), 1);
    wide.seconds = 20;
    wide.rounds = 40;
    cr_expect_eq(stopping_fraction(rule, confidence, wide), 1);
}

Test(stopping, only_a_budget_that_was_given_stops_before_there_is_an_interval)
{
    struct stop_rule rule = STOP_WHEN_SURE;
    const struct confidence confidence = stopping_confidence(rule, 1);

    rule.seconds = 5;
    cr_expect_lt(stopping_fraction(rule, confidence, (struct stop_state){7, 70, 1}), 1);
    cr_expect_eq(stopping_fraction(rule, confidence, (struct stop_state){8, 80, 1}), 1);
    rule.is_hard = true;
    cr_expect_eq(stopping_fraction(rule, confidence, (struct stop_state){1, 10, 1}), 1);
}
