#include "formats/write.h"

#include "base/file.h"
#include "base/machine.h"
#include "formats/claims.h"
#include "formats/comparisons.h"

#include <math.h>

/* Six digits are more than any measurement has, and keep the file small. */
static json_t *measured(double number)
{
    char text[32];

    snprintf(text, sizeof text, "%.6g", number);
    return json_real(strtod(text, NULL));
}

static json_t *whole(double number)
{
    return json_integer((json_int_t)number);
}

static json_t *whole_if_exact(double number)
{
    return number == floor(number) ? whole(number) : json_real(number);
}

/* An instruction stands as a nanosecond, for the tools that know only time. */
static json_t *cost(const struct metric *metric, double value)
{
    return metric->exact ? json_real(metric_figure(metric, value))
                         : measured(value * metric->scale);
}

static json_t *costs(const struct metric *metric, const double *values, size_t count)
{
    json_t *array = json_array();

    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, cost(metric, values[i]));
    return array;
}

/* The object under that key, which is added if need be. */
static json_t *section(json_t *parent, const char *key)
{
    if (!json_object_get(parent, key))
        json_object_set_new(parent, key, json_object());
    return json_object_get(parent, key);
}

static void add_times(json_t *row, const struct metric *metric, const struct result_case *subject,
                      const struct result_round *round)
{
    json_object_set_new(row, "iterations",
                        whole(subject->iterations / (double)subject->round_count));
    json_object_set_new(row, "real_time", cost(metric, round->cost));
    json_object_set_new(row, "cpu_time", cost(metric, round->cpu_cost));
    if (!metric->may_be_zero)
        json_object_set_new(
            row, "items_per_second",
            measured(subject->dataset->items * 1e9 / (round->cost * metric->scale)));
    if (!metric->exact)
        json_object_set_new(row, "overhead_time", cost(metric, subject->overhead_seconds));
    json_object_set_new(row, "slice_times", costs(metric, round->slices, round->slice_count));
    if (!metric->exact && strcmp(subject->dataset->item, "byte") == 0)
        json_object_set(row, "bytes_per_second", json_object_get(row, "items_per_second"));
    if (round->disturbed_slices > 0)
        json_object_set_new(row, "disturbed_slices", whole((double)round->disturbed_slices));
    if (round->placement_count > 0)
        json_object_set_new(row, "placement_times",
                            costs(metric, round->placement_costs, round->placement_count));
    if (subject->placements > 0) {
        json_object_set_new(row, "placements", whole((double)subject->placements));
        json_object_set_new(row, "placement", whole((double)round->placement));
    }
    if (subject->placement_spread > 0) {
        json_object_set_new(row, "placement_spread", measured(subject->placement_spread));
        json_object_set_new(row, "placement_spread_low", measured(subject->placement_spread_low));
    }
}

static void add_events(json_t *row, const struct metric *metric, const struct result_case *subject,
                       const struct result_round *round)
{
    if (metric->is_simulated) {
        json_object_set_new(row, "instructions", whole(round->cost));
        json_object_set_new(row, "simulated_branch_misses", whole(subject->branch_misses));
        json_object_set_new(row, "simulated_l1_misses", whole(subject->cache_misses));
        json_object_set_new(row, "simulated_last_level_misses", whole(subject->last_level_misses));
    }
    if (round->cycles > 0) {
        json_object_set_new(row, "cycles", measured(round->cycles));
        json_object_set_new(row, "instructions", measured(round->instructions));
        json_object_set_new(row, "branch_misses", measured(round->branch_misses));
    }
    if (round->has_cache_misses) {
        json_object_set_new(row, "l1_misses", measured(round->cache_misses));
        json_object_set_new(row, "last_level_misses", measured(round->last_level_misses));
    }
}

static void add_counts(json_t *row, const struct result_case *subject)
{
    for (size_t i = 0; i < subject->count_count; i++) {
        const struct result_count *count = &subject->counts[i];
        json_object_set_new(section(row, "counts"), count->name, json_real(count->value));
        if (count->high > count->low)
            json_object_set_new(section(row, "count_intervals"), count->name,
                                json_pack("[f, f]", count->low, count->high));
    }
}

