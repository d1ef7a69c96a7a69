/* Tidy CSV: a column for each variable and setting, one unit, and nothing but a header above. */
#include "report/rows/rows.h"

#include "formats/context.h"
#include "report/changes/phrases.h"
#include "report/escape.h"
#include "stats/ranking.h"

#define IDENTITY STRINGS("run", "name", "family", "kernel", "build", "dataset")
#define FACTS                                                                                    \
    STRINGS("metric", "unit", "item", "items_per_call", "verified", "extra_bytes", "peak_bytes", \
            "code_bytes", "vector_bits")
#define ROUND_COLUMNS STRINGS("round", "cost_per_call", "cost_per_item")
#define CASE_COLUMNS                                                                               \
    STRINGS("rounds", "cost_per_call", "cost_per_item", "cost_per_item_low", "cost_per_item_high", \
            "baseline", "paired", "speedup", "speedup_low", "speedup_high", "verdict")
#define VERDICT_COLUMNS STRINGS("baseline_cost_per_call", "fails", "reason")

/* A row is filled by the names of its columns. What is not set stays empty. */
struct csv_writer {
    struct arena *arena;
    struct strings figures; /* the columns between those of the settings and those of the counts */
    struct strings settings;
    struct strings counts;
    bool has_failures;
    json_t *rows;
};

static bool is_reserved(const struct csv_writer *csv, const char *column)
{
    return strings_has(IDENTITY, column) || strings_has(csv->figures, column) ||
           strcmp(column, "failure") == 0;
}

static void start_row(const struct csv_writer *csv)
{
    json_array_append_new(csv->rows, json_object());
}

static void set_field(const struct csv_writer *csv, const char *column, const char *field)
{
    json_object_set_new(json_array_get(csv->rows, json_array_size(csv->rows) - 1), column,
                        json_string(field));
}

static void set_text(const struct csv_writer *csv, const char *column, const char *text)
{
    set_field(csv, column, escape_csv(csv->arena, text ? text : ""));
}

static void set_number(const struct csv_writer *csv, const char *column, bool known, double number)
{
    set_field(csv, column, known ? arena_format(csv->arena, "%.12g", number) : "");
}

static void set_estimate(const struct csv_writer *csv, const char *column, struct estimate estimate,
                         double scale)
{
    set_number(csv, column, true, estimate.median * scale);
    set_number(csv, arena_format(csv->arena, "%s_low", column), estimate.has_interval,
               estimate.low * scale);
    set_number(csv, arena_format(csv->arena, "%s_high", column), estimate.has_interval,
               estimate.high * scale);
}

/* The cost of a rate is 1 over it. */
static void set_metric(const struct csv_writer *csv, const struct metric *metric,
                       const char *printed_unit, bool is_rate)
{
    set_text(csv, "metric", metric->name);
    if (printed_unit && is_rate)
        set_text(csv, "unit",
                 arena_format(csv->arena, "1/(%s)", *printed_unit ? printed_unit : "rate"));
    else
        set_text(csv, "unit", printed_unit ? printed_unit : metric->unit);
}

/* What turns that cost of a call into a figure in the row's unit. It is 0 for a count of 0. */
static double scale_of(const struct metric *metric, const char *printed_unit, double cost)
{
    if (metric_figure(metric, cost) == 0)
        return 0;
    return printed_unit ? 1 : metric->scale;
}

/* A setting or a count goes by its own name, unless another column has that. */
static void set_own_columns(struct csv_writer *csv, const struct result_case *measured)
{
    struct arena *arena = csv->arena;
    const struct result_dataset *dataset = measured->dataset;

    for (size_t i = 0; i < dataset->keys.count; i++) {
        const char *key = dataset->keys.items[i];
        const char *column = is_reserved(csv, key) ? arena_format(arena, "setting_%s", key) : key;
        strings_add_once(arena, &csv->settings, column);
        set_text(csv, column, dataset->values.items[i]);
    }
    for (const struct result_count *count = measured->counts;
         count < measured->counts + measured->count_count; count++) {
        const bool is_taken = is_reserved(csv, count->name) || results_value(dataset, count->name);
        const char *column = is_taken ? arena_format(arena, "count_%s", count->name) : count->name;
        strings_add_once(arena, &csv->counts, column);
        strings_add_once(arena, &csv->counts, arena_format(arena, "%s_low", column));
        strings_add_once(arena, &csv->counts, arena_format(arena, "%s_high", column));
        set_estimate(
            csv, column,
            (struct estimate){count->value, count->low, count->high, count->low < count->high}, 1);
    }
}

