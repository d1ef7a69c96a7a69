#include "plan/sweep.h"

#include "build/benchmarks.h"
#include "plan/setting.h"

#include <unistd.h>

enum { MAX_DATASETS = 1000 };

static const struct bb_setting THREADS = {"--threads", .kind = BB_INTEGER, .min = 1, .max = 1024};

struct expander {
    struct arena *arena;
    struct sweep_request request;
    const struct catalog *selection;
    struct strings generators; /* of all selected families */
    struct strings used_keys;
    struct strings labels;
    struct sweep *sweep;
    struct bb_failure *failure;
};

/* The values that one setting sweeps over. */
struct setting_values {
    struct strings texts;
    bool given;
    bool has_say;
};

static struct strings given_values(const struct expander *expander, const char *key)
{
    const struct strings assignments = expander->request.assignments;
    struct strings values = {0};

    for (size_t i = 0; i < assignments.count; i++)
        if (strcmp(arena_copy_until(expander->arena, assignments.items[i], "="), key) == 0)
            strings_split(expander->arena, &values, assignments.items[i] + strlen(key) + 1, ',');
    return values;
}

static struct setting_values make_axis(struct expander *expander, const struct bb_setting *setting,
                                       bool is_file, bool bare)
{
    const bool applies = !is_file || setting->for_files;
    struct setting_values axis = {0};

    if (applies)
        axis.texts = given_values(expander, setting->name);
    axis.given = axis.texts.count > 0;
    /* A file brings its own size. */
    axis.has_say =
        axis.given || (applies && !setting->quiet && !(is_file && setting->kind == BB_SIZE));
    if (axis.given)
        strings_add_once(expander->arena, &expander->used_keys, setting->name);
    else
        strings_split(expander->arena, &axis.texts,
                      bare && setting->bare_sweep ? setting->bare_sweep : setting->standard, ',');
    return axis;
}

static void add_dataset(struct expander *expander, struct dataset dataset)
{
    struct arena *arena = expander->arena;
    const char *label =
        arena_format(arena, "%s %s", dataset.family->name, dataset_label(arena, &dataset));

    if (!strings_has(expander->labels, label)) {
        strings_add(arena, &expander->labels, label);
        *ARENA_PUSH(arena, expander->sweep->datasets, expander->sweep->count) = dataset;
    }
}

static bool add_thread_counts(struct expander *expander, struct dataset dataset)
{
    const struct strings counts = expander->request.threads;
    struct bb_value value;

    if (counts.count == 0)
        add_dataset(expander, dataset);
    for (size_t i = 0; i < counts.count; i++) {
        if (!setting_parse(expander->arena, &THREADS, counts.items[i], &value, expander->failure))
            return false;
        dataset.threads = (size_t)value.number;
        add_dataset(expander, dataset);
    }
    return true;
}

/* `combination` is a number with a digit per axis, the last setting changing fastest. */
static bool add_combination(struct expander *expander, struct dataset dataset,
                            const struct setting_values *axes, size_t axis_count,
                            size_t combination)
{
    struct arena *arena = expander->arena;
    const struct bb_setting *settings = dataset.family->descriptor->settings;
    struct bb_value *values = arena_alloc(arena, axis_count, sizeof *values);
    const char **spelled = arena_alloc(arena, axis_count, sizeof *spelled);

    for (size_t i = axis_count; i-- > 0; combination /= axes[i].texts.count) {
        const char *text = axes[i].texts.items[combination % axes[i].texts.count];
        if (!setting_parse(arena, &settings[i], text, &values[i], expander->failure))
            return false;
        values[i].given = axes[i].given;
        spelled[i] = axes[i].has_say ? setting_spell(arena, &settings[i], values[i]) : NULL;
    }
    dataset.values = values;
    dataset.spelled = spelled;
    return add_thread_counts(expander, dataset);
}

/* A file goes by its base name, unless another source would then be mistaken for it. */
static const char *file_name(const struct expander *expander, const char *path)
{
    const struct strings sources = expander->request.sources;

    if (strcmp(path, "-") == 0)
        return "stdin";
    for (size_t i = 0; i < sources.count; i++)
        if (strcmp(sources.items[i], path) != 0 &&
            strcmp(basename(sources.items[i]), basename(path)) == 0)
            return path;
    return basename(path);
}

static bool add_source(struct expander *expander, const struct family *family, const char *source,
                       bool bare)
{
    const size_t axis_count = setting_names(expander->arena, family->descriptor).count;
    const bool is_file = !strings_has(expander->generators, source);
    struct setting_values *axes = arena_alloc(expander->arena, axis_count, sizeof *axes);
    struct dataset dataset = {.family = family,
                              .name = source,
                              .source = source,
                              .memory_budget = expander->request.memory_budget,
                              .selection = expander->selection};
    size_t combinations = 1;

    if (is_file) {
        dataset.name = file_name(expander, source);
        if (!dataset_read_file(expander->arena, &dataset, source, dataset.memory_budget,
                               expander->failure))
            return false;
    }
    for (size_t i = 0; i < axis_count; i++) {
        axes[i] = make_axis(expander, &family->descriptor->settings[i], is_file, bare);
        combinations *= axes[i].texts.count;
        if (expander->sweep->count + combinations > MAX_DATASETS)
            return bb_fail(expander->failure, "the sweep has more than the limit of %d datasets",
                           MAX_DATASETS);
    }
    for (size_t i = 0; i < combinations; i++)
        if (!add_combination(expander, dataset, axes, axis_count, i))
            return false;
    return true;
}

