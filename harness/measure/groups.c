/* Which cases form one comparison, and how comparisons are dealt out to shards. */
#include "measure/trial.h"

/* The index of the first module that this one is compared with. */
size_t trial_group(const struct trial *trial, const struct trial_case *trial_case)
{
    const enum comparison comparison = trial->options.comparison;
    const struct module *ours = trial_case->module->module;

    for (size_t i = 0;; i++) {
        const struct module *other = trial->modules[i].module;
        if (other->kernel->family == ours->kernel->family &&
            (comparison == BETWEEN_KERNELS || other->kernel == ours->kernel) &&
            (comparison == BETWEEN_BUILDS || other->build == ours->build))
            return i;
    }
}

bool trial_keep_shard(struct trial *trial, size_t index, size_t count, struct bb_failure *failure)
{
    size_t *shard_of_group =
        arena_alloc(trial->arena, trial->selection->module_count, sizeof(size_t));
    size_t comparisons = 0;

    for (size_t i = 0; i < trial->case_count; i++) {
        struct trial_case *entry = &trial->cases[i];
        const size_t group = trial_group(trial, entry);
        if (i == 0 || entry->dataset != entry[-1].dataset)
            memset(shard_of_group, 0, trial->selection->module_count * sizeof *shard_of_group);
        if (shard_of_group[group] == 0)
            shard_of_group[group] = 1 + comparisons++ % count;
        entry->left_out = shard_of_group[group] != index;
    }
    return index <= comparisons ||
           bb_fail(failure, "shard %zu of %zu is empty; this run can be split into at most %zu",
                   index, count, comparisons);
}
