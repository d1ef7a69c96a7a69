#include "report/units.h"

#include <fnmatch.h>
#include <glib.h>
#include <math.h>

static double three_digits(double number)
{
    char text[32];

    snprintf(text, sizeof text, "%.2e", number);
    return strtod(text, NULL);
}

const char *units_number(struct arena *arena, double number)
{
    const double rounded = three_digits(number);
    const double decimals = rounded > 0 ? 2 - floor(log10(rounded)) : 0;

    return arena_format(arena, "%.*f", (int)fmax(decimals, 0), rounded);
}

/* `number` is in the first of the units, and each is `step` times the one before. */
static const char *scaled(struct arena *arena, double number, double step, const char *const *units)
{
    for (; units[1] && three_digits(number) >= 1000; units++)
        number /= step;
    return arena_format(arena, "%s %s", units_number(arena, number), *units);
}

const char *units_time(struct arena *arena, double seconds)
{
    return scaled(arena, seconds * 1e12, 1000, (const char *[]){"ps", "ns", "µs", "ms", "s", NULL});
}

const char *units_amount(struct arena *arena, double amount)
{
    if (amount < 1e5)
        return amount < 100 ? units_number(arena, amount) : arena_format(arena, "%.0f", amount);
    return scaled(arena, amount / 1000, 1000, (const char *[]){"k", "M", "G", "T", NULL});
}

const char *units_tally(struct arena *arena, double count)
{
    return count < 1e5 && fabs(count - round(count)) < LEAST_COUNT
               ? arena_format(arena, "%.0f", count)
               : units_amount(arena, count);
}

const char *units_cost(struct arena *arena, const struct metric *metric, double cost)
{
    if (!metric->exact)
        return units_time(arena, cost);
    return metric->may_be_zero ? units_tally(arena, cost) : units_amount(arena, cost);
}

const char *units_allocations(struct arena *arena, double calls)
{
    return arena_format(arena, "%s allocation%s", units_tally(arena, calls), calls == 1 ? "" : "s");
}

const char *units_ratio(struct arena *arena, double ratio)
{
    return ratio_involves_zero(ratio) ? "-"
                                      : arena_format(arena, "%s×", units_number(arena, ratio));
}

const char *units_ascii(struct arena *arena, const char *figure)
{
    g_auto(GStrv) by_times = g_strsplit(figure, "×", -1);
    g_auto(GStrv) by_micro = g_strsplit(arena_adopt(arena, g_strjoinv("x", by_times)), "µ", -1);

    return arena_adopt(arena, g_strjoinv("u", by_micro));
}

const char *units_rate(struct arena *arena, double per_second)
{
    return scaled(arena, per_second, 1000,
                  (const char *[]){"/s", "k/s", "M/s", "G/s", "T/s", NULL});
}

const char *units_standard_rate(const char *item)
{
    return strcmp(item, "byte") == 0 ? "GB/s" : strcmp(item, "FLOP") == 0 ? "GFLOP/s" : NULL;
}

const char *units_throughput(struct arena *arena, double per_second, const char *item)
{
    if (!units_standard_rate(item))
        return units_rate(arena, per_second);
    return arena_format(arena, "%s %s", units_number(arena, per_second / 1e9),
                        units_standard_rate(item));
}

const char *units_printed(struct arena *arena, const char *unit, bool is_rate, double cost)
{
    const double figure = is_rate ? 1 / cost : cost;

    if (*unit == '\0')
        return units_amount(arena, figure);
    if (strcmp(unit, "s") == 0)
        return units_time(arena, figure);
    return arena_format(arena, "%s%s",
                        scaled(arena, figure, 1000, (const char *[]){"", "k", "M", "G", "T", NULL}),
                        unit);
}

const char *units_bytes(struct arena *arena, double bytes)
{
    if (bytes < 1024)
        return bytes > 0 ? arena_format(arena, "%.0f B", bytes) : "none";
    return scaled(arena, bytes / 1024, 1024, (const char *[]){"KiB", "MiB", "GiB", NULL});
}

const char *units_capacity(struct arena *arena, double bytes)
{
    char *unit = NULL;
    const double number = strtod(units_bytes(arena, bytes), &unit);

    return arena_format(arena, "%g%s", number, unit);
}

const char *units_duration(struct arena *arena, double seconds)
{
    const double whole = ceil(seconds);

    if (whole < 60)
        return arena_format(arena, "%.0f s", whole);
    return arena_format(arena, "%.0f min %.0f s", floor(whole / 60), fmod(whole, 60));
}

const char *units_plural(struct arena *arena, const char *noun)
{
    if (fnmatch("*[!aeiou]y", noun, 0) == 0)
        return arena_format(arena, "%.*sies", (int)strlen(noun) - 1, noun);
    return arena_format(arena, fnmatch("*@([sxz]|[cs]h)", noun, FNM_EXTMATCH) ? "%ss" : "%ses",
                        noun);
}

const char *units_count(struct arena *arena, size_t count, const char *noun)
{
    return arena_format(arena, "%zu %s", count, count == 1 ? noun : units_plural(arena, noun));
}
