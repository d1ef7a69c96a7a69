/* The verdict on a claim, from made-up measurements. */
#include "sandbox.h"

#include "workflows/claims/claim_result.h"

#include <math.h>

SANDBOX_SUITE(claim_verdicts);

static const struct band FASTER = {1, INFINITY};
static const struct band SLOWER = {0, 1};
static const struct band TWICE = {1.5, 2.5};
static const struct band HALF = {0.4, 0.6};

static struct possible possible(struct band band, double low, double high)
{
    return claim_verdict_possible((struct estimate){(low + high) / 2, low, high, true}, band, 0.02);
}

Test(claim_verdicts, one_comparison_is_judged_by_its_whole_interval)
{
    const struct {
        struct band band;
        double low;
        double high;
        const char *claim_verdict;
    } examples[] = {
        {FASTER, 1.03, 90, "holds"},       {FASTER, 1.01, 1.5, "inconclusive"},
        {FASTER, 0.99, 1.01, "refuted"},   {FASTER, 0.1, 0.2, "refuted"},
        {SLOWER, 0.01, 0.97, "holds"},     {SLOWER, 0.9, 0.99, "inconclusive"},
        {SLOWER, 0.99, 1.01, "refuted"},   {SLOWER, 3, 4, "refuted"},
        {TWICE, 1.6, 2.4, "holds"},        {TWICE, 6.9, 7.1, "understated"},
        {TWICE, 1.2, 1.4, "refuted"},      {TWICE, 2.4, 2.6, "inconclusive"},
        {TWICE, 1.4, 1.6, "inconclusive"}, {HALF, 0.1, 0.2, "understated"},
        {HALF, 0.7, 0.8, "refuted"},       {{0.9, 1.1}, 2, 3, "refuted"},
        {{0.9, 1.1}, 0.2, 0.3, "refuted"},
    };

    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++)
        cr_expect_str_eq(claim_verdict_name(claim_verdict_of(
                             possible(examples[i].band, examples[i].low, examples[i].high))),
                         examples[i].claim_verdict, "example %zu", i);
    cr_expect_eq(
        claim_verdict_of(claim_verdict_possible((struct estimate){9, 9, 9, false}, FASTER, 0.02)),
        CLAIM_VERDICT_INCONCLUSIVE);
}

Test(claim_verdicts, an_interval_allows_whatever_a_point_inside_it_would_get)
{
    const struct band bands[] = {FASTER, SLOWER, TWICE, HALF};
    struct bb_random random = {5};

    for (size_t i = 0; i < 4000; i++) {
        const double low = 0.001 * (double)(1 + bb_random_below(&random, 3000));
        const double point = low + 0.001 * (double)bb_random_below(&random, 500);
        const double high = point + 0.001 * (double)bb_random_below(&random, 500);
        const enum claim_verdict exact = claim_verdict_of(possible(bands[i % 4], point, point));
        cr_assert_neq(exact, CLAIM_VERDICT_INCONCLUSIVE, "%g", point);
        cr_assert(possible(bands[i % 4], low, high).is[exact], "%g in %g to %g", point, low, high);
    }
}

/* Speedups for dense -O0, dense -O2, thin -O0 and thin -O2, each give or take 0.1. */
static const char *weighed(struct band band, const double *speedups)
{
    const char *values[4][2] = {{"dense", "O0"}, {"dense", "O2"}, {"thin", "O0"}, {"thin", "O2"}};
    struct observation observations[4];

    for (size_t i = 0; i < 4; i++)
        observations[i] = (struct observation){
            {values[i], 2}, possible(band, speedups[i] - 0.1, speedups[i] + 0.1)};
    const struct claim_summary summary =
        claim_verdict_combine(&scratch, STRINGS("density", "level"), observations, 4);
    return arena_format(&scratch, "%s(%s)", claim_verdict_name(summary.claim_verdict),
                        strings_join(&scratch, summary.causes, ","));
}

#define WEIGHED(band, ...) weighed(band, (const double[]){__VA_ARGS__})

Test(claim_verdicts, a_claim_gets_the_verdict_that_fits_every_comparison)
{
    cr_expect_str_eq(WEIGHED(TWICE, 2, 1.8, 2.2, 2), "holds()");
    cr_expect_str_eq(WEIGHED(TWICE, 7, 5, 3, 2.5), "understated()");
    cr_expect_str_eq(WEIGHED(FASTER, 0.5, 0.7, 0.8, 1), "refuted()");
    cr_expect_str_eq(WEIGHED(FASTER, 2, 2, 1, 1), "inconclusive()");
    cr_expect_eq(claim_verdict_combine(&scratch, (struct strings){0}, NULL, 0).claim_verdict,
                 CLAIM_VERDICT_INCONCLUSIVE);
}

