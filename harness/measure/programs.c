#include "measure/programs.h"

#include "link/placed_trees.h"
#include "stats/speedup.h"

bool program_select(const struct command *command, size_t placement, struct bb_failure *failure)
{
    return !command->placed ||
           placed_trees_select(command->placed, command->side, placement, failure);
}

bool program_select_own(const struct command *command, struct bb_failure *failure)
{
    return program_select(command, PLACEMENT_OWN, failure);
}

struct turn turn_start(struct arena *arena, const struct experiment *experiment,
                       const struct experiment_case *measured)
{
    const size_t placements = measured->result.placements > 1 ? measured->result.placements : 1;
    const bool takes_all = !experiment->confidence.sequential;
    const size_t count = takes_all ? placements : 1;

    return (struct turn){takes_all ? 0 : measured->result.round_count % placements, count,
                         arena_alloc(arena, count, sizeof(double)),
                         arena_alloc(arena, count, sizeof(double))};
}

void turn_keep(const struct experiment *experiment, struct turn turn,
               struct experiment_case *measured)
{
    measured->next_round =
        round_of_placements(experiment->arena, turn.costs, turn.cpu_costs, turn.count);
    measured->next_round.placement = turn.first;
}

void program_drop(const struct experiment *experiment, const struct experiment_case *measured,
                  const char *reason, const char *detail)
{
    struct arena *arena = experiment->arena;

    measured->target->fault = (struct fault){arena_copy(arena, reason), arena_copy(arena, detail),
                                             experiment->plan->settings.replay};
}
