#include "results/results.h"

#include "system/pattern.h"

const char *const METRIC_NAMES[] = {
    [METRIC_TIME] = "time", [METRIC_INSTRUCTIONS] = "instructions", "process", NULL};

struct names results_builds(struct arena *arena, const struct results *results)
{
    struct names names = {0};

    for (size_t i = 0; i < results->build_count; i++)
        names_add(arena, &names, results->builds[i].name);
    return names;
}

struct names results_kernels(struct arena *arena, const struct results *results, const char *family)
{
    struct names names = {0};

    for (size_t i = 0; i < results->dataset_count; i++) {
        const struct result_dataset *dataset = &results->datasets[i];
        for (size_t k = 0; k < dataset->case_count && strcmp(dataset->family, family) == 0; k++)
            names_add_once(arena, &names, dataset->cases[k].kernel);
    }
    return names;
}

const struct result_case *results_find(const struct result_dataset *dataset, const char *kernel,
                                       const char *build)
{
    for (size_t i = 0; i < dataset->case_count; i++) {
        const struct result_case *found = &dataset->cases[i];
        if (strcmp(found->kernel, kernel) == 0 && strcmp(found->build->name, build) == 0)
            return found->hidden ? NULL : found;
    }
    return NULL;
}

const char *results_label(struct arena *arena, const struct result_dataset *dataset)
{
    const char *label = dataset->name;

    for (size_t i = 0; i < dataset->keys.count; i++)
        label = arena_format(arena, "%s %s=%s", label, dataset->keys.items[i],
                             dataset->values.items[i]);
    return label;
}

static const char *full_name(struct arena *arena, const struct result_case *of)
{
    return arena_format(arena, "%s/%s", of->dataset->family, of->kernel);
}

bool results_narrow(struct arena *arena, struct results *results, struct names kernels,
                    struct names builds, struct bb_failure *failure)
{
    struct names all_kernels = {0};
    struct names shown_kernels;
    struct names shown_builds;
    size_t shown = 0;

    for (size_t i = 0; i < results->dataset_count; i++)
        for (size_t k = 0; k < results->datasets[i].case_count; k++)
            names_add_once(arena, &all_kernels, full_name(arena, &results->datasets[i].cases[k]));
    if (all_kernels.count == 0)
        return bb_fail(failure, "these results hold no times");
    if (!pattern_choose(arena, kernels, all_kernels, "kernel", &shown_kernels, failure) ||
        !pattern_choose(arena, builds, results_builds(arena, results), "build", &shown_builds,
                        failure))
        return false;
    for (size_t i = 0; i < results->dataset_count; i++) {
        for (size_t k = 0; k < results->datasets[i].case_count; k++) {
            struct result_case *of = &results->datasets[i].cases[k];
            of->hidden = !names_has(shown_kernels, full_name(arena, of)) ||
                         !(of->unverified || names_has(shown_builds, of->build->name));
            shown += !of->hidden;
        }
    }
    return shown > 0 || bb_fail(failure, "none of those kernels has times in those builds");
}
