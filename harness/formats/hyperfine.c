/* What hyperfine's --export-json writes. */
#include "base/name_index.h"
#include "formats/context.h"
#include "formats/import.h"

#include <glib.h>
#include <math.h>

enum { MAX_SOURCES = 16 }; /* the commands from which a template is guessed */

/* What a run of no time counts as, so that it has a ratio. Hyperfine takes off a shell's start. */
static const double LEAST_SECONDS = 1e-9;

/* What a result holds in either schema. Each list has a value per run, and may be absent. */
struct run_lists {
    const json_t *times;
    const json_t *memory;
    const json_t *codes;
    const json_t *summary;
    double cpu_seconds;
};

static struct run_lists runs_of_schema_1(const json_t *result)
{
    return (struct run_lists){json_object_get(result, "times"),
                              json_object_get(result, "memory_usage_byte"),
                              json_object_get(result, "exit_codes"), result,
                              amount_at(result, "user") + amount_at(result, "system")};
}

/* A quantity is {"value": 0.1, "unit": "second"}. It counts as 0 where it is absent. */
static bool read_quantity(const struct importer *reader, const json_t *run, const char *key,
                          const char *wanted, double *value)
{
    const char *unit = text_at(json_object_get(run, key), "unit");

    *value = amount_at(json_object_get(run, key), "value");
    return !unit || strcmp(unit, wanted) == 0 ||
           bb_fail(reader->failure, "%s: %s has the unit '%s', not %s", reader->name, key, unit,
                   wanted);
}

static bool runs_of_schema_2(const struct importer *reader, const json_t *result,
                             struct run_lists *runs)
{
    const json_t *measurements = json_object_get(result, "measurements");
    const json_t *summary = json_object_get(json_object_get(result, "summary"), "time_wall_clock");
    const char *unit = text_at(summary, "unit");
    json_t *times = json_adopt(reader->arena, json_array());
    json_t *memory = json_adopt(reader->arena, json_array());
    json_t *codes = json_adopt(reader->arena, json_array());

    *runs = (struct run_lists){times, memory, codes,
                               unit && strcmp(unit, "second") == 0 ? summary : NULL};
    for (size_t i = 0; i < json_array_size(measurements); i++) {
        const json_t *run = json_array_get(measurements, i);
        double seconds = 0;
        double user = 0;
        double system = 0;
        double bytes = 0;
        if (!read_quantity(reader, run, "time_wall_clock", "second", &seconds) ||
            !read_quantity(reader, run, "time_user", "second", &user) ||
            !read_quantity(reader, run, "time_system", "second", &system) ||
            !read_quantity(reader, run, "memory_peak_resident", "byte", &bytes))
            return false;
        json_array_append_new(times, json_real(seconds));
        json_array_append_new(memory, json_real(bytes));
        json_array_append(codes, json_object_get(run, "exit_code"));
        runs->cpu_seconds += (user + system) / (double)json_array_size(measurements);
    }
    return true;
}

/* With --ignore-failure, a failed run has a time like any other. A signal gives a code of null. */
static const char *find_error(struct arena *arena, const json_t *codes)
{
    const json_t *last = NULL;
    size_t failures = 0;

    for (size_t i = 0; i < json_array_size(codes); i++) {
        const json_t *code = json_array_get(codes, i);
        if (!json_is_number(code) || json_number_value(code) != 0) {
            failures++;
            last = code;
        }
    }
    if (failures == 0)
        return NULL;
    return arena_format(arena, "it failed in %zu of %zu runs, %s", failures, json_array_size(codes),
                        json_is_number(last)
                            ? arena_format(arena, "with exit code %.0f", json_number_value(last))
                            : "without an exit code");
}

