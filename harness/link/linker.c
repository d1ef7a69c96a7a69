#include "link/linker.h"

#include "base/process.h"

#include <fnmatch.h>
#include <glib.h>

/* The last command that a driver prints for -###, whose line starts with a space. */
static struct strings last_command(struct arena *arena, const char *printed)
{
    struct strings lines = {0};
    struct strings words = {0};
    g_auto(GStrv) parsed = NULL;

    strings_split(arena, &lines, printed, '\n');
    while (lines.count > 0 && *lines.items[lines.count - 1] != ' ')
        lines.count--;
    if (lines.count > 0 && g_shell_parse_argv(lines.items[lines.count - 1], NULL, &parsed, NULL))
        for (char **word = parsed; *word; word++)
            strings_add(arena, &words, arena_copy(arena, *word));
    return words;
}

bool linker_ask_driver(struct arena *arena, struct strings driver, struct strings *command,
                       struct bb_failure *failure)
{
    struct process_output output;

    if (!process_capture(arena, strings_concat(arena, driver, STRINGS("-###")), &output, failure))
        return false;
    *command = linker_replayable(arena, last_command(arena, output.err));
    if (!output.succeeded || command->count == 0)
        return bb_fail(failure, "%s does not say how it starts its linker", driver.items[0]);
    if (strcmp(basename(command->items[0]), "collect2") != 0)
        return true;

    /* gcc starts the linker through collect2, which takes the last -fuse-ld. */
    const char *question = "-print-prog-name=ld";
    for (size_t i = 0; i < driver.count; i++)
        if (g_str_has_prefix(driver.items[i], "-fuse-ld="))
            question =
                arena_format(arena, "-print-prog-name=ld.%s", strchr(driver.items[i], '=') + 1);
    if (!process_capture(arena, strings_concat(arena, driver, STRINGS(question)), &output, failure))
        return false;
    command->items[0] = output.out;
    return true;
}

struct strings linker_replayable(struct arena *arena, struct strings command)
{
    static const char with_value[] = "?(-)-@(o|output|Map|dependency-file|plugin|plugin-opt)";
    static const char alone[] = "?(-)-@(s|strip-all|M|print-map|cref|fno-lto|"
                                "@(output|Map|dependency-file|plugin|plugin-opt|fuse-ld)=*)";
    struct strings kept = {0};

    for (size_t i = 0; i < command.count; i++) {
        if (fnmatch(with_value, command.items[i], FNM_EXTMATCH) == 0)
            i++;
        else if (fnmatch(alone, command.items[i], FNM_EXTMATCH) != 0)
            strings_add(arena, &kept, command.items[i]);
    }
    return kept;
}

struct strings linker_map_options(struct arena *arena, const char *map)
{
    struct strings options = {0};

    strings_add(arena, &options, arena_format(arena, "-Map=%s", map));
    return options;
}

struct strings linker_with_script(struct arena *arena, struct strings command, const char *script)
{
    return strings_concat(arena, STRINGS(command.items[0], "-T", script),
                          (struct strings){command.items + 1, command.count - 1});
}
