#include "cli/parts.h"

#include "cli/cases.h"
#include "cli/processes.h"
#include "cli/progress.h"
#include "cli/sources.h"
#include "cli/suite.h"
#include "git/git.h"
#include "workflows/kinds/command.h"
#include "workflows/kinds/gbench.h"
#include "workflows/kinds/kernel.h"

#include <glib.h>
#include <math.h>
#include <unistd.h>

struct part_builder {
    const struct invocation *call;
    struct parts_use use;
    struct gate_request *request;
    struct strings programs; /* of every --gbench */
    struct strings commands; /* their names so far */
    const char *revision;    /* of the checkout, once git has been asked */
};

static struct gate_request start_request(const struct invocation *call)
{
    return (struct gate_request){.base = GIVEN(call, BASE),
                                 .head = GIVEN(call, HEAD),
                                 .accept = call->arguments.given[OPTION_ACCEPT],
                                 .threshold = call->arguments.number[OPTION_THRESHOLD],
                                 .progress = progress_start(call->arena),
                                 .clear_progress = progress_clear};
}

static struct gate_part *add_part(struct gate_request *request, const struct suite_line *line,
                                  const struct kind *kind, const void *targets)
{
    const struct invocation *call = &line->call;
    const double *number = call->arguments.number;
    const double limit = GIVEN(call, INCONCLUSIVE_LIMIT) ? number[OPTION_INCONCLUSIVE_LIMIT]
                                                         : fmax(10, 2 * number[OPTION_THRESHOLD]);
    struct gate_part *part = ARENA_PUSH(call->arena, request->parts, request->part_count);

    *part = (struct gate_part){
        kind,
        targets,
        .place = call->place,
        .filter = line->filters_programs && !kind->applies_filter ? NULL : GIVEN(call, FILTER),
        .metric = request_metric(call),
        .settings = request_settings(call, &(struct catalog){0}),
        .rule = request_stop_rule(call, STOP_WHEN_SURE),
        .judging = {GIVEN(call, STRICT) != NULL,
                    limit / 100,
                    {[BUDGET_TIME] = (line->from_suite & TAKES(TIME_BUDGET)) != 0,
                     [BUDGET_MEMORY] = (line->from_suite & TAKES(MEMORY_BUDGET)) != 0}},
        .accept = line->accept,
        .is_narrowed = GIVEN(call, FILTER) && !(line->from_suite & TAKES(FILTER))};
    part->rule.limit = limit / 100;
    part->settings.progress = request->progress;
    request->strict = request->strict || part->judging.strict;
    return part;
}

/* Gives the part the project of its --make, which it shares with earlier parts if it can. */
static bool find_project(struct part_builder *builder, const struct invocation *line,
                         struct gate_part *part)
{
    struct project wanted = {.make = {option_given(&line->arguments, OPTION_MAKE),
                                      .progress = builder->request->progress},
                             .placements = (size_t)line->arguments.number[OPTION_PLACEMENTS]};

    if (!builder->revision)
        builder->revision = git_revision_of(line->arena, STRINGS("./."));
    part->settings.revision = builder->revision;
    for (const struct gate_part *other = builder->request->parts; other < part; other++) {
        if (other->project && other->project->placements == wanted.placements &&
            g_strcmp0(other->project->make.command, wanted.make.command) == 0) {
            part->project = other->project;
            return true;
        }
    }
    if (!trees_open(line->arena, MAX(2, builder->use.tree_count), &wanted.trees, line->failure))
        return false;
    part->project = memcpy(arena_alloc(line->arena, 1, sizeof wanted), &wanted, sizeof wanted);
    return true;
}

static bool choose_datasets(struct arena *arena, const void *context,
                            const struct catalog *selected, const struct catalog *changed,
                            struct plan_settings *settings, struct sweep *sweep,
                            struct bb_failure *failure)
{
    struct invocation call = *(const struct invocation *)context;

    call.arena = arena;
    call.failure = failure;
    *settings = request_settings(&call, selected);
    /* The datasets are checked even if nothing has changed. */
    return selected->module_count == 0 || cases_datasets(&call, selected, &changed, sweep);
}