static json_t *describe_round(const struct results *results, const struct result_case *subject,
                              size_t index, size_t round)
{
    const struct result_dataset *dataset = subject->dataset;
    json_t *row = bb_must(json_pack(
        "{s:o, s:I, s:i, s:o, s:s, s:I, s:I, s:o, s:s}", "name", json_from_text(subject->name),
        "family_index", (json_int_t)index, "per_family_instance_index", 0, "run_name",
        json_from_text(subject->name), "run_type", "iteration", "repetitions",
        (json_int_t)subject->round_count, "repetition_index", (json_int_t)round, "threads",
        whole(subject->threads), "time_unit", "ns"));

    add_times(row, results->metric, subject, &subject->rounds[round]);
    add_events(row, results->metric, subject, &subject->rounds[round]);
    json_object_update_new(
        row,
        json_pack("{s:s, s:o, s:s, s:o, s:O, s:s, s:s*, s:o, s:o*}", "family", dataset->family,
                  "kernel", json_from_text(subject->kernel), "build", subject->build->name,
                  "dataset", json_from_text(dataset->name), "settings", dataset->settings, "metric",
                  results->metric->name, "revision", subject->revision, "extra_bytes",
                  whole(subject->extra_bytes), "remark", json_from_optional_text(subject->remark)));
    if (subject->unverified || subject->unchecked)
        json_object_set_new(row, "verified", json_false());
    if (subject->printed_unit) {
        json_object_set_new(row, "printed_unit", json_from_text(subject->printed_unit));
        json_object_set_new(row, "rate", json_boolean(subject->is_rate));
    }
    if (subject->conf_flags)
        json_object_set_new(row, "conf_flags", json_from_text(subject->conf_flags));
    add_counts(row, subject);
    if (!subject->unverified)
        json_object_set_new(row, "input_bytes", whole(subject->input_bytes));
    if (subject->allocations.counted) {
        json_object_set_new(row, "allocations", whole_if_exact(subject->allocations.calls));
        json_object_set_new(row, "allocated_bytes", whole(subject->allocations.bytes));
        json_object_set_new(row, "peak_allocated_bytes", whole(subject->allocations.peak_bytes));
    }
    if (subject->limit > 0)
        json_object_set_new(row, "limit", whole(subject->limit));
    if (subject->peak_bytes > 0)
        json_object_set_new(row, "peak_bytes", whole(subject->peak_bytes));
    return row;
}

static json_t *describe_dataset(const struct result_dataset *dataset)
{
    return json_pack("{s:s, s:o, s:O, s:o*, s:s, s:o, s:o, s:I, s:o, s:o, s:o*}", "family",
                     dataset->family, "dataset", json_from_text(dataset->name), "settings",
                     dataset->settings, "source", json_from_optional_text(dataset->source),
                     "checksum", dataset->checksum, "item", json_from_text(dataset->item), "items",
                     whole(dataset->items), "inputs", (json_int_t)dataset->inputs, "baseline",
                     json_from_text(dataset->baseline), "notes", json_from_texts(dataset->notes),
                     "limit", dataset->limit > 0 ? json_real(round(dataset->limit)) : NULL);
}

static json_t *describe_unmeasured(const struct result_unmeasured *list, size_t count)
{
    json_t *array = json_array();

    for (const struct result_unmeasured *entry = list; entry < list + count; entry++)
        json_array_append_new(array, json_pack("{s:s, s:o, s:s, s:o, s:o*, s:o*, s:o*}", "family",
                                               entry->family, "kernel",
                                               json_from_text(entry->kernel), "build", entry->build,
                                               "reason", json_from_text(entry->reason), "dataset",
                                               json_from_optional_text(entry->dataset), "detail",
                                               json_from_optional_text(entry->detail), "replay",
                                               json_from_optional_text(entry->replay)));
    return array;
}

static void add_code(struct arena *arena, const struct result_case *subject, json_t *ours)
{
    const char *kernel = arena_format(arena, "%s/%s", subject->dataset->family, subject->kernel);

    if (subject->source && !json_object_get(section(ours, "sources"), kernel))
        json_object_set_new(section(ours, "sources"), kernel, json_from_text(subject->source));
    if (subject->code_bytes > 0)
        json_object_set_new(section(ours, "code"),
                            arena_format(arena, "%s/%s", kernel, subject->build->name),
                            json_pack("{s:o, s:o}", "bytes", whole(subject->code_bytes),
                                      "vector_bits", whole(subject->vector_bits)));
}