static void start_case(struct csv_writer *csv, const struct results *results,
                       const struct result_case *measured)
{
    const struct result_dataset *dataset = measured->dataset;
    const bool is_ours = results->origin->has_families;

    start_row(csv);
    set_text(csv, "run", results->name);
    set_text(csv, "name", measured->name);
    set_text(csv, "family", is_ours ? dataset->family : NULL);
    set_text(csv, "kernel", measured->kernel);
    set_text(csv, "build", is_ours ? measured->build->name : NULL);
    set_text(csv, "dataset", dataset->name);
    set_metric(csv, results->metric, measured->printed_unit, measured->is_rate);
    set_text(csv, "item", dataset->item);
    set_number(csv, "items_per_call", true, dataset->items);
    set_text(csv, "verified",
             is_ours && !measured->unverified && !measured->unchecked ? "true" : "false");
    set_number(csv, "extra_bytes", is_ours && !measured->unverified, measured->extra_bytes);
    set_number(csv, "peak_bytes", measured->peak_bytes > 0, measured->peak_bytes);
    set_number(csv, "code_bytes", measured->code_bytes > 0, measured->code_bytes);
    set_number(csv, "vector_bits", measured->code_bytes > 0, measured->vector_bits);
    set_own_columns(csv, measured);
}

/* Scripts may count on every row of our own runs having figures, so a failed module gets none. */
static void add_failures(struct csv_writer *csv, const struct results *results)
{
    for (size_t i = 0; i < results->failed_count && !results->origin->has_families; i++) {
        csv->has_failures = true;
        start_row(csv);
        set_text(csv, "run", results->name);
        set_text(csv, "name", results->failed[i].kernel);
        set_text(csv, "kernel", results->failed[i].kernel);
        set_text(csv, "verdict", verdict_name(VERDICT_FAILED));
        set_text(csv, "failure", results->failed[i].reason);
    }
}

static void add_rounds(struct csv_writer *csv, const struct results *results,
                       const struct result_dataset *dataset)
{
    for (const struct result_case *measured = dataset->cases;
         measured < dataset->cases + dataset->case_count; measured++) {
        for (size_t i = 0; i < measured->round_count && !measured->hidden; i++) {
            const double cost = measured->rounds[i].cost;
            const double figure = cost * scale_of(results->metric, measured->printed_unit, cost);
            start_case(csv, results, measured);
            set_number(csv, "round", !measured->aggregate, (double)i);
            set_number(csv, "cost_per_call", true, figure);
            set_number(csv, "cost_per_item", true, figure / dataset->items);
        }
    }
}

/* An outside program stands in every ranking, but gets its row from the lead alone. */
static void add_cases(struct csv_writer *csv, const struct results *results,
                      const struct result_dataset *dataset)
{
    const struct rankings rankings = rank_dataset(csv->arena, results, dataset);

    for (size_t i = 0; i < rankings.count; i++) {
        const struct ranking *ranking = &rankings.items[i];
        for (const struct ranking_row *row = ranking->rows; row < ranking->rows + ranking->count;
             row++) {
            if (row->measured->unverified && i != rankings.lead && !results->baseline_build)
                continue;
            const double cost = row->cost_per_item.median * dataset->items;
            const double scale = scale_of(results->metric, row->measured->printed_unit, cost);
            start_case(csv, results, row->measured);
            set_number(csv, "rounds", !row->measured->aggregate,
                       (double)row->measured->round_count);
            set_number(csv, "cost_per_call", true, cost * scale);
            set_estimate(csv, "cost_per_item", row->cost_per_item, scale);
            set_text(csv, "baseline", ranking->baseline);
            set_text(csv, "paired", results->origin->paired ? "true" : "false");
            if (!ratio_involves_zero(row->speedup.median))
                set_estimate(csv, "speedup", row->speedup, 1);
            set_text(csv, "verdict", verdict_name(row->verdict));
        }
    }
}

