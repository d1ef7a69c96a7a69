#include "model/filter.h"

#include "base/name_index.h"
#include "base/pattern.h"

#include <glib.h>

static const char *full_name(struct arena *arena, const struct results *results,
                             const struct result_case *measured)
{
    if (!results->origin->has_families)
        return measured->name;
    return arena_format(arena, "%s/%s", measured->dataset->family, measured->kernel);
}

/* All that the runs offer, with each setting as KEY=VALUE. */
static struct filter choices_of(struct arena *arena, const struct results *runs, size_t count)
{
    struct name_index kernels = {0};
    struct name_index assignments = {0};
    struct filter choices = {0};

    for (const struct results *results = runs; results < runs + count; results++) {
        for (const struct result_dataset *dataset = results->datasets;
             dataset < results->datasets + results->dataset_count; dataset++) {
            strings_add_once(arena, &choices.datasets, dataset->name);
            for (size_t i = 0; i < dataset->keys.count; i++)
                name_index_add(
                    arena, &assignments,
                    arena_format(arena, "%s=%s", dataset->keys.items[i], dataset->values.items[i]));
            for (size_t i = 0; i < dataset->case_count; i++) {
                name_index_add(arena, &kernels, full_name(arena, results, &dataset->cases[i]));
                strings_add_once(arena, &choices.builds, dataset->cases[i].build->name);
            }
        }
    }
    choices.kernels = kernels.names;
    choices.assignments = assignments.names;
    return choices;
}

static struct strings split_assignment(struct arena *arena, const char *assignment,
                                       const char **key)
{
    const size_t length = strcspn(assignment, "=");
    struct strings values = {0};

    *key = arena_format(arena, "%.*s", (int)length, assignment);
    strings_split(arena, &values, assignment + length + (assignment[length] == '='), ',');
    return values;
}

static bool check_patterns(struct arena *arena, const struct filter *wanted,
                           const struct filter *choices, struct bb_failure *failure)
{
    struct strings chosen;

    for (size_t i = 0; i < wanted->assignments.count; i++) {
        const char *key = NULL;
        const struct strings values = split_assignment(arena, wanted->assignments.items[i], &key);
        for (size_t k = 0; k < values.count; k++)
            if (!strings_has(choices->assignments,
                             arena_format(arena, "%s=%s", key, values.items[k])))
                return bb_fail(failure, "no dataset has %s=%s; they have %s", key, values.items[k],
                               choices->assignments.count
                                   ? strings_join(arena, choices->assignments, ", ")
                                   : "no settings");
    }
    return pattern_choose(arena, wanted->kernels, choices->kernels, "kernel", &chosen, failure) &&
           pattern_choose(arena, wanted->builds, choices->builds, "build", &chosen, failure) &&
           pattern_choose(arena, wanted->datasets, choices->datasets, "dataset", &chosen, failure);
}

static bool admits_dataset(struct arena *arena, const struct filter *wanted,
                           const struct result_dataset *dataset)
{
    for (size_t i = 0; i < wanted->assignments.count; i++) {
        const char *key = NULL;
        const struct strings values = split_assignment(arena, wanted->assignments.items[i], &key);
        if (!results_value(dataset, key) || !strings_has(values, results_value(dataset, key)))
            return false;
    }
    return pattern_admits(wanted->datasets, dataset->name);
}

static void drop_unmeasured(struct arena *arena, const struct results *results,
                            struct strings kernels, struct result_unmeasured *unmeasured,
                            size_t *count)
{
    size_t kept = 0;

    for (size_t i = 0; i < *count; i++)
        if (pattern_admits(kernels, results->origin->has_families
                                        ? arena_format(arena, "%s/%s", unmeasured[i].family,
                                                       unmeasured[i].kernel)
                                        : unmeasured[i].kernel))
            unmeasured[kept++] = unmeasured[i];
    *count = kept;
}

static bool refuse_without_times(const struct results *results, struct bb_failure *failure)
{
    const struct result_unmeasured *first =
        results->failed_count ? results->failed : results->skipped;

    if (!first)
        return bb_fail(failure, "%s holds no times: its list of benchmarks is empty",
                       results->path);
    return bb_fail(failure, "%s holds no times: every case failed or was skipped, as was %s: %s",
                   results->path, first->kernel, first->reason);
}

bool results_filter(struct arena *arena, struct results *runs, size_t count,
                    const struct filter *wanted, struct bb_failure *failure)
{
    const struct filter choices = choices_of(arena, runs, count);
    size_t shown = 0;

    for (struct results *results = runs; results < runs + count; results++) {
        size_t cases = 0;
        for (size_t i = 0; i < results->dataset_count; i++) {
            struct result_dataset *dataset = &results->datasets[i];
            const bool admitted = admits_dataset(arena, wanted, dataset);
            for (struct result_case *measured = dataset->cases;
                 measured < dataset->cases + dataset->case_count; measured++)
                measured->hidden =
                    !admitted ||
                    !pattern_admits(wanted->kernels, full_name(arena, results, measured)) ||
                    !(measured->unverified ||
                      pattern_admits(wanted->builds, measured->build->name));
            cases += dataset->case_count;
            shown += results_shown(dataset);
        }
        if (cases == 0)
            return refuse_without_times(results, failure);
        drop_unmeasured(arena, results, wanted->kernels, results->failed, &results->failed_count);
        drop_unmeasured(arena, results, wanted->kernels, results->skipped, &results->skipped_count);
    }
    return check_patterns(arena, wanted, &choices, failure) &&
           (shown > 0 ||
            bb_fail(failure, "none of those kernels has times in those builds and datasets"));
}

