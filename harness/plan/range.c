#include "plan/range.h"

#include "plan/setting.h"

#include <math.h>

/* Steps of 0.1 reach 0.9, although their sum in binary passes it. */
static const double ROUNDING = 1e-9;

static bool add_range(struct arena *arena, const char *place, const char *text, double from,
                      struct strings *values, struct bb_failure *failure)
{
    struct strings rest = {0};
    double to = 0;
    double step = 0;

    strings_split(arena, &rest, strstr(text, "..") + 2, ':');
    const bool doubles = rest.count == 1;
    if (rest.count > 2 || !setting_number(rest.items[0], &to) ||
        (!doubles && !(setting_number(rest.items[1], &step) && step > 0)))
        return bb_fail(failure,
                       "%s: %s is no range; write 16..1024 to double, or 10..50:10 for steps "
                       "above 0",
                       place, text);
    if (to < from)
        return bb_fail(failure, "%s: the range %s is empty; write the smaller number first", place,
                       text);
    if (doubles && from <= 0)
        return bb_fail(failure, "%s: the range %s cannot double from %g; give a step, as in %s:1",
                       place, text, from, text);

    const double steps = floor((doubles ? log2(to) - log2(from) : (to - from) / step) + ROUNDING);
    if (steps >= RANGE_MOST_POINTS)
        return bb_fail(failure,
                       "%s: the range %s has %.15g points, and the limit is %d; take larger steps",
                       place, text, steps + 1, RANGE_MOST_POINTS);
    for (int i = 0; i <= (int)steps; i++) {
        const double value = doubles ? ldexp(from, i) : from + i * step;
        if (!doubles || value <= to)
            strings_add(arena, values,
                        arena_format(arena, "%.15g", fabs(value) < ROUNDING * step ? 0 : value));
    }
    return true;
}

bool range_expand(struct arena *arena, const char *place, const char *list, struct strings *values,
                  struct bb_failure *failure)
{
    struct strings given = {0};

    strings_split(arena, &given, list, ',');
    for (size_t i = 0; i < given.count; i++) {
        const char *text = given.items[i];
        const char *dots = strstr(text, "..");
        double from = 0;
        if (!dots || !setting_number(arena_format(arena, "%.*s", (int)(dots - text), text), &from))
            strings_add(arena, values, text);
        else if (!add_range(arena, place, text, from, values, failure))
            return false;
    }
    return true;
}
