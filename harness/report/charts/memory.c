#include "report/charts/kinds.h"

#include "report/charts/text_size.h"
#include "report/prose.h"
#include "report/units.h"

#include <math.h>

enum { NAME_WIDTH = 360, PLOT_WIDTH = 460, LEADER_WIDTH = 56, NAME_STEP = 17, AXIS_HEIGHT = 60 };

struct spot {
    const struct result_case *measured;
    double bytes;
    struct estimate cost;
};

/* Starts with its two quantities, and empty extents. */
struct scatter {
    struct quantity memory;
    struct quantity cost;
    struct extent bytes; /* of those that have any */
    struct extent costs;
    bool has_zero;
    struct spot *spots;
    size_t count;
};

/* Powers of two. With `has_zero`, the first tick stands for no memory. */
static struct axis memory_axis(struct arena *arena, struct extent bytes, bool has_zero)
{
    const bool has_bytes = bytes.most > 0;
    const int length = has_bytes ? (int)ceil(log2(bytes.most / bytes.least)) : 0;
    const int stride = length > 30 ? 10 : length > 10 ? 5 : length > 4 ? 2 : 1;
    const int first = has_bytes ? (int)floor(log2(bytes.least) / stride) * stride : 0;
    const int last = has_bytes ? (int)floor(log2(bytes.most) / stride + 1) * stride : 1;
    struct axis axis = {.log = true, .to = ldexp(1, last) * pow(2, 0.3 * stride)};

    axis.ticks = arena_alloc(arena, (size_t)(last - first) + 2, sizeof *axis.ticks);
    for (int power = has_zero ? first - stride : first; power <= last; power += stride) {
        axis.ticks[axis.labels.count] = ldexp(1, power);
        strings_add(arena, &axis.labels,
                    power < first ? "none" : units_capacity(arena, ldexp(1, power)));
    }
    axis.from = axis.ticks[0] / pow(2, 0.3 * stride);
    return axis;
}

/* Spreads the names, whose heights are sorted shares of the plot, until they are `step` apart. */
static void keep_apart(double *shares, size_t count, double step)
{
    for (size_t i = 1; i < count; i++)
        shares[i] = fmax(shares[i], shares[i - 1] + step);
    for (size_t i = count; i-- > 0;)
        shares[i] = fmin(shares[i], i + 1 < count ? shares[i + 1] - step : 1);
}

static bool draw_scatter(const struct chart_scope *scope, const struct scatter *scatter,
                         struct strings builds, struct bb_failure *failure)
{
    struct arena *arena = scope->context->arena;
    struct axis x = memory_axis(arena, scatter->bytes, scatter->has_zero);
    struct axis y = axis_of_amounts(arena, scatter->costs, scatter->cost.unit);
    double *shares = arena_alloc(arena, scatter->count, sizeof *shares);
    struct chart chart = {scope->context};
    struct strings names = {0};

    axis_name(arena, &x, scatter->memory.title, NULL);
    axis_name(arena, &y, scatter->cost.title, scatter->cost.hint);
    chart_block(&chart, "bytes\tcost\tlow\thigh\tstyle\tname");
    for (size_t i = 0; i < scatter->count; i++) {
        const struct spot *spot = &scatter->spots[i];
        strings_add(arena, &names, prose_case(arena, scope->results, spot->measured));
        CHART_ROW(&chart, names.items[i], spot->bytes, spot->cost.median, spot->cost.low,
                  spot->cost.high, (double)case_style(scope->context, spot->measured));
        if (spot->cost.low < spot->cost.high)
            chart.marks[MARK_INTERVAL] = "95% interval";
        shares[i] = axis_share(&y, spot->cost.median);
    }
    names = text_size_fit_all(arena, names, TYPE_PLAIN, NAME_WIDTH);
    const double height = fmax(fmax(300, text_size_width(y.title, TYPE_PLAIN) - AXIS_HEIGHT),
                               NAME_STEP * (double)scatter->count);
    const double axis_width = 34 + text_size_widest(y.labels, TYPE_PLAIN);
    const double name_width = LEADER_WIDTH + text_size_widest(names, TYPE_PLAIN);
    keep_apart(shares, scatter->count, NAME_STEP / height);
    chart_texts(&chart, "names", names);
    chart_numbers(&chart, "name_heights", shares, scatter->count);
    chart_number(&chart, "zero_place", x.ticks[0]);
    chart_number(&chart, "axis_width", axis_width);
    chart_number(&chart, "name_width", name_width);
    chart_axis(&chart, "x", &x);
    chart_axis(&chart, "y", &y);
    const char *title =
        arena_format(arena, "%s against %s", scatter->cost.noun, scatter->memory.noun);
    return chart_draw(
        &chart,
        scope_heading(scope, "memory", title, (struct strings){0}, builds, scatter->cost.method),
        (struct chart_size){2 * CHART_MARGIN + axis_width + PLOT_WIDTH + name_width,
                            height + AXIS_HEIGHT, height + AXIS_HEIGHT + 40},
        "scatter.gp", failure);
}

bool draw_memory(const struct chart_scope *scope, struct bb_failure *failure)
{
    struct arena *arena = scope->context->arena;
    const struct case_list shown = scope_cases(scope, false);
    struct scatter scatter = {quantity_named(arena, scope->results, scope->dataset, "memory"),
                              scope_cost(scope), EXTENT_EMPTY, EXTENT_EMPTY};

    for (size_t i = 0; i < shown.count; i++) {
        /* The spots must rise, and the best rate is the highest. */
        const struct result_case *measured =
            shown.cases[shown.cases[0]->is_rate ? shown.count - 1 - i : i];
        const struct spot spot = {measured,
                                  ceil(scope_measure(scope, &scatter.memory, measured).median),
                                  scope_measure(scope, &scatter.cost, measured)};
        if (isnan(spot.bytes))
            continue;
        if (spot.bytes > 0)
            extent_take(&scatter.bytes, spot.bytes);
        scatter.has_zero = scatter.has_zero || spot.bytes == 0;
        extent_take(&scatter.costs, spot.cost.low);
        extent_take(&scatter.costs, spot.cost.high);
        *ARENA_PUSH(arena, scatter.spots, scatter.count) = spot;
    }
    if (scatter.count == 0 || (!scope->asked && (scatter.count == 1 || scatter.bytes.most < 0)))
        return true;
    return draw_scatter(scope, &scatter, shown.builds, failure);
}
