/* Timing calls. In a round, each block of cases has fresh processes, which take turns. */
#include "base/isolate.h"
#include "measure/limits.h"
#include "measure/turns.h"

static bool prepare(struct experiment *experiment, struct bb_failure *failure)
{
    struct arena *arena = experiment->arena;
    struct schedule *schedules = NULL;

    if (!verify_modules(experiment, JOB_CALIBRATE, failure))
        return false;
    for (size_t i = 0; i < experiment->plan->case_count; i++) {
        struct experiment_case *measured = &experiment->cases[i];
        const struct module *module = measured->target->target->module;
        measured->result.placements = module_placement_count(module);
        if (module->unplaced && case_is_active(measured))
            strings_add_once(arena, &experiment->notes,
                             arena_format(arena,
                                          "Some code was timed at one address only, which alone "
                                          "can change its speed by several percent. "
                                          "It could not be moved because %s.",
                                          module->unplaced));
    }
    const bool made = schedules_make(experiment, &schedules, failure);
    experiment->state = schedules;
    return made;
}

/* The blocks come in a new order each time, so that a busy spell does not always fall on one. */
static bool take_round(struct arena *scratch, struct experiment *experiment,
                       struct experiment_case *const *cases, size_t count,
                       struct bb_failure *failure)
{
    struct bb_random random = bb_random_stream(~experiment->plan->settings.seed, experiment->round);
    struct result_round *rounds = arena_alloc(scratch, count, sizeof *rounds);
    size_t *starts = arena_alloc(scratch, count + 1, sizeof *starts);
    size_t *order = arena_alloc(scratch, count, sizeof *order);
    size_t blocks = 0;
    bool dropped = false;

    if (!experiment->plan->in_pairs)
        limits_measure(experiment);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || cases[i]->block != cases[i - 1]->block)
            starts[blocks++] = i;
    starts[blocks] = count;
    bb_random_order(&random, order, blocks);
    for (size_t i = 0; i < blocks && !dropped; i++) {
        const size_t first = starts[order[i]];
        experiment->ticker.tick(experiment->ticker.context, (double)i / (double)blocks);
        if (!turns_take(experiment, experiment->state, cases + first, starts[order[i] + 1] - first,
                        &random, rounds + first, &dropped, failure))
            return false;
    }
    for (size_t i = 0; i < count && !dropped; i++)
        cases[i]->next_round = rounds[i];
    return true;
}

struct limit_request {
    const struct experiment *experiment;
    const struct experiment_dataset *entry;
};

static bool find_limit(const void *context, FILE *out, struct bb_failure *failure)
{
    const struct limit_request *request = context;
    const struct experiment *experiment = request->experiment;

    (void)failure;
    isolate_step("in its limit, on %s", request->entry->dataset->name);
    const double limit = request->entry->dataset->family->descriptor->limit(
        pool_input(experiment->store->mapping.data, request->entry->pool, 0), &experiment->machine);
    fwrite(&limit, sizeof limit, 1, out);
    return true;
}

static bool finish(struct experiment *experiment, struct bb_failure *failure)
{
    bool found = true;

    for (size_t i = 0;
         found && experiment->machine.cache_bytes > 0 && i < experiment->plan->dataset_count; i++) {
        struct experiment_dataset *entry = &experiment->datasets[i];
        struct arena arena = {0};
        struct bb_bytes kept;
        if (!entry->dataset->family->descriptor->limit || entry->skipped)
            continue;
        found = inputs_isolate(&arena, experiment, entry->dataset, find_limit,
                               &(struct limit_request){experiment, entry}, &kept, failure);
        entry->limit = found ? *(const double *)kept.data : 0;
        arena_free(&arena);
    }
    /* A case has a limit of its own only where that is the lower one. */
    for (size_t i = 0; i < experiment->plan->case_count; i++)
        if (experiment->cases[i].result.limit >= experiment->cases[i].dataset->limit)
            experiment->cases[i].result.limit = 0;
    return found;
}

const struct backend BACKEND_TIME = {&METRIC_TIME, NULL, prepare, take_round, finish};
