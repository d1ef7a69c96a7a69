#include "formats/import.h"

#include "base/name_index.h"
#include "formats/context.h"

static const double THRESHOLD = 0.02;

/* Such a file names no CPU, and its clock rate wanders from run to run. */
static const char *describe_host(struct arena *arena, const struct result_machine *machine)
{
    if (machine->cpus == 0)
        return machine->host ? machine->host : "an unnamed machine";
    return arena_format(arena, "%s with %.0f CPU%s", machine->host ? machine->host : "a host",
                        machine->cpus, machine->cpus == 1 ? "" : "s");
}

void import_start(const struct importer *reader, const struct origin *origin, const json_t *context)
{
    struct results *results = reader->results;

    *results = (struct results){
        .origin = origin,
        .metric = origin == &ORIGIN_HYPERFINE ? &METRIC_PROCESS : &METRIC_TIME,
        .path = reader->name,
        .name = results_name(reader->arena, reader->name),
        .machine = context_machine(reader->arena, context),
        .threshold = THRESHOLD,
        .confidence = STANDARD_CONFIDENCE,
    };
    results->cpu = describe_host(reader->arena, &results->machine);
    *ARENA_PUSH(reader->arena, results->builds, results->build_count) =
        (struct result_build){"unknown", "", "", "", ""};
}

void import_setting(struct arena *arena, struct imported *entry, const char *key, const char *value)
{
    strings_add(arena, &entry->keys, key);
    strings_add(arena, &entry->values, value);
}

void import_round(const struct importer *reader, struct result_case *measured, double seconds,
                  double cpu_seconds)
{
    double *slice = arena_alloc(reader->arena, 1, sizeof *slice);

    *slice = seconds;
    *ARENA_PUSH(reader->arena, measured->rounds, measured->round_count) =
        (struct result_round){seconds, slice, 1, cpu_seconds};
}

/*
 * Adds their details, or their numbers, to entries that share a name. A number comes with the
 * total, so that it matches nothing in a file where one of them has come or gone.
 */
static void tell_apart(const struct importer *reader, bool by_detail)
{
    struct arena *arena = reader->arena;
    struct name_index names = {0};
    size_t *totals = arena_alloc(arena, reader->count, sizeof *totals);
    size_t *seen = arena_alloc(arena, reader->count, sizeof *seen);

    for (size_t i = 0; i < reader->count; i++)
        totals[name_index_add(arena, &names, reader->entries[i].measured.name)]++;
    for (struct imported *entry = reader->entries; entry < reader->entries + reader->count;
         entry++) {
        const size_t number = name_index_find(&names, entry->measured.name);
        if (by_detail && entry->detail)
            entry->measured.labelled =
                arena_format(arena, "%s (%s)", entry->measured.name, entry->detail);
        if (totals[number] == 1 || (by_detail && !entry->detail))
            continue;
        const char *mark = by_detail
                               ? entry->detail
                               : arena_format(arena, "%zu of %zu", ++seen[number], totals[number]);
        entry->measured.name = arena_format(arena, "%s (%s)", entry->measured.name, mark);
        if (!by_detail || !entry->detail_is_setting)
            entry->measured.kernel = arena_format(arena, "%s (%s)", entry->measured.kernel, mark);
    }
}

static void add_case(const struct importer *reader, const struct imported *entry,
                     struct name_index *settings)
{
    struct arena *arena = reader->arena;
    struct results *results = reader->results;
    const size_t index = name_index_add(
        arena, settings,
        strings_join(arena, strings_concat(arena, entry->keys, entry->values), "\n"));

    if (index == results->dataset_count)
        *ARENA_PUSH(arena, results->datasets, results->dataset_count) =
            (struct result_dataset){.family = results->name,
                                    .name = "",
                                    .keys = entry->keys,
                                    .values = entry->values,
                                    .item = results->origin->item,
                                    .items = 1};
    struct result_dataset *dataset = &results->datasets[index];
    struct result_case *measured = ARENA_PUSH(arena, dataset->cases, dataset->case_count);
    *measured = entry->measured;
    measured->build = &results->builds[0];
    if (!dataset->baseline || entry->is_baseline)
        dataset->baseline = measured->kernel;
    if (measured->round_count > results->rounds)
        results->rounds = measured->round_count;
}

void import_finish(const struct importer *reader)
{
    struct results *results = reader->results;
    struct name_index settings = {0};

    tell_apart(reader, true);
    tell_apart(reader, false);
    for (const struct imported *entry = reader->entries; entry < reader->entries + reader->count;
         entry++) {
        struct result_unmeasured unmeasured = {results->name, entry->measured.name,
                                               results->builds[0].name, entry->error};
        if (entry->error) {
            *ARENA_PUSH(reader->arena, results->failed, results->failed_count) = unmeasured;
        } else if (entry->measured.round_count == 0) {
            unmeasured.reason = entry->skipped ? entry->skipped : "no usable time";
            *ARENA_PUSH(reader->arena, results->skipped, results->skipped_count) = unmeasured;
        } else {
            add_case(reader, entry, &settings);
        }
    }
    for (size_t i = 0; i < results->dataset_count; i++)
        for (size_t k = 0; k < results->datasets[i].case_count; k++)
            results->datasets[i].cases[k].dataset = &results->datasets[i];
}
