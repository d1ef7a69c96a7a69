#include "gate/pairing.h"

#include "results/read.h"

enum { DISCARDED_ROUNDS = 3 };

/*
 * A neighbour on the same physical core changes our speed from one millisecond to the next. Short
 * slices cancel more of that: 80 of these scatter a third as much as 20 of a millisecond.
 */
static const struct slicing GATE_SLICING = {.seconds = 0.25e-3, .most = MAX_SLICES, .least = 20};

const struct module *pairing_base(struct arena *arena, const struct module *head, const char *path)
{
    struct module *base = arena_alloc(arena, 1, sizeof *base);

    *base = (struct module){head->kernel, head->build, path, .is_base = true};
    return base;
}

struct trial_options pairing_options(struct trial_options options)
{
    options.comparison = BETWEEN_REVISIONS;
    options.slicing = GATE_SLICING;
    return options;
}

/* Bonferroni's correction: the chance that any interval misses stays the standard one. */
static double corrected_alpha(size_t comparisons)
{
    return STANDARD_ALPHA / (double)(comparisons > 0 ? comparisons : 1);
}

size_t pairing_match(struct trial *trial, size_t rounds)
{
    size_t comparisons = 0;

    for (size_t i = 0; i < trial->case_count; i++) {
        struct trial_case *base = &trial->cases[i];
        if (!base->module->module->is_base) {
            base->left_out = true; /* an added kernel */
            continue;
        }
        struct trial_case *head = &trial->cases[++i];
        if (!trial_case_stands(base) || !trial_case_stands(head)) {
            base->left_out = head->left_out = true;
            continue;
        }
        /* The slower one's pace, or a large slowdown would make its slices very long. */
        if (pace_calls_per_round(head->pace) < pace_calls_per_round(base->pace))
            base->pace = head->pace;
        head->pace = base->pace;
        comparisons++;
    }
    trial->options.rounds =
        rounds > 0 ? rounds : samples_needed(corrected_alpha(comparisons), DISCARDED_ROUNDS);
    return comparisons;
}

static bool results_of(struct arena *arena, const struct trial *trial, struct run_facts facts,
                       bool base, struct results *results, struct bb_failure *failure)
{
    facts.of_base = base;
    return results_parse(arena, results_document(arena, trial, &facts), "the outcome", results,
                         failure);
}

bool pairing_judge(struct arena *arena, const struct trial *trial, struct run_facts facts,
                   size_t comparisons, struct changes *changes, struct bb_failure *failure)
{
    struct results base;
    struct results head;

    if (!results_of(arena, trial, facts, true, &base, failure) ||
        !results_of(arena, trial, facts, false, &head, failure))
        return false;
    changes_paired(arena, &base, &head, corrected_alpha(comparisons), changes);
    return true;
}
