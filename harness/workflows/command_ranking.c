#include "workflows/command_ranking.h"

#include "measure/commands.h"
#include "measure/hyperfine.h"
#include "plan/programs.h"

bool command_ranking_plan(struct arena *arena, struct plan_settings settings,
                          const struct command *commands, size_t count, const char *baseline,
                          struct plan *plan, struct bb_failure *failure)
{
    struct benchmarks all = {0};
    struct strings names = {0};

    for (size_t i = 0; i < count; i++) {
        strings_add(arena, &names, commands[i].name);
        if (strings_has(commands[i].words, COMMAND_INPUT))
            return bb_fail(failure,
                           "--command %s: say which family's input %s is, by selecting kernels; or "
                           "name a file in its place",
                           commands[i].name, COMMAND_INPUT);
    }
    if (baseline && !strings_has(names, baseline))
        return bb_fail(failure, "the baseline %s is not the name of a --command", baseline);
    if (!commands->options.pattern && !hyperfine_check(failure))
        return false;
    process_defer_interrupts();
    for (size_t i = 0; i < count; i++) {
        struct benchmarks cases;
        if (!commands_list(arena, &commands[i], settings.limits, &cases, failure))
            return false;
        for (size_t k = 0; k < cases.count; k++) {
            cases.items[k].name = commands[i].name; /* its dataset names the figure */
            *ARENA_PUSH(arena, all.items, all.count) = cases.items[k];
        }
    }
    *plan = plan_commands(arena, settings, all, baseline ? baseline : commands->name);
    return true;
}
