/* The manual page, from the commands and the table of options. */
#include "cli/help.h"

#include "build/paths.h"

/* Prints a line of text so that roff takes none of it for markup, and it can be copied to a shell.
 */
static void print_line(FILE *out, const char *text)
{
    fputs("\\&", out);
    for (; *text != '\0'; text++) {
        if (*text == '\\')
            fputs("\\e", out);
        else if (*text == '-')
            fputs("\\-", out);
        else if (*text == '\'')
            fputs("\\(aq", out);
        else
            fputc(*text == '\n' ? ' ' : *text, out);
    }
    fputc('\n', out);
}

static void print_item(FILE *out, const char *term, const char *meaning)
{
    fputs(".TP\n.B\n", out);
    print_line(out, term);
    print_line(out, meaning);
}

static void print_command(const struct page *page, const struct subcommand *command)
{
    struct arena *arena = page->arena;
    const struct strings options = options_names(arena, command->options);

    fputs(".SS\n", page->out);
    print_line(page->out, arena_format(arena, "%s %s", command->name, command->operands));
    print_line(page->out, command->description);
    fputs(".PP\n", page->out);
    print_line(page->out, arena_format(arena, "Options: %s", strings_join(arena, options, ", ")));
    fputs(".PP\n.RS 4\n", page->out);
    for (const char *const *example = command->examples; *example; example++) {
        print_line(page->out,
                   arena_format(arena, "boardbench %s %s", command->name,
                                help_example(arena, *example, "PREFIX/" INSTALLED_SAMPLES)));
        fputs(".br\n", page->out);
    }
    fputs(".RE\n", page->out);
}

void manual_print(const struct page *page, const struct subcommand *const *commands)
{
    FILE *out = page->out;

    fputs(".TH BOARDBENCH 1 \"\" \"boardbench " BOARDBENCH_VERSION "\" \"User Commands\"\n"
          ".nh\n.ad l\n"
          ".SH NAME\nboardbench \\- verify, time and rank variants of a C function\n"
          ".SH SYNOPSIS\n.B boardbench\n.I COMMAND\n.RI [ OPTIONS ]\n.SH DESCRIPTION\n",
          out);
    print_line(out, HELP_PURPOSE);
    fputs(".PP\n", out);
    print_line(out, HELP_KERNELS);
    fputs(".SH COMMANDS\n", out);
    for (; *commands; commands++)
        print_command(page, *commands);
    fputs(".SH OPTIONS\n", out);
    for (enum option option = 0; option < OPTION_COUNT; option++)
        print_item(out, help_option_usage(page->arena, option),
                   help_option_summary(page->arena, option));
    fputs(".SH EXIT STATUS\n", out);
    print_line(out, HELP_STATUS);
    fputs(".SH ENVIRONMENT\n", out);
    print_item(out, "XDG_CACHE_HOME",
               "Builds are kept in its folder boardbench, which is safe to delete. The default is "
               "~/.cache.");
    print_item(out, MODULE_PATH_VARIABLE,
               "More folders with kernels/ and families/, as the SDK has, separated by colons.");
    print_item(out, "NO_COLOR", "Turns colour off.");
    fputs(".SH FILES\nUnder PREFIX, such as /usr:\n", out);
    print_item(out, "share/doc/boardbench/docs/", "The whole manual, with a tutorial.");
    print_item(out, INSTALLED_SAMPLES "/", "Sample boards.");
    print_item(out, "include/boardbench/", "The headers for kernels and families.");
}
