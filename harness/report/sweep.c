#include "report/sweep.h"

#include "base/name_index.h"
#include "report/prose.h"
#include "report/units.h"
#include "stats/ranking.h"
#include "stats/sweep_summary.h"

#include <glib.h>
#include <math.h>

enum { MOST_CROSSINGS = 6 };

/* By which the exponent of the items may differ from step to step, and still be one power. */
static const double POWER_TOLERANCE = 0.3;

/* "n=16", or "n=16 to 256". */
static const char *points_text(struct arena *arena, const struct result_sweep *sweep, size_t first,
                               size_t last)
{
    return arena_format(arena, "%s=%s%s%s", sweep->key, sweep->points[first].label,
                        first < last ? " to " : "", first < last ? sweep->points[last].label : "");
}

/* "at n=16", "from n=16 to 256", or "with order=random and sorted". */
static const char *lead_place(struct arena *arena, const struct result_sweep *sweep,
                              const struct sweep_lead *lead)
{
    struct strings words = {0};

    if (sweep->numeric)
        return arena_format(arena, "%s %s", lead->first < lead->last ? "from" : "at",
                            points_text(arena, sweep, lead->first, lead->last));
    for (size_t i = lead->first; i <= lead->last; i++)
        strings_add(arena, &words, sweep->points[i].label);
    return arena_format(arena, "with %s=%s", sweep->key, prose_list(arena, words));
}

static const char *lead_clause(struct arena *arena, const struct results *results,
                               const struct sweep_summary *summary, const struct sweep_lead *lead)
{
    const char *least = units_number(arena, lead->least_margin);
    const char *most = units_number(arena, lead->most_margin);
    const char *best = results->metric->exact ? "lowest" : "fastest";
    const char *clause =
        arena_format(arena, "%s %s %s", prose_list(arena, lead->names),
                     arena_format(arena, lead->names.count > 1 ? "are tied for %s" : "is %s", best),
                     lead_place(arena, summary->sweep, lead));

    if (lead->least_margin == 0 || ratio_involves_zero(lead->most_margin))
        return clause;
    return arena_format(arena, "%s (%s%s%s times %s the next)", clause, least,
                        strcmp(least, most) != 0 ? " to " : "",
                        strcmp(least, most) != 0 ? most : "",
                        results->metric->exact ? "fewer than" : "as fast as");
}

/* Each of these adds a sentence, if there is anything to say. */
static void tell_leads(struct arena *arena, const struct results *results,
                       const struct sweep_summary *summary, struct strings *sentences)
{
    struct strings clauses = {0};

    for (size_t i = 0; i < summary->lead_count; i++)
        strings_add(arena, &clauses, lead_clause(arena, results, summary, &summary->leads[i]));
    if (clauses.count > 0)
        prose_add(arena, sentences, "%s.", strings_join(arena, clauses, "; "));
}

/* Those at which the lead changes are always named. */
static bool crosses_again(const struct sweep_summary *summary,
                          const struct sweep_crossing *crossing)
{
    for (size_t i = 0; i < summary->crossing_count; i++)
        if (strcmp(summary->crossings[i].ahead_after, crossing->ahead_before) == 0 &&
            strcmp(summary->crossings[i].ahead_before, crossing->ahead_after) == 0)
            return true;
    return false;
}

static void add_crossing(struct arena *arena, const struct result_sweep *sweep,
                         const struct sweep_crossing *crossing, struct strings *clauses)
{
    prose_add(arena, clauses, "%s overtakes %s between %s=%s and %s", crossing->ahead_after,
              crossing->ahead_before, sweep->key, sweep->points[crossing->before].label,
              sweep->points[crossing->after].label);
}

/* Every change of the lead, and then a few pairs behind it that cross only once. */
static void tell_crossings(struct arena *arena, const struct sweep_summary *summary,
                           struct strings *sentences)
{
    const struct sweep_crossing *const end = summary->crossings + summary->crossing_count;
    struct strings clauses = {0};

