#include "cli/processes.h"

static bool check_company(const struct invocation *call, const struct catalog *selection,
                          const struct trial_options *options)
{
    const enum option rivals[] = {OPTION_SHARD, OPTION_BASELINE_BUILD};

    if (!options->whole_processes)
        return bb_fail(call->failure, "--command times a whole program; add --metric process");
    for (size_t i = 0; i < sizeof rivals / sizeof *rivals; i++)
        if (option_given(&call->arguments, rivals[i]))
            return bb_fail(call->failure, "give --command or --%s, not both",
                           OPTIONS[rivals[i]].setting.name);
    return selection->family_count == 1 ||
           bb_fail(call->failure, "say which family --command is for, by selecting one of %s",
                   names_join(call->arena, catalog_family_names(call->arena, selection), ", "));
}

static bool check_outsider(const struct invocation *call, const struct family *family,
                           const struct outsider *outsider, struct names *taken)
{
    const char *name = arena_format(call->arena, "%s/%s", family->name, outsider->name);
    const bool has_file = family->descriptor->print_input != NULL;

    if (names_has(*taken, name))
        return bb_fail(call->failure, "--command %s: that name is taken; choose another",
                       outsider->name);
    names_add(call->arena, taken, name);
    if (!has_file && outsider_takes_input(outsider))
        return bb_fail(call->failure, "--command %s: %s has no input file; leave out the %s",
                       outsider->name, family->name, OUTSIDER_INPUT);
    if (has_file && !outsider_takes_input(outsider))
        fprintf(stderr, "boardbench: --command %s has no %s, and so gets no input\n",
                outsider->name, OUTSIDER_INPUT);
    return true;
}

bool processes_request(const struct invocation *call, const struct catalog *selection,
                       struct trial_options *options)
{
    const struct names commands = call->arguments.given[OPTION_COMMAND];
    struct outsider *outsiders = arena_alloc(call->arena, commands.count, sizeof *outsiders);
    struct names taken = catalog_kernel_names(call->arena, selection);

    for (size_t i = 0; options->whole_processes && i < selection->family_count; i++)
        if (!selection->families[i]->descriptor->print_answer)
            return bb_fail(call->failure,
                           "--metric process times apply, but %s cannot print its answers; select "
                           "other kernels, or another metric",
                           selection->families[i]->name);
    if (commands.count > 0 && !check_company(call, selection, options))
        return false;
    for (size_t i = 0; i < commands.count; i++)
        if (!outsider_parse(call->arena, commands.items[i], &outsiders[i], call->failure) ||
            !check_outsider(call, selection->families[0], &outsiders[i], &taken))
            return false;
    options->outsiders = outsiders;
    options->outsider_count = commands.count;
    return true;
}
