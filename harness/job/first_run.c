/* The untimed first run of a benchmark file's kernels, which finds their settings. */
#include "build/benchmarks.h"

#include "base/text.h"
#include "job/worker.h"

#include <inttypes.h>

/* A setting is kept as a double, which holds any whole number up to this. */
static const double LARGEST_SETTING = 1e15;

struct first_run {
    const struct builder *builder;
    struct store *store;
    const struct bb_text *file; /* or NULL */
    size_t file_offset;
};

static struct bb_setting describe_setting(struct arena *arena, const struct asked_param *param)
{
    const char *name = arena_copy(arena, param->name);
    struct strings words = {0};

    if (param->words[0] == '\0')
        return (struct bb_setting){name,
                                   "from bb_param",
                                   BB_INTEGER,
                                   arena_format(arena, "%" PRId64, param->standard),
                                   -LARGEST_SETTING,
                                   LARGEST_SETTING,
                                   .for_files = true};
    const char *all = arena_copy(arena, param->words);
    strings_split(arena, &words, all, ',');
    strings_add(arena, &words, NULL);
    return (struct bb_setting){name, "from bb_choice",       BB_CHOICE,
                               all,  .choices = words.items, .for_files = true};
}

/* The first kernel to ask for a setting gives its default to all. */
static bool add_settings(struct arena *arena, const struct sample_facts *facts, const char *place,
                         struct bb_family *family, struct bb_failure *failure)
{
    struct bb_setting *settings = arena_alloc(arena, MOST_PARAMS + 1, sizeof *settings);
    struct strings names = {0};

    for (const struct bb_setting *known = family->settings; known->name; known++) {
        settings[names.count] = *known;
        strings_add(arena, &names, known->name);
    }
    for (const struct asked_param *param = facts->params;
         param < facts->params + facts->param_count && names.count < MOST_PARAMS; param++) {
        const struct bb_setting asked = describe_setting(arena, param);
        const size_t index = strings_index(names, asked.name);
        if (index < names.count &&
            (asked.kind != settings[index].kind ||
             (asked.kind == BB_CHOICE && strcmp(asked.standard, settings[index].standard) != 0)))
            return bb_fail(failure,
                           "%s gives the setting %s the values %s, and an earlier kernel gave it "
                           "%s; call bb_choice with the same words in each",
                           place, asked.name, asked.standard, settings[index].standard);
        if (index < names.count || (double)param->standard > LARGEST_SETTING ||
            (double)param->standard < -LARGEST_SETTING)
            continue;
        settings[names.count] = asked;
        strings_add(arena, &names, asked.name);
    }
    family->settings = settings;
    return true;
}

static bool take_unit(struct arena *arena, const struct sample_facts *facts, const char *place,
                      struct benchmark_family *family, struct bb_failure *failure)
{
    if (facts->unit[0] == '\0') {
        if (facts->items > 0 && !family->has_unit)
            family->descriptor.item = "item";
        return true;
    }
    if (family->has_unit && strcmp(facts->unit, family->descriptor.item) != 0)
        return bb_fail(failure,
                       "%s counts in the unit \"%s\", and an earlier kernel in \"%s\"; give "
                       "bb_unit the same word in each",
                       place, facts->unit, family->descriptor.item);
    family->descriptor.item = arena_copy(arena, facts->unit);
    family->has_unit = true;
    return true;
}

/* A kernel that crashes, hangs or fails a check is left for verification to report. */
static bool describe_kernel(struct arena *scratch, const struct first_run *first,
                            const struct module *module, struct bb_failure *failure)
{
    struct arena *arena = first->builder->arena;
    struct benchmark_family *family = module->kernel->family->benchmark;
    const char *place =
        arena_format(arena, "%s: %s", module->recipe->place, module->kernel->full_name);
    const char *random = program_uses(scratch, module->path, RANDOM_FUNCTIONS);
    struct worker *worker = NULL;

    if (!worker_create(scratch, module, first->store, &worker, failure))
        return false;
    struct job *job = worker->job;
    job->timeout = first->builder->first_run.seconds;
    job->memory_budget = first->builder->first_run.memory_budget;
    job->repeats = family->repeats;
    job->least_inputs = random ? 2 : 1;
    job->benchmark.has_file = first->file != NULL;
    job->benchmark.file_size = first->file ? first->file->size : 0;
    job->file_offset = first->file_offset;
    if (!worker_ask(worker, JOB_TRY, failure))
        return false;
    if (job->facts.is_misuse)
        return bb_fail(failure, "%s %s", place, job->failure.message);
    if (job->is_unsteady)
        return bb_fail(failure,
                       "%s calls %s(), so its inputs differ between kernels and between runs, and "
                       "its answers cannot be compared; take them from bb_u64() or bb_noise()",
                       place, random);
    if (job->facts.reads_file && !family->file_reader) {
        family->file_reader = place;
        family->descriptor.read = input_read;
    }
    if (job->outcome == JOB_DONE)
        family->repeats = job->repeats;
    /* Without the file, it is not known whether a kernel that reads it has an answer. */
    if (job->has_answer || (job->facts.reads_file && !first->file))
        *ARENA_PUSH(arena, family->answering, family->answering_count) = module;
    else
        *ARENA_PUSH(arena, family->silent, family->silent_count) = module;
    return add_settings(arena, &job->facts, place, &family->descriptor, failure) &&
           take_unit(arena, &job->facts, place, family, failure);
}

/* A module for each benchmark kernel that is selected, or is the first of a selected family. */
static size_t list_modules(struct arena *arena, const struct catalog *all,
                           const struct catalog *selection, const struct module ***modules)
{
    const struct strings families = catalog_family_names(arena, selection);
    const struct strings kernels = catalog_kernel_names(arena, selection);
    size_t count = 0;

    for (size_t i = 0; i < all->kernel_count; i++) {
        const struct kernel *kernel = all->kernels[i];
        if (kernel->family->benchmark && strings_has(families, kernel->family->name) &&
            (strings_has(kernels, kernel->full_name) ||
             strcmp(kernel->name, kernel->family->descriptor->baseline) == 0))
            *ARENA_PUSH(arena, *modules, count) =
                catalog_find(all, kernel, selection->builds[0]->name);
    }
    return count;
}

bool benchmarks_describe(struct builder *builder, const struct catalog *all,
                         const struct catalog *selection, struct bb_failure *failure)
{
    const struct module **modules = NULL;
    const size_t count = list_modules(builder->arena, all, selection, &modules);
    const char *path = count > 0 ? builder->first_run.file : NULL;
    struct arena arena = {0};
    struct bb_text file;
    struct first_run first = {builder, .file = path ? &file : NULL};
    bool described =
        builder_build(builder, modules, count, failure) &&
        (!path || (text_read_raw(&arena, path, builder->first_run.memory_budget, &file, failure) &&
                   store_open(&arena, &first.store, failure) &&
                   store_add_file(first.store, &file, &first.file_offset, failure)));

    for (size_t i = 0; described && i < count; i++) {
        struct arena scratch = {0};
        described = describe_kernel(&scratch, &first, modules[i], failure);
        arena_free(&scratch);
    }
    arena_free(&arena);
    return described;
}
