#include "results/write.h"

#include "analysis/statistics.h"
#include "measure/machine.h"
#include "results/results.h"

#include <inttypes.h>
#include <math.h>

/* Six digits are more than any measurement has, and keep the file small. */
static json_t *measured(double number)
{
    char text[32];

    snprintf(text, sizeof text, "%.6g", number);
    return json_real(strtod(text, NULL));
}

/* A coarse clock can read no time at all, and no ratio can be taken of that. */
static json_t *nanoseconds(double seconds)
{
    return measured(fmax(seconds * 1e9, 1e-3));
}

static json_t *hash(uint64_t value)
{
    return json_sprintf("%016" PRIx64, value);
}

static const char *metric_of(const struct trial *trial)
{
    return METRIC_NAMES[trial->options.count_instructions ? METRIC_INSTRUCTIONS : METRIC_TIME];
}

static json_t *settings_of(const struct dataset *dataset)
{
    const struct bb_setting *settings = dataset->family->descriptor->settings;
    json_t *object = json_object();

    for (size_t i = 0; settings[i].name; i++) {
        const char *text = dataset->spelled[i];
        if (!text)
            continue;
        json_t *number =
            settings[i].kind == BB_CHOICE ? NULL : json_loads(text, JSON_DECODE_ANY, NULL);
        json_object_set_new(object, settings[i].name, number ? number : json_from_text(text));
    }
    return object;
}

static const char *baseline_of(const struct trial *trial, const struct run_facts *facts,
                               const struct family *family)
{
    const char *chosen = NULL;

    for (size_t i = 0; i < trial->selection->kernel_count; i++) {
        const struct kernel *kernel = trial->selection->kernels[i];
        const char *usual = family->descriptor->baseline;
        if (kernel->family != family)
            continue;
        if (names_has(facts->baselines, kernel->full_name))
            return kernel->name;
        if (!chosen || (usual && strcmp(kernel->name, usual) == 0))
            chosen = kernel->name;
    }
    return chosen;
}

static json_t *describe_dataset(const struct trial *trial, const struct run_facts *facts,
                                const struct trial_dataset *entry)
{
    const struct dataset *dataset = entry->dataset;
    const struct bb_family *family = dataset->family->descriptor;
    const char *const remarks[] = {
        family->note, entry->note,
        entry->expectation == FROM_SPOT_CHECK
            ? "The reference is slow here: answers were checked in samples, and against each other."
            : NULL};
    json_t *notes = json_array();

    for (size_t i = 0; i < sizeof remarks / sizeof *remarks; i++)
        if (remarks[i])
            json_array_append_new(notes, json_from_text(remarks[i]));
    return json_pack("{s:s, s:o, s:o, s:o, s:o, s:o, s:I, s:I, s:s, s:o}", "family",
                     dataset->family->name, "dataset", json_from_text(dataset->name), "settings",
                     settings_of(dataset), "source", json_from_text(dataset->source), "checksum",
                     hash(entry->checksum), "item", json_from_text(family->item), "items",
                     (json_int_t)entry->items, "inputs", (json_int_t)entry->pool.count, "baseline",
                     baseline_of(trial, facts, dataset->family), "notes", notes);
}

/* Appends an entry about a module, and returns it for more keys. */
static json_t *add_absence(json_t *list, const struct module *module, const char *reason)
{
    json_t *entry = json_pack("{s:s, s:s, s:s, s:o}", "family", module->kernel->family->name,
                              "kernel", module->kernel->name, "build", module->build->name,
                              "reason", json_from_text(reason));

    json_array_append_new(list, entry);
    return entry;
}

