#include "report/charts/rows.h"

#include "report/charts/text_size.h"
#include "report/prose.h"
#include "report/units.h"

#include <math.h>

enum { PAGE_ROWS = 48, NAME_WIDTH = 420, PLOT_WIDTH = 400, COLUMN_GAP = 18, TITLES_AND_AXIS = 74 };
enum { PHONE_ROW_HEIGHT = 34 };

void rows_add_word(struct arena *arena, struct row_chart *rows, const char *name, size_t column,
                   const char *word)
{
    struct row *row = ARENA_PUSH(arena, rows->items, rows->count);

    *row = (struct row){name, 1, {NAN, NAN, NAN, false}};
    row->figures[column] = word;
}

struct row *rows_add_speedup(struct arena *arena, struct row_chart *rows, const char *name,
                             size_t style, struct estimate speedup)
{
    struct row *row = ARENA_PUSH(arena, rows->items, rows->count);

    *row = (struct row){
        name, style, speedup, {units_ratio(arena, speedup.median), prose_interval(arena, speedup)}};
    return row;
}

static struct axis make_axis(const struct chart_context *context, const struct row_chart *rows)
{
    struct extent span = EXTENT_EMPTY;

    for (const struct row *row = rows->items; row < rows->items + rows->count; row++) {
        extent_take(&span, row->value.low);
        extent_take(&span, row->value.high);
        for (size_t i = 0; i < row->sample_count; i++)
            extent_take(&span, row->samples[i]);
        if (row->claimed.most > 0 && isfinite(row->claimed.most))
            extent_take(&span, row->claimed.most);
    }
    if (rows->reference)
        extent_take(&span, 1);
    struct axis axis = axis_of_values(context, span, rows->unit, rows->band, rows->as_amounts);
    axis_name(context->arena, &axis, rows->axis_title, rows->hint);
    return axis;
}

/* Returns the pixels that the columns take. A phone has room for the first alone. */
static double add_figures(struct chart *chart, const struct row_chart *rows)
{
    struct arena *arena = chart->context->arena;
    struct strings titles = {0};
    struct strings figures = {0};
    double ends[MAX_FIGURES];
    double width = 0;

    for (size_t column = 0; column < MAX_FIGURES; column++) {
        const enum type_size size = titles.count == 0 ? TYPE_BOLD : TYPE_PLAIN;
        if (!rows->titles[column] || (chart->context->narrow && titles.count > 0))
            continue;
        double widest = text_size_width(rows->titles[column], TYPE_PLAIN);
        for (size_t i = 0; i < rows->count; i++) {
            const char *figure = rows->items[i].figures[column];
            strings_add(arena, &figures, figure ? figure : "");
            widest = fmax(widest, figure ? text_size_width(figure, size) : 0);
        }
        width += COLUMN_GAP + widest;
        ends[titles.count] = width;
        strings_add(arena, &titles, rows->titles[column]);
    }
    chart_texts(chart, "column_titles", titles);
    chart_numbers(chart, "column_ends", ends, titles.count);
    chart_texts(chart, "figures", figures);
    return width;
}

static void add_data(struct chart *chart, const struct row_chart *rows, const struct axis *axis)
{
    size_t valued = 0;
    size_t samples = 0;

    chart_block(chart, "row\tstyle\tvalue\tlow\thigh\tclaimed from\tclaimed to\tname");
    for (size_t i = 0; i < rows->count; i++) {
        const struct row *row = &rows->items[i];
        if (isnan(row->value.median))
            continue;
        valued++;
        CHART_ROW(chart, row->name, (double)i + 1, (double)row->style, row->value.median,
                  row->value.low, row->value.high, fmax(row->claimed.least, axis->from),
                  fmax(fmin(row->claimed.most, axis->to), axis->from));
    }
    for (size_t i = 0; i < rows->count; i++) {
        const struct row *row = &rows->items[i];
        for (size_t k = 0; k < row->sample_count; k++) {
            if (samples++ == 0)
                chart_block(chart, "row\tstyle\tsample\tplace in time\tname");
            CHART_ROW(chart, row->name, (double)i + 1, (double)row->style, row->samples[k],
                      ((double)k + 0.5) / (double)row->sample_count);
        }
    }
    chart_text(chart, "form",
               valued == 0       ? "empty"
               : samples > 0     ? "samples"
               : axis->from == 0 ? "bars"
                                 : "dots");
}

