#include "measure/commands.h"

#include "base/checksum.h"
#include "base/path.h"
#include "measure/core_sharing.h"

#include <glib.h>
#include <math.h>

enum { KEPT_OF_OUTPUT = 1 << 16, SHOWN_OF_LINE = 60, SHOWN_OF_END = 600, SHOWN_LINES = 8 };

/* A process may be this many times slower than on its first run before the timeout begins. */
static const double LEEWAY = 4;

struct launch command_launch(struct arena *arena, const struct command *command,
                             struct strings words)
{
    if (command->environment.count > 0)
        words = strings_concat(arena, strings_concat(arena, STRINGS("env"), command->environment),
                               words);
    return (struct launch){words, command->folder, .keep_out = true};
}

static char *as_text(struct arena *arena, const char *bytes, size_t size)
{
    return arena_adopt(arena, g_utf8_make_valid(size > 0 ? bytes : "", (gssize)size));
}

const char *command_last_lines(struct arena *arena, const struct supervised *ran)
{
    const struct bb_bytes streams[] = {ran->out, ran->all_errors};
    struct strings shown = {0};

    for (size_t i = 0; i < G_N_ELEMENTS(streams); i++) {
        const size_t size = MIN(streams[i].size, SHOWN_OF_END);
        struct strings lines = {0};
        if (size == 0)
            continue;
        char *rest = as_text(arena, (const char *)streams[i].data + streams[i].size - size, size);
        for (char *line = strsep(&rest, "\r\n"); line; line = strsep(&rest, "\r\n"))
            if (*g_strchomp(line))
                strings_add(arena, &lines, line);
        const size_t first = size < streams[i].size && lines.count > 1; /* which may be cut */
        for (size_t k = MAX(first + SHOWN_LINES, lines.count) - SHOWN_LINES; k < lines.count; k++)
            strings_add(arena, &shown, lines.items[k]);
    }
    return strings_join(arena, shown, "\n");
}

bool command_prepare(struct arena *arena, const struct command *command, struct bb_failure *failure)
{
    const struct launch launch = {STRINGS("sh", "-c", command->options.prepare), command->folder,
                                  .keep_out = true};
    struct supervised ran;

    if (!command->options.prepare)
        return true;
    if (!supervise_together(arena, &launch, 1, INFINITY, (struct ticker){0}, &ran, failure))
        return false;
    const char *lines = command_last_lines(arena, &ran);
    return ran.succeeded || bb_fail(failure, "--prepare failed for %s (%s)%s%s", command->name,
                                    ran.ending, *lines ? ". Its output ends:\n" : "", lines);
}

bool command_restore(bool has_run, const struct command *command, struct bb_failure *failure)
{
    struct bb_failure later;

    return (!command->state->inputs ||
            input_files_restore(command->state->inputs, has_run ? failure : &later)) &&
           has_run;
}

bool commands_run_together(struct arena *arena, const struct command *const *commands,
                           const struct launch *launches, size_t count, double seconds,
                           struct supervised *ran, struct bb_failure *failure)
{
    for (size_t i = 0; i < count; i++)
        if (!command_prepare(arena, commands[i], failure))
            return false;
    bool has_run =
        supervise_together(arena, launches, count, seconds, (struct ticker){0}, ran, failure);
    for (size_t i = 0; i < count; i++)
        has_run = command_restore(has_run, commands[i], failure);
    return has_run;
}

bool command_run(struct arena *arena, const struct command *command, struct strings words,
                 double seconds, struct supervised *ran, struct bb_failure *failure)
{
    const struct launch launch = command_launch(arena, command, words);

    return commands_run_together(arena, &command, &launch, 1, seconds, ran, failure);
}

struct printed_figures command_figures(struct arena *arena, const struct command *command,
                                       const struct supervised *ran)
{
    struct printed_figures figures = {0};

    printed_find(arena, command->options.pattern, ran->out, &figures);
    printed_find(arena, command->options.pattern, ran->all_errors, &figures);
    return figures;
}