static void read_runs(const struct importer *reader, struct run_lists runs, struct imported *entry)
{
    struct result_case *measured = &entry->measured;
    const size_t count = json_array_size(runs.times);
    const char *centre = amount_at(runs.summary, "median") > 0 ? "median" : "mean";
    size_t zeros = 0;

    for (size_t i = 0; i < count; i++) {
        const json_t *time = json_array_get(runs.times, i);
        const bool is_zero = json_is_number(time) && json_number_value(time) == 0;
        zeros += is_zero;
        if (is_zero || results_plausible(json_number_value(time)))
            import_round(reader, measured, is_zero ? LEAST_SECONDS : json_number_value(time),
                         runs.cpu_seconds);
    }
    for (size_t i = 0; i < json_array_size(runs.memory); i++)
        measured->peak_bytes =
            fmax(measured->peak_bytes, json_number_value(json_array_get(runs.memory, i)));
    measured->iterations = (double)measured->round_count;
    measured->deviation = amount_at(runs.summary, "stddev");
    if (zeros > 0)
        measured->remark = arena_format(
            reader->arena, "%zu of %zu runs took no measurable time, and count as 1 ns", zeros,
            count);
    if (measured->round_count < count)
        measured->remark =
            arena_format(reader->arena, "%zu of %zu runs have no time, and are left out",
                         count - measured->round_count, count);
    if (measured->round_count == 0 && amount_at(runs.summary, centre) > 0) {
        measured->aggregate = centre;
        import_round(reader, measured, amount_at(runs.summary, centre), runs.cpu_seconds);
    }
    entry->error = find_error(reader->arena, runs.codes);
}

/* "level=1, file=a" of all its parameters, or of those that its text does not show; or NULL. */
static const char *describe_parameters(struct arena *arena, const struct imported *entry, bool all)
{
    struct strings parts = {0};

    for (size_t i = 0; i < entry->keys.count; i++)
        if (all || !strstr(entry->measured.kernel, entry->values.items[i]))
            strings_add(arena, &parts,
                        arena_format(arena, "%s=%s", entry->keys.items[i], entry->values.items[i]));
    return parts.count > 0 ? strings_join(arena, parts, ", ") : NULL;
}

static bool read_command(struct importer *reader, json_t *result, bool is_schema_2)
{
    struct arena *arena = reader->arena;
    const char *command = text_at(result, "command");
    const char *text = text_at(result, "name") ? text_at(result, "name") : command;
    json_t *parameters = json_object_get(result, "parameters");
    struct imported entry = {{.name = text, .kernel = text},
                             .is_baseline = json_is_true(json_object_get(result, "is_reference"))};
    struct run_lists runs = runs_of_schema_1(result);
    const char *key = NULL;
    json_t *value = NULL;

    if (!command)
        return bb_fail(reader->failure, "%s is damaged: result %zu has no command", reader->name,
                       reader->count + 1);
    if (is_schema_2 && !runs_of_schema_2(reader, result, &runs))
        return false;
    json_object_foreach(parameters, key, value) import_setting(
        arena, &entry, key,
        setting_text(arena, json_is_object(value) ? json_object_get(value, "value") : value));
    if (text_at(result, "parameter"))
        import_setting(arena, &entry, "parameter", text_at(result, "parameter"));
    const char *unseen = describe_parameters(arena, &entry, false);
    if (unseen)
        entry.measured.name = arena_format(arena, "%s (%s)", text, unseen);
    entry.detail_is_setting = entry.keys.count > 0;
    entry.detail = text == command ? NULL : command;
    if (entry.detail_is_setting)
        entry.detail = describe_parameters(arena, &entry, true);
    read_runs(reader, runs, &entry);
    *ARENA_PUSH(arena, reader->entries, reader->count) = entry;
    return true;
}

/* Puts each parameter's name in place of its value, or the reverse. */
static const char *translate(struct arena *arena, const char *text, const struct imported *command,
                             bool to_names)
{
    for (size_t i = 0; i < command->keys.count; i++) {
        const char *name = arena_format(arena, "{%s}", command->keys.items[i]);
        const char *value = command->values.items[i];
        if (to_names && *value == '\0')
            continue;
        g_auto(GStrv) parts = g_strsplit(text, to_names ? value : name, -1);
        text = arena_adopt(arena, g_strjoinv(to_names ? name : value, parts));
    }
    return text;
}

/* The commands that come at one place among those with the same parameters: one as it was typed. */
struct group {
    struct imported **members;
    size_t count;
};

/*
 * The file has "gzip -1 file1", not the "gzip -{level} file1" that was typed. That is the guess
 * from which all the group's commands follow. Gives NULL if there is none.
 */
static const char *find_template(struct arena *arena, struct group group)
{
    for (size_t source = 0; source < group.count && source < MAX_SOURCES; source++) {
        const char *guess =
            translate(arena, group.members[source]->measured.kernel, group.members[source], true);
        size_t i = 0;
        while (i < group.count && strcmp(translate(arena, guess, group.members[i], false),
                                         group.members[i]->measured.kernel) == 0)
            i++;
        if (i == group.count)
            return guess;
    }
    return NULL;
}