static void add_marks(struct chart *chart, const struct row_chart *rows)
{
    chart->marks[MARK_DASHES] = rows->reference;
    chart->marks[MARK_SAMPLE] = rows->sample;
    for (const struct row *row = rows->items; row < rows->items + rows->count; row++) {
        if (row->value.low < row->value.high)
            chart->marks[MARK_INTERVAL] = rows->interval ? rows->interval : "95% interval";
        if (row->claimed.most > 0)
            chart->marks[MARK_CLAIM] = "what is claimed";
        if (row->disturbed)
            chart->marks[MARK_DAGGER] = "other work took the core";
    }
}

/* On a phone each name stands above its value, and otherwise to the left. */
static struct strings fitted_names(struct arena *arena, const struct row_chart *rows,
                                   double max_width)
{
    struct strings names = {0};

    for (const struct row *row = rows->items; row < rows->items + rows->count; row++)
        prose_add(arena, &names, "%s%s", row->name, row->disturbed ? " †" : "");
    return text_size_fit_all(arena, names, TYPE_PLAIN, max_width);
}

static bool draw_page(struct chart_context *context, struct heading heading,
                      const struct row_chart *rows, struct axis axis, struct bb_failure *failure)
{
    struct chart chart = {context};
    const double count = (double)rows->count;
    const double figure_width = add_figures(&chart, rows);
    const double phone_width = CHART_PHONE_WIDTH - 2 * CHART_MARGIN - figure_width;
    const struct strings names =
        fitted_names(context->arena, rows, context->narrow ? phone_width : NAME_WIDTH);
    const double name_width = context->narrow ? 0 : text_size_widest(names, TYPE_PLAIN) + 10;
    const double plot_width =
        context->narrow
            ? phone_width
            : fmax(PLOT_WIDTH, text_size_width(axis.title, TYPE_PLAIN) - 2 * fmin(name_width, 60));
    const double row_height = context->narrow ? PHONE_ROW_HEIGHT : fmax(21, fmin(36, 320 / count));

    if (context->narrow) {
        axis_thin_labels(context->arena, &axis, plot_width);
        axis.title = text_size_fit(context->arena, axis.title, TYPE_SMALL, CHART_PHONE_WIDTH);
    }
    chart_texts(&chart, "names", names);
    chart_number(&chart, "name_width", name_width);
    chart_axis(&chart, "x", &axis);
    chart_number(&chart, "reference", rows->reference != NULL);
    chart_band(&chart, rows->band);
    add_data(&chart, rows, &axis);
    add_marks(&chart, rows);
    return chart_draw(&chart, heading,
                      (struct chart_size){2 * CHART_MARGIN + name_width + plot_width + figure_width,
                                          TITLES_AND_AXIS + 17 * count,
                                          TITLES_AND_AXIS + row_height * count},
                      "rows.gp", failure);
}

bool rows_draw(struct chart_context *context, struct heading heading, const struct row_chart *rows,
               struct bb_failure *failure)
{
    const size_t pages = (rows->count + PAGE_ROWS - 1) / PAGE_ROWS;
    const size_t allowed = chart_pages_allowed(context, pages);

    for (size_t page = 0; page < allowed; page++) {
        const size_t first = page * rows->count / pages;
        struct row_chart part = *rows;
        part.items += first;
        part.count = (page + 1) * rows->count / pages - first;
        if (!draw_page(context, heading_of_page(context->arena, heading, page, pages), &part,
                       make_axis(context, rows), failure))
            return false;
    }
    return true;
}
