#include "formats/comparisons.h"

#include "formats/context.h"

#include <stddef.h>

/* A flag is written only where it is set. */
static const struct {
    const char *key;
    size_t offset;
} FLAGS[] = {
    {"own_count", offsetof(struct change, is_own_count)},
    {"lost", offsetof(struct change, is_lost)},
    {"lacks_base", offsetof(struct change, lacks_base)},
    {"answer_changed", offsetof(struct change, answer_changed)},
    {"rate", offsetof(struct change, is_rate)},
};

static json_t *positive_or_absent(double number)
{
    return number > 0 ? json_real(number) : NULL;
}

static void add_samples(const struct result_case *before, const struct result_case *after,
                        json_t *entry)
{
    json_object_update_new(
        entry, json_pack("{s:o, s:o, s:I, s:I, s:o*, s:o*}", "case", json_from_text(after->name),
                         "baseline", json_from_text(before->name), "rounds",
                         (json_int_t)after->round_count, "disturbed_slices",
                         (json_int_t)before->disturbed_slices + (json_int_t)after->disturbed_slices,
                         "old_placement_spread", positive_or_absent(before->placement_spread),
                         "placement_spread", positive_or_absent(after->placement_spread)));
    if (after->placements > 0)
        json_object_set_new(entry, "placements", json_integer((json_int_t)after->placements));
    if (before->peak_bytes > 0 && after->peak_bytes > 0)
        json_object_update_new(entry, json_pack("{s:I, s:I}", "old_peak_bytes",
                                                (json_int_t)before->peak_bytes, "peak_bytes",
                                                (json_int_t)after->peak_bytes));
}

json_t *comparison_json(const struct changes *changes, const struct change *change)
{
    const struct metric *metric = change_metric(changes, change);
    json_t *entry = json_pack(
        "{s:o, s:o, s:o?, s:o?, s:s, s:b, s:b, s:o*, s:o*, s:s*, s:o*}", "name",
        json_from_text(change->kernel), "kernel", json_from_text(change->kernel), "build",
        json_from_optional_text(change->build), "dataset", json_from_optional_text(change->dataset),
        "verdict", verdict_name(change->verdict), "fails", change->fails, "accepted",
        change->accepted, "reason", json_from_optional_text(change->reason), "detail",
        json_from_optional_text(change->evidence), "item", change->item, "printed_unit",
        json_from_optional_text(change->printed_unit));

    for (size_t i = 0; i < sizeof FLAGS / sizeof *FLAGS; i++)
        if (*((const char *)change + FLAGS[i].offset))
            json_object_set_new(entry, FLAGS[i].key, json_true());
    if (change->measured)
        json_object_update_new(
            entry, json_pack("{s:s, s:f, s:f, s:f, s:f, s:o}", "metric", metric->name, "threshold",
                             100 * change->threshold, "old",
                             metric_figure(metric, change->old_cost) * metric->scale, "new",
                             metric_figure(metric, change->new_cost) * metric->scale, "ratio",
                             change->ratio.median, "interval",
                             change->ratio.has_interval
                                 ? json_pack("[f, f]", change->ratio.low, change->ratio.high)
                                 : json_null()));
    if (change->new_case)
        add_samples(change->old_case, change->new_case, entry);
    return entry;
}

json_t *comparisons_json(const struct changes *changes)
{
    json_t *array = json_array();

    for (size_t i = 0; i < changes->count; i++)
        json_array_append_new(array, comparison_json(changes, &changes->items[i]));
    return array;
}

json_t *comparisons_of_run(struct arena *arena, const struct results *results)
{
    struct changes changes = {.metric = results->metric};

    for (size_t i = 0; i < results->comparison_count; i++)
        if (results->comparisons[i].subject && results->comparisons[i].baseline)
            changes_add_measured(arena, results, &results->comparisons[i], &changes);
    return comparisons_json(&changes);
}

static bool read_figures(const json_t *entry, const struct metric *metric, struct change *change)
{
    const json_t *interval = json_object_get(entry, "interval");
    const double ratio = amount_at(entry, "ratio");

    change->measured = true;
    change->old_cost = amount_at(entry, "old") / metric->scale;
    change->new_cost = amount_at(entry, "new") / metric->scale;
    change->threshold = amount_at(entry, "threshold") / 100;
    change->ratio = (struct estimate){ratio, ratio, ratio, false};
    if (json_is_array(interval))
        change->ratio = (struct estimate){ratio, json_number_value(json_array_get(interval, 0)),
                                          json_number_value(json_array_get(interval, 1)), true};
    return ratio > 0 && results_plausible(change->ratio.low) &&
           results_plausible(change->ratio.high);
}

static bool read_comparison(const json_t *entry, const struct metric *usual, struct change *change)
{
    const char *verdict = text_at(entry, "verdict");
    const char *metric = text_at(entry, "metric");

    *change = (struct change){
        .kernel = text_at(entry, json_object_get(entry, "kernel") ? "kernel" : "name"),
        .build = text_at(entry, "build"),
        .dataset = text_at(entry, "dataset"),
        .reason = text_at(entry, "reason"),
        .evidence = text_at(entry, "detail"),
        .metric = metric ? metric_find(metric) : usual,
        .item = text_at(entry, "item"),
        .printed_unit = text_at(entry, "printed_unit"),
        .accepted = json_is_true(json_object_get(entry, "accepted")),
        .fails = json_is_true(json_object_get(entry, "fails")),
    };
    for (size_t i = 0; i < sizeof FLAGS / sizeof *FLAGS; i++)
        *((char *)change + FLAGS[i].offset) = json_is_true(json_object_get(entry, FLAGS[i].key));
    while (verdict && change->verdict < VERDICT_COUNT &&
           strcmp(verdict_name(change->verdict), verdict) != 0)
        change->verdict++;
    return change->kernel && change->metric && verdict && change->verdict < VERDICT_COUNT &&
           (!json_object_get(entry, "ratio") || read_figures(entry, change->metric, change));
}

bool comparisons_parse(struct arena *arena, const json_t *array, const char *name,
                       struct changes *changes, struct bb_failure *failure)
{
    if (!json_is_array(array))
        return bb_fail(failure, "%s is damaged: it lacks its list of comparisons", name);
    for (size_t i = 0; i < json_array_size(array); i++)
        if (!read_comparison(json_array_get(array, i), changes->metric,
                             ARENA_PUSH(arena, changes->items, changes->count)))
            return bb_fail(failure,
                           "%s is damaged: case %zu lacks a name, a verdict, a known metric or a "
                           "ratio above 0",
                           name, i + 1);
    return true;
}