static bool choose_baseline(struct arena *arena, const struct results *results,
                            struct result_dataset *dataset, struct strings patterns,
                            struct bb_failure *failure)
{
    struct strings chosen = {0};
    struct strings shown = {0}; /* the first two kernels, and the baseline */
    bool is_hidden = false;

    for (const struct result_case *measured = dataset->cases;
         measured < dataset->cases + dataset->case_count; measured++) {
        if (patterns.count > 0 && pattern_admits(patterns, full_name(arena, results, measured)))
            strings_add_once(arena, &chosen, measured->kernel);
        if (!measured->hidden &&
            (shown.count < 2 || strcmp(measured->kernel, dataset->baseline) == 0))
            strings_add_once(arena, &shown, measured->kernel);
        is_hidden =
            is_hidden || (measured->hidden && strcmp(measured->kernel, dataset->baseline) == 0);
    }
    if (chosen.count > 1)
        return bb_fail(failure, "%s can have one baseline; choose from %s", dataset->family,
                       strings_join(arena, chosen, ", "));
    if (chosen.count == 1)
        dataset->baseline = chosen.items[0];
    else if (is_hidden && shown.count > 1 && !strings_has(shown, dataset->baseline))
        dataset->baseline = shown.items[0];
    return true;
}

bool results_choose_baselines(struct arena *arena, struct results *runs, size_t count,
                              struct strings patterns, struct bb_failure *failure)
{
    struct strings chosen;

    for (struct results *results = runs; results < runs + count; results++) {
        if (results->baseline_build && patterns.count > 0)
            return bb_fail(failure,
                           "%s compares builds with %s, and not kernels; leave out --baseline",
                           results->path, results->baseline_build);
        for (size_t i = 0; i < results->dataset_count; i++)
            if (!choose_baseline(arena, results, &results->datasets[i], patterns, failure))
                return false;
    }
    return patterns.count == 0 ||
           pattern_choose(arena, patterns, choices_of(arena, runs, count).kernels, "kernel",
                          &chosen, failure);
}

static bool rename_in(struct arena *arena, const struct results *results,
                      struct result_dataset *dataset, const char *kernel, const char *label,
                      size_t *renamed, struct bb_failure *failure)
{
    const size_t before = *renamed;
    bool is_taken = false;

    for (struct result_case *measured = dataset->cases;
         measured < dataset->cases + dataset->case_count; measured++) {
        if (strcmp(measured->kernel, kernel) != 0 &&
            strcmp(full_name(arena, results, measured), kernel) != 0) {
            is_taken = is_taken || strcmp(measured->kernel, label) == 0;
            continue;
        }
        if (strcmp(dataset->baseline, measured->kernel) == 0)
            dataset->baseline = label;
        if (!results->origin->has_families)
            measured->name = arena_format(
                arena, "%s%s", label,
                g_str_has_prefix(measured->name, kernel) ? measured->name + strlen(kernel) : "");
        measured->kernel = label;
        ++*renamed;
    }
    return !is_taken || *renamed == before ||
           bb_fail(failure, "two kernels would be called '%s'; choose another label", label);
}

static void rename_in_claim(struct arena *arena, const struct claim *claim, struct strings names,
                            const char *kernel, const char *label)
{
    for (size_t i = 0; i < names.count; i++)
        if (strcmp(names.items[i], kernel) == 0 ||
            strcmp(arena_format(arena, "%s/%s", claim->family, names.items[i]), kernel) == 0)
            names.items[i] = label;
}

bool results_rename_kernel(struct arena *arena, struct results *runs, size_t count,
                           const char *kernel, const char *label, struct bb_failure *failure)
{
    const struct filter choices = choices_of(arena, runs, count);
    size_t renamed = 0;

    for (struct results *results = runs; results < runs + count; results++) {
        for (size_t i = 0; i < results->claim_count; i++) {
            rename_in_claim(arena, &results->claims[i], results->claims[i].kernels, kernel, label);
            rename_in_claim(arena, &results->claims[i], results->claims[i].rivals, kernel, label);
        }
        for (size_t i = 0; i < results->dataset_count; i++)
            if (!rename_in(arena, results, &results->datasets[i], kernel, label, &renamed, failure))
                return false;
    }
    return renamed > 0 || bb_fail(failure, "--label: there is no kernel '%s'; choose from %s",
                                  kernel, strings_join(arena, choices.kernels, ", "));
}
