#include "cli/cases.h"

#include "cli/sources.h"
#include "cli/suite_sweeps.h"
#include "plan/selection.h"

bool cases_select(const struct invocation *call, struct strings kernels, struct catalog *selection)
{
    struct invocation narrowed = *call;
    struct strings patterns = options_split(call->arena, kernels);

    return suite_narrow(&narrowed, &patterns) && sources_select(&narrowed, patterns, selection);
}

bool cases_select_kernel(const struct invocation *call, struct catalog *selection)
{
    if (!cases_select(call, (struct strings){call->arguments.operands.items, 1}, selection))
        return false;
    return selection->kernel_count == 1 ||
           bb_fail(call->failure, "%s takes one kernel; choose from %s", call->words.items[1],
                   strings_join(call->arena, catalog_kernel_names(call->arena, selection), ", "));
}

static bool ask_datasets(const struct invocation *call, const struct catalog *selection,
                         const struct catalog *modules, struct sweep *asked)
{

    const char *suite = GIVEN(call, SUITE);

    if (suite)
        return suite_expand(call, suite, selection, modules, asked);
    if (!sweep_expand(call->arena, selection, request_sweep(call, !call->place), asked,
                      call->failure))
        return false;
    for (size_t i = 0; i < asked->count; i++) {
        asked->datasets[i].selection = modules;
        asked->datasets[i].named = options_split(call->arena, call->arguments.operands);
    }
    return true;
}

bool cases_datasets(const struct invocation *call, const struct catalog *selection,
                    const struct catalog **modules, struct sweep *sweep)
{
    struct sweep asked;

    *sweep = (struct sweep){0};
    if (!ask_datasets(call, selection, *modules, &asked))
        return false;
    for (size_t i = 0; i < asked.count; i++)
        if (dataset_modules(call->arena, *modules, &asked.datasets[i], 1)->module_count > 0)
            *ARENA_PUSH(call->arena, sweep->datasets, sweep->count) = asked.datasets[i];
    *modules = dataset_modules(call->arena, *modules, sweep->datasets, sweep->count);
    return true;
}

bool cases_plan(const struct invocation *call, struct plan_settings settings,
                struct catalog *selection, const struct command *commands, struct plan *plan)
{
    const struct catalog *modules = selection;
    struct sweep sweep;

    if (!cases_datasets(call, selection, &modules, &sweep) || !sources_build(call, selection))
        return false;
    for (size_t i = 0; i < sweep.count; i++) {
        const struct catalog *own = sweep.datasets[i].selection;
        for (size_t k = 0; own != selection && k < own->module_count; k++)
            own->modules[k] =
                catalog_find(selection, own->modules[k]->kernel, own->modules[k]->build->name);
    }
    *plan = plan_ranking(call->arena, settings,
                         dataset_modules(call->arena, selection, sweep.datasets, sweep.count),
                         sweep, commands, call->arguments.given[OPTION_COMMAND].count);
    return true;
}
