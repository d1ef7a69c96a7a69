#include "measure/training.h"

#include "build/benchmarks.h"
#include "measure/experiment.h"
#include "plan/selection.h"
#include "plan/setting.h"

#include <glib.h>

/* A file's boards are what will be timed, so only a benchmark, which has nothing else, gets one. */
static struct sweep_request own_sweep(struct arena *arena, struct sweep_request all,
                                      const struct family *family)
{
    const struct strings generators = strings_from(arena, family->descriptor->generators);
    const struct strings settings = setting_names(arena, family->descriptor);
    struct sweep_request own = {.memory_budget = all.memory_budget};

    for (size_t i = 0; i < all.sources.count; i++)
        if (strings_has(generators, all.sources.items[i]) ||
            (family->benchmark && family->benchmark->file_reader &&
             g_file_test(all.sources.items[i], G_FILE_TEST_IS_REGULAR)))
            strings_add(arena, &own.sources, all.sources.items[i]);
    for (size_t i = 0; i < all.assignments.count; i++) {
        const char *text = all.assignments.items[i];
        if (strings_has(settings, arena_copy_until(arena, text, "=")))
            strings_add(arena, &own.assignments, text);
    }
    return own;
}

bool training_run(const void *context, const struct module *module, struct bb_failure *failure)
{
    const struct training *training = context;
    const struct family *family = module->kernel->family;
    const struct build *build = module->build;
    struct plan_settings settings = training->settings;
    struct arena arena = {0};
    const struct catalog alone =
        selection_of(&arena, &(struct catalog){&family, 1, &build, 1}, &module, 1);
    struct results results;
    struct sweep sweep;
    bool ran =
        sweep_expand(&arena, &alone, own_sweep(&arena, training->sweep, family), &sweep, failure);

    settings.seed = ~settings.seed;
    if (ran) {
        const struct plan plan = plan_ranking(&arena, settings, &alone, sweep, NULL, 0);
        ran = experiment_run(&plan, &BACKEND_TRAIN, (struct stop_rule){0}, &results, failure);
    }
    arena_free(&arena);
    return ran;
}
