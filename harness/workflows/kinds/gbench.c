#include "workflows/kinds/gbench.h"

#include "measure/gbench.h"
#include "workflows/kinds/program.h"

#include <glib.h>

static bool list_side(struct pairing *pairing, enum side side, struct bb_failure *failure)
{
    struct arena *arena = pairing->arena;
    const struct gate_part *part = pairing->part;
    const struct gbench_targets *targets = part->targets;
    const struct tree *tree = pairing->trees[side];
    const char *path = tree ? targets->path : targets->built[side];
    struct command given = {.options = targets->options};
    struct command *program = &given;
    struct benchmarks found = {0};

    strings_add(arena, &given.words, arena_format(arena, "%s%s", *path == '/' ? "" : "./", path));
    if ((tree && !program_in_tree(pairing, side, &given, &program, failure)) ||
        (program && !gbench_list(arena, program,
                                 tree ? arena_format(arena, "%s of %s", path, tree->name) : path,
                                 part->filter, part->settings.limits.timeout, &found, failure)))
        return false;
    for (struct command *benchmark = found.items; benchmark < found.items + found.count;
         benchmark++) {
        benchmark->name = arena_format(arena, "%s%s", targets->prefix, benchmark->name);
        pairing_add(pairing, side, benchmark->name, NULL, benchmark);
    }
    return side == SIDE_HEAD || pairing->pair_count > 0 || part->filter ||
           bb_fail(failure, "%s has no benchmarks", path);
}

static bool list(struct pairing *pairing, struct bb_failure *failure)
{
    const struct gbench_targets *targets = pairing->part->targets;
    struct program_state *state = pairing->state = arena_alloc(pairing->arena, 1, sizeof *state);

    state->name = pairing->part->project ? targets->path : targets->built[SIDE_HEAD];
    return list_side(pairing, SIDE_HEAD, failure) && list_side(pairing, SIDE_BASE, failure);
}

/* Admits the pairs that were chosen. */
static const char *filter_of(const struct pairing *pairing)
{
    return pairing->pair_count == 1
               ? gbench_filter(pairing->arena, pairing_first_pair(pairing)->targets[SIDE_HEAD])
               : pairing->part->filter;
}

/* Each benchmark is run for a single iteration. */
static bool compare(struct pairing *pairing, struct bb_failure *failure)
{
    struct arena *arena = pairing->arena;
    const struct pair *pair = pairing_first_pair(pairing);
    struct launch launches[SIDE_COUNT];

    if (!pair || !pairing->part->project)
        return true;
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        const char *out = arena_format(arena, "%s/out.json", pairing->trees[side]->home);
        launches[side] = gbench_launch(arena, pair->targets[side],
                                       (struct gbench_run){filter_of(pairing), 0, out});
    }
    return program_compare(pairing, launches, failure);
}

struct behaviours {
    const struct pairing *pairing;
    const char *own[SIDE_COUNT]; /* as the project linked it */
};

static const char *behaviour_of(const struct pairing *pairing, size_t side)
{
    const struct limits *limits = &pairing->part->settings.limits;

    return gbench_behaviour(pairing->arena, pairing_first_pair(pairing)->targets[side],
                            filter_of(pairing),
                            limits->timeout + limits->time_budget * (double)pairing->pair_count);
}

static bool behaves(void *context, size_t side)
{
    const struct behaviours *behaviours = context;

    return g_strcmp0(behaviour_of(behaviours->pairing, side), behaviours->own[side]) == 0;
}

static bool plan(struct pairing *pairing, struct bb_failure *failure)
{
    const struct project *project = pairing->part->project;
    const bool may_be_placed = project && project->placements > 1 && program_is_timed(pairing);
    struct behaviours behaviours = {pairing};
    bool ends_well = true;

    for (size_t side = SIDE_COUNT; may_be_placed && ends_well && side-- > 0;) {
        behaviours.own[side] = behaviour_of(pairing, side);
        ends_well = behaviours.own[side] != NULL;
    }
    pairing->backend = pairing->part->metric->exact ? &BACKEND_GBENCH_COUNTS : &BACKEND_GBENCH;
    return program_plan(pairing, behaves, &behaviours,
                        ends_well ? NULL : "a run of all its benchmarks does not end well",
                        failure);
}

static void conclude(struct pairing *pairing)
{
    program_conclude(pairing, "iteration");
}

const struct kind KIND_GBENCH = {
    "benchmark", list, compare, plan, conclude, profiles_of_programs, .applies_filter = true};