static void add_change(const struct csv_writer *csv, const struct change_report *report,
                       const struct change *change)
{
    const struct metric *metric = change_metric(report->changes, change);

    start_row(csv);
    set_text(csv, "run", report->new_name);
    set_text(csv, "name", phrase_subject(csv->arena, change));
    set_text(csv, "kernel", change->kernel);
    set_text(csv, "build", change->build);
    set_text(csv, "dataset", change->dataset);
    set_metric(csv, metric, change->printed_unit, change->is_rate);
    set_text(csv, "baseline", report->old_name);
    set_text(csv, "paired", report->is_gate ? "true" : "false");
    set_number(csv, "cost_per_call", change->measured,
               change->new_cost * scale_of(metric, change->printed_unit, change->new_cost));
    set_number(csv, "baseline_cost_per_call", change->measured,
               change->old_cost * scale_of(metric, change->printed_unit, change->old_cost));
    if (change->measured && !ratio_involves_zero(change->ratio.median))
        set_estimate(csv, "speedup", reciprocal(change->ratio), 1);
    set_text(csv, "verdict", verdict_name(change->verdict));
    set_text(csv, "fails", change->fails ? "true" : "false");
    set_text(csv, "reason", change->reason);
}

static struct csv_writer of_runs(struct arena *arena, struct history history,
                                 struct strings figures,
                                 void (*add_dataset)(struct csv_writer *, const struct results *,
                                                     const struct result_dataset *))
{
    struct csv_writer csv = {arena, strings_concat(arena, FACTS, figures),
                             .rows = json_adopt(arena, json_array())};

    for (size_t run = 0; run < history.count; run++) {
        for (size_t i = 0; i < history.runs[run]->dataset_count; i++)
            add_dataset(&csv, history.runs[run], &history.runs[run]->datasets[i]);
        add_failures(&csv, history.runs[run]);
    }
    return csv;
}

static void print(FILE *out, struct csv_writer csv)
{
    struct arena *arena = csv.arena;
    struct strings columns =
        strings_concat(arena, strings_concat(arena, IDENTITY, csv.settings), csv.figures);

    for (size_t i = 0; i < csv.counts.count; i++)
        strings_add_once(arena, &columns, csv.counts.items[i]);
    if (csv.has_failures)
        strings_add(arena, &columns, "failure");
    for (size_t i = 0; i < columns.count; i++)
        fprintf(out, "%s%c", escape_csv(arena, columns.items[i]),
                i + 1 < columns.count ? ',' : '\n');
    for (size_t row = 0; row < json_array_size(csv.rows); row++) {
        for (size_t i = 0; i < columns.count; i++) {
            const char *field = text_at(json_array_get(csv.rows, row), columns.items[i]);
            fprintf(out, "%s%c", field ? field : "", i + 1 < columns.count ? ',' : '\n');
        }
    }
}

void rows_print_rounds(const struct page *page, struct history history)
{
    print(page->out, of_runs(page->arena, history, ROUND_COLUMNS, add_rounds));
}

void rows_print_cases(const struct page *page, struct history history,
                      const struct change_report *verdicts, size_t verdict_count)
{
    const struct strings figures = strings_concat(
        page->arena, CASE_COLUMNS, verdict_count > 0 ? VERDICT_COLUMNS : (struct strings){0});
    const struct csv_writer csv = of_runs(page->arena, history, figures, add_cases);

    for (size_t i = 0; i < verdict_count; i++)
        for (size_t k = 0; k < verdicts[i].changes->count; k++)
            add_change(&csv, &verdicts[i], &verdicts[i].changes->items[k]);
    print(page->out, csv);
}
