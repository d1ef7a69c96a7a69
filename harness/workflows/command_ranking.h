/* Commands alone, each against one of them. */
#ifndef WORKFLOWS_COMMAND_RANKING_H
#define WORKFLOWS_COMMAND_RANKING_H

#include "plan/plan.h"

/* Tries each command, and plans its cases. `baseline` is a name, or NULL for the first. */
bool command_ranking_plan(struct arena *arena, struct plan_settings settings,
                          const struct command *commands, size_t count, const char *baseline,
                          struct plan *plan, struct bb_failure *failure);

#endif