    for (const struct sweep_crossing *crossing = summary->crossings; crossing < end; crossing++)
        if (crossing->changes_lead)
            add_crossing(arena, summary->sweep, crossing, &clauses);
    for (const struct sweep_crossing *crossing = summary->crossings; crossing < end; crossing++)
        if (!crossing->changes_lead && clauses.count < MOST_CROSSINGS &&
            !crosses_again(summary, crossing))
            add_crossing(arena, summary->sweep, crossing, &clauses);
    if (clauses.count == 0)
        return;
    if (clauses.count < summary->crossing_count)
        prose_add(arena, &clauses, "and %s behind the lead",
                  units_count(arena, summary->crossing_count - clauses.count, "more crossing"));
    prose_add(arena, sentences, "%s.", strings_join(arena, clauses, "; "));
}

/* The power of the setting by which the items of a call grow between two points. */
static double power_of_items(const struct sweep_point *from, const struct sweep_point *to)
{
    return log(to->dataset->items / from->dataset->items) / log(to->value / from->value);
}

/*
 * A benchmark may batch its small inputs. The time of a call then says nothing of the setting. That
 * shows in items that follow no one power of it, or in a constant number of bytes or operations.
 */
static bool is_batched(const struct result_sweep *sweep, const struct growth *growth)
{
    const double overall =
        power_of_items(&sweep->points[growth->first], &sweep->points[growth->last]);

    for (size_t i = growth->first; i < growth->last; i++)
        if (fabs(power_of_items(&sweep->points[i], &sweep->points[i + 1]) - overall) >
            POWER_TOLERANCE)
            return true;
    return overall < POWER_TOLERANCE && units_standard_rate(sweep->points->dataset->item);
}

/* "n^1.19 for qsort (like n log n)", with the setting's own name for n. */
static const char *growth_clause(struct arena *arena, const struct result_sweep *sweep,
                                 const struct sweep_row *row)
{
    const struct growth *growth = &row->growth;
    const char *clause =
        arena_format(arena, "%s^%.2f for %s", sweep->key,
                     fabs(growth->exponent) < 0.005 ? 0 : growth->exponent, row->name);

    if (!growth->law)
        return clause;
    g_auto(GStrv) parts = g_strsplit(growth->law, "n", -1);
    return arena_format(arena, "%s (like %s)", clause,
                        (char *)arena_adopt(arena, g_strjoinv(sweep->key, parts)));
}

static void tell_growth(struct arena *arena, const struct results *results,
                        const struct sweep_summary *summary, struct strings *sentences)
{
    const struct result_sweep *sweep = summary->sweep;
    const char *usual = NULL; /* the points that the first was measured over */
    struct strings clauses = {0};

    for (const struct sweep_row *row = summary->rows; row < summary->rows + summary->row_count;
         row++) {
        if (!row->growth.is_known || is_batched(sweep, &row->growth))
            continue;
        const char *points = points_text(arena, sweep, row->growth.first, row->growth.last);
        usual = usual ? usual : points;
        prose_add(arena, &clauses, strcmp(points, usual) == 0 ? "%s" : "%s from %s",
                  growth_clause(arena, sweep, row), points);
    }
    if (usual)
        prose_add(arena, sentences, "From %s, the %s of a call grows as %s.", usual,
                  results->metric->exact ? "count" : "time", prose_list(arena, clauses));
}

static void tell_scaling(struct arena *arena, const struct sweep_summary *summary,
                         struct strings *sentences)
{
    const struct result_sweep *sweep = summary->sweep;
    struct strings clauses = {0};

    for (const struct sweep_row *row = summary->rows; row < summary->rows + summary->row_count;
         row++)
        if (row->scaling > 0)
            prose_add(arena, &clauses, "%s for %s", units_number(arena, row->scaling), row->name);
    if (clauses.count > 0)
        prose_add(arena, sentences, "From %s, throughput is multiplied by %s; the ideal is %g.",
                  points_text(arena, sweep, 0, sweep->count - 1), prose_list(arena, clauses),
                  sweep->points[sweep->count - 1].value / sweep->points[0].value);
}

