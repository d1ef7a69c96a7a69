#include "cli/suite.h"

#include "base/text.h"
#include "scan.h"

#include <glib.h>

#define PROGRAM_TARGETS (TAKES(GBENCH) | TAKES(COMMAND))
#define SWEEPS (TAKES(BUILD) | TAKES(DATA) | TAKES(SET) | TAKES(THREADS))

/* A command is timed in one of these ways, so to give one is to take back the others. */
#define TIMINGS (TAKES(COST) | TAKES(RATE) | TAKES(FIXED_WORK))

bool suite_names_programs(const struct arguments *arguments)
{
    return options_given(arguments) & PROGRAM_TARGETS;
}

static bool names_sources(const struct arguments *arguments)
{
    return arguments->files.count > 0 || option_given(arguments, OPTION_SOURCE);
}

bool suite_names_kernels(const struct arguments *arguments)
{
    return arguments->operands.count > 0 || names_sources(arguments);
}

/* Gives `arguments` those of the options that `stronger` has. */
static void override(struct arguments *arguments, const struct arguments *stronger,
                     uint64_t options)
{
    options &= options_given(stronger);
    options |= options & TIMINGS ? TIMINGS : 0;
    for (enum option option = 0; option < OPTION_COUNT; option++) {
        if (options >> option & 1) {
            arguments->given[option] = stronger->given[option];
            arguments->number[option] = stronger->number[option];
        }
    }
}

static void add_options(struct arena *arena, struct arguments *whole, const struct arguments *line)
{
    const struct arguments before = *whole;

    override(whole, line, UINT64_MAX);
    for (enum option option = 0; option < OPTION_COUNT; option++)
        if (OPTIONS[option].shape == REPEATED || OPTIONS[option].shape == LIST)
            whole->given[option] = strings_concat(arena, before.given[option], line->given[option]);
}

static bool parse_lines(const struct invocation *call, struct bb_text text, uint64_t allowed,
                        struct suite_lines *lines)
{
    struct arena *arena = call->arena;
    const char *cursor = text.content;
    struct line line;
    struct bb_failure cause;

    for (size_t number = 1; scan_line(&cursor, &line); number++) {
        char *command = arena_format(arena, "%.*s", (int)(line.end - line.start), line.start);
        struct suite_line parsed = {*call};
        struct strings words = {0};
        parsed.call.place = arena_format(arena, "%s:%zu:1", text.name, number);
        /* GLib starts a comment after a space, but not after a tab. */
        g_strdelimit(command, "\t", ' ');
        if (!strings_words(arena, command, &words, &cause))
            return bb_fail(call->failure, "%s: the line %s", parsed.call.place, cause.message);
        if (!options_parse(arena, words, allowed, &parsed.own, &cause))
            return bb_fail(call->failure, "%s: %s", parsed.call.place, cause.message);
        if (suite_names_kernels(&parsed.own) || parsed.own.linked.count > 0 ||
            options_given(&parsed.own) & (PROGRAM_TARGETS | SWEEPS))
            *ARENA_PUSH(arena, lines->items, lines->count) = parsed;
        else
            add_options(arena, &lines->whole, &parsed.own);
    }
    return true;
}

/* A line of kernels that names no sources has the command's. */
static void complete(const struct invocation *call, const struct arguments *whole,
                     struct suite_line *line)
{
    const uint64_t commands = options_given(&call->arguments);
    const bool has_kernels = suite_names_kernels(&line->own) || !suite_names_programs(&line->own);
    struct arguments *arguments = &line->call.arguments;

    *arguments = line->own;
    override(arguments, whole, UINT64_MAX);
    override(arguments, &line->own, UINT64_MAX);
    line->from_suite = options_given(arguments) & ~commands;
    line->accept =
        strings_concat(call->arena, whole->given[OPTION_ACCEPT], line->own.given[OPTION_ACCEPT]);
    override(arguments, &call->arguments, ~(PROGRAM_TARGETS | TAKES(SOURCE) | TAKES(SUITE)));
    if (has_kernels && !names_sources(&line->own)) {
        arguments->files = call->arguments.files;
        arguments->linked = strings_concat(call->arena, line->own.linked, call->arguments.linked);
        override(arguments, &call->arguments, TAKES(SOURCE));
    }
}

bool suite_parse(const struct invocation *call, struct bb_text text, uint64_t allowed,
                 struct suite_lines *lines)
{
    *lines = (struct suite_lines){0};
    if (!options_parse(call->arena, (struct strings){0}, allowed, &lines->whole, call->failure) ||
        !parse_lines(call, text, allowed, lines))
        return false;
    for (size_t i = 0; i < lines->count; i++)
        complete(call, &lines->whole, &lines->items[i]);
    return true;
}

/* The command's own programs, and its sources unless a line has taken them, make a last line. */
static void add_own_line(const struct invocation *call, struct suite_lines *lines)
{
    struct suite_line line = {*call, call->arguments};
    bool is_taken = false;

    for (size_t i = 0; i < lines->count; i++)
        is_taken = is_taken || (!names_sources(&lines->items[i].own) &&
                                names_sources(&lines->items[i].call.arguments));
    line.own.operands = line.own.given[OPTION_SUITE] = line.own.given[OPTION_ACCEPT] =
        (struct strings){0};
    if (is_taken)
        line.own.files = line.own.linked = line.own.given[OPTION_SOURCE] = (struct strings){0};
    if (lines->count > 0 && !suite_names_programs(&line.own) && !names_sources(&line.own))
        return;
    complete(call, &lines->whole, &line);
    line.own = (struct arguments){0};
    *ARENA_PUSH(call->arena, lines->items, lines->count) = line;
}

bool suite_read(const struct invocation *call, uint64_t allowed, struct suite_lines *lines)
{
    const struct arguments *arguments = &call->arguments;
    const char *path = option_given(arguments, OPTION_SUITE);
    bool has_gbench = false;
    struct bb_text text;

    if (!path || (strcmp(path, "-") != 0 && !strpbrk(path, "./") &&
                  !g_file_test(path, G_FILE_TEST_IS_REGULAR))) {
        *lines = (struct suite_lines){.whole = *arguments};
        *ARENA_PUSH(call->arena, lines->items, lines->count) = (struct suite_line){
            *call, *arguments, .filters_programs = option_given(arguments, OPTION_GBENCH) != NULL};
        return true;
    }
    if (!text_read_lines(call->arena, path, &text, call->failure) ||
        !suite_parse(call, text, allowed, lines))
        return false;
    if (lines->count == 0 && options_given(&lines->whole) == 0)
        return bb_fail(call->failure,
                       "%s has no targets; give it a line with --gbench, --command or a benchmark "
                       "file",
                       text.name);
    add_own_line(call, lines);
    override(&lines->whole, arguments, UINT64_MAX);
    lines->narrowing = options_split(call->arena, arguments->operands);
    for (size_t i = 0; i < lines->count; i++)
        has_gbench = has_gbench || option_given(&lines->items[i].call.arguments, OPTION_GBENCH);
    for (struct suite_line *line = lines->items; line < lines->items + lines->count; line++)
        line->filters_programs = line->from_suite & options_given(&line->own) & TAKES(FILTER)
                                     ? option_given(&line->own, OPTION_GBENCH) != NULL
                                     : has_gbench;
    return true;
}