Test(claim_verdicts, a_claim_depends_on_just_the_factors_that_overturn_it)
{
    cr_expect_str_eq(WEIGHED(TWICE, 7, 7, 2, 2), "depends(density)");
    cr_expect_str_eq(WEIGHED(FASTER, 0.5, 2, 0.5, 2), "depends(level)");
    cr_expect_str_eq(WEIGHED(TWICE, 2, 7, 2, 1), "depends(level,density)");
    /* Nothing is certain with all else equal, yet the two corners cannot be reconciled. */
    cr_expect_str_eq(WEIGHED(FASTER, 2, 1, 1, 0.5), "depends(density,level)");
    /* Neither side is conclusive, but one is at least twice and the other at most. */
    cr_expect_str_eq(WEIGHED(TWICE, 7, 7, 1.5, 1.5), "depends(density)");
}

/* `quick` against `plain`, in one build, at three sizes. */
static struct claim_result heard(struct bb_claim text, const double *speedups, double extra_bytes)
{
    static struct result_build build = {"cc-O2", "cc", "O2"};
    static const struct family family = {"toy"};
    static const char *sizes[] = {"1", "2", "3"};
    static const char *key = "size";
    static const char *kernels[] = {"quick", "plain"};
    struct results results = {
        .confidence = STANDARD_CONFIDENCE, .threshold = 0.02, .builds = &build, .build_count = 1};
    struct claim *claim = arena_alloc(&scratch, 1, sizeof *claim);

    *claim = (struct claim){family.name,
                            memcpy(arena_alloc(&scratch, 1, sizeof text), &text, sizeof text),
                            NULL,
                            {kernels, 1},
                            {kernels + 1, 1}};
    results.datasets = arena_alloc(&scratch, 3, sizeof *results.datasets);
    for (size_t i = 0; i < 3; i++) {
        struct result_dataset *dataset = &results.datasets[results.dataset_count++];
        *dataset = (struct result_dataset){"toy", "noise", {&key, 1}, {&sizes[i], 1}};
        strings_add(&scratch, &claim->datasets, results_label(&scratch, dataset));
        for (size_t side = 0; side < 2; side++) {
            double *time = arena_alloc(&scratch, 1, sizeof *time);
            struct result_case *measured =
                ARENA_PUSH(&scratch, dataset->cases, dataset->case_count);
            *time = side == 0 ? 1 : speedups[i];
            *measured = (struct result_case){.dataset = dataset,
                                             .kernel = kernels[side],
                                             .build = &build,
                                             .extra_bytes = side == 0 ? extra_bytes : 8};
            while (measured->round_count < 6)
                *ARENA_PUSH(&scratch, measured->rounds, measured->round_count) =
                    (struct result_round){*time, time, 1};
        }
    }
    return claim_result_make(&scratch, claim, &results);
}

Test(claim_verdicts, memory_that_is_not_saved_refutes_a_claim_whatever_the_times)
{
    const struct bb_claim saves = {.most_speedup = 1, .saves_memory = true};
    const double slower[] = {0.5, 0.5, 0.5};

    cr_expect_eq(heard(saves, slower, 7).verdict.claim_verdict, CLAIM_VERDICT_HOLDS);
    cr_expect_eq(heard(saves, slower, 8).verdict.claim_verdict, CLAIM_VERDICT_REFUTED);
    cr_expect_eq(heard((struct bb_claim){.extra_bytes = 1}, slower, 1).verdict.claim_verdict,
                 CLAIM_VERDICT_HOLDS);
    cr_expect_eq(heard((struct bb_claim){.extra_bytes = 1}, slower, 2).verdict.claim_verdict,
                 CLAIM_VERDICT_REFUTED);
}

Test(claim_verdicts, a_question_is_answered_apart_from_the_verdict_with_the_count_where_it_turns)
{
    const struct bb_claim text = {
        .least_speedup = 1, .most_speedup = INFINITY, .question = "Faster?", .saves_memory = true};
    const struct claim_result late = heard(text, (const double[]){1, 1.3, 1.3}, 0);
    const struct claim_result dips = heard(text, (const double[]){1.3, 1, 1.3}, 0);
    const struct claim_result fades = heard(text, (const double[]){1.3, 1.3, 1}, 0);

    cr_expect_eq(late.verdict.claim_verdict, CLAIM_VERDICT_HOLDS);
    cr_expect_str_eq(strings_join(&scratch, late.timing.causes, ","), "size");
    cr_expect_str_eq(claim_result_onset(&late, late.comparisons->measured->build), "size=2");
    cr_expect_str_eq(claim_result_onset(&dips, dips.comparisons->measured->build), "size=3");
    cr_expect_null(claim_result_onset(&fades, fades.comparisons->measured->build));
    cr_expect_eq(claim_result_extreme(&late, false)->speedup.median, 1);
    cr_expect_eq(claim_result_extreme(&late, true)->speedup.median, 1.3);
}