static struct strings conclusions(struct arena *arena, const struct results *results,
                                  const struct sweep_summary *summary)
{
    struct strings sentences = {0};

    tell_leads(arena, results, summary, &sentences);
    tell_crossings(arena, summary, &sentences);
    tell_growth(arena, results, summary, &sentences);
    tell_scaling(arena, summary, &sentences);
    return sentences;
}

/* What is the same all along it, such as "input=sorted, gcc-O2". */
static const char *conditions(struct arena *arena, const struct results *results,
                              const struct sweep_summary *summary)
{
    const char *rest = prose_settings(arena, results, summary->sweep->points->dataset,
                                      STRINGS(summary->sweep->key));

    return results->origin->has_families
               ? arena_format(arena, "%s%s%s", rest, *rest ? ", " : "", summary->shared)
               : rest;
}

static bool shows_throughput(const struct results *results, const struct result_dataset *dataset)
{
    return metric_times_calls(results->metric) && units_standard_rate(dataset->item);
}

static void add_cell(struct table *table, const struct results *results, const char *name,
                     const struct sweep_cell *cell)
{
    struct arena *arena = table->arena;
    const double cost = cell->cost.median;

    if (!cell->measured) {
        table_figure(table, name, "-", NAN);
        return;
    }
    const struct result_dataset *dataset = cell->measured->dataset;
    const bool as_throughput = shows_throughput(results, dataset);
    table_figure(table, name,
                 arena_format(arena, "%s%s",
                              cell->is_tied   ? "= "
                              : cell->is_best ? "> "
                                              : "",
                              as_throughput ? units_throughput(arena, 1 / cost, dataset->item)
                                            : units_cost(arena, results->metric, cost)),
                 as_throughput ? 1 / cost : cost)
        ->colour = cell->is_best ? COLOUR_BOLD : COLOUR_PLAIN;
}

/* A row for each point, and a column for each of the names. */
static void add_rows(struct table *table, const struct results *results,
                     const struct sweep_summary *summary, struct strings names)
{
    const struct result_sweep *sweep = summary->sweep;
    const char *heading = conditions(table->arena, results, summary);
    const struct sweep_cell **cells =
        arena_alloc(table->arena, names.count, sizeof(const struct sweep_cell *));

    for (size_t i = 0; i < summary->row_count; i++)
        cells[strings_index(names, summary->rows[i].name)] = summary->rows[i].cells;
    for (size_t point = 0; point < sweep->count; point++) {
        table_row(table);
        table_text(table, "on", heading)->layout = LAYOUT_HEADING;
        table_text(table, sweep->key, sweep->points[point].label);
        for (size_t i = 0; i < names.count; i++)
            add_cell(table, results, names.items[i],
                     cells[i] ? &cells[i][point] : &(struct sweep_cell){0});
    }
}

/* The sweeps of one setting in one family, each in the builds that are shown. */
struct summaries {
    struct sweep_summary *items;
    size_t count;
    bool lacks_builds;
};

static void add_summaries(struct arena *arena, const struct results *results,
                          const struct result_sweep *sweep, struct summaries *summaries)
{
    const char *lead = lead_build(results, sweep->builds);
    const bool is_cut = !results->baseline_build && sweep->builds.count > FEW_BUILDS;
    const struct strings shared =
        results->baseline_build ? results_kernels(arena, results, sweep->points->dataset->family)
        : is_cut                ? (struct strings){&lead, 1}
                                : sweep->builds;

    summaries->lacks_builds = summaries->lacks_builds || is_cut;
    for (size_t i = 0; i < shared.count; i++) {
        const struct sweep_summary summary =
            sweep_summarise(arena, results, sweep, shared.items[i]);
        if (summary.row_count > 0)
            *ARENA_PUSH(arena, summaries->items, summaries->count) = summary;
    }
}