static void add_modules(struct arena *arena, const struct trial *trial, bool of_base, json_t *ours)
{
    json_t *fingerprints = json_object();
    json_t *skipped = json_array();
    json_t *failed = json_array();

    for (size_t i = 0; i < trial->selection->module_count; i++) {
        const struct trial_module *entry = &trial->modules[i];
        const struct module *module = entry->module;
        if (module->is_base != of_base)
            continue;
        json_object_set_new(
            fingerprints,
            arena_format(arena, "%s/%s", module->kernel->full_name, module->build->name),
            hash(entry->fingerprint));
        if (entry->skipped)
            add_absence(skipped, module, entry->skipped);
        if (entry->fault.reason) {
            json_t *fault = add_absence(failed, module, entry->fault.reason);
            json_object_set_new(fault, "detail", json_from_text(entry->fault.detail));
            json_object_set_new(fault, "replay", json_from_text(entry->fault.replay));
        }
    }
    for (size_t i = 0; i < trial->case_count; i++) {
        const struct trial_case *entry = &trial->cases[i];
        if (entry->skipped && entry->module->module->is_base == of_base)
            json_object_set_new(add_absence(skipped, entry->module->module, entry->skipped),
                                "dataset",
                                json_from_text(dataset_label(arena, entry->dataset->dataset)));
    }
    json_object_set_new(ours, "fingerprints", fingerprints);
    json_object_set_new(ours, "skipped", skipped);
    json_object_set_new(ours, "failed", failed);
}

static void add_builds(const struct catalog *selection, json_t *ours)
{
    json_t *builds = json_array();
    json_t *compilers = json_object();
    json_t *flags = json_object();

    for (size_t i = 0; i < selection->build_count; i++) {
        const struct build *build = selection->builds[i];
        json_array_append_new(builds, json_pack("{s:s, s:s, s:s}", "name", build->name, "compiler",
                                                build->compiler, "level", build->level));
        json_object_set_new(compilers, build->compiler, json_string(build->version));
        json_object_set_new(flags, build->name, json_string(build->flags));
    }
    json_object_set_new(ours, "builds", builds);
    json_object_set_new(ours, "compilers", compilers);
    json_object_set_new(ours, "flags", flags);
}

static json_t *describe_run(struct arena *arena, const struct trial *trial,
                            const struct run_facts *facts)
{
    json_t *datasets = json_array();
    json_t *ours = json_pack(
        "{s:i, s:s, s:s, s:I, s:o, s:o, s:I, s:b, s:f, s:s*, s:o}", "format", RESULTS_FORMAT,
        "version", facts->version, "revision", facts->revision, "seed",
        (json_int_t)trial->options.seed, "command", json_from_text(trial->options.command), "cpu",
        json_from_text(machine_cpu_name(arena)), "rounds", (json_int_t)trial->rounds_done,
        "partial", facts->partial, "threshold", facts->threshold, "baseline_build",
        facts->baseline_build, "datasets", datasets);

    for (size_t i = 0; i < trial->dataset_count; i++)
        json_array_append_new(datasets, describe_dataset(trial, facts, &trial->datasets[i]));
    add_builds(trial->selection, bb_must(ours));
    add_modules(arena, trial, facts->of_base, ours);
    json_object_set_new(ours, "metric", json_string(metric_of(trial)));
    if (facts->shard > 0)
        json_object_update_new(ours, json_pack("{s:I, s:I}", "shard", (json_int_t)facts->shard,
                                               "shard_count", (json_int_t)facts->shard_count));
    return ours;
}

static const char *case_name(struct arena *arena, const struct trial_case *entry)
{
    const struct module *module = entry->module->module;
    const struct dataset *dataset = entry->dataset->dataset;
    const struct names assignments = dataset_assignments(arena, dataset);

    return arena_format(arena, "%s/%s/%s%s%s", module->kernel->full_name, module->build->name,
                        dataset->name, assignments.count ? "/" : "",
                        names_join(arena, assignments, "/"));
}

static json_t *timed_figures(const struct trial_case *entry, size_t round)
{
    const struct pace *pace = &entry->pace;
    struct round_times times = entry->rounds[round];
    json_t *slices = json_array();

    for (size_t i = 0; i < pace->slices; i++)
        json_array_append_new(slices, nanoseconds(times.real[i]));
    const double seconds = fmax(median(times.real, pace->slices), 1e-12);
    json_t *figures =
        json_pack("{s:I, s:o, s:o, s:o, s:o, s:o}", "iterations",
                  (json_int_t)(pace->slices * pace->batches * pace->calls), "real_time",
                  nanoseconds(seconds), "cpu_time", nanoseconds(median(times.cpu, pace->slices)),
                  "items_per_second", measured((double)entry->dataset->items / seconds),
                  "overhead_time", nanoseconds(pace->overhead_seconds), "slice_times", slices);
    if (times.counters[COUNTER_CYCLES] > 0)
        json_object_update_new(
            figures,
            json_pack("{s:o, s:o, s:o}", "cycles", measured(times.counters[COUNTER_CYCLES]),
                      "instructions", measured(times.counters[COUNTER_INSTRUCTIONS]),
                      "branch_misses", measured(times.counters[COUNTER_BRANCH_MISSES])));
    return figures;
}

