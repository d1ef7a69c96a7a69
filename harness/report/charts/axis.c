#include "report/charts/axis.h"

#include "report/charts/text_size.h"
#include "report/prose.h"
#include "report/units.h"

#include <math.h>

enum { WIDE_RANGE = 20, WIDE_POINTS = 8, MAX_TICKS = 8, LABEL_GAP = 8, LABEL_OVERHANG = 12 };

void extent_take(struct extent *span, double value)
{
    span->least = fmin(span->least, value);
    span->most = fmax(span->most, value);
}

/* Only seconds get small prefixes, and they no large: 0.01 is clearer than 10 m, 2000 s than 2 ks.
 */
static const char *with_prefix(struct arena *arena, double value, enum unit kind)
{
    static const char *const prefixes[] = {"f", "p", "n", "µ", "m", "", "k", "M", "G", "T", "P"};
    const char *unit = kind == UNIT_SECONDS ? "s" : kind == UNIT_BYTES ? "B" : "";
    const double least = kind == UNIT_SECONDS ? -5 : 0;
    const double thousands = fmax(least, fmin(least + 5, floor(log10(value * 1.001) / 3)));
    const char *prefix = prefixes[(size_t)(thousands + 5)];

    return arena_format(arena, "%g%s%s%s", value / pow(1000, thousands),
                        *prefix || *unit ? " " : "", prefix, unit);
}

static const char *format_value(struct arena *arena, double value, enum unit unit)
{
    if (unit == UNIT_CHANGE)
        return fabs(value - 1) < 1e-9 ? "0" : arena_format(arena, "%+.4g%%", 100 * (value - 1));
    if (value == 0)
        return "0";
    if (unit == UNIT_TIMES)
        return arena_format(arena, "%g×", value);
    return with_prefix(arena, value, unit);
}

const char *axis_figure(struct arena *arena, double value, enum unit unit)
{
    if (unit == UNIT_TIMES)
        return units_ratio(arena, value);
    if (unit == UNIT_COUNT)
        return units_tally(arena, value);
    return unit == UNIT_BYTES ? units_bytes(arena, value) : units_time(arena, value);
}

static void add_tick(struct arena *arena, struct axis *axis, double value, const char *label)
{
    size_t count = axis->labels.count;

    *ARENA_PUSH(arena, axis->ticks, count) = value;
    strings_add(arena, &axis->labels, label);
}

/* 1, 2 or 5 times a power of ten, such that the length takes 3 to 7 steps. */
static double round_step(double length)
{
    const double decade = pow(10, floor(log10(length / 7)));
    const double digit = length / 7 / decade;

    return decade * (digit > 5 ? 10 : digit > 2 ? 5 : 2);
}

static struct axis linear(struct arena *arena, double from, double to, enum unit unit)
{
    const double step = round_step(to - from);
    const double origin = unit == UNIT_CHANGE ? 1 : 0;
    struct axis axis = {.unit = unit, .from = from, .to = to};

    for (int64_t i = (int64_t)ceil((from - origin) / step); origin + (double)i * step <= to; i++)
        add_tick(arena, &axis, origin + (double)i * step,
                 format_value(arena, origin + (double)i * step, unit));
    return axis;
}

static struct axis logarithmic(struct arena *arena, struct extent span, enum unit unit)
{
    static const double digits[] = {1, 2, 5};
    const double decades = log10(span.most / span.least);
    const double padding = pow(10, fmax(decades * 0.05, 0.05));
    const int stride = (int)ceil(decades * 1.1 / MAX_TICKS);
    struct axis axis = {
        .unit = unit, .log = true, .from = span.least / padding, .to = span.most * padding};

    for (int power = (int)floor(log10(axis.from)); power <= (int)log10(axis.to) + 1; power++) {
        for (size_t i = 0; i < (decades > 2.4 ? 1 : 3) && power % stride == 0; i++) {
            const double value = digits[i] * pow(10, power);
            if (value >= axis.from && value <= axis.to)
                add_tick(arena, &axis, value, format_value(arena, value, unit));
        }
    }
    return axis;
}