static void add_targets(const struct results *results, json_t *ours)
{
    json_t *builds = json_array();
    json_t *compilers = section(ours, "compilers");
    json_t *flags = section(ours, "flags");
    json_t *fingerprints = section(ours, "fingerprints");

    json_object_set_new(ours, "builds", builds);
    for (size_t i = 0; i < results->build_count; i++) {
        const struct result_build *build = &results->builds[i];
        json_array_append_new(builds, json_pack("{s:s, s:s, s:s}", "name", build->name, "compiler",
                                                build->compiler, "level", build->level));
        json_object_set_new(compilers, build->compiler, json_from_text(build->version));
        json_object_set_new(flags, build->name, json_from_text(build->flags));
    }
    for (size_t i = 0; i < results->modules.count; i++)
        json_object_set_new(fingerprints, results->modules.items[i],
                            json_string(results->fingerprints.items[i]));
    for (size_t i = 0; i + 1 < results->commands.count; i += 2)
        json_object_set_new(section(ours, "commands"), results->commands.items[i],
                            json_from_text(results->commands.items[i + 1]));
}

static json_t *describe_run(const struct results *results)
{
    const struct result_machine *machine = &results->machine;
    json_t *ours = bb_must(json_pack(
        "{s:i, s:s, s:s, s:s, s:I, s:o, s:o, s:s, s:I, s:b, s:f, s:f, s:b, s:s*, s:o, s:o, s:o}",
        "format", RESULTS_FORMAT, "version", results->version, "revision", results->revision,
        "program_revision", results->program_revision, "seed", (json_int_t)results->seed, "command",
        json_from_text(results->command), "cpu", json_from_text(results->cpu), "metric",
        results->metric->name, "rounds", (json_int_t)results->rounds, "partial", results->partial,
        "threshold", 100 * results->threshold, "alpha", results->confidence.alpha, "sequential",
        results->confidence.sequential, "baseline_build", results->baseline_build, "notes",
        json_from_texts(results->notes), "skipped",
        describe_unmeasured(results->skipped, results->skipped_count), "failed",
        describe_unmeasured(results->failed, results->failed_count)));

    add_targets(results, ours);
    claims_write(results, ours);
    if (machine->gates_per_second > 0)
        json_object_set_new(ours, "limits",
                            json_pack("{s:f, s:o, s:f}", "gates_per_second",
                                      round(machine->gates_per_second), "gate_inputs",
                                      whole(machine->gate_inputs), "bytes_per_second",
                                      round(machine->bytes_per_second)));
    if (results->shard > 0)
        json_object_update_new(ours, json_pack("{s:I, s:I}", "shard", (json_int_t)results->shard,
                                               "shard_count", (json_int_t)results->shard_count));
    return ours;
}

json_t *results_document(struct arena *arena, const struct results *results)
{
    json_t *context = json_deep_copy(results->machine.context);
    json_t *ours = describe_run(results);
    json_t *datasets = json_array();
    json_t *rows = json_array();
    size_t index = 0;

    json_object_set_new(ours, "datasets", datasets);
    section(ours, "sources");
    for (size_t i = 0; i < results->dataset_count; i++) {
        const struct result_dataset *dataset = &results->datasets[i];
        json_array_append_new(datasets, describe_dataset(dataset));
        for (size_t k = 0; k < dataset->case_count; k++, index++) {
            add_code(arena, &dataset->cases[k], ours);
            for (size_t round = 0; round < dataset->cases[k].round_count; round++)
                json_array_append_new(rows,
                                      describe_round(results, &dataset->cases[k], index, round));
        }
    }
    json_object_set_new(ours, "comparisons", comparisons_of_run(arena, results));
    json_object_set_new(context, "executable", json_from_text(results->executable));
    json_object_set_new(context, "boardbench", ours);
    return json_adopt(arena, json_pack("{s:o, s:o}", "context", context, "benchmarks", rows));
}

json_t *results_empty_document(struct arena *arena, const char *command)
{
    json_t *context = json_deep_copy(machine_context(arena));

    json_object_set_new(context, "boardbench",
                        json_pack("{s:i, s:s, s:o}", "format", RESULTS_FORMAT, "version",
                                  BOARDBENCH_VERSION, "command", json_from_text(command)));
    return json_adopt(arena, json_pack("{s:o, s:[]}", "context", context, "benchmarks"));
}

bool results_write(struct arena *arena, const json_t *document, const char *folder,
                   struct bb_failure *failure)
{
    const json_t *rows = json_object_get(document, "benchmarks");
    const size_t digits = JSON_REAL_PRECISION(15);
    struct draft draft;

    if (!draft_open(arena, arena_format(arena, "%s/results.json", folder), &draft, failure))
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