/* An instruction stands as a nanosecond, for the tools that know only time. */
static json_t *counted_figures(const struct trial_case *entry)
{
    const struct simulation *counts = &entry->simulation;
    const double count = (double)counts->instructions;

    return json_pack("{s:i, s:f, s:f, s:o, s:[f], s:I, s:I, s:I, s:I}", "iterations", 1,
                     "real_time", count, "cpu_time", count, "items_per_second",
                     measured((double)entry->dataset->items * 1e9 / count), "slice_times", count,
                     "instructions", (json_int_t)counts->instructions, "simulated_branch_misses",
                     (json_int_t)counts->branch_misses, "simulated_l1_misses",
                     (json_int_t)counts->l1_misses, "simulated_last_level_misses",
                     (json_int_t)counts->last_level_misses);
}

static json_t *describe_round(const struct trial *trial, const struct run_facts *facts,
                              const struct trial_case *entry, const char *name, size_t round)
{
    const struct module *module = entry->module->module;
    const struct dataset *dataset = entry->dataset->dataset;
    json_t *row =
        json_pack("{s:o, s:I, s:i, s:o, s:s, s:I, s:I, s:i, s:s}", "name", json_from_text(name),
                  "family_index", (json_int_t)(entry - trial->cases), "per_family_instance_index",
                  0, "run_name", json_from_text(name), "run_type", "iteration", "repetitions",
                  (json_int_t)trial->rounds_done, "repetition_index", (json_int_t)round, "threads",
                  1, "time_unit", "ns");

    json_object_update_new(row, trial->options.count_instructions ? counted_figures(entry)
                                                                  : timed_figures(entry, round));
    json_object_update_new(
        row, json_pack("{s:s, s:s, s:s, s:o, s:o, s:s, s:s, s:I}", "family", dataset->family->name,
                       "kernel", module->kernel->name, "build", module->build->name, "dataset",
                       json_from_text(dataset->name), "settings", settings_of(dataset), "metric",
                       metric_of(trial), "revision", facts->revision, "extra_bytes",
                       (json_int_t)entry->extra_bytes));
    return bb_must(row);
}

json_t *results_document(struct arena *arena, const struct trial *trial,
                         const struct run_facts *facts)
{
    json_t *context = machine_context(arena);
    json_t *rows = json_array();

    json_object_set_new(context, "executable", json_from_text(facts->executable));
    json_object_set_new(context, "boardbench", describe_run(arena, trial, facts));
    for (const struct trial_case *entry = trial->cases; entry < trial->cases + trial->case_count;
         entry++) {
        if (!trial_case_stands(entry) || entry->module->module->is_base != facts->of_base)
            continue;
        const char *name = case_name(arena, entry);
        for (size_t round = 0; round < trial->rounds_done; round++)
            json_array_append_new(rows, describe_round(trial, facts, entry, name, round));
    }
    return json_adopt(arena, json_pack("{s:O, s:o}", "context", context, "benchmarks", rows));
}

bool results_write(struct arena *arena, const json_t *document, const char *path,
                   struct bb_failure *failure)
{
    const json_t *rows = json_object_get(document, "benchmarks");
    const size_t digits = JSON_REAL_PRECISION(15);
    struct draft draft;

    if (!draft_open(arena, path, &draft, failure))
        return false;
    fputs("{\n\"context\": ", draft.out);
    json_dumpf(json_object_get(document, "context"), draft.out, digits | JSON_INDENT(1));
    fputs(",\n\"benchmarks\": [", draft.out);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        fputs(i > 0 ? ",\n" : "\n", draft.out);
        json_dumpf(json_array_get(rows, i), draft.out, digits | JSON_COMPACT);
    }
    fputs("\n]\n}\n", draft.out);
    return draft_commit(&draft, failure);
}
