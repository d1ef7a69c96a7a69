#include "stats/explanation.h"

#include "base/name_index.h"

#include <math.h>

/* The counts rank the parts if they changed by this share of what the time did. */
static const double LEAST_ACCOUNTED = 0.2;
/* Simulated misses follow addresses a little. A part must change by this share of its own price. */
static const double LEAST_COUNTED_CHANGE = 0.005;
/* A change in samples must be so many times what chance gives. */
static const double LEAST_DEVIATIONS = 3.5;

/* How surely two lines are one, from the surest way on. */
enum likeness { UNTOUCHED, MOVED, EDITED, IN_OTHER_FUNCTION, LIKENESS_COUNT };

static bool are_alike(const struct profile_line *old, const struct profile_line *new,
                      enum likeness likeness)
{
    const bool same_text = *old->text && strcmp(old->text, new->text) == 0;
    const bool same_place = old->number == new->number &&strcmp(old->file, new->file) == 0;

    if (likeness == IN_OTHER_FUNCTION)
        return same_text && strlen(old->text) > strlen("} else {");
    if (strcmp(old->function, new->function) != 0)
        return false;
    if (likeness == UNTOUCHED)
        return same_text && same_place;
    return likeness == MOVED ? same_text : same_place;
}

static bool pair_line(struct parts *lines, const struct profile_line *new, enum likeness likeness)
{
    for (struct part *part = lines->items; part < lines->items + lines->count; part++) {
        if (!part->lines[NEW] && are_alike(part->lines[OLD], new, likeness)) {
            part->function = new->function;
            part->lines[NEW] = new;
            part->costs[NEW] = new->costs;
            return true;
        }
    }
    return false;
}

static struct parts pair_lines(struct arena *arena, const struct profile *old,
                               const struct profile *new)
{
    bool *is_paired = arena_alloc(arena, new->line_count, sizeof *is_paired);
    struct parts lines = {0};

    for (size_t i = 0; i < old->line_count; i++)
        if (old->lines[i].file)
            *ARENA_PUSH(arena, lines.items, lines.count) = (struct part){
                old->lines[i].function, {[OLD] = &old->lines[i]}, {[OLD] = old->lines[i].costs}};
    for (enum likeness likeness = UNTOUCHED; likeness < LIKENESS_COUNT && lines.count > 0;
         likeness++)
        for (size_t i = 0; i < new->line_count; i++)
            is_paired[i] =
                is_paired[i] || (new->lines[i].file &&pair_line(&lines, &new->lines[i], likeness));
    for (size_t i = 0; i < new->line_count; i++)
        if (new->lines[i].file && !is_paired[i])
            *ARENA_PUSH(arena, lines.items, lines.count) = (struct part){
                new->lines[i].function, {[NEW] = &new->lines[i]}, {[NEW] = new->lines[i].costs}};
    return lines;
}

static int greatest_change_first(const void *left, const void *right)
{
    const struct part *x = left;
    const struct part *y = right;

    if (fabs(x->change) != fabs(y->change))
        return fabs(x->change) > fabs(y->change) ? -1 : 1;
    return strcmp(x->function, y->function);
}

/* Counts are the same in every run, where samples are not. */
static bool counts_account(const struct profile *const profiles[SIDES],
                           const struct explanation *explanation)
{
    const double counted =
        log(cause_price(profiles[NEW]->total) / cause_price(profiles[OLD]->total));
    const double timed = log(explanation->figures[NEW].seconds / explanation->figures[OLD].seconds);

    return explanation->is_counted &&
           (counted / timed >= LEAST_ACCOUNTED || explanation->verdict == VERDICT_EQUIVALENT);
}

static double counted_change(const struct part *part)
{
    const struct costs *costs = part->costs;
    const double change = cause_price(costs[NEW]) - cause_price(costs[OLD]);
    const bool runs_alike = fabs(costs[NEW].instructions - costs[OLD].instructions) <=
                            LEAST_COUNTED_CHANGE * costs[OLD].instructions;

    /* Where only misses changed, it takes far more to show that they are not the addresses' luck.
     */
    return fabs(change) > (runs_alike ? 50 : 1) * LEAST_COUNTED_CHANGE * cause_price(costs[OLD])
               ? change
               : 0;
}

