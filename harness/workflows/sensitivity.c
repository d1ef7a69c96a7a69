#include "workflows/sensitivity.h"

#include "plan/selection.h"

#include <math.h>

/* Calls per slice. They are rounded up to hundreds, which at most doubles ENOUGH_CALLS. */
enum { ENOUGH_CALLS = 50, LEAST_CALLS = 5 };

/* A kernel's slice may hold only a call or two, and yet have room for a hundred this long. */
static const double SHORT_CALL_SECONDS = 60e-6;

/* The size of a small function, and no whole number of cache lines. */
enum { SHIFT_BYTES = 208 };

/* Gives the one change, which has figures. */
static bool run_gate(struct arena *arena, struct sensitivity *sensitivity,
                     const struct module *base, size_t percent, struct stop_rule rule,
                     const struct change **change, struct bb_failure *failure)
{
    struct plan plan = plan_revisions(arena, sensitivity->settings, &sensitivity->selection, &base,
                                      "copy", sensitivity->sweep);
    struct results *results = arena_alloc(arena, 1, sizeof *results);
    struct changes changes = {0};

    plan.settings.seed = bb_random_stream(plan.settings.seed, sensitivity->trials++).state >> 16;
    plan.targets[0].planted_percent = percent;
    if (!experiment_run(&plan, &BACKEND_TIME, rule, results, failure))
        return false;
    changes_paired(arena, results, &changes);
    *change = changes.items;
    return (*change)->measured ||
           bb_fail(failure, "cannot calibrate with %s: %s", (*change)->kernel, (*change)->reason);
}

/* "KEY=VALUE" for half the first setting, or NULL if it is not to be halved. */
static const char *halved(struct arena *arena, const struct dataset *dataset)
{
    const struct bb_setting *setting = &dataset->family->descriptor->settings[0];

    if (dataset->file.content || !setting->name ||
        (setting->kind != BB_SIZE && setting->kind != BB_INTEGER))
        return NULL;
    const double half = floor(dataset->values[0].number / 2);
    return half < fmax(1, setting->min) ? NULL
                                        : arena_format(arena, "%s=%.0f", setting->name, half);
}

/* A module without its sources cannot be linked again. */
static bool shift_module(struct builder *builder, struct sensitivity *sensitivity,
                         struct bb_failure *failure)
{
    const struct module *shifted = sensitivity->module;

    if (!shifted->link || shifted->placements.count == 0)
        return true;
    if (!builder_shift(builder, &shifted, SHIFT_BYTES, failure))
        return false;
    sensitivity->shifted = shifted->unplaced ? NULL : shifted;
    return true;
}

bool sensitivity_prepare(struct builder *builder, const struct catalog *selection,
                         struct sweep_request request, struct sensitivity *sensitivity,
                         struct bb_failure *failure)
{
    struct arena *arena = builder->arena;
    const struct strings given = request.assignments;
    const char *smaller = NULL;
    double calls = 0;
    bool is_short = false;

    sensitivity->selection = selection_of(arena, selection, &sensitivity->module, 1);
    if (!shift_module(builder, sensitivity, failure))
        return false;
    do {
        const struct change *change = NULL;
        if (!sweep_expand(arena, &sensitivity->selection, request, &sensitivity->sweep, failure))
            return false;
        if (sensitivity->sweep.count > 1)
            return bb_fail(
                failure,
                "calibrate works on one dataset: give one source, and one value per setting");
        struct dataset *dataset = sensitivity->sweep.datasets;
        dataset->selection = &sensitivity->selection;
        if (!run_gate(arena, sensitivity, sensitivity->module, 0, (struct stop_rule){.rounds = 1},
                      &change, failure))
            return false;
        calls = change->new_case->iterations / (double)change->new_case->rounds[0].slice_count;
        is_short = !dataset->family->benchmark && change->new_cost <= SHORT_CALL_SECONDS;
        smaller = smaller || !dataset->values[0].given ? halved(arena, dataset) : NULL;
        request.assignments = strings_concat(arena, given, STRINGS(smaller));
    } while (calls < ENOUGH_CALLS && smaller);
    return calls >= LEAST_CALLS || is_short ||
           bb_fail(failure,
                   "a call of %s is too long to plant 1%% more of them; choose a smaller dataset",
                   sensitivity->module->kernel->full_name);
}

bool sensitivity_trial(struct sensitivity *sensitivity, size_t percent, bool is_shifted,
                       struct sensitivity_outcome *outcome, struct bb_failure *failure)
{
    const struct module *base =
        is_shifted && sensitivity->shifted ? sensitivity->shifted : sensitivity->module;
    const struct change *change = NULL;
    struct arena arena = {0};
    const bool judged =
        run_gate(&arena, sensitivity, base, percent, sensitivity->rule, &change, failure);

    if (judged)
        *outcome = (struct sensitivity_outcome){change->verdict, change->ratio.median,
                                                change->new_case->round_count};
    arena_free(&arena);
    return judged;
}
