#include "report/charts/lines.h"

#include "base/name_index.h"
#include "report/charts/text_size.h"
#include "report/prose.h"

#include <glib.h>
#include <math.h>

/* The pixels are as in lines.gp. */
enum { PAGE_LINES = 32, NAME_WIDTH = 320, POINT_WIDTH = 130, PANEL_GAP = 28, KEY_STEP = 19 };
enum { BAR_WIDTH = 17, WIDEST_PANEL = 1000 };

struct panel_layout {
    struct strings panels;
    enum lines_form form;
    size_t columns;
    double panel_width;
    double axis_width;
    struct axis x;
    struct axis y;
};

void lines_add(struct arena *arena, struct lines *lines, const char *panel, const char *name,
               size_t style, struct point point)
{
    struct line_series *line = lines->count ? &lines->series[lines->count - 1] : NULL;

    if (!line || strcmp(line->panel, panel) != 0 || strcmp(line->name, name) != 0) {
        line = ARENA_PUSH(arena, lines->series, lines->count);
        *line = (struct line_series){panel, name, style};
    }
    *ARENA_PUSH(arena, line->points, line->count) = point;
}

static struct panel_layout lay_out(const struct chart_context *context, const struct lines *lines)
{
    struct arena *arena = context->arena;
    struct panel_layout layout = {0};
    struct extent span = EXTENT_EMPTY;

    for (const struct line_series *line = lines->series; line < lines->series + lines->count;
         line++) {
        strings_add_once(arena, &layout.panels, line->panel);
        for (size_t i = 0; i < line->count; i++) {
            extent_take(&span, line->points[i].y.low);
            extent_take(&span, line->points[i].y.high);
        }
    }
    layout.columns = layout.panels.count <= 3   ? layout.panels.count
                     : layout.panels.count == 4 ? 2
                                                : 3;
    layout.panel_width = layout.columns > 1 ? 310 : lines->form == FORM_STEPS ? 720 : 540;
    const size_t bars = lines->labels.count * (lines->count / MAX(layout.panels.count, 1) + 1);
    const double bars_width = BAR_WIDTH * (double)bars;
    const double widest = context->narrow ? 290 : (double)WIDEST_PANEL;
    layout.form = lines->form == FORM_BARS && bars_width > widest ? FORM_DOTS : lines->form;
    if (layout.form == FORM_BARS && bars_width > layout.panel_width) {
        layout.columns = bars_width > widest / 2 ? 1 : 2;
        layout.columns = layout.panels.count == 1 ? 1 : layout.columns;
        layout.panel_width = fmax(bars_width, layout.columns == 1 ? 540 : 0);
    }
    /* A bar's figure stands above it. */
    const double top =
        axis_with_reference(context, span, lines->unit).most * (layout.form == FORM_BARS ? 1.2 : 1);
    if (layout.form == FORM_BARS ||
        (lines->has_ideal && !axis_wants_log(lines->places, lines->labels.count)))
        layout.y = axis_from_zero(arena, top, lines->unit);
    else
        layout.y = axis_of_values(context, span, lines->unit, lines->band, false);
    layout.axis_width = 34 + text_size_widest(layout.y.labels, TYPE_PLAIN);
    if (context->narrow) {
        layout.columns = 1;
        layout.panel_width = CHART_PHONE_WIDTH - 2 * CHART_MARGIN - layout.axis_width;
    }
    /* Each category has an equal share of the axis. */
    const double places = (double)lines->labels.count;
    const double pixels =
        layout.panel_width *
        (lines->form >= FORM_DOTS && places > 1 ? fmin(1, 1.1 * (places - 1) / places) : 1);
    layout.x = axis_of_points(
        arena, lines->places, text_size_fit_all(arena, lines->labels, TYPE_PLAIN, POINT_WIDTH),
        text_size_fit_all(arena, lines->sublabels, TYPE_SMALL, POINT_WIDTH), pixels);
    if (lines->form >= FORM_DOTS) {
        layout.x.from = -0.5;
        layout.x.to = places - 0.5;
    }
    axis_name(arena, &layout.x, text_size_fit(arena, lines->x_title, TYPE_PLAIN, NAME_WIDTH), NULL);
    axis_name(arena, &layout.y, text_size_fit(arena, lines->y_title, TYPE_PLAIN, NAME_WIDTH),
              lines->y_hint);
    return layout;
}

