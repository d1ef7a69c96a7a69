#include "report/assembly.h"

#include "base/file.h"
#include "base/process.h"
#include "binary/source_text.h"
#include "binary/spelling.h"
#include "binary/vectors.h"
#include "report/document/document.h"
#include "report/prose.h"

enum { LABEL_WIDTH = 9, CODE_WIDTH = 36 };

/* A C++ function's name has its parameters already. */
static const char *routine_title(struct arena *arena, const struct routine *routine)
{
    return strchr(routine->name, '(') ? routine->name : arena_format(arena, "%s()", routine->name);
}

/* The instructions alone, with routines in order of name, since compilers reorder them. */
static const char *plain_text(struct arena *arena, const struct listing *listing, bool all)
{
    struct strings texts = {0};

    for (const struct routine *routine = listing->routines;
         routine < listing->routines + listing->routine_count; routine++) {
        if (!routine->timed && !all)
            continue;
        const struct spelled *spelled = spell_routine(arena, routine);
        struct strings lines = {0};
        prose_add(arena, &lines, "%s:", routine_title(arena, routine));
        for (size_t i = 0; i < routine->count; i++) {
            if (spelled[i].label)
                prose_add(arena, &lines, "  %s:", spelled[i].label);
            prose_add(arena, &lines, "    %s", spelled[i].text);
        }
        strings_add(arena, &texts, strings_join(arena, lines, "\n"));
    }
    strings_sort(texts);
    return arena_format(arena, "%s\n", strings_join(arena, texts, "\n"));
}

void assembly_print_builds(const struct page *page, const char *title,
                           const struct listing *listings, struct strings labels)
{
    struct arena *arena = page->arena;
    struct document *document =
        document_new(arena, arena_format(arena, "%s: the code that is timed", title));
    struct table *table = document_table(document);
    const bool are_builds =
        labels.count == 1 || listings->module->build != listings[labels.count - 1].module->build;
    struct strings texts = {0};

    for (size_t i = 0; i < labels.count; i++) {
        const struct listing *listing = &listings[i];
        strings_add(arena, &texts, plain_text(arena, listing, false));
        const size_t twin = strings_index(texts, texts.items[i]);
        table_row(table);
        table_text(table, are_builds ? "build" : NULL, labels.items[i]);
        table_figure(table, "bytes", arena_format(arena, "%zu", listing->bytes), 0);
        table_figure(table, "instructions", arena_format(arena, "%zu", listing->instructions), 0);
        table_figure(table, "vector instructions",
                     listing->vector_bits == 0
                         ? "none"
                         : arena_format(arena, "%zu, of %zu bits", listing->vector_instructions,
                                        listing->vector_bits),
                     0);
        table_text(table, "same instructions as", twin < i ? labels.items[twin] : "");
    }
    document_print(page, document);
}

static const char *source_line(const struct page *page, struct source_files *files,
                               const struct instruction *instruction)
{
    struct arena *arena = page->arena;
    const struct source_file file = source_file_named(arena, files, instruction->file);
    const char *place = file.is_own
                            ? arena_format(arena, "%3zu", instruction->line)
                            : arena_format(arena, "%s:%zu", basename(file.name), instruction->line);

    return arena_format(arena, "%s  %s", page_colour(page, COLOUR_DIM, place),
                        source_file_line(file, instruction->line));
}

static void print_routine(const struct page *page, struct source_files *files,
                          const struct routine *routine)
{
    struct arena *arena = page->arena;
    const struct spelled *spelled = spell_routine(arena, routine);
    const struct instruction *shown = NULL;

    fprintf(page->out, "\n%s: %zu bytes%s\n",
            page_colour(page, COLOUR_BOLD, routine_title(arena, routine)), (size_t)routine->size,
            routine->timed ? "" : ", not timed");
    for (size_t i = 0; i < routine->count; i++) {
        const struct instruction *instruction = &routine->instructions[i];
        const bool is_vector = vector_bits(instruction->mnemonic, instruction->operands) > 0;
        const char *code =
            arena_format(arena, "%s%s", spelled[i].text, spelled[i].jumps_back ? " (back)" : "");
        const char *label = spelled[i].label ? arena_format(arena, "%s:", spelled[i].label) : "";
        fprintf(page->out, "%-*s %s", LABEL_WIDTH - 1, label,
                page_colour(page, is_vector ? COLOUR_GREEN : COLOUR_PLAIN, code));
        if (instruction->file && instruction->line > 0 &&
            (!shown || label[0] != '\0' || shown->line != instruction->line ||
             strcmp(shown->file, instruction->file) != 0)) {
            const size_t room = strlen(code) < CODE_WIDTH ? CODE_WIDTH - strlen(code) : 0;
            fprintf(page->out, "%*s %s", (int)room, "", source_line(page, files, instruction));
            shown = instruction;
        }
        fputc('\n', page->out);
    }
}

void assembly_print(const struct page *page, const struct listing *listing, bool all)
{
    const struct build *build = listing->module->build;
    struct source_files files = {listing->module->kernel->source};

    fprintf(page->out, "\nIn %s (%s %s), from %s:\n", page_colour(page, COLOUR_BOLD, build->name),
            build->compiler, build->version, files.kernel);
    for (size_t i = 0; i < listing->routine_count; i++)
        if (listing->routines[i].timed || all)
            print_routine(page, &files, &listing->routines[i]);
}

static enum colour colour_of(const char *line)
{
    if (line[0] == '@')
        return COLOUR_DIM;
    if (line[0] == '-')
        return COLOUR_RED;
    return line[0] == '+' ? COLOUR_GREEN : COLOUR_PLAIN;
}

bool assembly_print_difference(const struct page *page, const struct listing *pair,
                               struct strings labels, bool all, struct bb_failure *failure)
{
    struct arena *arena = page->arena;
    const struct strings texts =
        STRINGS(plain_text(arena, &pair[0], all), plain_text(arena, &pair[1], all));
    struct strings words = STRINGS("diff", "--unified", "--show-function-line=^[^ ]");
    const char *folder = NULL;
    struct process_output output;

    if (strcmp(texts.items[0], texts.items[1]) == 0) {
        fprintf(page->out, "\nThe instructions are the same in %s and %s.\n", labels.items[0],
                labels.items[1]);
        return true;
    }
    if (!process_require("diff", "diffutils", "comparing machine code", failure) ||
        !file_temporary_folder(arena, &folder, failure))
        return false;

    for (size_t side = 0; side < 2; side++) {
        const char *path = arena_format(arena, "%s/%zu", folder, side);
        words = strings_concat(arena, words, STRINGS("--label", labels.items[side], path));
        if (!file_write_text(path, texts.items[side], failure))
            return false;
    }
    /* Its status is 1 for the difference that we know of, so only silence is a failure. */
    if (!process_capture(arena, words, &output, failure))
        return false;
    if (output.out[0] == '\0')
        return bb_fail(failure, "diff failed: %s", output.err);
    const struct strings lines = strings_pieces(arena, output.out, '\n');
    fputc('\n', page->out);
    for (size_t i = 0; i < lines.count; i++)
        fprintf(page->out, "%s\n", page_colour(page, colour_of(lines.items[i]), lines.items[i]));
    return true;
}
