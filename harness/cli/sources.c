#include "cli/sources.h"

#include "cli/home.h"
#include "plan/selection.h"

bool sources_select(const struct invocation *call, struct names patterns, struct catalog *selection)
{
    struct catalog catalog;

    return home_catalog(call->arena, &catalog, call->failure) &&
           selection_make(call->arena, &catalog, patterns, call->arguments.given[OPTION_BUILD],
                          selection, call->failure);
}
