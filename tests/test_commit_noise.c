/* `bisect` and `history` on simulated noise. */
#include "sandbox.h"

#include "workflows/bisect.h"
#include "workflows/history.h"

SANDBOX_SUITE(commit_noise);

enum { SIMULATED_COMMITS = 65 };

struct simulation {
    size_t step; /* the first commit that takes 5% longer */
    struct bb_random *random;
};

/* Each ratio is off by up to 1.5%, and one in forty by up to 6%, which its interval then misses. */
static bool simulate(struct arena *arena, const void *context, struct commit_pair *pair,
                     struct bb_failure *unused)
{
    const struct simulation *simulation = context;
    const bool spans = strtoul(pair->base, NULL, 10) < simulation->step &&
                       strtoul(pair->head, NULL, 10) >= simulation->step;
    const double noise = bb_random_below(simulation->random, 40) == 0 ? 0.06 : 0.015;
    const double ratio =
        (spans ? 1.05 : 1) *
        (1 + noise * ((double)bb_random_below(simulation->random, 2001) / 1000 - 1));
    struct change *change =
        changes_add(arena, &pair->changes, VERDICT_INCONCLUSIVE, "a", NULL, NULL);

    (void)unused;
    pair->changes.metric = &METRIC_TIME;
    change->measured = true;
    change->threshold = 0.02;
    change->ratio = (struct estimate){ratio, ratio / 1.015, ratio * 1.015, true};
    change->verdict = judge_speedup(reciprocal(change->ratio), 0.02);
    return true;
}

static struct commits numbered_commits(void)
{
    struct commits commits = {0};

    while (commits.count < SIMULATED_COMMITS) {
        const struct commit commit = {arena_format(&scratch, "%zu", commits.count)};
        *ARENA_PUSH(&scratch, commits.items, commits.count) = commit;
    }
    return commits;
}

Test(commit_noise, bisect_finds_a_step_in_noise_nineteen_times_in_twenty)
{
    struct bb_random random = bb_random_stream(1, 0);
    const struct commits commits = numbered_commits();
    size_t right = 0;

    for (size_t trial = 0; trial < 1000; trial++) {
        const struct simulation simulation = {1 + bb_random_below(&random, SIMULATED_COMMITS - 1),
                                              &random};
        struct bisection found;
        cr_assert(bisect_run(&scratch, (struct bisect_request){commits, {simulate, &simulation}},
                             &found, &failure));
        right += found.step && found.step->last == simulation.step;
    }
    cr_expect_geq(right, 950, "%zu", right);
}

static bool save_nothing(const void *context, const struct chain *chain, struct bb_failure *unused)
{
    (void)context;
    (void)unused;
    return chain->count == SIMULATED_COMMITS;
}

Test(commit_noise, noise_seldom_makes_a_step_in_a_history)
{
    struct bb_random random = bb_random_stream(2, 0);
    const struct commits commits = numbered_commits();
    size_t false_steps = 0;
    size_t true_steps = 0;

    for (size_t trial = 0; trial < 100; trial++) {
        const struct simulation simulation = {1 + bb_random_below(&random, SIMULATED_COMMITS - 1),
                                              &random};
        struct chain chain = {.threshold = 2};
        struct chain_step *steps = NULL;
        cr_assert(history_run(
            &scratch,
            (struct history_request){commits, {simulate, &simulation}, 1, 1, save_nothing}, &chain,
            &failure));
        const size_t count = chain_steps(&scratch, &chain, &steps);
        for (size_t i = 0; i < count; i++)
            *(steps[i].link == &chain.links[simulation.step] ? &true_steps : &false_steps) += 1;
    }
    /* A single measurement of each commit would make about 65. */
    cr_expect_leq(false_steps, 5, "%zu", false_steps);
    cr_expect_geq(true_steps, 85, "%zu", true_steps);
}
