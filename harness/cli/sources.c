#include "cli/sources.h"

#include "build/benchmarks.h"
#include "build/checks.h"
#include "build/paths.h"
#include "build/registry.h"
#include "cli/progress.h"
#include "cli/request.h"
#include "measure/training.h"
#include "plan/selection.h"

#include <glib.h>

static size_t placements(const struct invocation *call)
{
    const struct arguments *arguments = &call->arguments;

    return arguments->allowed & TAKES(PLACEMENTS) && metric_times_calls(request_metric(call))
               ? (size_t)arguments->number[OPTION_PLACEMENTS]
               : 0;
}

static struct first_run_limits first_run(const struct invocation *call)
{
    const struct limits limits = request_limits(call, EXPERIMENT_TIMEOUT);
    const struct strings data = call->arguments.given[OPTION_DATA];
    struct first_run_limits first = {limits.timeout + limits.time_budget, limits.memory_budget};

    for (size_t i = 0; !first.file && i < data.count; i++)
        if (g_file_test(data.items[i], G_FILE_TEST_IS_REGULAR))
            first.file = data.items[i];
    return first;
}

static const struct training *training(const struct invocation *call)
{
    struct training *made = arena_alloc(call->arena, 1, sizeof *made);

    *made =
        (struct training){request_sweep(call, false), request_settings(call, &(struct catalog){0})};
    return made;
}

bool sources_builder(const struct invocation *call, struct builder *builder)
{
    struct catalog *shipped = arena_alloc(call->arena, 1, sizeof *shipped);

    *builder = (struct builder){call->arena,
                                shipped,
                                progress_start(call->arena),
                                .compilers = call->arguments.given[OPTION_COMPILER],
                                .flag_sets = call->arguments.given[OPTION_FLAGS],
                                .build_patterns = call->arguments.given[OPTION_BUILD],
                                .includes = call->arguments.given[OPTION_INCLUDE_DIR],
                                .definitions = call->arguments.given[OPTION_MACRO],
                                .linked = call->arguments.linked,
                                .libraries = call->arguments.given[OPTION_LIBRARY],
                                .placements = placements(call),
                                .first_run = first_run(call),
                                .train = training_run,
                                .train_context = training(call)};
    if (call->arguments.files.count > 0 && request_metric(call)->per_process)
        return bb_fail(call->failure,
                       "a benchmark file has no whole process to time; leave out %s, or --metric "
                       "process and --command",
                       call->arguments.files.items[0]);
    if (call->arguments.files.count == 0 && builder->includes.count + builder->definitions.count +
                                                    builder->libraries.count +
                                                    builder->linked.count >
                                                0)
        return bb_fail(
            call->failure,
            "-I, -D, -l and .a, .o or .so files are for a benchmark file; name one too. A "
            "family's kernels take theirs from build.conf");
    return variants_parse(call->arena, call->arguments.given[OPTION_DEFINE], &builder->variants,
                          call->failure) &&
           paths_load_catalog(call->arena, shipped, call->failure) &&
           paths_find(call->arena, "sdk", &builder->sdk, call->failure);
}

void sources_finish(const struct builder *builder)
{
    progress_clear(builder->progress);
    for (size_t i = 0; i < builder->said.count; i++)
        fprintf(stderr, "%s\n", builder->said.items[i]);
}

static bool choose(const struct invocation *call, struct builder *builder, struct strings patterns,
                   struct catalog *selection)
{
    struct registry_request request = {call->arguments.given[OPTION_SOURCE], call->arguments.files,
                                       call->arguments.given[OPTION_BUILD]};
    struct catalog all;
    size_t own_count = 0;

    if (!registry_find(builder, &request, &all, &own_count, call->failure))
        return false;
    /* A path that holds nothing would otherwise look as if it had been used. */
    if (request.sources.count > 0 && own_count == 0)
        return bb_fail(call->failure,
                       "%s has no kernels (FAMILY/NAME.c); 'boardbench new kernel' writes one",
                       strings_join(call->arena, request.sources, ", "));
    return selection_make(call->arena, &all, patterns, request.builds, selection, call->failure) &&
           benchmarks_describe(builder, &all, selection, call->failure);
}

bool sources_select(const struct invocation *call, struct strings patterns,
                    struct catalog *selection)
{
    struct builder builder;

    if (!sources_builder(call, &builder))
        return false;
    const bool is_chosen = choose(call, &builder, patterns, selection);
    sources_finish(&builder);
    return is_chosen;
}

bool sources_build(const struct invocation *call, struct catalog *selection)
{
    struct builder builder;

    if (!sources_builder(call, &builder))
        return false;
    const bool is_built =
        checks_build(&builder, selection->modules, selection->module_count, call->failure) &&
        builder_place(&builder, selection->modules, selection->module_count, call->failure);
    sources_finish(&builder);
    if (is_built && variants_are_alike(selection))
        fputs("boardbench: every value of --define gives the same code; check the macro's name\n",
              stderr);
    return is_built;
}

bool sources_scan(const struct invocation *call, struct strings sources, struct catalog *catalog)
{
    struct registry_request request = {sources, call->arguments.files,
                                       call->arguments.given[OPTION_BUILD]};
    struct builder builder;

    if (!sources_builder(call, &builder))
        return false;
    const bool found = registry_find(&builder, &request, catalog, &(size_t){0}, call->failure);
    sources_finish(&builder);
    return found;
}
