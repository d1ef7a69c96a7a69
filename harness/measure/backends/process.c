/*
 * Timing whole processes, or taking the figures that they print. A slice is one process, and they
 * take turns as any slices do, unless a pair can share a core as in gbench_samples.h. The cases
 * that are figures of one command share its runs.
 */
#include "base/machine.h"
#include "measure/backends/process_cases.h"
#include "measure/core_sharing.h"
#include "measure/hyperfine.h"
#include "measure/order.h"
#include "measure/programs.h"

#include <math.h>

/* A rate of 0 has a cost too. */
static const double LEAST_RATE = 1e-12;

/* The cases of one process, by their indices in the round. */
struct process_figures {
    size_t *cases;
    size_t count;
};

struct round {
    struct experiment *experiment;
    struct experiment_case *const *cases;
    struct turn *turns; /* for each case */
    struct process_figures *processes;
    size_t process_count;
};

static const struct command *command_in(const struct round *round, size_t index)
{
    return round->cases[index]->state;
}

static void group_by_process(struct arena *arena, struct round *round, size_t case_count)
{
    struct name_index states = {0};

    round->processes = arena_alloc(arena, case_count, sizeof *round->processes);
    for (size_t i = 0; i < case_count; i++) {
        const size_t number = name_index_add(
            arena, &states, arena_format(arena, "%p", (void *)command_in(round, i)->state));
        round->process_count = states.names.count;
        struct process_figures *process = &round->processes[number];
        *ARENA_PUSH(arena, process->cases, process->count) = i;
    }
}

static struct process_sample figure_sample(const struct command *command,
                                           const struct supervised *ran,
                                           const struct printed_figures *figures)
{
    const size_t index = name_index_find(&figures->names, command->figure);

    if (ran->overdue)
        return (struct process_sample){.problem = HUNG_IN_ROUND};
    if (!ran->succeeded || index == figures->count)
        return (struct process_sample){
            .problem = ran->succeeded ? "did not print its figure in a round" : FAILED_IN_ROUND};
    const double value = figures->items[index].value;
    const double cost = command->options.is_rate ? 1 / fmax(value, LEAST_RATE) : value;
    return (struct process_sample){cost, cost};
}

static bool keep_sample(const struct round *round, size_t index, size_t step,
                        struct process_sample sample, const char *output,
                        struct bb_failure *failure)
{
    const struct experiment_case *measured = round->cases[index];

    round->turns[index].costs[step] += sample.seconds / (double)measured->plan.slices;
    round->turns[index].cpu_costs[step] += sample.cpu_seconds / (double)measured->plan.slices;
    return !sample.problem ||
           process_case_drop(round->experiment, measured, sample.problem, output, failure);
}

static bool read_figures(struct arena *arena, const struct round *round,
                         struct process_figures process, size_t step, double allowance,
                         struct bb_failure *failure)
{
    const struct command *command = command_in(round, process.cases[0]);
    struct supervised ran;
    bool is_kept = command_run(arena, command, command->words, allowance, &ran, failure);
    const struct printed_figures figures =
        is_kept ? command_figures(arena, command, &ran) : (struct printed_figures){0};

    for (size_t i = 0; is_kept && i < process.count; i++)
        is_kept = keep_sample(round, process.cases[i], step,
                              figure_sample(command_in(round, process.cases[i]), &ran, &figures),
                              command_last_lines(arena, &ran), failure);
    return is_kept;
}

/* Runs one process, or a pair at once, at the `step`th placement of its turn. One that only
 * computes stays on our core, since two cores may differ in speed from one moment to the next. */
static bool take_slice(struct arena *arena, const struct round *round,
                       const struct order_step *slices, size_t count, size_t step,
                       struct bb_failure *failure)
{
    const struct command *commands[2];
    struct process_sample samples[2];
    double allowance = 0;
    struct cores cores;

    for (size_t i = 0; i < count; i++) {
        const size_t index = round->processes[slices[i].index].cases[0];
        commands[i] = command_in(round, index);
        allowance += command_allowance(commands[i], round->experiment->plan->settings.limits);
        if (!program_select(commands[i], round->turns[index].first + step, failure))
            return false;
    }
    machine_pin(&cores);
    machine_spread(&cores, !commands[0]->state->only_computes);
    bool ran =
        commands[0]->figure
            ? read_figures(arena, round, round->processes[slices->index], step, allowance, failure)
            : hyperfine_time(arena, commands, count, allowance, samples, failure);
    machine_spread(&cores, true);
    for (size_t i = 0; ran && !commands[0]->figure && i < count; i++) {
        if (count > 1)
            samples[i].seconds = samples[i].cpu_seconds;
        ran = keep_sample(round, round->processes[slices[i].index].cases[0], step, samples[i], "",
                          failure);
    }
    return ran;
}

/* Whether the two are the sides of one comparison, and may run at once. */
static bool can_share_core(const struct round *round, const struct order_step slices[2])
{
    const size_t one = round->processes[slices[0].index].cases[0];
    const size_t other = round->processes[slices[1].index].cases[0];

    return round->experiment->plan->in_pairs && one != other &&
           round->cases[one]->group == round->cases[other]->group &&
           command_in(round, one)->state->can_share_core &&
           command_in(round, other)->state->can_share_core;
}

static bool take_placement(struct arena *scratch, const struct round *round, size_t step,
                           struct bb_random *random, struct bb_failure *failure)
{
    const struct ticker ticker = round->experiment->ticker;
    struct order_case *order = arena_alloc(scratch, round->process_count, sizeof *order);
    size_t count = 0;
    bool ran = true;

    for (size_t i = 0; i < round->process_count; i++) {
        const struct experiment_case *first = round->cases[round->processes[i].cases[0]];
        order[i] = (struct order_case){first->group, first->plan.slices};
    }
    const struct order_step *slices =
        order_slices(scratch, order, round->process_count, random, &count);
    for (size_t i = 0, at_once = 1; ran && i < count; i += at_once) {
        struct arena arena = {0};
        at_once = i + 1 < count && can_share_core(round, slices + i) ? 2 : 1;
        if (at_once > 1)
            strings_add_once(round->experiment->arena, &round->experiment->notes, AT_ONCE_NOTE);
        ticker.tick(ticker.context,
                    ((double)step + (double)i / (double)count) / (double)round->turns->count);
        ran = take_slice(&arena, round, slices + i, at_once, step, failure);
        arena_free(&arena);
    }
    return ran;
}

/* The cases of a plan all have the same number of placements. */
static bool take_round(struct arena *scratch, struct experiment *experiment,
                       struct experiment_case *const *cases, size_t count,
                       struct bb_failure *failure)
{
    struct bb_random random = bb_random_stream(~experiment->plan->settings.seed, experiment->round);
    struct round round = {experiment, cases, arena_alloc(scratch, count, sizeof *round.turns)};

    group_by_process(scratch, &round, count);
    for (size_t i = 0; i < count; i++)
        round.turns[i] = turn_start(scratch, experiment, cases[i]);
    for (size_t step = 0; step < round.turns->count; step++)
        if (!take_placement(scratch, &round, step, &random, failure))
            return false;
    for (size_t i = 0; i < count; i++)
        turn_keep(experiment, round.turns[i], cases[i]);
    return true;
}

const struct backend BACKEND_PROCESS = {&METRIC_PROCESS, hyperfine_check, process_cases_prepare,
                                        take_round};
const struct backend BACKEND_COMMANDS = {&METRIC_PROCESS, NULL, process_cases_prepare_commands,
                                         take_round};
