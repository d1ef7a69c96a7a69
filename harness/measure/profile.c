#include "measure/profile.h"

#include "binary/listing.h"
#include "binary/source_map.h"
#include "binary/vectors.h"

#include <glib.h>

#define OUTSIDE "(other code)"

/* Vector instructions that do less of the work than this do not make a kernel a vectorised one. */
static const double LEAST_VECTOR_SHARE = 0.03;

/* An address with less of the work has no line of its own. A large program has many thousands. */
static const double LEAST_SHARE = 2e-6;

enum { NARROWEST_BITS = 64, WIDTHS = 9, LARGEST_GAP = 8192 };

struct address_list {
    struct address_costs *items;
    size_t count;
};

static double part_of(double whole, double weight, double all_weights)
{
    return all_weights > 0 ? whole * weight / all_weights : 0;
}

/*
 * The costs of library code go to the calls that led to it. A call's own figure includes callbacks
 * into the module, so it serves only as a weight.
 */
static void add_simulation(struct arena *arena, const struct simulation *simulation,
                           struct address_list *list)
{
    const struct costs total = simulation->total;
    struct costs own = {0};
    struct costs calls = {0};

    for (size_t i = 0; i < simulation->own_count; i++) {
        costs_add(&own, simulation->own[i].costs);
        *ARENA_PUSH(arena, list->items, list->count) = simulation->own[i];
    }
    for (size_t i = 0; i < simulation->call_count; i++)
        costs_add(&calls, simulation->calls[i].costs);
    for (size_t i = 0; i < simulation->call_count; i++) {
        const struct costs call = simulation->calls[i].costs;
        *ARENA_PUSH(arena, list->items, list->count) = (struct address_costs){
            simulation->calls[i].object,
            simulation->calls[i].address,
            {0,
             part_of(total.instructions - own.instructions, call.instructions, calls.instructions),
             part_of(total.branch_misses - own.branch_misses, call.branch_misses,
                     calls.branch_misses),
             part_of(total.cache_misses - own.cache_misses, call.cache_misses, calls.cache_misses),
             part_of(total.last_level_misses - own.last_level_misses, call.last_level_misses,
                     calls.last_level_misses)}};
    }
}

static int by_address(const void *left, const void *right)
{
    const struct address_costs *x = left;
    const struct address_costs *y = right;

    if (g_strcmp0(x->object, y->object) != 0)
        return g_strcmp0(x->object, y->object);
    return (x->address > y->address) - (x->address < y->address);
}

/* In order, with each address once. */
static struct address_list merged(struct address_list list)
{
    size_t kept = 0;

    if (list.count > 0)
        qsort(list.items, list.count, sizeof *list.items, by_address);
    for (size_t i = 0; i < list.count; i++) {
        if (kept > 0 && by_address(&list.items[kept - 1], &list.items[i]) == 0)
            costs_add(&list.items[kept - 1].costs, list.items[i].costs);
        else
            list.items[kept++] = list.items[i];
    }
    return (struct address_list){list.items, kept};
}

static double work_of(struct costs costs, struct costs total)
{
    return costs.samples > 0 ? part_of(1, costs.samples, total.samples)
                             : part_of(1, costs.instructions, total.instructions);
}

/* Adds the share of the work that is done at each vector width. Near addresses are read at once. */
static bool add_widths(struct arena *arena, struct address_list list, struct costs total,
                       double shares[WIDTHS], struct bb_failure *failure)
{
    enum { LONGEST_INSTRUCTION = 16 };
    const char *object = list.items->object;

    for (size_t first = 0, end = 1; first < list.count; first = end++) {
        while (end < list.count &&
               list.items[end].address - list.items[end - 1].address < LARGEST_GAP)
            end++;
        struct routine stretch = {"", list.items[first].address};
        stretch.size = list.items[end - 1].address + LONGEST_INSTRUCTION - stretch.address;
        if (!listing_read_routine(arena, object, &stretch, failure))
            return false;
        for (size_t i = 0; i < stretch.count; i++) {
            const struct instruction *at = &stretch.instructions[i];
            const size_t width = vector_bits(at->mnemonic, at->operands) / NARROWEST_BITS;
            const struct address_costs *found =
                bsearch(&(struct address_costs){object, at->address}, list.items + first,
                        end - first, sizeof *list.items, by_address);
            if (found && width < WIDTHS)
                shares[width] += work_of(found->costs, total);
        }
    }
    return true;
}

