#include "plan/command.h"

#include <ctype.h>
#include <glib.h>

bool command_parse(struct arena *arena, const char *text, struct command *command,
                   struct bb_failure *failure)
{
    const char *at = text;
    struct bb_failure cause;

    while (isalnum((unsigned char)*at) || (at > text && *at != '\0' && strchr("_.+-", *at)))
        at++;
    if (at == text || *at != '=')
        return bb_fail(failure,
                       "--command cannot be '%s'; it takes NAME=COMMAND, with letters, digits and "
                       "_ . + - in the name, as in golly='bgolly -q -q -m 1 {}'",
                       text);
    *command = (struct command){arena_format(arena, "%.*s", (int)(at - text), text)};
    if (!strings_words(arena, at + 1, &command->words, &cause))
        return bb_fail(failure, "--command %s %s, or start a shell, as in \"sh -c 'wc <\\$0' {}\"",
                       command->name, cause.message);
    while (
        command->words.count > 0 &&
        g_regex_match_simple("^[A-Za-z_][A-Za-z0-9_]*=", command->words.items[0], G_REGEX_RAW, 0)) {
        strings_add(arena, &command->environment, command->words.items[0]);
        command->words = (struct strings){command->words.items + 1, command->words.count - 1};
    }
    command->words = strings_copy(arena, command->words);
    return command->words.count > 0 ||
           bb_fail(failure, "--command %s names no program", command->name);
}

/* A relative path, or a PATH of the command's own, may lead into a tree that is not built yet. */
static bool check_program(const struct command *command, bool run_here, struct bb_failure *failure)
{
    const char *program = command->words.items[0];
    g_autofree char *found = g_find_program_in_path(program);

    for (size_t i = 0; i < command->environment.count; i++)
        if (g_str_has_prefix(command->environment.items[i], "PATH="))
            return true;
    if (found || (!run_here && *program != '/' && strchr(program, '/')))
        return true;
    if (strchr(program, '/'))
        return bb_fail(failure, "--command %s: there is no program %s; build it, or mend the path",
                       command->name, program);
    return bb_fail(
        failure,
        "--command %s: there is no %s on PATH; install it, or write ./%s for one of your own",
        command->name, program, program);
}

bool commands_parse(struct arena *arena, struct strings texts, struct command_options options,
                    bool run_here, const struct command **parsed, struct bb_failure *failure)
{
    struct command *commands = arena_alloc(arena, texts.count, sizeof *commands);
    struct strings taken = {0};

    *parsed = commands;
    for (size_t i = 0; i < texts.count; i++) {
        if (!command_parse(arena, texts.items[i], &commands[i], failure) ||
            !check_program(&commands[i], run_here, failure))
            return false;
        if (strings_has(taken, commands[i].name))
            return bb_fail(failure, "--command %s: that name is taken; choose another",
                           commands[i].name);
        strings_add(arena, &taken, commands[i].name);
        commands[i].options = options;
    }
    return true;
}

bool command_takes_input(const struct command *command)
{
    for (size_t i = 0; i < command->words.count; i++)
        if (strstr(command->words.items[i], COMMAND_INPUT))
            return true;
    return false;
}

struct strings command_words(struct arena *arena, const struct command *command, const char *path)
{
    struct strings words = {0};

    for (size_t i = 0; i < command->words.count; i++) {
        g_auto(GStrv) pieces = g_strsplit(command->words.items[i], COMMAND_INPUT, -1);
        strings_add(arena, &words,
                    arena_adopt(arena, g_strjoinv(path ? path : COMMAND_INPUT, pieces)));
    }
    return words;
}
