#include "measure/trial.h"

#include "measure/fault.h"
#include "measure/limits.h"

static void tick(void *context, double fraction_of_round)
{
    const struct trial *trial = context;

    trial->options.progress.update(
        trial->options.progress.context, "timing",
        ((double)trial->rounds_done + fraction_of_round) / (double)trial->options.rounds, 0);
}

static void give_orders(const struct trial *trial, const struct trial_case *trial_case,
                        struct job_case *orders)
{
    job_set_module(orders, trial_case->module->module);
    orders->pool = trial_case->dataset->pool;
    orders->module = (size_t)(trial_case->module - trial->modules);
    orders->group = trial_group(trial, trial_case);
    orders->block =
        (size_t)(trial_case->dataset - trial->datasets) * trial->selection->module_count;
    /* Two revisions are compared with nothing else, so they take all their turns together. */
    if (trial->options.comparison == BETWEEN_REVISIONS)
        orders->block += orders->group;
    orders->threads = trial_case->threads;
    orders->pace = trial_case->pace;
}

/* Either finishes a round, or drops a module so that the round can be tried again. */
static bool try_round(struct arena *arena, struct trial *trial, struct trial_case *const *cases,
                      size_t count, struct bb_failure *failure)
{
    struct worker *worker = NULL;

    if (!job_create(arena, JOB_ROUND, trial->store, count, &worker, failure))
        return false;
    struct job *job = worker->job;
    job->seed = bb_random_stream(~trial->options.seed, trial->rounds_done).state;
    job->limits = trial->options.limits;
    job->module_count = trial->selection->module_count;
    for (size_t i = 0; i < count; i++)
        give_orders(trial, cases[i], &job->cases[i]);
    tick(trial, 0);
    if (!job_run(arena, worker, tick, trial, failure))
        return false;

    if (job->outcome != JOB_DONE) {
        const struct trial_case *culprit = cases[job->running_case];
        fault_record(trial, culprit->module, culprit->dataset, worker);
        return true;
    }
    for (size_t i = 0; i < count; i++)
        cases[i]->rounds[trial->rounds_done] = job->cases[i].times;
    trial->rounds_done++;
    return true;
}

/* Called before each round, so that the limit is of the machine at its best during the run. */
static void find_limits(struct trial *trial)
{
    if (trial->machine.cache_bytes > 0)
        limits_retry_logic(&trial->machine);
    for (size_t i = 0; i < trial->dataset_count; i++) {
        struct trial_dataset *entry = &trial->datasets[i];
        const struct bb_family *family = entry->dataset->family->descriptor;
        if (!family->limit || entry->skipped)
            continue;
        if (trial->machine.cache_bytes == 0)
            trial->machine = limits_measure(trial->arena, trial->options.limits.memory_budget);
        entry->limit =
            family->limit(pool_input(trial->store->mapping, entry->pool, 0), &trial->machine);
    }
}

bool trial_time(struct trial *trial, struct bb_failure *failure)
{
    struct trial_case **cases = arena_alloc(trial->arena, trial->case_count, sizeof(void *));
    bool ran = true;

    trial->rounds_done = 0;
    for (size_t i = 0; i < trial->case_count; i++)
        trial->cases[i].rounds =
            arena_alloc(trial->arena, trial->options.rounds, sizeof(struct round_times));
    while (ran && trial->rounds_done < trial->options.rounds) {
        struct arena arena = {0};
        size_t count = 0;
        for (size_t i = 0; i < trial->case_count; i++)
            if (trial_case_stands(&trial->cases[i]))
                cases[count++] = &trial->cases[i];
        if (count == 0)
            break;
        if (trial->options.comparison != BETWEEN_REVISIONS)
            find_limits(trial);
        ran = try_round(&arena, trial, cases, count, failure);
        arena_free(&arena);
    }
    return ran;
}
