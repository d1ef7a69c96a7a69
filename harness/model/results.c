#include "model/results.h"

#include "base/name_index.h"
#include "base/text.h"

const struct origin ORIGIN_OURS = {"boardbench", "round", "kernels", .paired = true,
                                   .has_families = true};
const struct origin ORIGIN_GOOGLE = {"Google Benchmark", "repetition", "benchmarks", "iteration"};
const struct origin ORIGIN_HYPERFINE = {"hyperfine", "run", "commands", "run"};
const struct origin ORIGIN_NANOBENCH = {"nanobench", "epoch", "benchmarks", "operation"};

const char *results_name(struct arena *arena, const char *path)
{
    struct strings parts = {0};

    if (strcmp(path, STANDARD_INPUT) == 0)
        return "benchmarks";
    strings_split(arena, &parts, path, '/');
    const char *file = parts.items[parts.count - 1];
    const char *folder = parts.count > 1 ? parts.items[parts.count - 2] : "";
    if (strcmp(file, "results.json") == 0 && folder[strspn(folder, ".")] != '\0')
        return folder;
    const char *ending = strstr(file, ".json");
    return ending && ending > file ? arena_format(arena, "%.*s", (int)(ending - file), file) : file;
}

struct strings results_builds(struct arena *arena, const struct results *results)
{
    struct strings names = {0};

    for (size_t i = 0; i < results->build_count; i++)
        strings_add(arena, &names, results->builds[i].name);
    return names;
}

struct strings results_kernels(struct arena *arena, const struct results *results,
                               const char *family)
{
    struct name_index index = {0};

    for (size_t i = 0; i < results->dataset_count; i++) {
        const struct result_dataset *dataset = &results->datasets[i];
        for (size_t k = 0; k < dataset->case_count && strcmp(dataset->family, family) == 0; k++)
            name_index_add(arena, &index, dataset->cases[k].kernel);
    }
    return index.names;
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

size_t results_shown(const struct result_dataset *dataset)
{
    size_t count = 0;

    for (size_t i = 0; i < dataset->case_count; i++)
        count += !dataset->cases[i].hidden;
    return count;
}

const char *results_value(const struct result_dataset *dataset, const char *key)
{
    const size_t index = strings_index(dataset->keys, key);

    return index < dataset->keys.count ? dataset->values.items[index] : NULL;
}

const char *results_label(struct arena *arena, const struct result_dataset *dataset)
{
    const char *label = dataset->name;

    for (size_t i = 0; i < dataset->keys.count; i++)
        label = arena_format(arena, "%s%s%s=%s", label, *label ? " " : "", dataset->keys.items[i],
                             dataset->values.items[i]);
    return label;
}

const struct result_count *results_find_count(const struct result_case *measured, const char *name)
{
    for (size_t i = 0; i < measured->count_count; i++)
        if (strcmp(measured->counts[i].name, name) == 0)
            return &measured->counts[i];
    return NULL;
}

const char *results_module_name(struct arena *arena, const struct result_case *measured)
{
    return arena_format(arena, "%s/%s/%s", measured->dataset->family, measured->kernel,
                        measured->build->name);
}

const char *results_unmeasured_name(struct arena *arena, const struct results *results,
                                    const struct result_unmeasured *entry)
{
    return results->origin->has_families
               ? arena_format(arena, "%s/%s/%s", entry->family, entry->kernel, entry->build)
               : entry->kernel;
}

bool results_same_code(const struct result_case *one, const struct result_case *other)
{
    return one->fingerprint && other->fingerprint &&
           strcmp(one->fingerprint, other->fingerprint) == 0;
}
