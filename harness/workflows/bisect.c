/*
 * The stretch that has changed most is halved, and both halves are measured. No decision is final:
 * if a stretch comes to nothing, the next greatest is taken up. So one wrong turn does not lose the
 * commit, and of several steps the greatest is found.
 */
#include "workflows/bisect.h"

#include <math.h>

struct bisector {
    struct arena *arena;
    struct bisect_request request;
    struct bisection *bisection;
    struct bb_failure *failure;
};

static bool compare(const struct bisector *bisector, size_t first, size_t last,
                    struct commit_pair *pair)
{
    struct bisection *bisection = bisector->bisection;
    const struct commit_comparer comparer = bisector->request.comparer;

    pair->base = bisection->commits.items[first].hash;
    pair->head = bisection->commits.items[last].hash;
    if (!comparer.compare(bisector->arena, comparer.context, pair, bisector->failure))
        return false;
    *ARENA_PUSH(bisector->arena, bisection->pairs, bisection->pair_count) = *pair;
    return true;
}

/* The logarithm of its ratio, which is above 0 in the direction of the ends' change. */
static double progress_of(const struct bisection *bisection, const struct change *change)
{
    const double size = change->measured ? log(change->ratio.median) : 0;

    return bisection->followed->ratio.median > 1 ? size : -size;
}

/* NULL if either side lacks it, or cannot run it. */
static const struct change *case_in(const struct bisection *bisection,
                                    const struct commit_pair *pair)
{
    const struct change *change = chain_change_of(&pair->changes, bisection->followed);

    return change && change_has_ratio(change) ? change : NULL;
}

static const struct change *choose_case(const struct bisector *bisector)
{
    const struct changes *changes = &bisector->bisection->ends.changes;
    const struct change *chosen = NULL;

    for (const struct change *change = changes->items; change < changes->items + changes->count;
         change++)
        if (commit_pair_shows_change(change) && !change->accepted &&
            (!chosen || fabs(log(change->ratio.median)) > fabs(log(chosen->ratio.median))))
            chosen = change;
    return chosen;
}

/* The commit nearest to its middle that is not known to be broken, or 0. */
static size_t middle_of(const struct bisection *bisection, const struct stretch *stretch)
{
    const size_t middle = (stretch->first + stretch->last) / 2;

    for (size_t distance = 0; middle + distance < stretch->last; distance++) {
        if (middle > stretch->first + distance && !bisection->is_broken[middle - distance])
            return middle - distance;
        if (middle + distance > stretch->first && !bisection->is_broken[middle + distance])
            return middle + distance;
    }
    return 0;
}

/* Either half is NULL if the middle cannot be measured. */
static bool measure_halves(const struct bisector *bisector, const struct stretch *whole,
                           size_t middle, const struct change *halves[2])
{
    const struct bisection *bisection = bisector->bisection;
    struct commit_pair early = {.only = bisection->followed,
                                .divide = sqrt(whole->change.ratio.median)};
    struct commit_pair late = early;

    if (!compare(bisector, whole->first, middle, &early))
        return false;
    halves[0] = case_in(bisection, &early);
    halves[1] = &whole->change;
    if (!halves[0] || !halves[0]->measured)
        return true;
    const bool compared = compare(bisector, middle, whole->last, &late);
    halves[1] = case_in(bisection, &late);
    return compared;
}

/* Halves that do not add up to half of the whole are measured once more. */
static bool halve(const struct bisector *bisector, size_t index, size_t middle)
{
    struct bisection *bisection = bisector->bisection;
    const struct stretch whole = bisection->stretches[index];
    const struct change *halves[2] = {0};

    for (size_t tries = 0; tries < 2; tries++) {
        if (!measure_halves(bisector, &whole, middle, halves))
            return false;
        bisection->is_broken[middle] = !halves[0] || !halves[1];
        if (!halves[0] || !halves[1])
            return true;
        if (progress_of(bisection, halves[0]) + progress_of(bisection, halves[1]) >
            progress_of(bisection, &whole.change) / 2)
            break;
    }
    bisection->stretches[index] = (struct stretch){whole.first, middle, *halves[0]};
    *ARENA_PUSH(bisector->arena, bisection->stretches, bisection->stretch_count) =
        (struct stretch){middle, whole.last, *halves[1]};
    return true;
}

static bool check(const struct bisector *bisector, struct stretch *stretch)
{
    struct bisection *bisection = bisector->bisection;

    /* Only here: between the ends, a trailer of any commit would hide the step. */
    stretch->check.reads_trailers = true;
    if (!compare(bisector, stretch->first, stretch->last, &stretch->check))
        return false;
    const struct change *change = case_in(bisection, &stretch->check);
    stretch->change = change ? *change : (struct change){.verdict = VERDICT_INCONCLUSIVE};
    return true;
}

bool bisect_is_clear(const struct bisection *bisection, const struct stretch *stretch)
{
    return commit_pair_shows_change(&stretch->change) &&
           progress_of(bisection, &stretch->change) > 0;
}