static bool add_family(struct expander *expander, const struct family *family)
{
    struct arena *arena = expander->arena;
    const struct strings generators = strings_from(arena, family->descriptor->generators);
    const struct strings requested = expander->request.sources;
    struct strings sources = {0};

    for (size_t i = 0; i < requested.count; i++)
        if (strings_has(generators, requested.items[i]) ||
            (!strings_has(expander->generators, requested.items[i]) && family->descriptor->read))
            strings_add_once(arena, &sources, requested.items[i]);

    for (size_t i = 0; i < family->variant.count; i++)
        if (strings_has(
                strings_concat(arena, setting_names(arena, family->descriptor), STRINGS("threads")),
                arena_copy_until(arena, family->variant.items[i], "=")))
            return bb_fail(expander->failure,
                           "--define %s has the name of a setting; use --set, or rename the macro",
                           family->variant.items[i]);

    bool bare = expander->request.bare_sweeps && sources.count == 0;
    for (const struct bb_setting *setting = family->descriptor->settings; setting->name; setting++)
        bare = bare && given_values(expander, setting->name).count == 0;
    if (sources.count == 0)
        strings_add(arena, &sources, family->descriptor->generators[0]);
    if (family->benchmark && family->benchmark->file_reader &&
        strings_has(sources, generators.items[0]))
        return bb_fail(expander->failure, "%s calls bb_file; name the file with --data FILE",
                       family->benchmark->file_reader);
    for (size_t i = 0; i < sources.count; i++)
        if (!add_source(expander, family, sources.items[i], bare))
            return false;
    return true;
}

/* All of those may share a file, which they get as it is. */
static bool are_benchmarks(const struct catalog *selection)
{
    for (size_t i = 0; i < selection->family_count; i++)
        if (!selection->families[i]->benchmark)
            return false;
    return true;
}

static bool any_reads(const struct catalog *selection)
{
    for (size_t i = 0; i < selection->family_count; i++)
        if (selection->families[i]->descriptor->read)
            return true;
    return false;
}

static bool check_source(const struct expander *expander, const struct catalog *selection,
                         const char *source)
{
    const char *generators = strings_join(expander->arena, expander->generators, ", ");

    if (strings_has(expander->generators, source))
        return true;
    if (strcmp(source, "-") != 0 && access(source, F_OK) != 0)
        return bb_fail(expander->failure, "'%s' is no file and no generator; the generators are %s",
                       source, generators);
    if (are_benchmarks(selection))
        return any_reads(selection) ||
               bb_fail(expander->failure,
                       "none of these benchmarks calls bb_file, so %s would go unused", source);
    if (catalog_family_names(expander->arena, selection).count > 1)
        return bb_fail(
            expander->failure, "say which family %s is for, by selecting one of %s", source,
            strings_join(expander->arena, catalog_family_names(expander->arena, selection), ", "));
    return selection->families[0]->descriptor->read ||
           bb_fail(expander->failure, "%s reads no files; its generators are %s",
                   selection->families[0]->name, generators);
}

static bool check_assignment(const struct expander *expander, struct strings keys,
                             const char *assignment)
{
    const char *key = arena_copy_until(expander->arena, assignment, "=");

    if (keys.count == 0)
        return bb_fail(expander->failure, "unknown setting '%s'; these kernels have none", key);
    if (!strings_has(keys, key))
        return bb_fail(expander->failure, "unknown setting '%s'; choose from %s", key,
                       strings_join(expander->arena, keys, ", "));
    return strchr(assignment, '=') ||
           bb_fail(expander->failure, "%s needs a value: --set %s=VALUE", key, key);
}

bool sweep_expand(struct arena *arena, const struct catalog *selection,
                  struct sweep_request request, struct sweep *sweep, struct bb_failure *failure)
{
    struct catalog *kept = arena_alloc(arena, 1, sizeof *kept);
    struct expander expander = {arena, request, kept, .sweep = sweep, .failure = failure};
    struct strings keys = {0};

    *kept = *selection;
    *sweep = (struct sweep){0};
    for (size_t i = 0; i < selection->family_count; i++) {
        const struct bb_family *family = selection->families[i]->descriptor;
        for (const char *const *generator = family->generators; *generator; generator++)
            strings_add_once(arena, &expander.generators, *generator);
        for (const struct bb_setting *setting = family->settings; setting->name; setting++)
            strings_add_once(arena, &keys, setting->name);
    }
    for (size_t i = 0; i < request.sources.count; i++)
        if (!check_source(&expander, selection, request.sources.items[i]))
            return false;
    for (size_t i = 0; i < request.assignments.count; i++)
        if (!check_assignment(&expander, keys, request.assignments.items[i]))
            return false;
    for (size_t i = 0; i < selection->family_count; i++)
        if (!add_family(&expander, selection->families[i]))
            return false;
    for (size_t i = 0; i < request.assignments.count; i++) {
        const char *key = arena_copy_until(arena, request.assignments.items[i], "=");
        if (!strings_has(expander.used_keys, key))
            return bb_fail(failure, "%s is for generated data, and has no effect on a file", key);
    }
    return true;
}
