#include "report/document/document.h"

#include "report/escape.h"

#include <glib.h>

static void print_cell(const struct page *page, const char *text, bool is_strong)
{
    const char *escaped = escape_markdown(page->arena, text ? text : "");
    const char *stress = is_strong && *escaped ? "**" : "";

    /* A sign starts a list only at the start of a line. */
    escaped += escaped[0] == '\\' && (escaped[1] == '+' || escaped[1] == '-');
    fprintf(page->out, "| %s%s%s ", stress, escaped, stress);
}

void table_print_markdown(const struct page *page, const struct table *table)
{
    const struct grid grid = table_grid(table);

    if (grid.column_count == 0)
        return;
    for (size_t i = 0; i < grid.column_count; i++)
        print_cell(page, grid.columns[i].title, false);
    fputs("|\n", page->out);
    for (size_t i = 0; i < grid.column_count; i++)
        fputs(grid.columns[i].is_figure ? "| ---: " : "| --- ", page->out);
    fputs("|\n", page->out);
    for (const struct table_row *row = grid.rows; row < grid.rows + grid.row_count; row++) {
        for (const struct cell *cell = row->cells; cell < row->cells + row->count; cell++)
            print_cell(page, cell->text, cell->colour == COLOUR_BOLD || cell->colour == COLOUR_RED);
        fputs("|\n", page->out);
    }
}

/* The fence is longer than any run of backquotes inside, so nothing there can close it. */
static void print_code(const struct page *page, const char *code)
{
    const char *fence = "```";

    while (strstr(code, fence))
        fence = arena_format(page->arena, "%s`", fence);
    fprintf(page->out, "%s\n%s%s%s\n", fence, escape_lines(page->arena, code),
            g_str_has_suffix(code, "\n") ? "" : "\n", fence);
}

static void print_part(const struct page *page, const struct document *part, int level)
{
    struct arena *arena = page->arena;

    const char *plain = part->text ? part->text : "";
    const char *text = escape_markdown(arena, plain);
    const char *label = part->label ? escape_markdown(arena, part->label) : NULL;

    if (part->kind == BLOCK_SECTION)
        fprintf(page->out, "%.*s %s\n%s", level, "######", text,
                label ? arena_format(arena, "\n%s\n", label) : "");
    else if (part->kind == BLOCK_FOLD)
        fprintf(page->out, "<details><summary>%s</summary>\n",
                escape_xml(arena, escape_controls(arena, plain)));
    else if (part->kind == BLOCK_TABLE)
        table_print_markdown(page, &part->table);
    else if (part->kind == BLOCK_CODE)
        print_code(page, plain);
    else
        fprintf(page->out, "%s%s%s\n", part->kind == BLOCK_NOTE ? "- " : "",
                label ? arena_format(arena, "**%s** ", label) : "", text);
}

void document_print_markdown(const struct page *page, const struct document *document)
{
    const struct document *last = NULL;
    const struct outline outline = document_outline(document, false);
    int level = 0;

    for (size_t i = 0; i < outline.count; i++) {
        const struct document *part = outline.items[i].part;
        const bool is_end = outline.items[i].is_end;
        if (part->kind == BLOCK_SECTION)
            level += is_end ? -1 : 1;
        if (part->kind == BLOCK_GROUP || (part->kind == BLOCK_SECTION && (is_end || !part->text)))
            continue;
        fputs(last && (part->kind != BLOCK_NOTE || last->kind != BLOCK_NOTE) ? "\n" : "",
              page->out);
        if (is_end)
            fputs("</details>\n", page->out);
        else
            print_part(page, part, level);
        last = part;
    }
}