/* One block of data. Bars also add their figures. */
static void add_points(struct chart *chart, const struct line_series *line, bool as_bars,
                       enum unit unit, struct strings *figures)
{
    struct arena *arena = chart->context->arena;
    const char *label =
        arena_format(arena, "%s%s%s", line->name, *line->panel ? " in " : "", line->panel);

    chart_block(chart, "x\ty\tlow\thigh\tdisturbed\tname");
    for (const struct point *at = line->points; at < line->points + line->count; at++) {
        CHART_ROW(chart, label, at->x, at->y.median, at->y.low, at->y.high, at->disturbed);
        if (as_bars)
            prose_add(arena, figures, "%s%s", axis_figure(arena, at->y.median, unit),
                      at->disturbed ? " †" : "");
        if (at->y.low < at->y.high)
            chart->marks[MARK_INTERVAL] = "95% interval";
        if (at->disturbed)
            chart->marks[as_bars ? MARK_DAGGER : MARK_RING] = "other work took the core";
    }
}

/* A block of data for each line, panel by panel. */
static void add_series(struct chart *chart, const struct lines *lines,
                       const struct panel_layout *layout)
{
    struct arena *arena = chart->context->arena;
    const struct strings panels = layout->panels;
    double *starts = arena_alloc(arena, panels.count + 1, sizeof *starts);
    double *styles = arena_alloc(arena, lines->count, sizeof *styles);
    double *first_figures = arena_alloc(arena, lines->count, sizeof *first_figures);
    struct strings figures = {0};
    size_t blocks = 0;

    for (size_t panel = 0; panel < panels.count; panel++) {
        for (const struct line_series *line = lines->series; line < lines->series + lines->count;
             line++) {
            if (strcmp(line->panel, panels.items[panel]) != 0)
                continue;
            first_figures[blocks] = (double)figures.count + 1;
            styles[blocks++] = (double)line->style;
            add_points(chart, line, layout->form == FORM_BARS, lines->unit, &figures);
        }
        starts[panel + 1] = (double)blocks;
    }
    chart_numbers(chart, "first_block", starts, panels.count + 1);
    chart_numbers(chart, "block_styles", styles, blocks);
    chart_texts(chart, "figures", figures);
    chart_number(chart, "figure_width", text_size_widest(figures, TYPE_SMALL));
    chart_numbers(chart, "first_figure", first_figures, figures.count > 0 ? blocks : 0);
}

static int highest_end_first(const void *left, const void *right)
{
    const struct line_series *a = left;
    const struct line_series *b = right;
    const double ours = a->points[a->count - 1].y.median;
    const double theirs = b->points[b->count - 1].y.median;

    return ours != theirs ? (ours < theirs) - (ours > theirs) : strcmp(a->name, b->name);
}

/* In the order in which the lines end, in the last panel that has them; or as the bars stand. */
static struct strings add_key(struct chart *chart, const struct lines *lines)
{
    struct arena *arena = chart->context->arena;
    struct line_series *entries = arena_alloc(arena, lines->count, sizeof *entries);
    double *styles = arena_alloc(arena, lines->count, sizeof *styles);
    struct strings names = {0};

    for (size_t i = 0; i < lines->count; i++) {
        if (*lines->series[i].name == '\0')
            continue;
        strings_add_once(arena, &names, lines->series[i].name);
        entries[strings_index(names, lines->series[i].name)] = lines->series[i];
    }
    if (lines->form == FORM_LINES)
        qsort(entries, names.count, sizeof *entries, highest_end_first);
    for (size_t i = 0; i < names.count; i++) {
        names.items[i] = entries[i].name;
        styles[i] = (double)entries[i].style;
    }
    names = text_size_fit_all(arena, names, TYPE_PLAIN, NAME_WIDTH);
    chart_texts(chart, "key_names", names);
    chart_numbers(chart, "key_styles", styles, names.count);
    return names;
}

