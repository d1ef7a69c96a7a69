/* From the state of an experiment to its results. */
#include "measure/state.h"

#include "base/machine.h"
#include "base/text.h"
#include "formats/context.h"
#include "stats/speedup.h"

#include <inttypes.h>

static const char *hex(struct arena *arena, uint64_t value)
{
    return arena_format(arena, "%016" PRIx64, value);
}

static const char *module_name(struct arena *arena, const struct target *target)
{
    return arena_format(arena, "%s/%s/%s", target->family->name, target->name, target->build->name);
}

static struct result_build describe_build(const struct build *build)
{
    return (struct result_build){build->name, build->compiler, build->level, build->version,
                                 build->flags};
}

static void add_setting(struct arena *arena, struct result_dataset *into, const char *key,
                        const char *text, bool is_choice)
{
    json_t *number = is_choice ? NULL : json_loads(text, JSON_DECODE_ANY, NULL);

    strings_add(arena, &into->keys, key);
    strings_add(arena, &into->values, text);
    json_object_set_new(into->settings, key, number ? number : json_from_text(text));
}

static struct result_dataset describe_dataset(const struct experiment *experiment,
                                              const struct experiment_dataset *entry)
{
    struct arena *arena = experiment->arena;
    const struct dataset *dataset = entry->dataset;
    const struct bb_family *family = dataset->family->descriptor;
    struct result_dataset described = {
        .family = dataset->family->name,
        .name = dataset->name,
        .source = dataset->source,
        .checksum = hex(arena, entry->checksum),
        .item = family->item,
        .items = (double)entry->items,
        .limit = entry->limit,
        .baseline = plan_baseline(experiment->plan, dataset),
        .settings = json_adopt(arena, json_object()),
        .inputs = entry->pool.count,
        .edge_cases = entry->edge_cases.count,
        .spot_checked = entry->expectation == FROM_SPOT_CHECK,
        .notes = strings_concat(arena, strings_from(arena, (const char *[]){family->note, NULL}),
                                entry->notes),
        .cases = arena_alloc(arena, experiment->plan->target_count, sizeof *described.cases)};

    for (size_t i = 0; i < dataset->family->variant.count; i++) {
        char *value = arena_copy(arena, dataset->family->variant.items[i]);
        const char *macro = strsep(&value, "=");
        add_setting(arena, &described, macro, value, false);
    }
    for (size_t i = 0; family->settings[i].name; i++)
        if (dataset->spelled[i])
            add_setting(arena, &described, family->settings[i].name, dataset->spelled[i],
                        family->settings[i].kind == BB_CHOICE);
    if (dataset->threads > 0)
        add_setting(arena, &described, "threads", arena_format(arena, "%zu", dataset->threads),
                    false);
    if (described.spot_checked)
        strings_add(arena, &described.notes,
                    "The reference is slow here: answers were checked in samples, and against each "
                    "other.");
    return described;
}

static const struct result_build *build_of(struct arena *arena, const struct results *results,
                                           const struct build *build)
{
    const size_t index = strings_index(results_builds(arena, results), build->name);

    if (index < results->build_count)
        return &results->builds[index];
    struct result_build *unlisted = arena_alloc(arena, 1, sizeof *unlisted);
    *unlisted = describe_build(build);
    return unlisted;
}

static const struct result_case *add_case(const struct experiment *experiment,
                                          const struct experiment_case *entry,
                                          struct results *results)
{
    struct arena *arena = experiment->arena;
    const struct target *target = entry->target->target;
    const struct strings assignments = dataset_assignments(arena, entry->dataset->dataset);
    struct result_dataset *dataset = &results->datasets[entry->dataset - experiment->datasets];
    struct result_case *added = &dataset->cases[dataset->case_count++];
    struct bb_failure absent;
    struct bb_text source;

    *added = entry->result;
    added->dataset = dataset;
    added->name = arena_format(arena, "%s/%s%s%s", module_name(arena, target), dataset->name,
                               assignments.count ? "/" : "", strings_join(arena, assignments, "/"));
    added->kernel = target->name;
    added->build = build_of(arena, results, target->build);
    added->revision = target->revision;
    added->exact = results->metric->exact;
    added->unverified = !target->module;
    added->code_bytes = (double)entry->target->code_bytes;
    added->vector_bits = (double)entry->target->vector_bits;
    added->iterations =
        (double)(added->round_count * calls_per_round(entry->plan) * entry->dataset->repeats);
    const struct estimate spread = placement_cost_spread(arena, added);
    added->placement_spread = spread.median;
    added->placement_spread_low = spread.low;
    if (target->module)
        added->fingerprint = hex(arena, entry->target->fingerprint);
    if (target->module && target->module->recipe && target->module->recipe->conf.flags.count > 0)
        added->conf_flags = strings_command(arena, target->module->recipe->conf.flags);
    if (target->module && target->module->source_text)
        added->source = target->module->source_text;
    else if (target->module &&
             text_read_lines(arena, target->module->kernel->source, &source, &absent))
        added->source = source.content;
    if (added->round_count > results->rounds)
        results->rounds = added->round_count;
    return added;
}