/* The folder above a tree is the tree's own too, and may hold its build. */
static struct command_output output_of(struct arena *arena, const struct command *command,
                                       const struct supervised *ran)
{
    const char *tree = command->folder ? path_folder(arena, command->folder) : NULL;
    const char *rest = ran->out.data;
    size_t left = ran->out.size;
    g_autoptr(GString) out = g_string_new("");

    for (const char *found; tree && left > 0 && (found = memmem(rest, left, tree, strlen(tree)));) {
        g_string_append_len(out, rest, found - rest);
        left -= (size_t)(found - rest) + strlen(tree);
        rest = found + strlen(tree);
    }
    g_string_append_len(out, rest, (gssize)left);
    return (struct command_output){checksum((struct bb_bytes){out->str, out->len}),
                                   checksum(ran->all_errors),
                                   as_text(arena, out->str, MIN(out->len, KEPT_OF_OUTPUT))};
}

/* The first line in which two texts differ, from a little before that place. */
static const char *show_difference(struct arena *arena, const char *const labels[2],
                                   const char *const texts[2])
{
    size_t same = 0;
    size_t start = 0;
    size_t line = 1;

    for (; texts[0][same] != '\0' && texts[0][same] == texts[1][same]; same++) {
        if (texts[0][same] == '\n') {
            start = same + 1;
            line++;
        }
    }
    if (texts[0][same] == texts[1][same])
        return "The difference is in binary data, or far into the output.";
    start = MAX(start + SHOWN_OF_LINE / 2, same) - SHOWN_OF_LINE / 2;

    struct strings shown = {0};
    for (size_t i = 0; i < 2; i++) {
        char *text =
            as_text(arena, texts[i] + start, MIN(strcspn(texts[i] + start, "\n"), SHOWN_OF_LINE));
        for (char *at = text; *at != '\0'; at++)
            *at = g_ascii_iscntrl(*at) ? ' ' : *at;
        strings_add(arena, &shown,
                    arena_format(arena, "%s, line %zu: %s", labels[i], line,
                                 texts[i][start] ? text : "(no more output)"));
    }
    return strings_join(arena, shown, "\n");
}

/* Whether the run ended well. If not, the state says how it ended. */
static bool note_ending(struct arena *arena, struct command_state *state,
                        const struct supervised *ran, double budget)
{
    state->seconds = ran->seconds;
    if (ran->overdue) {
        state->skipped = arena_format(
            arena, "one process takes over the budget of %g s; raise --time-budget", budget);
    } else if (!ran->succeeded) {
        state->fault = arena_format(arena, "failed (%s)", ran->ending);
        state->detail = arena_copy(arena, ran->err);
    }
    return ran->succeeded;
}

static bool take_figures(struct arena *arena, const struct command *command,
                         const struct supervised *ran, struct bb_failure *failure)
{
    const char *option = command->options.is_rate ? "--rate" : "--cost";
    const char *lines = command_last_lines(arena, ran);
    struct bb_failure cause;

    if (printed_check(arena, option, command->options.pattern, &cause)) {
        command->state->figures = command_figures(arena, command, ran);
        if (command->state->figures.count > 0)
            return true;
        bb_fail(&cause, "%s '%s' finds no figure", option, command->options.pattern);
    }
    return bb_fail(failure, *lines ? "%s. The output of %s ends:\n%s" : "%s. %s prints nothing%s",
                   cause.message, command->name, lines);
}

static bool compare_outputs(struct arena *arena, struct arena *scratch,
                            const struct command *command, const struct supervised runs[2],
                            struct bb_failure *failure)
{
    const struct command_output first = output_of(arena, command, &runs[0]);
    const struct command_output second = output_of(scratch, command, &runs[1]);
    const char *texts[2] = {first.start, second.start};

    command->state->output = first;
    command->state->has_answer = first.out == second.out;
    if (command->options.fixed_work || (first.out == second.out && first.errors == second.errors))
        return true;
    for (size_t i = 0; i < 2 && first.out == second.out; i++)
        texts[i] =
            as_text(scratch, runs[i].all_errors.data, MIN(runs[i].all_errors.size, KEPT_OF_OUTPUT));
    return bb_fail(failure,
                   "--command %s prints something else each time, so it may be timing itself for a "
                   "fixed period, and then its duration says nothing. Read its own figures with "
                   "--cost REGEX or --rate REGEX; or add --fixed-work if it always does the same "
                   "work.\n%s",
                   command->name,
                   show_difference(scratch, (const char *[]){"run 1", "run 2"}, texts));
}