/* The key stands to the right of the panels or, on a phone, in columns under them. */
static bool draw_page(struct chart_context *context, struct heading heading,
                      const struct lines *lines, struct bb_failure *failure)
{
    struct arena *arena = context->arena;
    const struct panel_layout layout = lay_out(context, lines);
    const struct strings strips = text_size_fit_all(arena, lines->strips, TYPE_SMALL, NAME_WIDTH);
    struct chart chart = {context};
    const struct strings key = add_key(&chart, lines);
    const double key_width = fmax(key.count > 0 ? 34 + text_size_widest(key, TYPE_PLAIN) : 1,
                                  text_size_widest(strips, TYPE_SMALL));
    const double rows = ceil((double)layout.panels.count / (double)layout.columns);
    const size_t lanes =
        chart_flags(&chart, lines->flags, lines->flag_count, &layout.x, layout.panel_width);
    const double above =
        (layout.panels.count > 1 ? 24 : 8) + 19 * (double)strips.count + 15 * (double)lanes;
    const double below = lines->sublabels.count ? 44 : 30;
    const double key_columns = fmax(1, floor((CHART_PHONE_WIDTH - 2 * CHART_MARGIN) / key_width));
    const double key_below = context->narrow ? KEY_STEP * ceil((double)key.count / key_columns) : 0;
    const double least = fmax(context->narrow ? 0 : KEY_STEP * (double)key.count + above + 24,
                              text_size_width(layout.y.title, TYPE_PLAIN));

    chart_texts(&chart, "panels",
                text_size_fit_all(arena, layout.panels, TYPE_BOLD, layout.panel_width));
    chart_number(&chart, "columns", (double)layout.columns);
    chart_number(&chart, "joined", layout.form < FORM_DOTS);
    chart_number(&chart, "stepped", layout.form == FORM_STEPS);
    chart_band(&chart, lines->band);
    chart_number(&chart, "bars", layout.form == FORM_BARS);
    chart_number(&chart, "axis_width", layout.axis_width);
    chart_number(&chart, "key_columns", key_columns);
    chart_number(&chart, "key_below", key_below);
    chart_number(&chart, "key_width", key_width);
    chart_number(&chart, "above", above);
    chart_number(&chart, "below", below);
    chart_axis(&chart, "x", &layout.x);
    chart_texts(&chart, "x_sublabels", layout.x.sublabels);
    chart_axis(&chart, "y", &layout.y);
    chart_texts(&chart, "strips", strips);
    chart_zones(&chart, lines->zones, lines->zone_count, &layout.x, layout.panel_width);
    add_series(&chart, lines, &layout);
    return chart_draw(
        &chart, heading,
        (struct chart_size){
            context->narrow ? CHART_PHONE_WIDTH
                            : 2 * CHART_MARGIN + layout.axis_width + key_width +
                                  (double)layout.columns * (layout.panel_width + PANEL_GAP),
            fmax(least, rows * (above + 170 + below) + 24),
            fmax(least + below,
                 rows * (above +
                         (rows > 1 || context->narrow || layout.form == FORM_STEPS ? 230 : 360) +
                         below) +
                     24) +
                key_below},
        "lines.gp", failure);
}

bool lines_draw(struct chart_context *context, struct heading heading, const struct lines *lines,
                struct bb_failure *failure)
{
    struct arena *arena = context->arena;
    size_t *numbers = arena_alloc(arena, lines->count, sizeof *numbers);
    struct name_index index = {0};

    for (size_t i = 0; i < lines->count; i++)
        numbers[i] = name_index_add(arena, &index, lines->series[i].name);
    const size_t pages = (index.names.count + PAGE_LINES - 1) / PAGE_LINES;
    const size_t allowed = chart_pages_allowed(context, pages);
    for (size_t page = 0; page < allowed; page++) {
        struct lines part = *lines;
        part.series = NULL;
        part.count = 0;
        for (size_t i = 0; i < lines->count; i++)
            if (numbers[i] * pages / index.names.count == page)
                *ARENA_PUSH(arena, part.series, part.count) = lines->series[i];
        if (!draw_page(context, heading_of_page(arena, heading, page, pages), &part, failure))
            return false;
    }
    return true;
}
