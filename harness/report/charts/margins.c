#include "report/charts/margins.h"

#include "report/charts/text_size.h"

#include <math.h>

enum { MOST_LANES = 4, FLAG_WIDTH = 330, FLAG_GAP = 8 };

void chart_zones(struct chart *chart, const struct zone *zones, size_t count, const struct axis *x,
                 double pixels)
{
    struct arena *arena = chart->context->arena;
    double *strips = arena_alloc(arena, count, sizeof *strips);
    double *starts = arena_alloc(arena, count, sizeof *starts);
    double *ends = arena_alloc(arena, count, sizeof *ends);
    struct strings names = {0};

    for (size_t i = 0; i < count; i++) {
        const struct zone *zone = &zones[i];
        const double from = axis_share(x, fmax(zone->from, x->from));
        const double to = axis_share(x, fmin(zone->to, x->to));
        const double max_width = (to - from) * pixels - 4;
        const char *name = arena_format(arena, "%s%s", zone->name, zone->detail);
        if (!(to > from))
            continue;
        strips[names.count] = (double)zone->strip + 1;
        starts[names.count] = from;
        ends[names.count] = to;
        if (text_size_width(name, TYPE_SMALL) > max_width)
            name = text_size_width(zone->name, TYPE_SMALL) > max_width ? "" : zone->name;
        strings_add(arena, &names, name);
    }
    chart_texts(chart, "zone_names", names);
    chart_numbers(chart, "zone_strips", strips, names.count);
    chart_numbers(chart, "zone_starts", starts, names.count);
    chart_numbers(chart, "zone_ends", ends, names.count);
}

/* The lowest in which the label at `last` touches none before it, from 1; or 0. */
static size_t free_lane(const struct extent *labels, const double *lanes, size_t last)
{
    bool is_taken[MOST_LANES + 1] = {0};

    for (size_t i = 0; i < last; i++)
        if (labels[last].least < labels[i].most + FLAG_GAP &&
            labels[i].least < labels[last].most + FLAG_GAP)
            is_taken[(size_t)lanes[i]] = true;
    for (size_t lane = 1; lane <= MOST_LANES; lane++)
        if (!is_taken[lane])
            return lane;
    return 0;
}

size_t chart_flags(struct chart *chart, const struct flag *flags, size_t count,
                   const struct axis *x, double pixels)
{
    struct arena *arena = chart->context->arena;
    struct extent *labels = arena_alloc(arena, count, sizeof *labels);
    double *places = arena_alloc(arena, count, sizeof *places);
    double *lanes = arena_alloc(arena, count, sizeof *lanes);
    double *sides = arena_alloc(arena, count, sizeof *sides);
    struct strings texts = {0};
    double lane_count = 0;

    for (size_t i = 0; i < count; i++) {
        places[i] = axis_share(x, flags[i].x);
        const double pixel = pixels * places[i];
        const char *text = text_size_fit(arena, flags[i].text, TYPE_SMALL,
                                         fmin(FLAG_WIDTH, fmax(pixel, pixels - pixel) - 4));
        const double width = text_size_width(text, TYPE_SMALL) + 4;
        sides[i] = pixel + width <= pixels ? 1 : -1;
        labels[i] = sides[i] > 0 ? (struct extent){pixel, pixel + width}
                                 : (struct extent){pixel - width, pixel};
        lanes[i] = (double)free_lane(labels, lanes, i);
        lane_count = fmax(lane_count, lanes[i]);
        strings_add(arena, &texts, lanes[i] > 0 ? text : "");
    }
    chart_texts(chart, "flag_texts", texts);
    chart_numbers(chart, "flag_places", places, count);
    chart_numbers(chart, "flag_lanes", lanes, count);
    chart_numbers(chart, "flag_sides", sides, count);
    return (size_t)lane_count;
}
