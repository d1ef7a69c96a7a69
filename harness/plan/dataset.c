#include "plan/dataset.h"

#include "base/isolate.h"
#include "base/text.h"
#include "git/lfs.h"
#include "job/worker.h"
#include "plan/selection.h"

#include <math.h>

/*
 * Kernels are loaded here only for an input of this share of the budget or more. Below it, even a
 * layout of a word per bit fits, and a worker catches the rest.
 */
enum { LARGE_SHARE = 64 };

/* A generous guess at generating: Life runs a soup for thousands of generations to make ash. */
static const double SECONDS_PER_UNIT = 5e-5;

struct budget {
    struct bb_budget calls; /* first, so that its address is the budget's */
    const struct dataset *dataset;
    uint64_t refused_items;
};

/* Of the leanest selected kernel. One that cannot be loaded is left for a worker to report. */
static double least_unit_bytes(const struct dataset *dataset)
{
    const struct bb_family *family = dataset->family->descriptor;
    const struct catalog *selection = dataset->selection;
    struct bb_failure ignored;
    double least = INFINITY;

    for (size_t i = 0; selection && family->unit_bytes && i < selection->module_count; i++) {
        const struct module *module = selection->modules[i];
        struct kernel_description kernel;
        if (module->kernel->family != dataset->family)
            continue;
        least = fmin(least, worker_describe(module, &kernel, &ignored) ? kernel.unit_bytes : 0);
    }
    return isinf(least) ? 0 : least;
}

static bool allows(struct bb_budget *calls, struct bb_demand demand, struct bb_failure *failure)
{
    struct budget *budget = (struct budget *)calls;
    const size_t limit = budget->dataset->memory_budget;
    const size_t layout = demand.bytes < limit / LARGE_SHARE
                              ? 0
                              : (size_t)(least_unit_bytes(budget->dataset) * (double)demand.units);
    const size_t needed = layout > demand.bytes ? layout : demand.bytes;

    isolate_allow(SECONDS_PER_UNIT * fmax((double)demand.units, (double)demand.bytes));
    if (needed <= limit)
        return true;
    budget->refused_items = demand.items ? demand.items : 1;
    return bb_fail(failure,
                   "needs %zu MiB or more, over the budget of %zu MiB; raise --memory-budget",
                   ((needed - 1) >> 20) + 1, limit >> 20);
}

bool dataset_try_input(const struct dataset *dataset, uint64_t seed, size_t index,
                       struct bb_buffer *input, uint64_t *refused_items, struct bb_failure *failure)
{
    const struct bb_family *family = dataset->family->descriptor;
    struct bb_random random = bb_random_stream(seed, index);
    struct budget budget = {{allows}, dataset};
    struct bb_failure note = {""};
    const struct bb_request request = {.generator = dataset->file.content ? NULL : dataset->name,
                                       .values = dataset->values,
                                       .random = &random,
                                       .budget = dataset->memory_budget ? &budget.calls : NULL,
                                       .note = &note,
                                       .settings = family->settings};

    isolate_step("in its %s, on input %zu of %s", dataset->file.content ? "reader" : "generator",
                 index + 1, dataset->name);
    const bool made = dataset->file.content ? family->read(&request, &dataset->file, input, failure)
                                            : family->generate(&request, input, failure);

    if (made)
        *failure = note;
    *refused_items = made ? 0 : budget.refused_items;
    return made;
}

bool dataset_input(const struct dataset *dataset, uint64_t seed, size_t index,
                   struct bb_buffer *input, struct bb_failure *failure)
{
    uint64_t refused_items = 0;

    if (dataset_try_input(dataset, seed, index, input, &refused_items, failure))
        return true;
    if (refused_items > 0) {
        const struct bb_failure cause = *failure;
        bb_fail(failure, "%s %s", dataset->file.content ? dataset->file.name : dataset->name,
                cause.message);
    }
    return false;
}

bool dataset_read_file(struct arena *arena, struct dataset *dataset, const char *path,
                       size_t budget, struct bb_failure *failure)
{
    if (!lfs_refuse_pointer(path, path, failure))
        return false;
    if (dataset->family->descriptor->raw_files)
        return text_read_raw(arena, path, budget, &dataset->file, failure);
    return text_read_boards(arena, path, budget, &dataset->file, failure);
}

bool dataset_is_for(const struct dataset *dataset, const struct module *module)
{
    return module->kernel->family == dataset->family &&
           (!dataset->selection ||
            catalog_find(dataset->selection, module->kernel, module->build->name));
}

const struct catalog *dataset_modules(struct arena *arena, const struct catalog *modules,
                                      const struct dataset *datasets, size_t count)
{
    struct catalog *selection = arena_alloc(arena, 1, sizeof *selection);
    const struct module **kept = NULL;
    size_t kept_count = 0;

    for (size_t i = 0; i < modules->module_count; i++) {
        size_t first = 0;
        while (first < count && !dataset_is_for(&datasets[first], modules->modules[i]))
            first++;
        if (first < count)
            *ARENA_PUSH(arena, kept, kept_count) = modules->modules[i];
    }
    *selection = selection_of(arena, modules, kept, kept_count);
    return selection;
}

struct strings dataset_assignments(struct arena *arena, const struct dataset *dataset)
{
    const struct bb_setting *settings = dataset->family->descriptor->settings;
    struct strings assignments = strings_copy(arena, dataset->family->variant);

    for (size_t i = 0; settings[i].name; i++)
        if (dataset->spelled[i])
            strings_add(arena, &assignments,
                        arena_format(arena, "%s=%s", settings[i].name, dataset->spelled[i]));
    if (dataset->threads > 0)
        strings_add(arena, &assignments, arena_format(arena, "threads=%zu", dataset->threads));
    return assignments;
}

const char *dataset_label(struct arena *arena, const struct dataset *dataset)
{
    const struct strings assignments = dataset_assignments(arena, dataset);

    return arena_format(arena, "%s%s%s", dataset->name, assignments.count ? " " : "",
                        strings_join(arena, assignments, " "));
}