static bool add_kernels(struct part_builder *builder, struct suite_line *line)
{
    const struct invocation *call = &line->call;
    struct arguments *arguments = &line->call.arguments;
    struct kernel_targets *targets = arena_alloc(call->arena, 1, sizeof *targets);

    if (!GIVEN(call, BUILD))
        arguments->given[OPTION_BUILD] = builder->use.usual_builds;
    if (request_metric(call)->per_process)
        return bb_fail(
            call->failure,
            "kernels are compared by time, instructions or allocations; only run takes --metric "
            "process for them, and --command compares a whole program");
    *targets = (struct kernel_targets){{.sources = arguments->given[OPTION_SOURCE],
                                        .files = arguments->files,
                                        .kernels = options_split(call->arena, arguments->operands),
                                        .builds = arguments->given[OPTION_BUILD]},
                                       .show_build = sources_finish,
                                       .choose = choose_datasets,
                                       .context = call};
    struct gate_part *part = add_part(builder->request, line, &KIND_KERNEL, targets);
    return sources_builder(call, &targets->builder) &&
           (!GIVEN(call, MAKE) || find_project(builder, call, part));
}

static bool check_program_metric(const struct invocation *line, const struct metric *usual)
{
    const struct metric *metric = request_metric(line);

    return metric == &METRIC_TIME || metric == &METRIC_INSTRUCTIONS || metric == usual ||
           bb_fail(line->failure,
                   "--metric %s is for kernels; a project's programs are compared by time or "
                   "instructions",
                   metric->name);
}

/* With several programs, a case goes by its program's file name, or by its path if that clashes. */
static const char *case_prefix(const struct part_builder *builder, const char *path)
{
    bool is_unique = true;

    if (builder->programs.count < 2)
        return "";
    for (size_t i = 0; i < builder->programs.count; i++)
        if (strcmp(builder->programs.items[i], path) != 0)
            is_unique =
                is_unique && strcmp(basename(builder->programs.items[i]), basename(path)) != 0;
    return arena_format(builder->call->arena, "%s:", is_unique ? basename(path) : path);
}

static bool add_gbench(struct part_builder *builder, const struct suite_line *line,
                       const char *path)
{
    const struct invocation *call = &line->call;
    struct gbench_targets *targets = arena_alloc(call->arena, 1, sizeof *targets);

    if (*path == '/' || g_str_has_prefix(path, "../../"))
        return bb_fail(call->failure,
                       "--gbench %s is outside the trees; give a path from the top of the "
                       "repository, or 'boardbench compare OLD NEW' two programs that are built",
                       path);
    *targets = (struct gbench_targets){path, .prefix = case_prefix(builder, path)};
    return processes_options(call, &targets->options) && check_program_metric(call, &METRIC_TIME) &&
           find_project(builder, call, add_part(builder->request, line, &KIND_GBENCH, targets));
}

static bool add_commands(struct part_builder *builder, const struct suite_line *line)
{
    const struct invocation *call = &line->call;
    const struct command *commands = NULL;

    if (!processes_commands(call, false, &commands))
        return false;
    for (size_t i = 0; i < call->arguments.given[OPTION_COMMAND].count; i++) {
        struct gate_part *part = add_part(builder->request, line, &KIND_COMMAND, &commands[i]);
        if (strings_has(builder->commands, commands[i].name))
            return bb_fail(call->failure, "--command %s: that name is taken; choose another",
                           commands[i].name);
        strings_add(call->arena, &builder->commands, commands[i].name);
        if (part->metric == &METRIC_TIME)
            part->metric = &METRIC_PROCESS;
        if (!check_program_metric(call, &METRIC_PROCESS) || !find_project(builder, call, part))
            return false;
    }
    return true;
}

/* Beside a program, a stray word is far more often the rest of a command that lacks its quotes. */
static bool check_patterns(const struct invocation *line)
{
    const struct arguments *arguments = &line->arguments;
    const char *top = NULL;

    if (arguments->operands.count == 0 || arguments->files.count > 0 || GIVEN(line, SOURCE))
        return true;
    return git_top(line->arena, &top, line->failure) &&
           (g_file_test(arena_format(line->arena, "%s/kernels", top), G_FILE_TEST_IS_DIR) ||
            bb_fail(line->failure,
                    "'%s' would select kernels, but a project's own programs are compared here; "
                    "quote a command whole, and choose benchmarks with --filter",
                    arguments->operands.items[0]));
}