/* It ends at a tick if that wastes little. */
struct axis axis_from_zero(struct arena *arena, double most, enum unit unit)
{
    const double end = (most > 0 ? most : 1) * 1.04;
    const double next_tick = ceil(end / round_step(end)) * round_step(end) * (1 + 1e-9);

    return linear(arena, 0, next_tick < 1.15 * end ? next_tick : end, unit);
}

struct axis axis_of_amounts(struct arena *arena, struct extent span, enum unit unit)
{
    if (span.least > 0 && span.most > WIDE_RANGE * span.least)
        return logarithmic(arena, span, unit);
    return axis_from_zero(arena, span.most, unit);
}

static struct axis around_one(struct arena *arena, struct extent span, enum unit unit)
{
    extent_take(&span, 0.995);
    extent_take(&span, 1.005);
    if (span.least < 0.5 || span.most > 2) {
        extent_take(&span, 0.5);
        extent_take(&span, 2);
        return logarithmic(arena, span, UNIT_TIMES);
    }
    const double padding = 0.05 * (span.most - span.least);
    return linear(arena, span.least - padding, span.most + padding, unit);
}

struct axis axis_of_ratios(struct arena *arena, struct extent span)
{
    return around_one(arena, span, UNIT_CHANGE);
}

static double reference_on(const struct chart_context *context, enum unit unit)
{
    return unit == (context->reference.is_time ? UNIT_SECONDS : UNIT_TIMES)
               ? context->reference.value
               : 0;
}

struct extent axis_with_reference(const struct chart_context *context, struct extent span,
                                  enum unit unit)
{
    if (reference_on(context, unit) > 0)
        extent_take(&span, reference_on(context, unit));
    return span;
}

struct axis axis_of_values(const struct chart_context *context, struct extent span, enum unit unit,
                           double band, bool as_amounts)
{
    span = axis_with_reference(context, span, unit);
    if (band > 0) {
        extent_take(&span, band);
        extent_take(&span, 1 / band);
    }
    if (unit == UNIT_CHANGE)
        return axis_of_ratios(context->arena, span);
    if (unit != UNIT_TIMES || as_amounts)
        return axis_of_amounts(context->arena, span, unit);
    extent_take(&span, 0.9);
    extent_take(&span, 1.1);
    return around_one(context->arena, span, unit);
}

void axis_thin_labels(struct arena *arena, struct axis *axis, double pixels)
{
    double taken = -INFINITY;

    axis->labels = strings_copy(arena, axis->labels);
    for (size_t i = 0; i < axis->labels.count; i++) {
        const double centre = axis_share(axis, axis->ticks[i]) * pixels;
        const double half = text_size_width(axis->labels.items[i], TYPE_PLAIN) / 2;
        if (centre - half < taken)
            axis->labels.items[i] = "";
        else
            taken = centre + half + LABEL_GAP / 2.0;
    }
}

static double label_width(struct strings labels, struct strings sublabels, size_t i)
{
    return fmax(text_size_width(labels.items[i], TYPE_PLAIN),
                sublabels.count ? text_size_width(sublabels.items[i], TYPE_SMALL) : 0);
}

/* Evenly spaced places stay on a linear axis, however many they are, and so do shares. */
bool axis_wants_log(const double *places, size_t count)
{
    const double last = places[count - 1];

    return places[0] > 0 && last > 1 && last >= WIDE_POINTS * places[0] &&
           (count == 2 || places[(count - 1) / 2] - places[0] < 0.3 * (last - places[0]));
}

/* On evenly spaced places, every so many get a label. On others, any that has room does. */
static size_t label_stride(const struct axis *axis, const double *places, struct strings labels,
                           struct strings sublabels, double pixels)
{
    const size_t last = labels.count - 1;
    const double first = axis_share(axis, places[0]);
    const double step = last > 0 ? (axis_share(axis, places[last]) - first) / (double)last : 1;
    double widest_pair = 0;

