#include "cli/request.h"

#include "cli/home.h"
#include "cli/progress.h"
#include "measure/machine.h"
#include "plan/selection.h"

static const double TRIAL_TIMEOUT = 10;

bool request_selection(const struct invocation *call, struct names kernels,
                       struct catalog *selection)
{
    struct catalog catalog;
    struct names patterns = {0};

    for (size_t i = 0; i < kernels.count; i++)
        names_split(call->arena, &patterns, kernels.items[i], ',');
    return home_catalog(call->arena, &catalog, call->failure) &&
           selection_make(call->arena, &catalog, patterns, call->arguments.given[OPTION_BUILD],
                          selection, call->failure);
}

struct limits request_limits(const struct invocation *call, double default_timeout)
{
    const double *number = call->arguments.number;
    const size_t mebibytes = (size_t)number[OPTION_MEMORY_BUDGET];

    return (struct limits){
        .timeout = number[OPTION_TIMEOUT] > 0 ? number[OPTION_TIMEOUT] : default_timeout,
        .time_budget = number[OPTION_TIME_BUDGET],
        .memory_budget = mebibytes ? mebibytes << 20 : machine_available_bytes(call->arena) / 2,
    };
}

static struct sweep_request request_sweep(const struct invocation *call, bool bare_sweeps)
{
    return (struct sweep_request){call->arguments.given[OPTION_DATA],
                                  call->arguments.given[OPTION_SET], bare_sweeps,
                                  request_limits(call, 0).memory_budget};
}

/* The words as a shell command, with the module path that they need. */
static const char *command_line(struct arena *arena, struct names words)
{
    const char *path = getenv(MODULE_PATH_VARIABLE);

    if (!path || *path == '\0')
        return names_command(arena, words);
    return arena_format(arena, "%s=%s %s", MODULE_PATH_VARIABLE,
                        names_command(arena, (struct names){&path, 1}),
                        names_command(arena, words));
}

bool request_trial(const struct invocation *call, const struct catalog *selection, size_t rounds,
                   struct trial *trial)
{
    const struct arguments *arguments = &call->arguments;
    const struct sweep_request request = request_sweep(call, true);
    const struct trial_options options = {
        .seed = (uint64_t)arguments->number[OPTION_SEED],
        .rounds = rounds,
        .limits = request_limits(call, TRIAL_TIMEOUT),
        .compare_builds = option_given(arguments, OPTION_BASELINE_BUILD) != NULL,
        .program = command_line(call->arena, (struct names){call->words.items, 1}),
        .command = command_line(call->arena, call->words),
        .progress = progress_start(call->arena),
    };
    struct sweep sweep;
    const bool prepared =
        sweep_expand(call->arena, selection, request, &sweep, call->failure) &&
        trial_prepare(call->arena, selection, sweep, options, trial, call->failure);

    progress_clear(options.progress);
    return prepared;
}

struct run_facts request_facts(const struct invocation *call)
{
    return (struct run_facts){.executable = call->words.items[0],
                              .version = BOARDBENCH_VERSION,
                              .revision = home_revision(call->arena),
                              .threshold = call->arguments.number[OPTION_THRESHOLD]};
}

bool request_input(const struct invocation *call, const struct catalog *selection,
                   struct bb_bytes *input)
{
    const struct arguments *arguments = &call->arguments;
    struct sweep_request request = request_sweep(call, false);
    struct bb_buffer buffer = {0};
    struct sweep sweep;

    if (arguments->operands.count > 1)
        names_add(call->arena, &request.sources, arguments->operands.items[1]);
    if (!sweep_expand(call->arena, selection, request, &sweep, call->failure))
        return false;
    if (sweep.count > 1)
        return bb_fail(
            call->failure,
            "%s works on one dataset, not %zu: give one source, and one value per setting",
            call->words.items[1], sweep.count);
    const bool made = dataset_input(&sweep.datasets[0], (uint64_t)arguments->number[OPTION_SEED], 0,
                                    &buffer, call->failure);
    arena_defer(call->arena, free, buffer.data);
    *input = bb_contents(&buffer);
    return made;
}

bool request_format(const struct invocation *call, const struct family *family, size_t *format)
{
    const struct names formats = names_from(call->arena, family->descriptor->formats);
    const char *wanted = option_given(&call->arguments, OPTION_FORMAT);

    *format = wanted ? names_index(formats, wanted) : 0;
    if (!wanted || *format < formats.count)
        return true;
    if (formats.count == 0)
        return bb_fail(call->failure, "%s has only one format; leave out --format", family->name);
    return bb_fail(call->failure, "unknown format '%s'; choose from %s", wanted,
                   names_join(call->arena, formats, ", "));
}
