#include "stats/stopping.h"

#include <math.h>

/* What an unresolved comparison gets: so many budgets, or so many rounds if that is more. */
enum { UNRESOLVED_BUDGETS = 4, UNRESOLVED_ROUNDS = 40 };

static bool is_sure(struct estimate speedup, double threshold, const void *context,
                    size_t comparison)
{
    (void)context;
    (void)comparison;
    return judge_speedup(speedup, threshold) != VERDICT_INCONCLUSIVE;
}

/*
 * Within 5% of its middle, or up to 15% for a large speedup, of which that is a small part. An
 * interval that leaves the verdict open must be within half the threshold.
 */
static bool is_narrow(struct estimate speedup, double threshold, const void *context,
                      size_t comparison)
{
    const double if_sure = fmax(threshold, fmax(0.05, fmin(0.15, fabs(log(speedup.median)) / 10)));
    const double widest =
        is_sure(speedup, threshold, context, comparison) ? if_sure : threshold / 2;

    return speedup.has_interval && sqrt(speedup.high / speedup.low) <= 1 + widest;
}

const struct stop_rule STOP_WHEN_SURE = {
    .corrected = true, .share = 1, .is_settled = is_sure, .limit = NO_LIMIT};

/* Among many comparisons some are always noisy, and the rest should not wait for those. */
const struct stop_rule STOP_WHEN_NARROW = {
    .most_seconds = 5, .share = 0.9, .is_settled = is_narrow, .limit = NO_LIMIT};

/* Bonferroni's correction: the chance that any interval misses stays the standard one. */
struct confidence stopping_confidence(struct stop_rule rule, size_t comparisons)
{
    const double count =
        rule.corrected ? fmax(1, (double)(comparisons + rule.other_comparisons)) : 1;

    return (struct confidence){STANDARD_ALPHA / count, rule.rounds == 0};
}

bool stopping_rules_out(struct estimate ratio, double limit)
{
    return limit >= NO_LIMIT || (ratio.has_interval && ratio.high <= 1 + limit);
}

void stopping_count(struct stop_rule rule, struct estimate speedup, double threshold,
                    size_t comparison, struct stop_state *state)
{
    state->comparisons++;
    if (rule.is_settled(speedup, threshold, rule.context, comparison))
        state->settled++;
    else if (!stopping_rules_out(reciprocal(speedup), rule.limit))
        state->unresolved++;
}

double stopping_fraction(struct stop_rule rule, struct confidence confidence,
                         struct stop_state state)
{
    const double rounds = (double)state.rounds;

    if (rule.rounds > 0)
        return fmin(1, rounds / (double)rule.rounds);

    const double needed = (double)samples_needed(confidence, 0);
    const double budget = fmin(rule.seconds * fmax(1, (double)state.comparisons),
                               rule.most_seconds > 0 ? rule.most_seconds : INFINITY);
    /* Only whole turns can show that a case is slower. */
    const double fewest = needed * fmax(1, (double)state.turn_rounds);
    const double spent = fmin(
        1, state.unresolved > 0 ? fmin(state.seconds / (UNRESOLVED_BUDGETS * budget),
                                       rounds / fmax(fewest, UNRESOLVED_ROUNDS))
                                : fmin(state.seconds / budget, rule.is_hard ? 1 : rounds / fewest));
    const bool is_settled =
        rounds >= needed && (double)state.settled >= rule.share * (double)state.comparisons;
    if (is_settled || state.rounds >= MOST_ROUNDS)
        return 1;
    return state.rounds == 0 ? 0 : fmax(spent, rounds / fmax(1.5 * needed, rounds + needed / 2));
}
