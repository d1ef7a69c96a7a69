#include "formats/outcome.h"

#include "formats/comparisons.h"
#include "formats/context.h"

#include <glib.h>

enum { MOST_SHARDS_NAMED = 10 };

static json_t *outcome_json(const struct change_report *report)
{
    json_t *outcome = json_pack(
        "{s:b, s:b, s:o, s:o, s:o, s:s*, s:s, s:f, s:f, s:o?, s:o}", "passed",
        report->failures == 0, "paired", report->is_gate, "old", json_from_text(report->old_name),
        "new", json_from_text(report->new_name), "title", json_from_text(report->title), "heading",
        report->heading, "metric", report->changes->metric->name, "threshold", report->threshold,
        "confidence", 1 - report->changes->alpha, "machine",
        json_from_optional_text(report->machine), "notes", json_from_texts(report->notes));

    if (report->shard > 0)
        json_object_update_new(outcome,
                               json_pack("{s:s, s:I, s:I}", "gate_checksum", report->checksum,
                                         "shard", (json_int_t)report->shard, "shard_count",
                                         (json_int_t)report->shard_count));
    return outcome;
}

json_t *outcome_printed(const struct change_report *report)
{
    json_t *outcome = outcome_json(report);

    json_object_set_new(outcome, "cases", comparisons_json(report->changes));
    return outcome;
}

void outcome_write(const char *command, const struct change_report *report, json_t *document)
{
    json_t *outcome = outcome_json(report);

    json_object_set_new(outcome, "command", json_string(command));
    json_object_set_new(context_ours(document), "outcome", outcome);
    json_object_set_new(context_ours(document), "comparisons", comparisons_json(report->changes));
}

bool outcome_is_in(const json_t *document)
{
    return json_object_get(context_ours(document), "outcome") ||
           json_object_get(document, "several_steps") ||
           (json_object_get(document, "cases") && json_object_get(document, "paired"));
}

static const char *short_name(struct arena *arena, const char *name)
{
    if (strcmp(name, "working tree") == 0)
        return "The working tree";
    return strspn(name, "0123456789abcdef") >= 40 ? arena_format(arena, "%.12s", name) : name;
}

static bool read_header(struct arena *arena, json_t *outcome, const char *name,
                        struct changes *changes, struct change_report *report,
                        struct bb_failure *failure)
{
    const char *metric = NULL;
    double confidence = 0;
    int paired = 0;
    int passed = 0;
    int shard = 0;
    int shard_count = 0;
    json_error_t error;

    if (json_unpack_ex(outcome, &error, 0, "{s:b, s:b, s:s, s:s, s:s, s:F, s:F, s?i, s?i}",
                       "passed", &passed, "paired", &paired, "old", &report->old_name, "new",
                       &report->new_name, "metric", &metric, "threshold", &report->threshold,
                       "confidence", &confidence, "shard", &shard, "shard_count",
                       &shard_count) != 0)
        return bb_fail(failure, "%s is damaged: %s", name, error.text);
    changes->metric = metric_find(metric);
    if (!changes->metric)
        return bb_fail(failure, "%s measures '%s', which needs a newer boardbench", name, metric);
    if (!(report->threshold >= 0 && report->threshold < 1e6) || shard < 0 || shard > shard_count)
        return bb_fail(failure, "%s is damaged: the threshold or the shard is out of range", name);
    changes->alpha = 1 - confidence;
    report->is_gate = paired;
    report->failures = !passed;
    report->shard = (size_t)shard;
    report->shard_count = (size_t)shard_count;
    report->machine = text_at(outcome, "machine");
    report->checksum = text_at(outcome, "gate_checksum");
    report->heading = text_at(outcome, "heading");
    report->notes = texts_at(arena, outcome, "notes");
    report->title = text_at(outcome, "title");
    if (!report->title)
        report->title = arena_format(arena, "%s against %s", short_name(arena, report->new_name),
                                     short_name(arena, report->old_name));
    return true;
}

/* What `bisect --json` printed, as a gate prints it: the found commit's comparison, or the ends'.
 */
static json_t *bisection_as_gate(struct arena *arena, json_t *printed)
{
    const json_t *pairs = json_object_get(printed, "comparisons");
    json_t *pair = json_array_get(pairs, 0);

    for (size_t i = 0; i < json_array_size(pairs); i++)
        if (json_equal(json_object_get(json_array_get(pairs, i), "old"),
                       json_object_get(printed, "parent")) &&
            json_equal(json_object_get(json_array_get(pairs, i), "new"),
                       json_object_get(printed, "commit")))
            pair = json_array_get(pairs, i);
    json_t *gate = json_pack(
        "{s:b, s:b, s:s, s:O*, s:s, s:f, s:O*, s:O*}", "passed", true, "paired", true, "heading",
        "Bisection", "title", json_object_get(printed, "summary"), "metric", METRIC_TIME.name,
        "confidence", 1 - STANDARD_ALPHA, "threshold", json_object_get(printed, "threshold"),
        "notes", json_object_get(printed, "notes"));
    json_object_update(gate, pair);
    return json_adopt(arena, gate);
}

