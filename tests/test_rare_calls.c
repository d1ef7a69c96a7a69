/* All the work counts: rare and periodic calls, varying items, and every placement. */
#include "benchmark_file.h"

#include "stats/rare_calls.h"
#include "stats/speedup.h"

#include <math.h>

REPOSITORY_SUITE(rare_calls);

#define GATE WITH_VIRTUAL_CLOCK "boardbench gate --base HEAD b.c --json "

/* A block of 1 us, and as many more nanoseconds as `extra` gives from `calls` and `word`. */
static const char *block(const char *kernel, const char *extra)
{
    return arena_format(&scratch,
                        "BB_BENCH(f, %s) {\n  static long calls; calls++;\n"
                        "  const uint64_t word = bb_u64();\n"
                        "  BB_TIME { spend(1000 + (%s)); }\n  bb_answer(&word, sizeof word);\n}\n",
                        kernel, extra);
}

static void write_block(const char *extra)
{
    write_file("b.c", arena_format(&scratch, HEADER SPEND "%s", block("k", extra)));
}

static double gate_ratio(int status)
{
    return json_number_value(at(printed_json(expect_exit(status, shell(GATE))), "cases.0.ratio"));
}

Test(rare_calls, a_flush_every_100_to_100000_calls_counts_in_full)
{
    skip_without_virtual_clock();
    write_file("b.c", arena_format(&scratch, HEADER SPEND "%s%s%s%s", block("steady", "0"),
                                   block("often", "calls % 100 ? 0 : 100000"),
                                   block("seldom", "calls % 3000 ? 0 : 3000000"),
                                   block("rarely", "calls % 100000 ? 0 : 20000000")));
    OUTPUT(WITH_VIRTUAL_CLOCK RUN "b.c --placements 1");
    cr_expect_float_eq(first_figure("steady", "real_time"), 1000, 5);
    cr_expect_float_eq(first_figure("often", "real_time"), 2000, 60);
    cr_expect_float_eq(first_figure("seldom", "real_time"), 2000, 60);
    cr_expect_float_eq(first_figure("rarely", "real_time"), 1200, 30);
}

Test(rare_calls, slow_inputs_count_in_full_though_the_first_pool_is_too_small_for_them)
{
    skip_without_virtual_clock();
    write_file("b.c", arena_format(&scratch, HEADER SPEND "%s%s%s", block("even", "49000"),
                                   block("fourth", "word % 4 ? 49000 : 249000"),
                                   block("few", "word % 256 ? 9000 : 2569000")));
    OUTPUT(WITH_VIRTUAL_CLOCK RUN "b.c --placements 1");
    cr_expect_float_eq(first_figure("fourth", "real_time"), 100000, 8000);
    cr_expect_float_eq(first_figure("few", "real_time"), 20000, 2500);
}

Test(rare_calls, the_gate_sizes_a_fifth_more_work_in_every_20000th_call)
{
    skip_without_virtual_clock();
    write_block("0");
    commit_all("steady");
    write_block("calls % 20000 ? 0 : 4000000");
    cr_expect_float_eq(gate_ratio(1), 1.2, 0.02);
}

Test(rare_calls, a_flush_that_both_revisions_have_is_no_difference)
{
    skip_without_virtual_clock();
    write_block("calls % 5000 ? 0 : 5000000");
    commit_all("flushes");
    write_block("calls % 5000 ? 1 : 5000000");
    cr_expect_float_eq(gate_ratio(0), 1, 0.005);
}

Test(rare_calls, a_slow_start_is_not_timed)
{
    skip_without_virtual_clock();
    write_file("b.c", arena_format(&scratch, HEADER SPEND "%s%s",
                                   block("once", "calls == 700 ? 9000000 : 0"),
                                   block("cold", "calls < 3000 ? 4000 : 0")));
    OUTPUT(WITH_VIRTUAL_CLOCK RUN "b.c --placements 1");
    cr_expect_float_eq(first_figure("once", "real_time"), 1000, 5);
    cr_expect_float_eq(first_figure("cold", "real_time"), 1000, 100);
}

Test(rare_calls, an_only_input_is_learnt_again_after_another_process_had_the_core)
{
    skip_without_virtual_clock();
    OUTPUT("truncate -s 4 last");
    write_file(
        "b.c", HEADER SPEND
        "#include <fcntl.h>\n#include <sys/mman.h>\n#include <unistd.h>\n"
        "BB_BENCH(f, k) {\n  static int *last, unlearnt;\n"
        "  if (!last) last = mmap(0, 4, PROT_READ | PROT_WRITE, MAP_SHARED, open(\"last\", "
        "O_RDWR), 0);\n"
        "  unlearnt = *last == getpid() ? unlearnt - (unlearnt > 0) : 8;\n  *last = getpid();\n"
        "  BB_TIME { spend(100000 + 20000 * unlearnt); }\n}\n");
    OUTPUT(WITH_VIRTUAL_CLOCK RUN "b.c");
    cr_expect_float_eq(first_figure("k", "real_time"), 100000, 500);
}