static bool add_line(struct part_builder *builder, struct suite_line *line)
{
    const struct invocation *call = &line->call;
    const struct strings programs = call->arguments.given[OPTION_GBENCH];
    const bool has_programs = suite_names_programs(&call->arguments);
    const bool names_kernels = suite_names_kernels(&call->arguments);
    struct invocation own = *call;

    own.arguments = line->own;
    if (!pairing_check_filter(GIVEN(call, FILTER), call->failure))
        return false;
    if (!has_programs && !names_kernels && !call->place && GIVEN(call, MAKE))
        return bb_fail(call->failure, "say what --make builds: add --gbench PROGRAM, --command "
                                      "NAME='PROGRAM ARGUMENTS', or a benchmark file");
    if (has_programs &&
        !(names_kernels ? check_patterns(call) : processes_refuse_kernel_options(&own)))
        return false;
    if ((names_kernels || !has_programs) && !add_kernels(builder, line))
        return false;
    for (size_t i = 0; i < programs.count; i++)
        if (strings_index(programs, programs.items[i]) == i &&
            !add_gbench(builder, line, programs.items[i]))
            return false;
    return add_commands(builder, line);
}

/* Each of the PROGRAM_OPTIONS is for one kind of target, and does nothing without one. */
static void mention_unused(const struct suite_line *lines, size_t count)
{
    uint64_t given = 0;
    uint64_t used = 0;

    for (const struct suite_line *line = lines; line < lines + count; line++) {
        const uint64_t own = options_given(&line->call.arguments) & PROGRAM_OPTIONS;
        given |= own;
        used |= GIVEN(&line->call, GBENCH) ? own & TAKES(ARGS) : 0;
        used |= GIVEN(&line->call, COMMAND) ? own & ~TAKES(ARGS) : 0;
    }
    for (enum option option = 0; option < OPTION_COUNT; option++)
        if ((given & ~used) >> option & 1)
            fprintf(stderr, "boardbench: note: --%s has no effect without --%s beside it\n",
                    OPTIONS[option].setting.name, option == OPTION_ARGS ? "gbench" : "command");
}

bool parts_request(const struct invocation *call, struct parts_use use,
                   struct gate_request *request)
{
    struct part_builder builder = {call, use, request};
    struct suite_lines suite;

    *request = start_request(call);
    if (!suite_read(call, PART_OPTIONS, &suite))
        return false;
    request->threshold = suite.whole.number[OPTION_THRESHOLD];
    request->inputs = call->arguments.given[OPTION_SUITE];
    request->choice.patterns = suite.narrowing;
    for (size_t i = 0; i < suite.count; i++) {
        const struct strings programs = suite.items[i].call.arguments.given[OPTION_GBENCH];
        request->inputs = strings_concat(call->arena, request->inputs,
                                         suite.items[i].call.arguments.given[OPTION_DATA]);
        for (size_t k = 0; k < programs.count; k++)
            strings_add_once(call->arena, &builder.programs, programs.items[k]);
    }
    for (struct suite_line *line = suite.items; line < suite.items + suite.count; line++) {
        if (add_line(&builder, line))
            continue;
        const struct bb_failure cause = *call->failure;
        return line->call.place &&
               bb_fail(call->failure, "%s: %s", line->call.place, cause.message);
    }
    mention_unused(suite.items, suite.count);
    return true;
}

bool parts_request_built(const struct invocation *call, struct gate_request *request)
{
    struct gbench_targets *targets = arena_alloc(call->arena, 1, sizeof *targets);

    *request = start_request(call);
    targets->prefix = "";
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        targets->built[side] = call->arguments.operands.items[side];
        if (access(targets->built[side], X_OK) != 0)
            return bb_fail(call->failure, "%s cannot be run; allow that with 'chmod +x'",
                           targets->built[side]);
    }
    add_part(request, &(struct suite_line){*call}, &KIND_GBENCH, targets)->settings.revision =
        "unknown";
    return processes_options(call, &targets->options) &&
           pairing_check_filter(GIVEN(call, FILTER), call->failure);
}