bool outcome_parse(struct arena *arena, json_t *document, const char *name,
                   struct change_report *report, struct bb_failure *failure)
{
    const json_t *ours = context_ours(document);
    struct changes *changes = arena_alloc(arena, 1, sizeof *changes);
    size_t failures = 0;

    *report = (struct change_report){changes};
    if (json_object_get(document, "several_steps"))
        document = bisection_as_gate(arena, document);
    if (!read_header(arena, ours ? json_object_get(ours, "outcome") : document, name, changes,
                     report, failure) ||
        !comparisons_parse(
            arena, ours ? json_object_get(ours, "comparisons") : json_object_get(document, "cases"),
            name, changes, failure))
        return false;
    for (size_t i = 0; i < changes->count; i++)
        failures += changes->items[i].fails;
    report->failures = MAX(report->failures, failures);
    return true;
}

static bool is_same_gate(const struct change_report *one, const struct change_report *other)
{
    return other->shard > 0 && one->shard_count == other->shard_count &&
           g_strcmp0(one->checksum, other->checksum) == 0 &&
           strcmp(one->old_name, other->old_name) == 0 &&
           strcmp(one->new_name, other->new_name) == 0;
}

static void note_missing(struct arena *arena, struct strings present, struct change_report *whole)
{
    const size_t count = whole->shard_count - present.count;
    struct strings missing = {0};

    for (size_t shard = 1; missing.count < MIN(count, MOST_SHARDS_NAMED); shard++)
        if (!strings_has(present, arena_format(arena, "%zu", shard)))
            strings_add(arena, &missing, arena_format(arena, "%zu", shard));
    whole->failures += count;
    whole->notes = strings_concat(
        arena,
        STRINGS(arena_format(arena, "The gate fails, since %zu of its %zu shards %s missing: %s%s.",
                             count, whole->shard_count, count == 1 ? "is" : "are",
                             strings_join(arena, missing, ", "),
                             count > missing.count ? " and more" : "")),
        whole->notes);
}

/* Takes the shards of the first report's gate out of the list, and puts the whole in its place. */
static bool join_gate(struct arena *arena, struct change_report *reports, size_t *count,
                      struct bb_failure *failure)
{
    struct changes *changes = arena_alloc(arena, 1, sizeof *changes);
    struct change_report whole = *reports;
    struct strings present = {0};
    struct strings machines = {0};
    size_t kept = 1;

    *changes = (struct changes){.metric = whole.changes->metric, .alpha = whole.changes->alpha};
    whole.changes = changes;
    whole.failures = whole.shard = 0;
    whole.notes = (struct strings){0};
    for (const struct change_report *part = reports; part < reports + *count; part++) {
        const char *shard = arena_format(arena, "%zu", part->shard);
        if (!is_same_gate(&whole, part)) {
            reports[kept++] = *part;
            continue;
        }
        if (strings_has(present, shard))
            return bb_fail(failure, "shard %s of the gate is given twice; give each once", shard);
        strings_add(arena, &present, shard);
        whole.failures += part->failures;
        for (size_t i = 0; i < part->changes->count; i++)
            *ARENA_PUSH(arena, changes->items, changes->count) = part->changes->items[i];
        for (size_t i = 0; i < part->notes.count; i++)
            strings_add_once(arena, &whole.notes, part->notes.items[i]);
        if (part->machine)
            strings_add_once(arena, &machines, part->machine);
    }
    whole.machine = machines.count > 0 ? strings_join(arena, machines, "; ") : NULL;
    if (present.count < whole.shard_count)
        note_missing(arena, present, &whole);
    else if (whole.failures == 0)
        whole.failures = changes_require_comparison(arena, changes, false);
    *reports = whole;
    *count = kept;
    return true;
}

bool outcomes_join_shards(struct arena *arena, struct change_report *reports, size_t *count,
                          struct bb_failure *failure)
{
    for (size_t i = 0; i < *count; i++) {
        size_t rest = *count - i;
        if (reports[i].shard > 0 && !join_gate(arena, &reports[i], &rest, failure))
            return false;
        *count = i + rest;
    }
    return true;
}

bool outcomes_select(struct arena *arena, struct change_report *reports, size_t count,
                     struct strings kernels, struct strings builds, struct bb_failure *failure)
{
    for (size_t i = 0; i < count && kernels.count + builds.count > 0; i++) {
        struct changes *kept = arena_alloc(arena, 1, sizeof *kept);
        *kept = changes_select(arena, reports[i].changes, kernels, builds);
        reports[i].changes = kept;
        if (kept->count == 0)
            return bb_fail(failure, "'%s' has no cases of those kernels and builds",
                           reports[i].title);
    }
    return true;
}
