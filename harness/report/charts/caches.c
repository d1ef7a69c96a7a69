/* Where along a sweep the input outgrows each cache. That depends on each kernel's layout. */
#include "report/charts/kinds.h"

#include "report/prose.h"
#include "report/units.h"

#include <fnmatch.h>
#include <math.h>

enum { MAX_STRIPS = 6, NAMED_ON_STRIP = 2, LISTED_IN_CAPTION = 16, LEAST_GROWTH = 4 };

static const double SAME_LAYOUT = 1.2;

struct input_layout {
    double *bytes; /* of one input at each point, or 0 */
    struct strings kernels;
};

/* Judged at the largest size that both have, where padding counts for least. Joins them if so. */
static bool join(struct input_layout *layout, const double *bytes, size_t count)
{
    size_t last = count;

    while (last > 0 && (bytes[last - 1] == 0 || layout->bytes[last - 1] == 0))
        last--;
    if (last == 0 || fabs(log(bytes[last - 1] / layout->bytes[last - 1])) > log(SAME_LAYOUT))
        return false;
    for (size_t i = 0; i < count; i++)
        if (layout->bytes[i] == 0)
            layout->bytes[i] = bytes[i];
    return true;
}

static bool grows(const struct result_sweep *sweep, const double *bytes)
{
    struct extent span = EXTENT_EMPTY;

    for (size_t i = 0; i < sweep->count; i++) {
        if (bytes[i] == 0)
            continue;
        if (bytes[i] < span.most)
            return false;
        extent_take(&span, bytes[i]);
    }
    return span.most > 0 && span.most >= LEAST_GROWTH * span.least;
}

enum size_source { FROM_SETTING, FROM_INPUT, FROM_ITEMS, SOURCE_COUNT };

static double size_from(enum size_source source, const struct result_sweep *sweep, size_t point,
                        const struct result_case *measured)
{
    if (source == FROM_SETTING)
        return fnmatch("*bytes", sweep->key, FNM_CASEFOLD) == 0 ? sweep->points[point].value : 0;
    if (source == FROM_INPUT)
        return measured->input_bytes;
    return strcmp(measured->dataset->item, "byte") == 0 ? measured->dataset->items : 0;
}

/* The bytes of one input at each point, by the first source in which they grow; or NULL. */
static double *bytes_along(struct arena *arena, const struct result_sweep *sweep, const char *name)
{
    double *bytes = arena_alloc(arena, sweep->count, sizeof *bytes);

    for (enum size_source source = 0; source < SOURCE_COUNT; source++) {
        for (size_t i = 0; i < sweep->count; i++) {
            const struct result_dataset *dataset = sweep->points[i].dataset;
            for (size_t k = 0; k < dataset->case_count; k++)
                if (strcmp(prose_kernel(arena, &dataset->cases[k]), name) == 0)
                    bytes[i] = size_from(source, sweep, i, &dataset->cases[k]);
        }
        if (grows(sweep, bytes))
            return bytes;
    }
    return NULL;
}

/* The x at which an input has that many bytes, by a power law through the two nearest points. */
static double crossing(const struct result_sweep *sweep, const double *bytes, double wanted)
{
    size_t low = sweep->count;
    size_t high = sweep->count;

    for (size_t i = 0; i < sweep->count; i++) {
        if (bytes[i] == 0 || (high < sweep->count && bytes[i] == bytes[high]))
            continue;
        low = high;
        high = i;
        if (low < sweep->count && bytes[high] >= wanted)
            break;
    }
    const double share = log(wanted / bytes[low]) / log(bytes[high] / bytes[low]);
    return sweep->points[low].x * pow(sweep->points[high].x / sweep->points[low].x, share);
}

static void add_strip(struct arena *arena, const struct result_machine *machine,
                      const struct result_sweep *sweep, const struct input_layout *layout,
                      struct lines *lines)
{
    const struct strings kernels = layout->kernels;
    struct zone zone = {.strip = lines->strips.count};

    for (size_t i = 0; i <= machine->cache_count; i++) {
        const struct result_cache *cache = i < machine->cache_count ? &machine->caches[i] : NULL;
        zone.from = zone.to;
        zone.to = cache ? crossing(sweep, layout->bytes, cache->bytes) : INFINITY;
        zone.name = cache ? cache->name : "RAM";
        zone.detail = cache ? arena_format(arena, ", %s", units_capacity(arena, cache->bytes)) : "";
        *ARENA_PUSH(arena, lines->zones, lines->zone_count) = zone;
    }
    strings_add(arena, &lines->strips,
                kernels.count <= NAMED_ON_STRIP
                    ? strings_join(arena, kernels, ", ")
                    : arena_format(arena, "%s and %zu more", kernels.items[0], kernels.count - 1));
}

const char *mark_caches(struct arena *arena, const struct result_machine *machine,
                        const struct result_sweep *sweep, struct lines *lines)
{
    struct input_layout *layouts = NULL;
    struct strings kernels = {0};
    struct strings groups = {0};
    size_t count = 0;

    if (!sweep->numeric || sweep->points[0].x <= 0 || machine->cache_count == 0)
        return NULL;
    for (size_t i = 0; i < lines->count; i++)
        if (lines->series[i].style > 0)
            strings_add_once(arena, &kernels, lines->series[i].name);
    for (size_t k = 0; k < kernels.count; k++) {
        double *bytes = bytes_along(arena, sweep, kernels.items[k]);
        size_t known = 0;
        if (!bytes)
            continue;
        while (known < count && !join(&layouts[known], bytes, sweep->count))
            known++;
        if (known == count)
            ARENA_PUSH(arena, layouts, count)->bytes = bytes;
        strings_add(arena, &layouts[known].kernels, kernels.items[k]);
    }
    for (size_t i = 0; i < count && i < MAX_STRIPS; i++) {
        add_strip(arena, machine, sweep, &layouts[i], lines);
        if (layouts[i].kernels.count > NAMED_ON_STRIP)
            strings_add(arena, &groups, strings_join(arena, layouts[i].kernels, ", "));
    }
    if (count == 0)
        return NULL;
    if (layouts[0].kernels.count == kernels.count) {
        lines->strips.items[0] = "← holds the input";
        return "The strip shows the smallest cache that holds one input.";
    }
    if (kernels.count > LISTED_IN_CAPTION)
        groups.count = 0;
    return arena_format(arena,
                        "The strips show which cache holds one input, in the layout of the kernels "
                        "beside them%s%s%s.",
                        groups.count ? " (" : "", strings_join(arena, groups, "; "),
                        groups.count ? ")" : "");
}
