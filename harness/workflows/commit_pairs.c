#include "workflows/commit_pairs.h"

#include "base/process.h"

#include <math.h>

static bool is_on_one_side(struct estimate speedup, double threshold, const void *context,
                           size_t comparison)
{
    const double divide = 1 / *(const double *)context;

    (void)comparison;
    return speedup.has_interval && (speedup.low > divide || speedup.high < divide ||
                                    speedup.high / speedup.low < 1 + threshold);
}

static void keep_outcome(struct arena *arena, const struct gate_outcome *outcome,
                         struct commit_pair *pair)
{
    pair->machine = arena_copy(arena, outcome->machine);
    pair->changes =
        (struct changes){.metric = outcome->changes.metric, .alpha = outcome->changes.alpha};
    for (size_t i = 0; i < outcome->changes.count; i++) {
        struct change change = outcome->changes.items[i];
        change.kernel = arena_copy(arena, change.kernel);
        change.build = arena_copy(arena, change.build);
        change.dataset = arena_copy(arena, change.dataset);
        change.reason = arena_copy(arena, change.reason);
        change.evidence = arena_copy(arena, change.evidence);
        change.printed_unit = arena_copy(arena, change.printed_unit);
        change.old_case = change.new_case = NULL;
        *ARENA_PUSH(arena, pair->changes.items, pair->changes.count) = change;
    }
    for (size_t i = 0; i < outcome->notes.count; i++)
        strings_add(arena, &pair->notes, arena_copy(arena, outcome->notes.items[i]));
    for (size_t i = 0; i < outcome->omissions.count; i++)
        strings_add(arena, &pair->omissions, arena_copy(arena, outcome->omissions.items[i]));
    for (size_t i = 0; i < outcome->pairing_count; i++)
        for (size_t k = 0; k < outcome->pairings[i].borrowed.count; k++)
            strings_add_once(arena, &pair->borrowed,
                             arena_copy(arena, outcome->pairings[i].borrowed.items[k]));
}

bool commit_pair_by_gate(struct arena *arena, const void *request, struct commit_pair *pair,
                         struct bb_failure *failure)
{
    struct gate_request own = *(const struct gate_request *)request;
    struct arena brief = {0};
    struct gate_outcome outcome;

    own.base = pair->base;
    own.head = pair->head;
    own.is_search = true;
    own.choice.only = pair->only;
    own.reads_trailers = pair->reads_trailers;
    own.parts = memcpy(arena_alloc(&brief, own.part_count, sizeof *own.parts), own.parts,
                       own.part_count * sizeof *own.parts);
    for (size_t i = 0; i < own.part_count && pair->divide > 0; i++) {
        own.parts[i].rule.is_settled = is_on_one_side;
        own.parts[i].rule.context = &pair->divide;
    }
    const bool compared = gate_compare(&brief, &own, &outcome, failure);
    if (compared)
        keep_outcome(arena, &outcome, pair);
    else if (!outcome.is_built)
        pair->unbuilt = arena_copy(arena, failure->message);
    arena_free(&brief);
    if (process_interrupt())
        return bb_fail(failure, "interrupted");
    return compared || pair->unbuilt;
}

bool commit_builds_all_parts(const struct gate_request *request, const char *commit,
                             struct bb_failure *failure)
{
    struct gate_request own = *request;
    struct arena arena = {0};
    struct gate_outcome outcome;

    own.base = own.head = commit;
    own.is_search = true;
    own.has_built = arena_alloc(&arena, own.part_count, sizeof *own.has_built);
    for (size_t i = 0; i < own.part_count; i++)
        own.has_built[i] = true;
    const bool built = gate_build(&arena, &own, &outcome, failure);
    own.clear_progress(own.progress);
    arena_free(&arena);
    return built;
}

bool commit_pair_shows_change(const struct change *change)
{
    const struct estimate ratio = change->ratio;

    return change->measured && ratio.has_interval && (ratio.low > 1 || ratio.high < 1) &&
           fabs(log(ratio.median)) > log1p(change->threshold);
}