/* Tracing slows the first run, and can fail it. So only a plain run shows that it goes wrong. */
static bool try_runs(struct arena *arena, struct arena *scratch, const struct command *command,
                     double budget, struct bb_failure *failure)
{
    struct command_state *state = command->state;
    const size_t wanted = command->options.pattern ? 1 : 2;
    struct supervised runs[2] = {0};

    if (!command_prepare(scratch, command, failure) ||
        !command_restore(input_files_learn(arena, scratch,
                                           command_launch(scratch, command, command->words),
                                           2 * budget, &state->inputs, &runs[0], failure),
                         command, failure))
        return false;
    state->peak_bytes = runs[0].overdue ? 0 : runs[0].peak_bytes;
    state->seconds = runs[0].seconds;
    for (size_t i = runs[0].succeeded; i < wanted; i++) {
        if (!command_run(scratch, command, command->words, budget, &runs[i], failure))
            return false;
        if (!note_ending(arena, state, &runs[i], budget))
            return true;
    }
    return command->options.pattern ? take_figures(arena, command, &runs[0], failure)
                                    : compare_outputs(arena, scratch, command, runs, failure);
}

bool command_try(struct arena *arena, struct command *command, struct limits limits,
                 struct bb_failure *failure)
{
    struct arena scratch = {0};

    command->state = arena_alloc(arena, 1, sizeof *command->state);
    const bool tried = try_runs(arena, &scratch, command, limits.time_budget, failure);
    arena_free(&scratch);
    return tried;
}

/* One that times itself reads the wall clock, and so must have its core to itself. */
bool command_examine(const struct command *command, struct limits limits,
                     struct bb_failure *failure)
{
    struct command_state *state = command->state;
    struct arena arena = {0};
    const struct launch launch = command_launch(&arena, command, command->words);
    const double seconds = command_allowance(command, limits);
    bool may_clash = true;
    bool ran = true;

    if (!state->is_examined) {
        ran = command_prepare(&arena, command, failure) &&
              command_restore(
                  launch_only_computes(&arena, launch, seconds, &state->only_computes, failure),
                  command, failure);
        if (ran && state->only_computes && !command->options.pattern && !command->options.prepare)
            ran = command_restore(launch_may_clash(&arena, launch, seconds, &may_clash, failure),
                                  command, failure);
        state->can_share_core = !may_clash;
        state->is_examined = true;
    }
    arena_free(&arena);
    return ran;
}

bool commands_list(struct arena *arena, const struct command *command, struct limits limits,
                   struct benchmarks *cases, struct bb_failure *failure)
{
    struct command tried = *command;

    *cases = (struct benchmarks){0};
    if (!command_try(arena, &tried, limits, failure))
        return false;
    const struct strings figures = tried.state->figures.names.names;
    if (figures.count == 0)
        *ARENA_PUSH(arena, cases->items, cases->count) = tried;
    for (size_t i = 0; i < figures.count; i++) {
        tried.figure = figures.items[i];
        tried.name =
            arena_format(arena, "%s%s%s", command->name, *tried.figure ? "/" : "", tried.figure);
        *ARENA_PUSH(arena, cases->items, cases->count) = tried;
    }
    return true;
}

double command_allowance(const struct command *command, struct limits limits)
{
    return limits.timeout + LEEWAY * command->state->seconds;
}

bool command_behaves(const struct command *command, struct limits limits)
{
    const struct command_state *state = command->state;
    struct arena arena = {0};
    struct bb_failure ignored;
    struct supervised ran;
    bool behaves = command_run(&arena, command, command->words, command_allowance(command, limits),
                               &ran, &ignored) &&
                   ran.succeeded;

    if (behaves && command->options.pattern)
        behaves = strings_same(command_figures(&arena, command, &ran).names.names,
                               state->figures.names.names);
    else if (behaves && state->has_answer)
        behaves = output_of(&arena, command, &ran).out == state->output.out;
    arena_free(&arena);
    return behaves;
}

const char *command_answers_differ(struct arena *arena, const struct command *base,
                                   const struct command *head)
{
    if (head->options.answers_differ || !base->state->has_answer || !head->state->has_answer ||
        base->state->output.out == head->state->output.out)
        return NULL;
    return show_difference(arena, (const char *[]){"base", "new"},
                           (const char *[]){base->state->output.start, head->state->output.start});
}
