#include "cli/help.h"

void help_overview(const struct page *page, const struct command *const *commands)
{
    struct table table = {.alignment = "l"};

    for (; *commands; commands++)
        table_row(page, &table,
                  (const char *[]){
                      arena_format(page->arena, "%s %s", (*commands)->name, (*commands)->operands),
                      (*commands)->summary, NULL});
    fputs("Usage: boardbench COMMAND [OPTIONS]\n\n"
          "Verifies and times the variants of small board algorithms, at every optimisation "
          "level.\n\n"
          "Commands:\n",
          page->out);
    page_table(page, &table);
    fputs("\nKERNELS are names or globs: life, life/lut512, 'life/bit*'.\n"
          "'boardbench COMMAND --help' gives a command's options, and --version the version.\n"
          "Exit status: 0 if all is fine, 1 on a fault or a slowdown, 2 on bad usage or input.\n\n"
          "Example:\n"
          "  boardbench run life --build gcc-O2 --set size=1024\n",
          page->out);
}

void help_command(const struct page *page, const struct command *command)
{
    struct arena *arena = page->arena;
    struct table table = {.alignment = "l"};

    for (size_t option = 0; option < OPTION_COUNT; option++) {
        const struct option_spec *spec = &OPTIONS[option];
        const char *summary = spec->setting.summary;
        if (spec->setting.standard)
            summary = arena_format(arena, "%s (default: %s)", summary, spec->setting.standard);
        if (command->options >> option & 1)
            table_row(page, &table,
                      (const char *[]){arena_format(arena, "--%s %s", spec->setting.name,
                                                    spec->placeholder ? spec->placeholder : ""),
                                       summary, NULL});
    }
    fprintf(page->out, "Usage: boardbench %s %s [OPTIONS]\n\n%s\n\nOptions:\n", command->name,
            command->operands, command->description);
    page_table(page, &table);
    fputs("\nExamples:\n", page->out);
    for (const char *const *example = command->examples; *example; example++)
        fprintf(page->out, "  boardbench %s %s\n", command->name, *example);
}