const struct stretch *bisect_greatest(const struct bisection *bisection)
{
    const struct stretch *greatest = NULL;

    for (const struct stretch *stretch = bisection->stretches;
         stretch < bisection->stretches + bisection->stretch_count; stretch++)
        if (!greatest ||
            progress_of(bisection, &stretch->change) > progress_of(bisection, &greatest->change))
            greatest = stretch;
    return greatest;
}

/* Like bisect_greatest, without what is too small, or was checked and found unclear. */
static struct stretch *next_stretch(const struct bisector *bisector)
{
    const struct bisection *bisection = bisector->bisection;
    struct stretch *next = NULL;
    double most = log1p(bisection->followed->threshold);

    for (struct stretch *stretch = bisection->stretches;
         stretch < bisection->stretches + bisection->stretch_count; stretch++) {
        if (progress_of(bisection, &stretch->change) > most &&
            (!stretch->check.head || bisect_is_clear(bisection, stretch))) {
            most = progress_of(bisection, &stretch->change);
            next = stretch;
        }
    }
    return next;
}

bool bisect_run(struct arena *arena, struct bisect_request request, struct bisection *bisection,
                struct bb_failure *failure)
{
    const struct bisector bisector = {arena, request, bisection, failure};
    const size_t last = request.commits.count - 1;

    *bisection = (struct bisection){request.commits, .ends.only = request.followed,
                                    .is_broken = arena_alloc(arena, last + 1, sizeof(bool))};
    if (!compare(&bisector, 0, last, &bisection->ends))
        return false;
    if (bisection->ends.unbuilt)
        return bb_fail(failure, "%s", bisection->ends.unbuilt);
    bisection->followed = choose_case(&bisector);
    if (!bisection->followed)
        return true;
    *ARENA_PUSH(arena, bisection->stretches, bisection->stretch_count) =
        (struct stretch){0, last, *bisection->followed};

    struct stretch *next = NULL;
    while ((next = next_stretch(&bisector)) && !next->check.head) {
        const size_t middle = middle_of(bisection, next);
        if (!(middle ? halve(&bisector, (size_t)(next - bisection->stretches), middle)
                     : check(&bisector, next)))
            return false;
    }
    bisection->step = next;
    return true;
}

struct chain bisect_commits(struct arena *arena, const struct bisection *bisection)
{
    const struct commit *commits = bisection->commits.items;
    struct chain chain = {.metric = bisection->ends.changes.metric};

    *ARENA_PUSH(arena, chain.links, chain.count) =
        (struct chain_link){commits[0].hash,    NULL,       commits[0].date,
                            commits[0].subject, LINK_FIRST, .changes.metric = chain.metric};
    for (size_t i = 1; i < bisection->commits.count; i++)
        *ARENA_PUSH(arena, chain.links, chain.count) =
            (struct chain_link){commits[i].hash,
                                commits[i - 1].hash,
                                commits[i].date,
                                commits[i].subject,
                                bisection->is_broken[i] ? LINK_BROKEN : LINK_PENDING,
                                .changes.metric = chain.metric};
    for (struct stretch *stretch = bisection->stretches;
         stretch < bisection->stretches + bisection->stretch_count; stretch++) {
        struct chain_link *link = &chain.links[stretch->last];
        link->state = LINK_COMPARED;
        link->base = commits[stretch->first].hash;
        if (stretch->change.kernel)
            *ARENA_PUSH(arena, link->changes.items, link->changes.count) = stretch->change;
    }
    return chain;
}

static bool bisect_merged_branch(struct arena *arena, struct bisect_request request,
                                 struct bisection *outer, struct bb_failure *failure)
{
    struct bisection *inner = arena_alloc(arena, 1, sizeof *inner);
    const struct strings parents = outer->commits.items[outer->step->last].parents;
    const char *before = outer->commits.items[outer->step->last - 1].hash;
    const char *fork = NULL;
    struct bb_failure ignored;

    if (parents.count != 2)
        return true;
    const char *tip = parents.items[strcmp(parents.items[0], before) == 0];
    if (!git_merge_base(arena, before, tip, &fork, &ignored) ||
        !git_range(arena, arena_format(arena, "%s..%s", fork, tip), &request.commits, &ignored))
        return true;
    request.followed = outer->followed;
    if (!bisect_run(arena, request, inner, failure))
        return inner->ends.unbuilt != NULL;
    if (inner->step &&
        2 * progress_of(outer, &inner->step->change) >= progress_of(outer, &outer->step->change))
        outer->branch = inner;
    return true;
}

bool bisect_merged_branches(struct arena *arena, struct bisect_request request,
                            struct bisection *bisection, struct bb_failure *failure)
{
    for (; bisection && bisection->step; bisection = bisection->branch)
        if (!bisect_merged_branch(arena, request, bisection, failure))
            return false;
    return true;
}