    for (size_t i = 1; i <= last; i++) {
        if (fabs(axis_share(axis, places[i]) - first - (double)i * step) > 1e-6)
            return 1;
        widest_pair = fmax(widest_pair, label_width(labels, sublabels, i - 1) +
                                            label_width(labels, sublabels, i));
    }
    return (size_t)ceil((widest_pair / 2 + LABEL_GAP) / (step * pixels));
}

struct axis axis_of_points(struct arena *arena, const double *places, struct strings labels,
                           struct strings sublabels, double pixels)
{
    const size_t last = labels.count - 1;
    const double widest_end =
        fmax(label_width(labels, sublabels, 0), label_width(labels, sublabels, last));
    const double inset = fmax(0.05, fmin(0.3, (widest_end / 2 - LABEL_OVERHANG) / pixels));
    const double padding = inset / (1 - 2 * inset);
    struct axis axis = {.log = axis_wants_log(places, labels.count)};
    double taken = -INFINITY;
    double last_tick = -INFINITY;

    if (axis.log) {
        axis.from = places[0] / pow(places[last] / places[0], padding);
        axis.to = places[last] * pow(places[last] / places[0], padding);
    } else {
        const double length = last > 0 ? places[last] - places[0] : 1;
        axis.from = places[0] - padding * length;
        axis.to = places[last] + padding * length;
    }

    const size_t stride = label_stride(&axis, places, labels, sublabels, pixels);
    for (size_t i = 0; i <= last; i++) {
        const double centre = axis_share(&axis, places[i]) * pixels;
        const double half = label_width(labels, sublabels, i) / 2;
        const bool fits = i % stride == 0 && centre - half >= taken &&
                          centre + half <= pixels + LABEL_OVERHANG + 1;
        if (!fits && centre < last_tick + 1)
            continue;
        last_tick = centre;
        taken = fits ? centre + half + LABEL_GAP : taken;
        add_tick(arena, &axis, places[i], fits ? labels.items[i] : "");
        if (sublabels.count > 0)
            strings_add(arena, &axis.sublabels, fits ? sublabels.items[i] : "");
    }
    return axis;
}

void axis_name(struct arena *arena, struct axis *axis, const char *title, const char *hint)
{
    axis->title = title;
    if (axis->log || hint)
        axis->title = arena_format(arena, "%s (%s%s%s)", title, axis->log ? "log scale" : "",
                                   axis->log && hint ? "; " : "", hint ? hint : "");
}

double axis_share(const struct axis *axis, double value)
{
    if (axis->log)
        return log(value / axis->from) / log(axis->to / axis->from);
    return (value - axis->from) / (axis->to - axis->from);
}

void chart_band(struct chart *chart, double band)
{
    chart_number(chart, "band", band);
    if (band > 1)
        chart->marks[MARK_BAND] =
            arena_format(chart->context->arena, "the threshold, %g%%", 100 * (band - 1));
}

void chart_axis(struct chart *chart, const char *letter, const struct axis *axis)
{
    struct chart_context *context = chart->context;
    struct arena *arena = context->arena;
    const char *title = *letter == 'x' ? context->x_title : context->y_title;
    const double mark = reference_on(context, axis->unit);
    const bool is_marked = mark > 0 && mark > axis->from && mark < axis->to;

    chart_text(chart, arena_format(arena, "%s_title", letter), title ? title : axis->title);
    chart_number(chart, arena_format(arena, "%s_mark", letter), is_marked ? mark : 0);
    context->reference.is_drawn = context->reference.is_drawn || is_marked;
    if (is_marked)
        chart_text(chart, "mark_text", context->reference.text);
    chart_number(chart, arena_format(arena, "%s_log", letter), axis->log);
    chart_number(chart, arena_format(arena, "%s_from", letter), axis->from);
    chart_number(chart, arena_format(arena, "%s_to", letter), axis->to);
    chart_numbers(chart, arena_format(arena, "%s_ticks", letter), axis->ticks, axis->labels.count);
    chart_texts(chart, arena_format(arena, "%s_labels", letter), axis->labels);
}
