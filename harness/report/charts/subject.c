#include "report/charts/kinds.h"

#include "analysis/statistics.h"
#include "report/units.h"

bool dataset_is_shown(const struct result_dataset *dataset)
{
    for (size_t i = 0; i < dataset->case_count; i++)
        if (!dataset->cases[i].hidden)
            return true;
    return false;
}

const char *dataset_value(const struct result_dataset *dataset, const char *key)
{
    const size_t index = names_index(dataset->keys, key);

    return index < dataset->keys.count ? dataset->values.items[index] : NULL;
}

/* Whether a sibling has another value for the key or, for NULL, another name. */
static bool varies(const struct subject *subject, const char *key)
{
    const struct result_dataset *ours = subject->dataset;

    for (size_t i = 0; i < subject->results->dataset_count; i++) {
        const struct result_dataset *other = &subject->results->datasets[i];
        const char *theirs = key ? dataset_value(other, key) : other->name;
        if (strcmp(other->family, ours->family) == 0 && theirs &&
            strcmp(theirs, key ? dataset_value(ours, key) : ours->name) != 0)
            return true;
    }
    return false;
}

const char *subject_file_name(const struct subject *subject, const char *kind,
                              const char *ignored_key)
{
    struct arena *arena = subject->easel->arena;
    const struct result_dataset *dataset = subject->dataset;
    struct names parts = names_from(arena, (const char *[]){dataset->family, kind, NULL});

    if (varies(subject, NULL))
        names_add(arena, &parts, dataset->name);
    for (size_t i = 0; i < dataset->keys.count; i++) {
        const char *key = dataset->keys.items[i];
        if (varies(subject, key) && !(ignored_key && strcmp(key, ignored_key) == 0))
            names_add(arena, &parts, arena_format(arena, "%s_%s", key, dataset->values.items[i]));
    }
    return names_join(arena, parts, "-");
}

static const char *method(struct arena *arena, const struct results *results)
{
    if (results->metric == METRIC_INSTRUCTIONS)
        return "Exact instruction counts, by callgrind";
    return arena_format(arena, "Medians of %s, %s", units_count(arena, results->rounds, "round"),
                        results->rounds < samples_needed(STANDARD_ALPHA, 0)
                            ? "too few for intervals"
                            : "with 95% sign-test intervals");
}

struct chart subject_chart(const struct subject *subject, const char *heading,
                           const char *ignored_key, struct names builds)
{
    struct arena *arena = subject->easel->arena;
    const struct results *results = subject->results;
    const struct result_dataset *dataset = subject->dataset;
    struct chart chart = {.easel = subject->easel};
    struct names data = names_from(arena, (const char *[]){dataset->name, NULL});
    struct names machine = names_from(arena, (const char *[]){results->cpu, NULL});

    for (size_t i = 0; i < dataset->keys.count; i++)
        if (!ignored_key || strcmp(dataset->keys.items[i], ignored_key) != 0)
            names_add(
                arena, &data,
                arena_format(arena, "%s=%s", dataset->keys.items[i], dataset->values.items[i]));
    for (size_t i = 0; i < results->build_count; i++)
        if (names_has(builds, results->builds[i].name))
            names_add_once(arena, &machine,
                           arena_format(arena, "%s %s", results->builds[i].compiler,
                                        results->builds[i].version));
    chart_text(&chart, "heading", arena_format(arena, "%s: %s", dataset->family, heading));
    chart_text(&chart, "subheading", names_join(arena, data, ", "));
    chart_text(
        &chart, "caption",
        arena_format(arena, "%s. %s.", names_join(arena, machine, ", "), method(arena, results)));
    chart_text(&chart, "item", dataset->item);
    chart_number(&chart, "timed", results->metric != METRIC_INSTRUCTIONS);
    return chart;
}

size_t subject_style(const struct subject *subject, const char *kernel)
{
    return 1 + names_index(results_kernels(subject->easel->arena, subject->results,
                                           subject->dataset->family),
                           kernel);
}
