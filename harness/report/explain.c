#include "report/explain.h"

#include "report/cause.h"
#include "report/document/document.h"
#include "report/escape.h"
#include "report/prose.h"
#include "report/units.h"

#include <glib.h>
#include <math.h>

enum { MOST_PARTS = 5, LABEL_WIDTH = 14, FIGURES_WIDTH = 46 };

/* A part that changed by less than this share of what the greatest did is not worth a row. */
static const double LEAST_CHANGE = 0.03;

const char *explain_cause(struct arena *arena, const struct explanation *explanation)
{
    return cause_sentence(arena, &explanation->figures[OLD], &explanation->figures[NEW],
                          explanation->verdict);
}

static const char *shortened(struct arena *arena, const char *text, size_t width)
{
    const char *valid = escape_controls(arena, text);

    if ((size_t)g_utf8_strlen(valid, -1) <= width)
        return valid;
    return arena_format(arena, "%.*s...",
                        (int)(g_utf8_offset_to_pointer(valid, (glong)width - 3) - valid), valid);
}

/* A C++ name that is too long loses its arguments, and then its start: its own name is last. */
static const char *function_label(struct arena *arena, const char *name, size_t width)
{
    if (strlen(name) <= width || !strstr(name, "::"))
        return shortened(arena, name, width);
    g_autoptr(GRegex) brackets = g_regex_new(
        "(?<!operator)(?<!operator<)([<(](?:[^<>()]++|(?1))*+[>)])", G_REGEX_RAW, 0, NULL);
    const char *brief =
        arena_adopt(arena, g_regex_replace_literal(brackets, name, -1, 0, "", 0, NULL));
    const size_t length = strlen(brief);

    return shortened(
        arena, length <= width ? brief : arena_format(arena, "...%s", brief + length - (width - 3)),
        width);
}

static const char *culprit(struct arena *arena, const struct explanation *explanation)
{
    const struct part *function = parts_most_grown(explanation->functions, NULL);

    if (!function)
        return "";
    const struct part *grown = parts_most_grown(explanation->lines, function->function);
    const struct profile_line *line = grown ? part_line(grown) : NULL;
    const char *place = line ? arena_format(arena, ", at %s:%zu", line->file, line->number) : "";
    const char *text =
        line && *line->text
            ? arena_format(arena, " (%s)", shortened(arena, line->text, PAGE_USUAL_COLUMNS))
            : "";

    return arena_format(arena, "The %s grew most in %s%s%s. ",
                        explanation->metric->exact ? "instructions" : "time", function->function,
                        place, text);
}

const char *explain_summary(struct arena *arena, const struct explanation *explanation)
{
    return arena_format(arena, "%s%s",
                        explanation->verdict == VERDICT_SLOWER ? culprit(arena, explanation) : "",
                        explain_cause(arena, explanation));
}

/* Each of these gives NULL for what was not measured. */
static const char *time_text(struct arena *arena, const struct figures *figures, double seconds)
{
    return seconds > 0 ? units_time(arena, seconds / figures->items) : NULL;
}

static const char *count_text(struct arena *arena, const struct figures *figures, bool is_known,
                              double count)
{
    return is_known ? cause_per_item(arena, figures, count) : NULL;
}

static const char *time_remark(struct arena *arena, const struct explanation *explanation)
{
    const struct estimate ratio = explanation->ratio;
    const char *interval =
        ratio.has_interval ? arena_format(arena, " (%s)", prose_interval(arena, ratio)) : "";

    return arena_format(arena, "%s%s, %s", units_ascii(arena, units_ratio(arena, ratio.median)),
                        interval, verdict_name(explanation->verdict));
}

static const char *source_remark(enum count_source old, enum count_source new,
                                 const char *by_callgrind)
{
    if (old != COUNT_HARDWARE && new != COUNT_HARDWARE)
        return by_callgrind;
    return old == new ? "hardware counter" : "hardware counter on one side only";
}

/* In the order of add_figures's rows. */
static struct strings figure_texts(struct arena *arena, const struct figures *side)
{
    const bool is_counted = side->source != COUNT_ABSENT;
    const bool has_caches = side->cache_source != COUNT_ABSENT;
    const struct strings texts = STRINGS(
        time_text(arena, side, side->seconds),
        count_text(arena, side, is_counted, side->instructions),
        count_text(arena, side, is_counted, side->branch_misses),
        count_text(arena, side, has_caches, side->cache_misses),
        count_text(arena, side, has_caches, side->last_level_misses),
        side->allocations.counted ? units_tally(arena, side->allocations.calls) : NULL,
        side->vector_bits > 0 ? arena_format(arena, "%.0f bits", side->vector_bits) : "none",
        side->placement_spread > 0 ? units_ratio(arena, side->placement_spread) : NULL);

