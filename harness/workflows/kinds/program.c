#include "workflows/kinds/program.h"

#include "link/placed_trees.h"
#include "plan/programs.h"
#include "workflows/same_functions.h"
#include "workflows/tree_runs.h"

#include <glib.h>
#include <unistd.h>

static bool stays_inside(struct arena *arena, const char *path)
{
    return *path != '/' && !strstr(arena_format(arena, "/%s/", path), "/../");
}

/* The words that may name a file: whole, after an equals sign, or within a shell's command. */
static struct strings find_inputs(struct arena *arena, struct strings words)
{
    struct strings inputs = {0};

    for (size_t i = 0; i < words.count; i++) {
        g_auto(GStrv) pieces = g_strsplit_set(words.items[i], "= <|;", -1);
        if (stays_inside(arena, words.items[i]))
            strings_add_once(arena, &inputs, words.items[i]);
        for (char **piece = pieces; *piece; piece++)
            if (stays_inside(arena, *piece))
                strings_add_once(arena, &inputs, arena_copy(arena, *piece));
    }
    return inputs;
}

static bool has_program(struct arena *arena, const struct tree *tree, const char *path)
{
    const char *whole = *path == '/' ? path : arena_format(arena, "%s/%s", tree->folder, path);

    return !strchr(path, '/') ||
           (g_file_test(whole, G_FILE_TEST_IS_REGULAR) && access(whole, X_OK) == 0);
}

bool program_in_tree(struct pairing *pairing, enum side side, const struct command *given,
                     struct command **copy, struct bb_failure *failure)
{
    struct arena *arena = pairing->arena;
    struct tree *tree = pairing->trees[side];
    const char *path = given->words.items[0];
    const char *prepare[] = {given->options.prepare, NULL};
    const struct strings inputs = find_inputs(
        arena, strings_concat(arena, strings_concat(arena, given->words, given->options.arguments),
                              strings_from(arena, prepare)));

    *copy = NULL;
    if (!tree_lend_data(tree, inputs, failure))
        return false;
    const struct strings lent = tree->lent.names;
    if (lent.count > 0)
        strings_add_once(
            arena, &pairing->notes,
            arena_format(
                arena, "A side that lacks %s%s was given the checkout's.",
                strings_join(arena, (struct strings){lent.items, MIN(lent.count, 3)}, " or "),
                lent.count > 3 ? arena_format(arena, " or %zu more", lent.count - 3) : ""));
    if (has_program(arena, tree, path)) {
        *copy = arena_alloc(arena, 1, sizeof **copy);
        **copy = *given;
        (*copy)->folder = tree->folder;
        return true;
    }
    if (side == SIDE_HEAD)
        return bb_fail(failure,
                       "%s has no program %s. Give its path from the top of the repository, and a "
                       "--make command that builds it",
                       tree->name, path);
    strings_add(arena, &pairing->notes,
                arena_format(arena, "The base has no program %s, so it is not compared.", path));
    return true;
}

bool program_compare(struct pairing *pairing, const struct launch launches[SIDE_COUNT],
                     struct bb_failure *failure)
{
    struct program_state *state = pairing->state;
    const struct limits *limits = &pairing->part->settings.limits;
    struct tree_run runs[SIDE_COUNT];
    bool are_identical = false;

    for (size_t side = 0; side < SIDE_COUNT; side++)
        runs[side] = (struct tree_run){pairing->trees[side], launches[side]};
    if (!tree_runs_compare(pairing->arena, state->name, runs, limits->time_budget + limits->timeout,
                           &are_identical, failure))
        return false;
    for (size_t side = 0; side < SIDE_COUNT; side++)
        state->opened[side] = runs[side].opened;
    for (size_t i = 0; i < pairing->pair_count; i++)
        pairing->pairs[i].is_identical = are_identical && pair_has_both(&pairing->pairs[i]);
    return true;
}

