/*
 * The inputs of a benchmark file's family. It has no reference, so the expected answers are those
 * of the first of its kernels that can give them; or, where they need not agree, each kernel's own.
 */
#include "build/benchmarks.h"
#include "measure/state.h"

#include <math.h>

enum { SMALL_FILE_BYTES = 64 << 10 };

/* What a module's run over the inputs came to. */
struct recording {
    struct pool pool; /* empty if the kernel failed, which verification will report */
    size_t repeats;
    double items; /* per input; 0 if it gave none */
    bool is_random;
};

/* With `least_inputs` of 0, the recording finds its own repeats. */
static bool record(const struct experiment *experiment, const struct experiment_dataset *entry,
                   const struct module *module, size_t least_inputs, struct recording *recording,
                   struct bb_failure *failure)
{
    struct arena arena = {0};
    struct worker *worker = NULL;
    bool ran = dataset_worker(&arena, experiment, entry, module, &worker, failure);

    *recording = (struct recording){0};
    if (ran) {
        struct job *job = worker->job;
        job->timeout += job->time_budget;
        job->threads =
            module_threads(experiment, module_is_threaded(module, false), entry->dataset->threads);
        job->least_inputs = least_inputs;
        ran = worker_ask(worker, JOB_RECORD, failure);
        if (ran && job->outcome == JOB_DONE)
            *recording = (struct recording){job->pool, job->repeats,
                                            job->timing.items / (double)job->pool.count,
                                            job->facts.is_random};
    }
    arena_free(&arena);
    return ran;
}

/* One input without an answer. */
static bool make_empty_pool(struct store *store, struct pool *pool, struct bb_failure *failure)
{
    return store_add(store, (struct bb_bytes){0}, 1, (struct bb_bytes){0}, true, failure) &&
           store_end_pool(store, pool, failure);
}

static bool take_input(const struct experiment *experiment, struct experiment_dataset *entry,
                       struct bb_failure *failure)
{
    const struct dataset *dataset = entry->dataset;
    struct bb_buffer input = {0};

    if (!dataset_input(dataset, experiment->plan->settings.seed, 0, &input, failure))
        return false;
    memcpy(&entry->benchmark, input.data, sizeof entry->benchmark);
    entry->checksum = checksum(bb_contents(&input));
    entry->benchmark.seed = experiment->plan->settings.seed;
    free(input.data);
    if (!dataset->file.content)
        return true;
    if (!store_add_file(experiment->store, &dataset->file, &entry->file_offset, failure))
        return false;
    entry->checksum ^= experiment->store->last_file_checksum;
    return true;
}

bool benchmark_inputs_make(const struct experiment *experiment, struct experiment_dataset *entry,
                           struct bb_failure *failure)
{
    const struct benchmark_family *family = entry->dataset->family->benchmark;
    struct recording recording = {0};

    entry->repeats = family->repeats;
    if (!take_input(experiment, entry, failure))
        return false;
    for (size_t i = 0;
         recording.pool.count == 0 && i < family->answering_count + family->silent_count; i++) {
        entry->reference = i < family->answering_count
                               ? family->answering[i]
                               : family->silent[i - family->answering_count];
        if (!record(experiment, entry, entry->reference, 0, &recording, failure))
            return false;
    }
    if (recording.pool.count == 0) {
        entry->reference = NULL;
        entry->repeats = 1;
        return make_empty_pool(experiment->store, &entry->pool, failure);
    }
    entry->pool = recording.pool;
    entry->repeats = recording.repeats;
    entry->has_items = recording.items > 0;
    entry->items = (uint64_t)fmax(1, round(recording.items));
    entry->is_random = recording.is_random;
    if (!recording.is_random && entry->benchmark.file_size < SMALL_FILE_BYTES)
        strings_add(experiment->arena, &entry->notes,
                    "Every sample has the same small input. If a kernel branches on it, the branch "
                    "predictor may learn it and flatter that kernel. Inputs from bb_u64 and "
                    "bb_noise are fresh.");
    return true;
}

/* Gives a new pool to every case of that dataset which has that reference. */
static bool record_for(const struct experiment *experiment, const struct experiment_case *checked,
                       size_t least_inputs, struct bb_failure *failure)
{
    struct experiment_dataset *entry = checked->dataset;
    struct recording recording;

    if (!record(experiment, entry, checked->reference, least_inputs, &recording, failure))
        return false;
    if (recording.pool.count == 0)
        return true;
    for (size_t i = 0; i < experiment->plan->case_count; i++)
        if (experiment->cases[i].dataset == entry &&
            experiment->cases[i].reference == checked->reference)
            experiment->cases[i].pool = recording.pool;
    if (checked->reference == entry->reference)
        entry->pool = recording.pool;
    return true;
}

bool benchmark_inputs_make_own(const struct experiment *experiment, struct experiment_case *checked,
                               struct bb_failure *failure)
{
    const struct target *target = checked->target->target;
    const struct benchmark_family *family = target->family->benchmark;

    for (size_t i = 0; i < family->answering_count; i++)
        if (strcmp(family->answering[i]->kernel->name, target->name) == 0)
            checked->reference = family->answering[i];
    if (checked->reference && strcmp(checked->reference->kernel->name, target->name) != 0)
        checked->reference = NULL;
    for (const struct experiment_case *earlier = checked;
         earlier-- > experiment->cases && earlier->dataset == checked->dataset;)
        if (earlier->reference == checked->reference) {
            checked->pool = earlier->pool;
            return true;
        }
    if (checked->reference == checked->dataset->reference)
        return true;
    return make_empty_pool(experiment->store, &checked->pool, failure) &&
           (!checked->reference ||
            record_for(experiment, checked, checked->dataset->pool.count, failure));
}

bool benchmark_inputs_enlarge(const struct experiment *experiment,
                              const struct experiment_case *checked, size_t inputs,
                              struct bb_failure *failure)
{
    return !checked->dataset->is_random || !checked->reference || checked->pool.count >= inputs ||
           (record_for(experiment, checked, inputs, failure) &&
            store_map(experiment->arena, experiment->store, failure));
}
