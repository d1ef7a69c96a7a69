#include "workflows/gate.h"

#include "base/checksum.h"
#include "base/machine.h"
#include "base/pattern.h"
#include "base/process.h"
#include "git/git.h"
#include "workflows/accepting.h"

#include <inttypes.h>

struct gate {
    struct arena *arena;
    const struct gate_request *request;
    struct pair_choice choice;
    struct gate_outcome *outcome;
    struct bb_failure *failure;
};

/* Always fails, and gives the cause the place of the part's line. */
static bool fail_in(const struct gate_part *part, struct bb_failure *failure)
{
    const struct bb_failure cause = *failure;

    return part->place && !process_interrupt() &&
           bb_fail(failure, "%s: %s", part->place, cause.message);
}

static bool build_part(struct gate *gate, const struct gate_part *part, bool todays_benchmarks,
                       struct pairing *pairing)
{
    *pairing = (struct pairing){gate->arena,
                                part,
                                {gate->request->base, gate->request->head},
                                {gate->outcome->commit, gate->outcome->head},
                                .todays_benchmarks = todays_benchmarks};
    if (!pairing_list(pairing, gate->failure))
        return fail_in(part, gate->failure);
    pairing_choose(pairing, &gate->choice);
    return part->kind->compare(pairing, gate->failure) || fail_in(part, gate->failure);
}

/* Today's benchmarks may call what an earlier commit lacks. That commit's own may still build. */
static bool build_in_search(struct gate *gate, const struct gate_part *part,
                            struct pairing *pairing)
{
    if (build_part(gate, part, true, pairing))
        return true;
    const struct bb_failure first = *gate->failure;
    const bool built = part->kind->has_benchmark_files && !process_interrupt() &&
                       build_part(gate, part, false, pairing) && pairing_first_pair(pairing);
    *gate->failure = first;
    return built;
}

static bool build_parts(struct gate *gate)
{
    const struct gate_request *request = gate->request;
    struct gate_outcome *outcome = gate->outcome;

    outcome->pairings = arena_alloc(gate->arena, request->part_count, sizeof *outcome->pairings);
    for (size_t i = 0; i < request->part_count; i++) {
        const struct gate_part *part = &request->parts[i];
        struct pairing *pairing = &outcome->pairings[outcome->pairing_count];
        const bool built = request->is_search ? build_in_search(gate, part, pairing)
                                              : build_part(gate, part, false, pairing);
        if (!built && (!request->is_search || (request->has_built && request->has_built[i]) ||
                       process_interrupt()))
            return false;
        if (!built)
            strings_add(gate->arena, &outcome->omissions,
                        arena_format(gate->arena, "left out of this comparison: %s",
                                     arena_copy_until(gate->arena, gate->failure->message, "\n")));
        else if (request->has_built)
            request->has_built[i] = true;
        outcome->pairing_count += built;
    }
    if (outcome->pairing_count > 0)
        *gate->failure = (struct bb_failure){""};
    return outcome->pairing_count > 0;
}

/* A filter may be meant for several parts, and then one of them must have a match. */
static bool check_filters(const struct gate *gate)
{
    const struct pairing *first = gate->outcome->pairings;
    const struct pairing *end = first + gate->outcome->pairing_count;
    struct name_index matched = {0};

    for (const struct pairing *pairing = first; pairing < end; pairing++)
        if (pairing->part->filter && pairing->keys.names.count > 0)
            name_index_add(gate->arena, &matched, pairing->part->filter);
    for (const struct pairing *pairing = first; pairing < end; pairing++) {
        const struct gate_part *part = pairing->part;
        if (!part->filter || name_index_has(&matched, part->filter) ||
            (gate->request->is_search && gate->choice.pairs.names.count > 0))
            continue;
        bb_fail(gate->failure, "no %s matches --filter '%s'%s", part->kind->noun, part->filter,
                pairing->known.names.count == 0
                    ? "; the program's --benchmark_list_tests names them"
                    : arena_format(gate->arena, "; choose from %s",
                                   strings_join(gate->arena, pairing->known.names, ", ")));
        return fail_in(part, gate->failure);
    }
    return true;
}