/* The lists have room for every target and case, so that what is in them never moves. */
static const struct result_unmeasured *add_unmeasured(struct result_unmeasured *list, size_t *count,
                                                      const struct target *target,
                                                      const char *dataset, struct fault why)
{
    list[*count] = (struct result_unmeasured){
        target->family->name, target->name, target->build->name, why.reason, dataset,
        why.detail,           why.replay};
    return &list[(*count)++];
}

/* Returns why the target has no times at all, or NULL. */
static const struct result_unmeasured *
add_target(struct arena *arena, const struct experiment_target *entry, struct results *results)
{
    const struct target *target = entry->target;

    if (target->module) {
        strings_add(arena, &results->modules, module_name(arena, target));
        strings_add(arena, &results->fingerprints, hex(arena, entry->fingerprint));
    }
    if (target->command) {
        strings_add(arena, &results->commands, target->name);
        strings_add(arena, &results->commands, strings_command(arena, target->command->words));
    }
    if (entry->fault.reason)
        return add_unmeasured(results->failed, &results->failed_count, target, NULL, entry->fault);
    if (entry->skipped)
        return add_unmeasured(results->skipped, &results->skipped_count, target, NULL,
                              (struct fault){entry->skipped});
    return NULL;
}

static void add_cases(const struct experiment *experiment, struct results *results)
{
    struct arena *arena = experiment->arena;
    const struct plan *plan = experiment->plan;
    const struct result_unmeasured **by_target =
        arena_alloc(arena, plan->target_count, sizeof(void *));
    const struct result_unmeasured **missing = arena_alloc(arena, plan->case_count, sizeof(void *));
    const struct result_case **measured = arena_alloc(arena, plan->case_count, sizeof(void *));

    for (size_t i = 0; i < plan->target_count; i++)
        by_target[i] = add_target(arena, &experiment->targets[i], results);
    for (size_t i = 0; i < plan->case_count; i++) {
        const struct experiment_case *entry = &experiment->cases[i];
        missing[i] = by_target[plan->cases[i].target];
        if (entry->skipped && !entry->left_out && !missing[i]) {
            missing[i] = add_unmeasured(
                results->skipped, &results->skipped_count, entry->target->target,
                dataset_label(arena, entry->dataset->dataset), (struct fault){entry->skipped});
            if (entry->over_budget != BUDGET_TIME || entry->dataset->dataset->time_budget == 0)
                results->skipped[results->skipped_count - 1].over_budget = entry->over_budget;
        }
        if (case_is_active(entry) && entry->result.round_count > 0)
            measured[i] = add_case(experiment, entry, results);
    }
    for (size_t i = 0; i < plan->comparison_count; i++) {
        const struct comparison pair = plan->comparisons[i];
        const struct fault differs = experiment->cases[pair.baseline].target->differs;
        *ARENA_PUSH(arena, results->comparisons, results->comparison_count) =
            (struct result_comparison){
                measured[pair.subject],
                measured[pair.baseline],
                missing[pair.subject],
                missing[pair.baseline],
                differs.reason,
                differs.detail,
                !target_has_reference(experiment->cases[pair.subject].target->target)};
    }
}

void experiment_collect(const struct experiment *experiment, const struct metric *metric,
                        struct results *results)
{
    struct arena *arena = experiment->arena;
    const struct plan *plan = experiment->plan;
    const struct plan_settings *settings = &plan->settings;

    *results =
        (struct results){.origin = &ORIGIN_OURS,
                         .path = "the results",
                         .name = "results",
                         .metric = metric,
                         .machine = context_machine(arena, machine_context(arena)),
                         .command = settings->command,
                         .version = BOARDBENCH_VERSION,
                         .revision = settings->revision,
                         .cpu = machine_cpu_name(arena),
                         .seed = settings->seed,
                         .confidence = experiment->confidence,
                         .threshold = settings->threshold,
                         .baseline_build = settings->baseline_build,
                         .skipped = arena_alloc(arena, plan->target_count + plan->case_count,
                                                sizeof *results->skipped),
                         .failed = arena_alloc(arena, plan->target_count, sizeof *results->failed),
                         .notes = experiment->notes,
                         .executable = settings->executable,
                         .program_revision = settings->program_revision,
                         .shard = plan->shard,
                         .shard_count = plan->shard_count};
    results->machine.gates_per_second = experiment->machine.gates_per_second;
    results->machine.gate_inputs = (double)experiment->machine.gate_inputs;
    results->machine.bytes_per_second = experiment->machine.bytes_per_second;
    for (size_t i = 0; i < plan->build_count; i++)
        *ARENA_PUSH(arena, results->builds, results->build_count) = describe_build(plan->builds[i]);
    for (size_t i = 0; i < plan->dataset_count; i++)
        *ARENA_PUSH(arena, results->datasets, results->dataset_count) =
            describe_dataset(experiment, &experiment->datasets[i]);
    add_cases(experiment, results);
}