static void add_section(struct document *document, const struct results *results,
                        struct summaries summaries)
{
    struct arena *arena = document->arena;
    const struct result_dataset *dataset = summaries.items->sweep->points->dataset;
    struct document *section = document_section(
        document, arena_format(arena, "%s: %s by %s", dataset->family,
                               shows_throughput(results, dataset)
                                   ? "throughput"
                                   : arena_format(arena, "%s per %s", results->metric->quantity,
                                                  prose_item(results, dataset)),
                               summaries.items->sweep->key));
    struct name_index names = {0};
    bool is_judged = false;

    for (size_t i = 0; i < summaries.count; i++) {
        is_judged = is_judged || summaries.items[i].is_judged;
        for (size_t k = 0; k < summaries.items[i].row_count; k++)
            name_index_add(arena, &names, summaries.items[i].rows[k].name);
    }
    if (is_judged)
        document_paragraph(section, "> marks the best, and = those that are tied for it%s.",
                           results->metric->exact    ? ""
                           : results->origin->paired ? ", by paired 95% intervals"
                                                     : ", by unpaired 95% intervals");
    struct table *table = document_table(section);
    for (const struct sweep_summary *summary = summaries.items;
         summary < summaries.items + summaries.count; summary++) {
        const char *heading = conditions(arena, results, summary);
        add_rows(table, results, summary, names.names);
        document_notes(summaries.count > 1
                           ? document_section(section, arena_format(arena, "With %s:", heading))
                           : section,
                       conclusions(arena, results, summary));
    }
    if (summaries.lacks_builds)
        document_paragraph(section, "This is the lead build. Choose others with --build.");
}

/* A build that was measured at only one point has no place in the sweep. */
static bool covers(const struct result_sweep *sweep, const struct result_dataset *dataset)
{
    for (const struct result_case *measured = dataset->cases;
         measured < dataset->cases + dataset->case_count; measured++)
        if (!measured->hidden && !strings_has(sweep->builds, measured->build->name))
            return false;
    return true;
}

void sweep_add_sections(struct document *document, const struct results *results, bool *is_shown)
{
    struct arena *arena = document->arena;
    const struct result_sweeps sweeps = sweeps_find(arena, results);
    struct summaries *groups = arena_alloc(arena, sweeps.sweep_count, sizeof *groups);

    for (const struct result_sweep *sweep = sweeps.sweeps;
         sweep < sweeps.sweeps + sweeps.sweep_count; sweep++) {
        if (sweep->incidental)
            continue;
        add_summaries(arena, results, sweep, &groups[sweep->group]);
        for (size_t i = 0; i < sweep->count && is_shown; i++)
            if (covers(sweep, sweep->points[i].dataset))
                is_shown[sweep->points[i].dataset - results->datasets] = true;
    }
    for (size_t i = 0; i < sweeps.sweep_count; i++)
        if (groups[i].count > 0)
            add_section(document, results, groups[i]);
}

struct strings sweep_headlines(struct arena *arena, const struct results *results, bool *is_shown)
{
    const struct result_sweeps sweeps = sweeps_find(arena, results);
    struct strings headlines = {0};

    for (const struct result_sweep *sweep = sweeps.sweeps;
         sweep < sweeps.sweeps + sweeps.sweep_count; sweep++) {
        if (sweep->incidental)
            continue;
        const struct sweep_summary summary = sweep_summarise(arena, results, sweep, NULL);
        const struct strings sentences = conclusions(arena, results, &summary);
        const char *where = conditions(arena, results, &summary);
        for (size_t i = 0; i < sweep->count && sentences.count > 0; i++)
            is_shown[sweep->points[i].dataset - results->datasets] = true;
        if (sentences.count > 0)
            prose_add(arena, &headlines, "%s%s%s",
                      prose_family(arena, results, sweep->points->dataset),
                      *where ? arena_format(arena, "With %s: ", where) : "", sentences.items[0]);
    }
    return headlines;
}