static const char *short_hash(struct arena *arena, const char *commit, const char *otherwise)
{
    return commit ? arena_format(arena, "%.12s", commit) : otherwise;
}

bool program_is_timed(const struct pairing *pairing)
{
    const struct pair *pair = pairing_first_pair(pairing);

    return pair && !pair->is_identical && !pairing->part->metric->exact;
}

static bool place(struct pairing *pairing, struct placed_run run, const char *unplaced,
                  struct bb_failure *failure)
{
    const struct project *project = pairing->part->project;
    struct program_state *state = pairing->state;
    struct recorded_tree recorded[SIDE_COUNT];

    if (project && project->placements == 1)
        return true;
    if (!project)
        unplaced = "it came built";
    if (!unplaced) {
        for (enum side side = SIDE_BASE; side < SIDE_COUNT; side++) {
            recorded[side] =
                (struct recorded_tree){pairing->trees[side]->home, pairing_links(pairing, side)};
            run.opened[side] = state->opened[side];
        }
        struct placed_trees *placed = placed_trees_open(
            pairing->arena, recorded, project->placements, pairing->part->settings.progress);
        if (!placed_trees_add(placed, run, &unplaced, failure))
            return false;
        state->placed = unplaced ? NULL : placed;
    }
    if (unplaced)
        strings_add(pairing->arena, &pairing->notes,
                    arena_format(pairing->arena,
                                 "%s has one placement, and no layout in common with its base, "
                                 "because %s.",
                                 state->name, unplaced));
    return true;
}

static const struct command *as_placed(const struct pairing *pairing, const struct pair *pair,
                                       enum side side)
{
    const struct program_state *state = pairing->state;

    if (!pair->targets[side])
        return NULL;
    struct command *command = arena_alloc(pairing->arena, 1, sizeof *command);
    *command = *(const struct command *)pair->targets[side];
    command->placed = state->placed;
    command->placements = state->placed ? pairing->part->project->placements : 1;
    command->side = side;
    return command;
}

bool program_plan(struct pairing *pairing, bool (*behaves)(void *context, size_t side),
                  void *context, const char *obstacle, struct bb_failure *failure)
{
    struct arena *arena = pairing->arena;
    struct plan_settings settings = pairing->part->settings;
    struct program_pair *run = NULL;
    size_t count = 0;

    if (program_is_timed(pairing) &&
        !place(pairing, (struct placed_run){.behaves = behaves, context}, obstacle, failure))
        return false;
    for (const struct pair *pair = pairing->pairs; pair < pairing->pairs + pairing->pair_count;
         pair++)
        if (pair_is_run(pair))
            *ARENA_PUSH(arena, run, count) = (struct program_pair){
                as_placed(pairing, pair, SIDE_BASE), as_placed(pairing, pair, SIDE_HEAD)};
    settings.revision = short_hash(arena, pairing->commits[SIDE_HEAD], settings.revision);
    pairing->plan = plan_program_pairs(arena, settings, run, count,
                                       short_hash(arena, pairing->commits[SIDE_BASE], NULL));
    return true;
}

void program_conclude(struct pairing *pairing, const char *item)
{
    const struct program_state *state = pairing->state;
    const struct changes *changes = &pairing->changes;
    struct bb_failure cause;

    for (size_t side = 0; state->placed && side < SIDE_COUNT; side++)
        if (!placed_trees_select(state->placed, side, PLACEMENT_OWN, &cause))
            strings_add(pairing->arena, &pairing->notes,
                        arena_format(pairing->arena, "After %s: %s.", state->name, cause.message));
    for (struct change *change = changes->items; change < changes->items + changes->count;
         change++) {
        if (change->build)
            change->kernel = strchr(change->kernel, '/') + 1;
        change->build = change->dataset = NULL;
        change->item = item;
    }
    if (!state->placed && program_is_timed(pairing))
        same_functions_excuse(pairing);
}