static size_t find_groups(const struct importer *reader, struct group *groups)
{
    struct arena *arena = reader->arena;
    size_t *seen = arena_alloc(arena, reader->count, sizeof *seen);
    struct name_index settings = {0};
    size_t count = 0;

    for (struct imported *entry = reader->entries; entry < reader->entries + reader->count;
         entry++) {
        const char *parameters = describe_parameters(arena, entry, true);
        if (!parameters)
            continue;
        const size_t place = seen[name_index_add(arena, &settings, parameters)]++;
        *ARENA_PUSH(arena, groups[place].members, groups[place].count) = entry;
        count = place < count ? count : place + 1;
    }
    return count;
}

static bool is_always_a_number(struct group group, const char *key)
{
    for (size_t i = 0; i < group.count; i++) {
        const struct imported *entry = group.members[i];
        const size_t index = strings_index(entry->keys, key);
        char *end = NULL;
        if (index < entry->keys.count && (!isfinite(strtod(entry->values.items[index], &end)) ||
                                          end == entry->values.items[index] || *end != '\0'))
            return false;
    }
    return true;
}

/* With one command typed, as in "{tool} file", a parameter of words names the things to compare. */
static void keep_numeric_settings(struct arena *arena, struct group group)
{
    struct strings words = {0};

    for (size_t k = 0; k < group.members[0]->keys.count; k++)
        if (!is_always_a_number(group, group.members[0]->keys.items[k]))
            strings_add(arena, &words, group.members[0]->keys.items[k]);
    for (size_t i = 0; i < group.count; i++) {
        struct imported *entry = group.members[i];
        const struct imported whole = *entry;
        entry->keys = entry->values = (struct strings){0};
        for (size_t k = 0; k < whole.keys.count; k++) {
            const char *key = whole.keys.items[k];
            const char *value = whole.values.items[k];
            if (!strings_has(words, key))
                import_setting(arena, entry, key, value);
            else if (!strstr(entry->measured.kernel, value))
                entry->measured.kernel =
                    arena_format(arena, "%s (%s=%s)", entry->measured.kernel, key, value);
        }
        entry->detail_is_setting = entry->keys.count > 0;
    }
}

static void name_kernels(const struct importer *reader)
{
    struct arena *arena = reader->arena;
    struct group *groups = arena_alloc(arena, reader->count, sizeof *groups);
    size_t count = find_groups(reader, groups);

    if (count == 1) {
        keep_numeric_settings(arena, groups[0]);
        groups[0] = (struct group){0};
        count = find_groups(reader, groups);
    }
    for (size_t place = 0; place < count; place++) {
        const char *template = find_template(arena, groups[place]);
        for (size_t i = 0; i < groups[place].count && template; i++)
            groups[place].members[i]->measured.kernel = template;
    }
}

/* In schema 1, a peak is the greatest of all commands so far: only a new record is a command's own.
 */
static void drop_inherited_peaks(const struct importer *reader)
{
    double record = 0;

    for (size_t i = 0; i < reader->count; i++) {
        double *peak = &reader->entries[i].measured.peak_bytes;
        if (*peak > 0 && *peak <= record)
            strings_add_once(
                reader->arena, &reader->results->notes,
                "Some commands have no peak memory: hyperfine gave them an earlier command's.");
        *peak = *peak > record ? *peak : 0;
        record = fmax(record, *peak);
    }
}

bool hyperfine_parse(struct importer *reader, const json_t *document)
{
    const json_t *results = json_object_get(document, "results");
    const json_t *schema = json_object_get(document, "schema_version");
    const char *primary = text_at(document, "primary_metric");
    const bool is_schema_2 = json_number_value(schema) == 2;

    if (schema && !is_schema_2 && json_number_value(schema) != 1)
        return bb_fail(
            reader->failure,
            "%s has the schema_version %s, and this boardbench reads hyperfine's schemas 1 "
            "and 2; use a newer one",
            reader->name,
            (const char *)arena_adopt(reader->arena, json_dumps(schema, JSON_ENCODE_ANY)));
    for (size_t i = 0; i < json_array_size(results); i++)
        if (!read_command(reader, json_array_get(results, i), is_schema_2))
            return false;
    if (primary && strcmp(primary, "time_wall_clock") != 0)
        strings_add(
            reader->arena, &reader->results->notes,
            arena_format(
                reader->arena,
                "The figures are wall-clock times, though hyperfine's primary metric was %s.",
                primary));
    if (!is_schema_2)
        drop_inherited_peaks(reader);
    name_kernels(reader);
    return true;
}