/* The width at which the most work is done, if vectors do enough of it. */
static size_t busiest_width(const double shares[WIDTHS])
{
    size_t busiest = 1;
    double all = 0;

    for (size_t width = 1; width < WIDTHS; width++) {
        all += shares[width];
        busiest = shares[width] > shares[busiest] ? width : busiest;
    }
    return all >= LEAST_VECTOR_SHARE ? busiest * NARROWEST_BITS : 0;
}

static void add_line(struct profiler *profiler, struct source_place place, struct costs costs)
{
    struct arena *arena = profiler->arena;
    struct profile *profile = profiler->profile;
    struct profile_line line = {place.function ? place.function : OUTSIDE,
                                place.file ? basename(place.file) : NULL, place.line, ""};
    const size_t number = name_index_add(
        arena, &profiler->lines,
        arena_format(arena, "%s\n%s\n%zu", line.function, line.file ? line.file : "", line.number));

    if (number == profile->line_count) {
        if (place.file)
            line.text = source_file_line(source_file_named(arena, &profiler->sources, place.file),
                                         place.line);
        *ARENA_PUSH(arena, profile->lines, profile->line_count) = line;
    }
    costs_add(&profile->lines[number].costs, costs);
}

static bool add_object(struct profiler *profiler, struct address_list list, double shares[WIDTHS],
                       struct bb_failure *failure)
{
    struct arena *arena = profiler->arena;
    const char *object = list.items->object;
    uint64_t *addresses = arena_alloc(arena, list.count, sizeof *addresses);
    struct source_place *places = arena_alloc(arena, list.count, sizeof *places);

    for (size_t i = 0; i < list.count; i++)
        addresses[i] = list.items[i].address;
    if (object && (!source_map_read(arena, object, addresses, list.count, places, failure) ||
                   !add_widths(arena, list, profiler->profile->total, shares, failure)))
        return false;
    for (size_t i = 0; i < list.count; i++)
        add_line(profiler, places[i], list.items[i].costs);
    return true;
}

static bool add_list(struct profiler *profiler, struct address_list list,
                     struct bb_failure *failure)
{
    double shares[WIDTHS] = {0};

    list = merged(list);
    for (struct address_costs *at = list.items; list.count > 0 && at < list.items + list.count;
         at++)
        if (at->address == 0 || work_of(at->costs, profiler->profile->total) < LEAST_SHARE)
            at->object = NULL;
    list = merged(list);
    for (size_t first = 0, end = 1; first < list.count; first = end++) {
        while (end < list.count && g_strcmp0(list.items[end].object, list.items[first].object) == 0)
            end++;
        if (!add_object(profiler, (struct address_list){list.items + first, end - first}, shares,
                        failure))
            return false;
    }
    if (list.count > 0)
        profiler->profile->vector_bits = busiest_width(shares);
    return true;
}

bool profile_add_samples(struct profiler *profiler, struct address_costs *samples, size_t count,
                         struct bb_failure *failure)
{
    profiler->profile->total.samples += (double)count;
    return add_list(profiler, (struct address_list){samples, count}, failure);
}

bool profile_add_simulation(struct profiler *profiler, const struct simulation *simulation,
                            struct bb_failure *failure)
{
    struct address_list counted = {0};

    add_simulation(profiler->arena, simulation, &counted);
    costs_add(&profiler->profile->total, simulation->total);
    return add_list(profiler, counted, failure);
}

bool profile_make(struct arena *arena, const struct module *module, struct bb_bytes samples,
                  const struct simulation *simulation, struct profile *profile,
                  struct bb_failure *failure)
{
    const uint64_t *addresses = samples.data;
    const size_t count = samples.size / sizeof *addresses;
    struct address_costs *sampled = arena_alloc(arena, count, sizeof *sampled);
    struct profiler profiler = {arena, profile, {module->kernel->source}};

    *profile = (struct profile){0};
    for (size_t i = 0; i < count; i++)
        sampled[i] =
            (struct address_costs){module_placement(module, 0), addresses[i], {.samples = 1}};
    return profile_add_samples(&profiler, sampled, count, failure) &&
           profile_add_simulation(&profiler, simulation, failure);
}