/* Gives, for each pairing, the names that may become slower. */
static bool find_accepted(const struct gate *gate, struct name_index *accepted)
{
    struct arena *arena = gate->arena;
    const struct gate_request *request = gate->request;
    struct gate_outcome *outcome = gate->outcome;
    struct acceptable all = {.noun = outcome->pairings->part->kind->noun};
    struct strings everywhere = {0};
    struct strings chosen;

    for (size_t i = 0; i < outcome->pairing_count; i++) {
        const struct pairing *pairing = &outcome->pairings[i];
        all.names = strings_concat(arena, all.names, pairing->known.names);
        all.noun = strcmp(all.noun, pairing->part->kind->noun) == 0 ? all.noun : "benchmark";
    }
    if ((!request->is_search && !pattern_choose(arena, request->choice.patterns, all.names,
                                                all.noun, &chosen, gate->failure)) ||
        !accepting_by_patterns(arena, request->accept, all, &everywhere, gate->failure) ||
        (request->reads_trailers &&
         !accepting_by_trailers(arena, outcome->commit, outcome->head, all, &everywhere,
                                &outcome->notes, gate->failure)))
        return false;
    for (size_t i = 0; i < outcome->pairing_count; i++) {
        const struct gate_part *part = outcome->pairings[i].part;
        struct strings names = strings_copy(arena, everywhere);
        /* A line may accept what an earlier commit, or the command line's filter, leaves out. */
        all.is_partial = request->is_search || part->is_narrowed;
        if (!accepting_by_patterns(arena, part->accept, all, &names, gate->failure))
            return fail_in(part, gate->failure);
        for (size_t k = 0; k < names.count; k++)
            name_index_add(arena, &accepted[i], names.items[k]);
    }
    return true;
}

static void describe(const struct gate *gate)
{
    struct arena *arena = gate->arena;
    struct gate_outcome *outcome = gate->outcome;
    struct strings tools = strings_from(arena, (const char *[]){machine_cpu_name(arena), NULL});
    const char *names = arena_format(arena, "%s\n%s", outcome->pairings->plan.settings.revision,
                                     strings_join(arena, gate->choice.pairs.names, "\n"));

    for (size_t i = 0; i < outcome->pairing_count; i++)
        for (size_t k = 0; k < outcome->pairings[i].tools.count; k++)
            strings_add_once(arena, &tools, outcome->pairings[i].tools.items[k]);
    outcome->machine = strings_join(arena, tools, ", ");
    outcome->checksum =
        arena_format(arena, "%016" PRIx64, checksum((struct bb_bytes){names, strlen(names)}));
}

/* The intervals of all parts and shards are to hold together, so all are planned first. */
static bool measure_parts(struct gate *gate)
{
    const struct gate_outcome *outcome = gate->outcome;
    struct pairing *end = outcome->pairings + outcome->pairing_count;
    size_t total = 0;

    for (struct pairing *pairing = outcome->pairings; pairing < end; pairing++) {
        if (!pairing_plan(pairing, &gate->choice, gate->failure))
            return fail_in(pairing->part, gate->failure);
        total += pairing_comparison_count(pairing);
    }
    describe(gate);
    total *= gate->choice.shard > 0 ? gate->choice.shard_count : 1;
    for (struct pairing *pairing = outcome->pairings; pairing < end; pairing++) {
        struct stop_rule rule = pairing->part->rule;
        rule.other_comparisons = total - pairing_comparison_count(pairing);
        if (!pairing_measure(pairing, rule, gate->failure))
            return fail_in(pairing->part, gate->failure);
    }
    return true;
}