/* In a fixed period, only a part's share of the samples can show what has grown. */
static double sampled_change(const struct part *part, const struct profile *const profiles[SIDES],
                             const struct explanation *explanation)
{
    double change = 0;
    double variance = 0;

    for (size_t side = 0; side < SIDES; side++) {
        const double each = explanation->figures[explanation->times_itself ? OLD : side].seconds /
                            fmax(profiles[side]->total.samples, 1);
        change += (side == NEW ? each : -each) * part->costs[side].samples;
        variance += each * each * part->costs[side].samples;
    }
    return fabs(change) > LEAST_DEVIATIONS * sqrt(variance) ? change : 0;
}

static void rank_parts(struct parts parts, const struct profile *const profiles[SIDES],
                       const struct explanation *explanation)
{
    const struct figures *figures = explanation->figures;

    for (size_t i = 0; i < parts.count; i++) {
        struct part *part = &parts.items[i];
        for (size_t side = 0; side < SIDES; side++)
            part->seconds[side] = figures[side].seconds * part->costs[side].samples /
                                  fmax(profiles[side]->total.samples, 1);
        if (figures[NEW].seconds == 0)
            part->change = part->costs[NEW].instructions - part->costs[OLD].instructions;
        else if (counts_account(profiles, explanation))
            part->change = counted_change(part);
        else
            part->change = sampled_change(part, profiles, explanation);
    }
    if (parts.count > 0)
        qsort(parts.items, parts.count, sizeof *parts.items, greatest_change_first);
}

const struct profile_line *part_line(const struct part *part)
{
    return part->lines[NEW] ? part->lines[NEW] : part->lines[OLD];
}

static bool is_same_line(const struct profile_line *one, const struct profile_line *other)
{
    return one->number == other->number && strcmp(one->file, other->file) == 0 &&
           strcmp(one->text, other->text) == 0;
}

/* A template's line is in several functions. It is listed once, under the one that grew most. */
static void join_repeated_lines(struct parts *lines)
{
    size_t kept = 0;

    for (size_t i = 0; i < lines->count; i++) {
        const struct part part = lines->items[i];
        struct part *first = lines->items;
        while (first < lines->items + kept && !is_same_line(part_line(first), part_line(&part)))
            first++;
        if (first == lines->items + kept) {
            lines->items[kept++] = part;
            continue;
        }
        if (part.change > first->change) {
            first->function = part.function;
            first->change = part.change;
        }
        for (size_t side = 0; side < SIDES; side++) {
            costs_add(&first->costs[side], part.costs[side]);
            first->lines[side] = first->lines[side] ? first->lines[side] : part.lines[side];
        }
    }
    lines->count = kept;
}

void explanation_compare(struct arena *arena, const struct profile *old, const struct profile *new,
                         struct explanation *explanation)
{
    const struct profile *const profiles[SIDES] = {old, new};
    struct parts *functions = &explanation->functions;
    struct name_index names = {0};

    for (size_t side = 0; side < SIDES; side++) {
        for (size_t i = 0; i < profiles[side]->line_count; i++) {
            const struct profile_line *line = &profiles[side]->lines[i];
            const size_t number = name_index_add(arena, &names, line->function);
            if (number == functions->count)
                ARENA_PUSH(arena, functions->items, functions->count)->function = line->function;
            costs_add(&functions->items[number].costs[side], line->costs);
        }
    }
    explanation->is_counted = !old->uncounted && !new->uncounted;
    explanation->lines = pair_lines(arena, old, new);
    rank_parts(explanation->functions, profiles, explanation);
    rank_parts(explanation->lines, profiles, explanation);
    join_repeated_lines(&explanation->lines);
    rank_parts(explanation->lines, profiles, explanation);
}

const struct part *parts_most_grown(struct parts parts, const char *function)
{
    for (size_t i = 0; i < parts.count; i++)
        if (parts.items[i].change > 0 &&
            (!function || strcmp(parts.items[i].function, function) == 0))
            return &parts.items[i];
    return NULL;
}
