/* Setting up a process for a case. */
#include "measure/state.h"

/* A benchmark does not say itself that it has threads, and they would all be pinned to one core. */
#define THREAD_STARTERS \
    "@(pthread_create|thrd_create|GOMP_parallel*|__kmpc_fork_call|*thread15_M_start_thread*)"

bool module_is_threaded(const struct module *module, bool says_so)
{
    struct arena arena = {0};
    const bool is_threaded = module->kernel->family->benchmark
                                 ? program_uses(&arena, module->path, THREAD_STARTERS) != NULL
                                 : says_so;

    arena_free(&arena);
    return is_threaded;
}

size_t module_threads(const struct experiment *experiment, bool is_threaded, size_t asked)
{
    if (!is_threaded)
        return 1;
    return asked > 0 ? asked : experiment->cores;
}

double experiment_time_budget(const struct experiment *experiment, const struct dataset *dataset)
{
    return dataset->time_budget > 0 ? dataset->time_budget
                                    : experiment->plan->settings.limits.time_budget;
}

size_t experiment_spare_bytes(const struct experiment *experiment)
{
    const size_t budget = experiment->plan->settings.limits.memory_budget;
    const size_t stored = experiment->store->mapping.size;

    return budget > stored ? budget - stored : 0;
}

bool dataset_worker(struct arena *arena, const struct experiment *experiment,
                    const struct experiment_dataset *entry, const struct module *module,
                    struct worker **worker, struct bb_failure *failure)
{
    const struct plan_settings *settings = &experiment->plan->settings;

    if (!worker_create(arena, module, experiment->store, worker, failure))
        return false;
    struct job *job = (*worker)->job;
    job->seed = settings->seed;
    job->timeout = settings->limits.timeout;
    job->time_budget = experiment_time_budget(experiment, entry->dataset);
    job->memory_budget = settings->limits.memory_budget;
    job->benchmark = entry->benchmark;
    job->file_offset = entry->file_offset;
    job->repeats = entry->repeats;
    return true;
}

bool case_worker(struct arena *arena, const struct experiment *experiment,
                 const struct experiment_case *measured, struct worker **worker,
                 struct bb_failure *failure)
{
    if (!dataset_worker(arena, experiment, measured->dataset, measured->target->target->module,
                        worker, failure))
        return false;
    struct job *job = (*worker)->job;
    job->pool = measured->pool;
    job->threads = (size_t)measured->result.threads;
    job->vector_bits = measured->target->vector_bits;
    job->unchecked = measured->target->differs.reason != NULL;
    job->plan = measured->plan;
    return true;
}