/* Parts that have the same target would each say that it is identical, added or removed. */
static bool is_repeat(struct arena *arena, const struct change *change, struct name_index *seen)
{
    const size_t count = seen->names.count;

    return !change->measured && !change->dataset && !change->reason &&
           name_index_add(arena, seen,
                          arena_format(arena, "%s %s %s", verdict_name(change->verdict),
                                       change->build ? change->build : "", change->kernel)) < count;
}

static void gather(const struct gate *gate, const struct name_index *accepted)
{
    struct arena *arena = gate->arena;
    struct gate_outcome *outcome = gate->outcome;
    struct changes *all = &outcome->changes;
    struct name_index seen = {0};

    *all = (struct changes){.metric = gate->request->parts->metric, .alpha = STANDARD_ALPHA};
    for (size_t i = 0; i < outcome->pairing_count; i++) {
        struct changes *own = &outcome->pairings[i].changes;
        const size_t before = all->count;
        for (struct change *change = own->items; change < own->items + own->count; change++) {
            change->accepted = name_index_has(&accepted[i], change->kernel);
            if (!is_repeat(arena, change, &seen))
                *ARENA_PUSH(arena, all->items, all->count) = *change;
        }
        own->count = all->count - before;
        all->alpha = own->alpha < all->alpha ? own->alpha : all->alpha;
        for (size_t k = 0; k < outcome->pairings[i].notes.count; k++)
            strings_add_once(arena, &outcome->notes, outcome->pairings[i].notes.items[k]);
    }
    for (size_t i = 0, first = 0; i < outcome->pairing_count && all->items; i++) {
        outcome->pairings[i].changes.items = all->items + first;
        first += outcome->pairings[i].changes.count;
    }
}

static bool build(struct gate *gate)
{
    const struct gate_request *request = gate->request;
    struct gate_outcome *outcome = gate->outcome;
    const char *top = NULL;

    *outcome = (struct gate_outcome){0};
    process_defer_interrupts();
    if (request->base &&
        (!git_top(gate->arena, &top, gate->failure) ||
         !git_resolve(gate->arena, request->base, &outcome->commit, gate->failure) ||
         (request->head &&
          !git_resolve(gate->arena, request->head, &outcome->head, gate->failure))))
        return false;
    outcome->is_built = build_parts(gate) && check_filters(gate);
    return outcome->is_built;
}

bool gate_build(struct arena *arena, const struct gate_request *request,
                struct gate_outcome *outcome, struct bb_failure *failure)
{
    return build(&(struct gate){arena, request, request->choice, outcome, failure});
}

bool gate_compare(struct arena *arena, const struct gate_request *request,
                  struct gate_outcome *outcome, struct bb_failure *failure)
{
    struct gate gate = {arena, request, request->choice, outcome, failure};
    struct name_index *accepted = arena_alloc(arena, request->part_count, sizeof *accepted);

    process_outlive_readers();
    const bool compared = build(&gate) && find_accepted(&gate, accepted) && measure_parts(&gate);
    request->clear_progress(request->progress);
    if (compared)
        gather(&gate, accepted);
    return compared;
}

size_t gate_judge(struct arena *arena, const struct gate_request *request,
                  struct gate_outcome *outcome)
{
    size_t failures = 0;

    for (size_t i = 0; i < outcome->pairing_count; i++)
        failures +=
            changes_judge(arena, &outcome->pairings[i].changes, outcome->pairings[i].part->judging);
    /* What one shard lacks, another may have compared: `report` tells, from all of them. */
    if (failures > 0 || request->choice.shard > 0)
        return failures;
    return changes_require_comparison(arena, &outcome->changes, request->strict);
}

const struct pairing *gate_pairing_of(const struct gate_outcome *outcome,
                                      const struct change *change)
{
    const struct pairing *pairing = outcome->pairings;

    while (change >= pairing->changes.items + pairing->changes.count)
        pairing++;
    return pairing;
}
