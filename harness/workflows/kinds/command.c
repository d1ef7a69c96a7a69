#include "workflows/kinds/command.h"

#include "measure/commands.h"
#include "measure/hyperfine.h"
#include "workflows/kinds/program.h"

static bool went_wrong(const struct command *command)
{
    return command->state->fault || command->state->skipped;
}

/* A side that went wrong printed no figures. It gets the other's, so that they are its failures. */
static void share_figures(struct arena *arena, struct benchmarks *side, struct benchmarks other)
{
    if (side->count == 0 || other.count == 0 || !went_wrong(side->items))
        return;
    const struct command failed = side->items[0];
    *side = (struct benchmarks){arena_alloc(arena, other.count, sizeof *side->items), other.count};
    for (size_t i = 0; i < other.count; i++) {
        side->items[i] = failed;
        side->items[i].name = other.items[i].name;
    }
}

static bool list(struct pairing *pairing, struct bb_failure *failure)
{
    struct arena *arena = pairing->arena;
    const struct gate_part *part = pairing->part;
    const struct command *given = part->targets;
    struct program_state *state = pairing->state = arena_alloc(arena, 1, sizeof *state);
    struct benchmarks cases[SIDE_COUNT] = {0};

    state->name = given->name;
    if (given->options.pattern && part->metric->exact)
        return bb_fail(failure,
                       "--command %s times itself, so the instructions of its whole run say "
                       "nothing; leave out --metric, or --cost and --rate",
                       given->name);
    if (!given->options.pattern && !pairing_admits(pairing, given->name))
        return true;
    if (!given->options.pattern && !part->metric->exact && !hyperfine_check(failure))
        return false;
    for (enum side side = SIDE_COUNT; side-- > 0;) {
        struct command *command = NULL;
        progress_update(part->settings.progress, "trying each command", side == SIDE_BASE ? 0.5 : 0,
                        0);
        if (!program_in_tree(pairing, side, given, &command, failure) ||
            (command &&
             !commands_list(arena, command, part->settings.limits, &cases[side], failure)))
            return false;
    }
    for (enum side side = SIDE_COUNT; side-- > 0;) {
        share_figures(arena, &cases[side], cases[1 - side]);
        for (size_t i = 0; i < cases[side].count; i++)
            if (pairing_admits(pairing, cases[side].items[i].name))
                pairing_add(pairing, side, cases[side].items[i].name, NULL, &cases[side].items[i]);
    }
    return true;
}

static bool compare(struct pairing *pairing, struct bb_failure *failure)
{
    const struct pair *pair = pairing_first_pair(pairing);
    const struct command *commands[SIDE_COUNT];
    struct launch launches[SIDE_COUNT];

    if (!pair)
        return true;
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        commands[side] = pair->targets[side];
        launches[side] = command_launch(pairing->arena, commands[side], commands[side]->words);
        launches[side].keep_out = false;
        if (!command_prepare(pairing->arena, commands[side], failure))
            return false;
    }
    return program_compare(pairing, launches, failure) &&
           input_files_restore(commands[SIDE_BASE]->state->inputs, failure) &&
           input_files_restore(commands[SIDE_HEAD]->state->inputs, failure);
}

static bool behaves(void *context, size_t side)
{
    const struct pairing *pairing = context;

    return command_behaves(pairing_first_pair(pairing)->targets[side],
                           pairing->part->settings.limits);
}

static bool plan(struct pairing *pairing, struct bb_failure *failure)
{
    const struct pair *pair = pairing_first_pair(pairing);
    const bool ends_well =
        pair && !went_wrong(pair->targets[SIDE_BASE]) && !went_wrong(pair->targets[SIDE_HEAD]);

    pairing->backend = pairing->part->metric->exact ? &BACKEND_COMMAND_COUNTS : &BACKEND_COMMANDS;
    return program_plan(pairing, behaves, pairing, ends_well ? NULL : "it does not end well",
                        failure);
}

static void conclude(struct pairing *pairing)
{
    program_conclude(pairing, "run");
}

const struct kind KIND_COMMAND = {"command", list, compare, plan, conclude, profiles_of_programs};
