#include "workflows/explain.h"

#include <math.h>

struct plan explain_plan(struct arena *arena, struct plan_settings settings,
                         const struct catalog *pair, struct sweep sweep)
{
    const struct module *old = pair->modules[OLD];

    if (old->kernel == pair->modules[NEW]->kernel)
        settings.baseline_build = old->build->name;
    else
        strings_add(arena, &settings.baselines, old->kernel->full_name);
    struct plan plan = plan_ranking(arena, settings, pair, sweep, NULL, 0);

    /* A ranking compares within a build or within a kernel, and these two may share neither. */
    plan.comparison_count = 0;
    for (size_t i = 1; i < plan.case_count; i++)
        if (plan.cases[i].dataset == plan.cases[i - 1].dataset)
            plan_compare(&plan, i, i - 1);
    return plan;
}

static bool is_clear(const struct change *change)
{
    return change->verdict == VERDICT_FASTER || change->verdict == VERDICT_SLOWER;
}

struct change *explain_choose(const struct changes *changes)
{
    struct change *chosen = NULL;

    for (size_t i = 0; i < changes->count; i++) {
        struct change *change = &changes->items[i];
        if (change->new_case && !change->is_own_count &&
            (!chosen || is_clear(change) > is_clear(chosen) ||
             (is_clear(change) == is_clear(chosen) &&
              fabs(log(change->ratio.median)) > fabs(log(chosen->ratio.median)))))
            chosen = change;
    }
    return chosen;
}

struct change *explain_worst_failure(const struct changes *changes, struct strings explained)
{
    struct change *worst = NULL;

    for (size_t i = 0; i < changes->count; i++) {
        struct change *change = &changes->items[i];
        if (change->fails && change->verdict == VERDICT_SLOWER && change->new_case &&
            !strings_has(explained, change->kernel) &&
            (!worst || change->ratio.median > worst->ratio.median))
            worst = change;
    }
    return worst;
}

bool explain_change(const struct plan *plan, const struct results *results, take_profiles *profile,
                    const struct change *change, struct explanation *explanation,
                    struct bb_failure *failure)
{
    struct arena *arena = plan->arena;
    const struct result_case *const measured[SIDES] = {change->old_case, change->new_case};
    const struct result_case *profiled[SIDES] = {NULL, NULL};
    size_t index = 0;

    while (results->comparisons[index].subject != change->new_case)
        index++;
    if (!profile(plan, plan->comparisons[index], measured, profiled, failure))
        return false;
    const bool is_identical = results_same_code(measured[OLD], measured[NEW]);
    *explanation = (struct explanation){
        results->metric, change->dataset ? change->dataset : change->kernel, .ratio = change->ratio,
        .verdict = is_identical ? VERDICT_IDENTICAL : change->verdict,
        .times_itself = change->printed_unit != NULL};
    for (size_t side = 0; side < SIDES; side++) {
        const char *uncounted = profiled[side]->profile->uncounted;
        explanation->figures[side] = figures_of(arena, measured[side], profiled[side]);
        if (uncounted)
            strings_add_once(arena, &explanation->notes,
                             arena_format(arena, "Some counts are missing: %s.", uncounted));
    }
    /* The new side's own median could contradict the paired ratio, which is the better figure. */
    explanation->figures[NEW].seconds = explanation->figures[OLD].seconds * change->ratio.median;
    explanation_compare(arena, profiled[OLD]->profile, profiled[NEW]->profile, explanation);
    return true;
}

bool explain_gate_change(const struct gate_outcome *outcome, const struct change *change,
                         struct explanation *explanation, struct bb_failure *failure)
{
    const struct pairing *pairing = gate_pairing_of(outcome, change);

    if (!explain_change(&pairing->plan, &pairing->results, pairing->part->kind->profile, change,
                        explanation, failure))
        return false;
    explanation->figures[OLD].name = "the base";
    explanation->figures[NEW].name = "the new code";
    return true;
}
