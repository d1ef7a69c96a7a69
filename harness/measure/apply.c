#include "measure/apply.h"

#include "base/machine.h"

bool apply_module(struct arena *arena, const struct module *module, struct bb_bytes input,
                  size_t threads, struct limits limits, struct apply_result *applied,
                  struct bb_failure *failure)
{
    struct store *store = NULL;
    struct worker *worker = NULL;

    if (!store_open(arena, &store, failure) ||
        !store_add(store, input, 0, (struct bb_bytes){0}, false, failure) ||
        !worker_create(arena, module, store, &worker, failure))
        return false;

    struct job *job = worker->job;
    job->timeout = limits.timeout;
    job->memory_budget = limits.memory_budget;
    job->unchecked = true;
    if (!store_end_pool(store, &job->pool, failure) || !worker_ask(worker, JOB_DESCRIBE, failure))
        return false;
    if (job->description.threaded)
        job->threads = threads > 0 ? threads : machine_core_count();
    const char *skipped = kernel_lacks(arena, &job->description);
    if (!skipped && job->outcome == JOB_DONE && !worker_run(worker, JOB_APPLY, failure))
        return false;
    if (skipped || job->skipped[0] != '\0')
        return bb_fail(failure, "%s in %s %s", module->kernel->full_name, module->build->name,
                       skipped ? skipped : job->skipped);
    applied->fault = job->outcome == JOB_DONE ? NULL : worker_fault(arena, worker);
    applied->answer = worker->output;
    return true;
}
