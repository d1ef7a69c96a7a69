#include "report/cause.h"
#include "report/explain.h"

static const char *const SOURCE_NAMES[] = {
    [COUNT_SIMULATED] = "simulated", [COUNT_HARDWARE] = "hardware"};

static json_t *number_if(bool is_known, double number)
{
    return is_known ? json_real(number) : json_null();
}

static json_t *describe_side(const char *name, const struct figures *figures)
{
    const bool is_counted = figures->source != COUNT_ABSENT;
    const bool has_caches = figures->cache_source != COUNT_ABSENT;

    return json_pack(
        "{s:o, s:o, s:o, s:o, s:s?, s:o, s:o, s:s?, s:o, s:o, s:I, s:o}", "name",
        json_from_text(name), "time",
        number_if(figures->seconds > 0, 1e9 * figures->seconds / figures->items), "instructions",
        number_if(is_counted, figures->instructions / figures->items), "branch_misses",
        number_if(is_counted, figures->branch_misses / figures->items), "counts_source",
        SOURCE_NAMES[figures->source], "l1_misses",
        number_if(has_caches, figures->cache_misses / figures->items), "last_level_misses",
        number_if(has_caches, figures->last_level_misses / figures->items), "cache_source",
        SOURCE_NAMES[figures->cache_source], "allocations",
        number_if(figures->allocations.counted, figures->allocations.calls), "allocated_bytes",
        number_if(figures->allocations.counted, figures->allocations.bytes), "vector_bits",
        (json_int_t)figures->vector_bits, "placement_spread",
        number_if(figures->placement_spread > 0, figures->placement_spread));
}

static void add_costs(struct arena *arena, json_t *entry, const struct explanation *explanation,
                      const struct part *part, size_t index)
{
    const char *side = index == OLD ? "old" : "new";
    const struct figures *figures = &explanation->figures[index];
    const struct costs costs = part->costs[index];
    const bool is_counted = explanation->is_counted;

    json_object_set_new(
        entry, side,
        json_real((figures->seconds > 0 ? 1e9 * part->seconds[index] : costs.instructions) /
                  figures->items));
    json_object_set_new(entry, arena_format(arena, "%s_instructions", side),
                        number_if(is_counted, costs.instructions / figures->items));
    json_object_set_new(entry, arena_format(arena, "%s_branch_misses", side),
                        number_if(is_counted, costs.branch_misses / figures->items));
    json_object_set_new(entry, arena_format(arena, "%s_l1_misses", side),
                        number_if(is_counted, costs.cache_misses / figures->items));
}

static json_t *describe_parts(struct arena *arena, const struct explanation *explanation,
                              struct parts parts)
{
    json_t *array = json_array();

    for (size_t i = 0; i < parts.count; i++) {
        const struct part *part = &parts.items[i];
        const struct profile_line *line = part_line(part);
        json_t *entry =
            line ? json_pack("{s:o, s:o, s:I, s:o}", "function", json_from_text(part->function),
                             "file", json_from_text(line->file), "line", (json_int_t)line->number,
                             "text", json_from_text(line->text))
                 : json_pack("{s:o}", "name", json_from_text(part->function));
        add_costs(arena, entry, explanation, part, OLD);
        add_costs(arena, entry, explanation, part, NEW);
        json_array_append_new(array, entry);
    }
    return array;
}

json_t *explain_json(struct arena *arena, const struct explanation_report *report)
{
    const struct explanation *explanation = report->explanation;
    const struct figures *figures = explanation->figures;
    const struct estimate ratio = explanation->ratio;

    return json_adopt(
        arena,
        json_pack(
            "{s:o, s:s, s:s, s:s, s:o, s:o, s:o?, s:o?, s:o?, s:o?, s:o, s:o, s:s, s:o, s:o, s:o}",
            "cause", json_from_text(explain_cause(arena, explanation)), "cause_kind",
            cause_name(cause_kinds(&figures[OLD], &figures[NEW], explanation->verdict).first),
            "metric", explanation->metric->name, "verdict", verdict_name(explanation->verdict),
            "ratio", number_if(explanation->dataset != NULL, ratio.median), "interval",
            ratio.has_interval ? json_pack("[f, f]", ratio.low, ratio.high) : json_null(), "kernel",
            json_from_optional_text(report->kernel), "build",
            json_from_optional_text(report->build), "dataset",
            json_from_optional_text(explanation->dataset), "item",
            json_from_optional_text(figures->item), "old",
            describe_side(report->names[OLD], &figures[OLD]), "new",
            describe_side(report->names[NEW], &figures[NEW]), "unit",
            explanation->metric->exact ? "instructions" : "ns", "functions",
            describe_parts(arena, explanation, explanation->functions), "lines",
            describe_parts(arena, explanation, explanation->lines), "notes",
            json_from_texts(explanation->notes)));
}