    return strings_copy(arena, texts);
}

static void add_figure(struct table *table, const char *title, const char *text)
{
    table_figure(table, title, text ? text : "-", 0);
}

static void add_figures(struct table *table, const struct explanation_report *report)
{
    struct arena *arena = table->arena;
    const struct figures *figures = report->explanation->figures;
    const char *caches =
        source_remark(figures[OLD].cache_source, figures[NEW].cache_source, "simulated");
    const char *const rows[][2] = {
        {"time", time_remark(arena, report->explanation)},
        {"instructions",
         source_remark(figures[OLD].source, figures[NEW].source, "counted by callgrind")},
        {"missed branches", source_remark(figures[OLD].source, figures[NEW].source, "simulated")},
        {"L1 cache misses", caches},
        {"last-level misses", caches},
        {"allocations", "per call"},
        {"vector width", ""},
        {"placement spread", "slowest over fastest"}};
    const struct strings texts[SIDES] = {figure_texts(arena, &figures[OLD]),
                                         figure_texts(arena, &figures[NEW])};

    for (size_t row = 0; row < texts->count; row++) {
        if (!texts[OLD].items[row] && !texts[NEW].items[row])
            continue;
        table_row(table);
        table_text(table, arena_format(arena, "per %s", figures->item), rows[row][0]);
        for (size_t side = 0; side < SIDES; side++)
            add_figure(table, report->labels[side], texts[side].items[row]);
        table_text(table, NULL, rows[row][1])->colour = row == 0 ? COLOUR_PLAIN : COLOUR_DIM;
    }
}

static void add_part(struct table *table, const struct explanation_report *report,
                     const struct part *part, size_t columns)
{
    struct arena *arena = table->arena;
    const struct explanation *explanation = report->explanation;
    const struct profile_line *line = part_line(part);

    table_row(table);
    table_text(table, NULL, line ? "line" : "function")->layout = LAYOUT_CORNER;
    table_text(table, NULL,
               line ? arena_format(arena, "%s:%zu", line->file, line->number)
                    : function_label(arena, part->function,
                                     report->in_full ? SIZE_MAX
                                                     : MAX(columns, FIGURES_WIDTH + LABEL_WIDTH) -
                                                           FIGURES_WIDTH));
    for (size_t side = 0; side < SIDES && !explanation->metric->exact; side++)
        add_figure(table, shortened(arena, report->labels[side], LABEL_WIDTH),
                   time_text(arena, &explanation->figures[side], part->seconds[side]));
    for (size_t side = 0; side < SIDES && explanation->is_counted; side++)
        add_figure(table, shortened(arena, report->labels[side], LABEL_WIDTH),
                   count_text(arena, &explanation->figures[side],
                              part->costs[side].instructions > 0, part->costs[side].instructions));
    table_text(table, NULL, line ? shortened(arena, line->text, columns - PAGE_GAP - PAGE_GAP) : "")
        ->layout = LAYOUT_BELOW;
}

static void add_parts(struct table *table, const struct explanation_report *report,
                      struct parts parts, size_t columns)
{
    for (size_t i = 0; i < parts.count; i++)
        if (report->in_full || (i < MOST_PARTS && fabs(parts.items[i].change) >
                                                      LEAST_CHANGE * fabs(parts.items[0].change)))
            add_part(table, report, &parts.items[i], columns);
}

void explain_print_text(const struct page *page, const struct explanation_report *report)
{
    const struct explanation *explanation = report->explanation;
    struct document *document = document_new(page->arena, report->title);

    if (explanation->dataset) {
        document_paragraph(document, "On %s", explanation->dataset);
        add_figures(document_table(document), report);
        struct table *table = document_table(document_section(
            document,
            arena_format(page->arena, "Where they differ most, in %s per %s:",
                         explanation->metric->exact ? "instructions"
                         : explanation->is_counted  ? "sampled time (left) and instructions"
                                                    : "sampled time",
                         explanation->figures->item)));
        add_parts(table, report, explanation->functions, page_columns(page));
        add_parts(table, report, explanation->lines, page_columns(page));
    }
    document_notes(document, explanation->notes);
    document_paragraph(document, "%s", explain_cause(page->arena, explanation))->colour =
        COLOUR_BOLD;
    document_print(page, document);
}
