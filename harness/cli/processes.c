#include "cli/processes.h"

#include "cli/request.h"
#include "workflows/command_ranking.h"

bool processes_options(const struct invocation *call, struct command_options *options)
{
    const char *cost = GIVEN(call, COST);
    const char *rate = GIVEN(call, RATE);
    const char *words = GIVEN(call, ARGS);
    struct bb_failure cause;

    *options = (struct command_options){.pattern = cost ? cost : rate,
                                        .is_rate = rate != NULL,
                                        .fixed_work = GIVEN(call, FIXED_WORK) != NULL,
                                        .answers_differ = GIVEN(call, ANSWERS_DIFFER) != NULL,
                                        .prepare = GIVEN(call, PREPARE)};
    if ((cost && rate) || (options->pattern && options->fixed_work))
        return bb_fail(call->failure, "give only one of --cost, --rate and --fixed-work");
    return !words || strings_words(call->arena, words, &options->arguments, &cause) ||
           bb_fail(call->failure, "--args %s", cause.message);
}

static bool check_other_options(const struct invocation *call, const struct catalog *selection)
{
    const char *excluded =
        options_first_given(&call->arguments, TAKES(SHARD) | TAKES(BASELINE_BUILD));

    if (!request_metric(call)->per_process)
        return bb_fail(call->failure, "--command times a whole program; add --metric process");
    if (GIVEN(call, COST) || GIVEN(call, RATE))
        return bb_fail(call->failure, "the figures that a command prints cannot be ranked with "
                                      "kernels; leave out the kernels, or --cost and --rate");
    if (excluded)
        return bb_fail(call->failure, "give --command or --%s, not both", excluded);
    return selection->family_count == 1 ||
           bb_fail(call->failure, "say which family --command is for, by selecting one of %s",
                   strings_join(call->arena, catalog_family_names(call->arena, selection), ", "));
}

static bool check_command(const struct invocation *call, const struct family *family,
                          const struct command *command, struct strings kernels)
{
    const char *name = arena_format(call->arena, "%s/%s", family->name, command->name);
    const bool has_file = family->descriptor->print_input != NULL;

    if (strings_has(kernels, name))
        return bb_fail(call->failure, "--command %s: that name is taken; choose another",
                       command->name);
    if (!has_file && command_takes_input(command))
        return bb_fail(call->failure, "--command %s: %s has no input file; leave out the %s",
                       command->name, family->name, COMMAND_INPUT);
    if (has_file && !command_takes_input(command))
        fprintf(stderr, "boardbench: --command %s has no %s, and so gets no input\n", command->name,
                COMMAND_INPUT);
    return true;
}

bool processes_request(const struct invocation *call, const struct catalog *selection,
                       const struct command **parsed)
{
    const struct strings given = call->arguments.given[OPTION_COMMAND];
    const struct strings kernels = catalog_kernel_names(call->arena, selection);
    const char *for_command = options_first_given(&call->arguments, COMMAND_OPTIONS);

    for (size_t i = 0; request_metric(call)->per_process && i < selection->family_count; i++)
        if (!selection->families[i]->descriptor->print_answer)
            return bb_fail(call->failure,
                           "--metric process times apply, but %s cannot print its answers; select "
                           "other kernels, or another metric",
                           selection->families[i]->name);
    if (given.count == 0 && for_command)
        return bb_fail(call->failure, "--%s is for a --command; add one, or leave it out",
                       for_command);
    if ((given.count > 0 && !check_other_options(call, selection)) ||
        !processes_commands(call, true, parsed))
        return false;
    for (size_t i = 0; i < given.count; i++)
        if (!check_command(call, selection->families[0], &(*parsed)[i], kernels))
            return false;
    return true;
}

bool processes_are_alone(const struct invocation *call)
{
    const struct arguments *arguments = &call->arguments;

    return GIVEN(call, COMMAND) && arguments->operands.count + arguments->files.count == 0 &&
           !GIVEN(call, SOURCE) && !GIVEN(call, SUITE);
}

bool processes_commands(const struct invocation *call, bool run_here, const struct command **parsed)
{
    struct command_options options;

    return processes_options(call, &options) &&
           commands_parse(call->arena, call->arguments.given[OPTION_COMMAND], options, run_here,
                          parsed, call->failure);
}

bool processes_refuse_kernel_options(const struct invocation *call)
{
    const char *unused = options_first_given(
        &call->arguments, SOURCE_OPTIONS | TAKES(BUILD) | TAKES(DATA) | TAKES(SET) |
                              TAKES(THREADS) | TAKES(SUITE) | TAKES(BASELINE_BUILD));

    return !unused ||
           bb_fail(call->failure,
                   "--%s is for kernels, and only outside programs are timed here; leave it out",
                   unused);
}

bool processes_plan(const struct invocation *call, struct plan *plan)
{
    const struct command *commands = NULL;

    if (GIVEN(call, METRIC) && !request_metric(call)->per_process)
        return bb_fail(call->failure, "--command times a whole program; leave out --metric");
    if (GIVEN(call, SHARD))
        return bb_fail(call->failure, "give --command or --shard, not both");
    return processes_commands(call, true, &commands) && processes_refuse_kernel_options(call) &&
           command_ranking_plan(call->arena, request_settings(call, &(struct catalog){0}), commands,
                                call->arguments.given[OPTION_COMMAND].count, GIVEN(call, BASELINE),
                                plan, call->failure);
}
