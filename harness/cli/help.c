#include "cli/help.h"

#include "build/paths.h"
#include "report/document/document.h"

/* Fills each paragraph to the page's width, wherever its own lines end. */
static void print_paragraphs(const struct page *page, const char *text)
{
    char *joined = arena_copy(page->arena, text);
    struct strings paragraphs = {0};

    for (size_t i = 1; text[i] != '\0'; i++)
        if (text[i] == '\n' && text[i - 1] != '\n' && text[i + 1] != '\n')
            joined[i] = ' ';
    strings_split(page->arena, &paragraphs, joined, '\n');
    for (size_t i = 0; i < paragraphs.count; i++)
        page_text(page, paragraphs.items[i]);
}

void help_overview(const struct page *page, const struct subcommand *const *commands)
{
    struct document *document = document_new(page->arena, NULL);
    struct table *table = document_table(document);

    for (; *commands; commands++)
        table_texts(table, STRINGS(arena_format(page->arena, "%s %s", (*commands)->name,
                                                (*commands)->operands),
                                   (*commands)->summary));
    print_paragraphs(page, "Usage: boardbench COMMAND [OPTIONS]\n\n" HELP_PURPOSE "\n\nCommands:");
    document_print(page, document);
    print_paragraphs(page,
                     "\n" HELP_KERNELS " 'boardbench COMMAND --help' gives a command's options, "
                     "and --version the version.\n\nExit status: " HELP_STATUS);
    fputs("\nExample:\n  boardbench run life --build gcc-O2 --set size=1024\n", page->out);
}

const char *help_option_usage(struct arena *arena, enum option option)
{
    const struct option_spec *spec = &OPTIONS[option];

    return arena_format(arena, "--%s %s", spec->setting.name,
                        spec->placeholder ? spec->placeholder : "");
}

const char *help_option_summary(struct arena *arena, enum option option)
{
    const struct bb_setting *setting = &OPTIONS[option].setting;

    return setting->standard
               ? arena_format(arena, "%s (default: %s)", setting->summary, setting->standard)
               : setting->summary;
}

const char *help_example(struct arena *arena, const char *example, const char *samples)
{
    const char *usual = strstr(example, SOURCE_SAMPLES);

    return usual ? arena_format(arena, "%.*s%s%s", (int)(usual - example), example, samples,
                                usual + strlen(SOURCE_SAMPLES))
                 : example;
}

void help_command(const struct page *page, const struct subcommand *command)
{
    struct arena *arena = page->arena;
    struct document *document = document_new(page->arena, NULL);
    struct table *table = document_table(document);

    for (enum option option = 0; option < OPTION_COUNT; option++)
        if (command->options >> option & 1)
            table_texts(table, STRINGS(help_option_usage(arena, option),
                                       help_option_summary(arena, option)));
    print_paragraphs(page,
                     arena_format(arena, "Usage: boardbench %s %s [OPTIONS]\n\n%s\n\nOptions:",
                                  command->name, command->operands, command->description));
    document_print(page, document);
    fputs("\nExamples:\n", page->out);
    for (const char *const *example = command->examples; *example; example++)
        fprintf(page->out, "  boardbench %s %s\n", command->name,
                help_example(arena, *example, paths_samples(arena)));
}