Test(rare_calls, items_may_differ_from_sample_to_sample)
{
    skip_without_virtual_clock();
    write_file("b.c", HEADER SPEND "BB_BENCH(f, k) {\n  const long n = 100 + bb_u64() % 4000;\n"
                                   "  bb_items(n); BB_TIME { spend(5 * n); }\n}\n");
    OUTPUT(WITH_VIRTUAL_CLOCK RUN "b.c");
    cr_expect_float_eq(first_figure("k", "items_per_second"), 2e8, 2e5);
}

Test(rare_calls, twice_as_slow_at_three_placements_of_four_fails_the_gate)
{
    const char *source = HEADER SPEND
        "__attribute__((noinline)) static void f(void) { spend((uintptr_t)f %% 64 ? %d : 1000); }\n"
        "BB_BENCH(p, k) { BB_TIME { f(); } }\n";

    skip_without_virtual_clock();
    write_file("b.c", arena_format(&scratch, source, 1001));
    commit_all("even");
    write_file("b.c", arena_format(&scratch, source, 2000));
    cr_expect_float_eq(gate_ratio(1), 2, 0.01);
}

Test(rare_calls, a_length_holds_periodic_spikes_at_their_rate_whatever_the_period_and_phase)
{
    struct bb_random random = {20};
    float costs[8000];

    for (size_t trial = 0; trial < 50; trial++) {
        const size_t period = 5 + bb_random_below(&random, 900);
        const size_t phase = bb_random_below(&random, period);
        double sum = 0;
        size_t slices = 0;
        for (size_t i = 0; i < 8000; i++)
            costs[i] = (float)(1 + (double)bb_random_below(&random, 100) * 1e-4 +
                               (i % period == phase ? 0.2 * (double)period : 0));
        const struct rare_calls rare =
            rare_calls_find(&scratch, series_spikes(&scratch, (struct cost_series){costs, 8000}));
        const size_t length = rare_calls_length(&rare, 1, 24, 32, &slices);
        for (size_t i = 0; i < length; i++)
            sum += costs[i];
        cr_assert_float_eq(sum / (double)length, 1.205, 0.02, "period %zu", period);
        cr_assert(length % slices == 0 && length <= 24 + 2 * period, "%zu of %zu", length, period);
    }
}

/* The share of the spikes that two passes have in common: one on a core that stays slow, and one on
 * a core that is quick but for moments. Every 100th batch of both costs `extra` more. */
static double common_share(struct bb_random *random, float extra)
{
    float slow[4000];
    float changing[4000];

    for (size_t i = 0; i < 4000; i++) {
        slow[i] = 2 * (1 + (i % 100 ? 0 : extra));
        changing[i] = bb_random_below(random, 20) == 0 ? slow[i] : slow[i] / 2;
    }
    const struct cost_series common =
        series_least(&scratch, series_spikes(&scratch, (struct cost_series){slow, 4000}),
                     series_spikes(&scratch, (struct cost_series){changing, 4000}));
    return rare_calls_find(&scratch, common).share;
}

Test(rare_calls, a_core_that_changes_speed_makes_no_rare_calls_and_hides_none)
{
    struct bb_random random = {20};

    for (size_t trial = 0; trial < 20; trial++) {
        cr_assert_eq(common_share(&random, 0), 0);
        cr_assert_float_eq(common_share(&random, 25), 0.2, 0.005);
    }
}

/* Twelve turns of the placements, in full rounds or in rounds of one placement each. */
static struct result_case placed(const double *costs, bool is_single)
{
    struct result_case made = {.placements = 4};

    for (size_t i = 0; i < (is_single ? 48U : 12U); i++) {
        const double *own = is_single ? costs + i % 4 : costs;
        struct result_round *round = ARENA_PUSH(&scratch, made.rounds, made.round_count);
        *round = round_of_placements(&scratch, own, own, is_single ? 1 : 4);
        round->placement = is_single ? i % 4 : 0;
    }
    return made;
}

static enum verdict verdict_of(const double *head, const double *base, bool is_single,
                               size_t rounds)
{
    struct result_case measured = placed(head, is_single);
    const struct result_case baseline = placed(base, is_single);

    measured.round_count = rounds;
    return judge_speedup(paired_speedup(&scratch, &measured, &baseline, STANDARD_CONFIDENCE), 0.02);
}

Test(rare_calls, placements_are_paired_by_rank_and_single_ones_show_only_equivalence)
{
    const double lucky_first[] = {1, 2, 2, 2};
    const double lucky_last[] = {2, 2, 2, 1};
    const double even[] = {1, 1, 1, 1};
    const double slow[] = {2, 2, 2, 2};

    cr_expect_eq(verdict_of(lucky_first, lucky_last, false, 12), VERDICT_EQUIVALENT);
    cr_expect_eq(verdict_of(lucky_first, even, false, 12), VERDICT_SLOWER);
    cr_expect_eq(verdict_of(even, even, true, 8), VERDICT_EQUIVALENT);
    cr_expect_eq(verdict_of(slow, even, true, 8), VERDICT_INCONCLUSIVE);
    cr_expect_eq(verdict_of(slow, even, true, 48), VERDICT_SLOWER);
    cr_expect_eq(verdict_of(lucky_first, lucky_last, true, 48), VERDICT_EQUIVALENT);
}
