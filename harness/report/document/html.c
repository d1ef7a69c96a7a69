#include "report/document/document.h"

#include "report/escape.h"

#include <glib.h>
#include <math.h>

/* As an image, a chart keeps its identifiers to itself, and can be saved or copied. */
static void print_image(const struct page *page, const char *class, const char *description,
                        const char *svg)
{
    char *encoded = g_base64_encode((const unsigned char *)svg, strlen(svg));

    fprintf(page->out, "<img class=\"%s\" alt=\"%s\" src=\"data:image/svg+xml;base64,%s\">\n",
            class, escape_xml(page->arena, description), encoded);
    g_free(encoded);
}

static void print_picture(const struct page *page, const struct picture *picture)
{
    fputs("<figure>\n", page->out);
    print_image(page, picture->narrow_svg ? "wide" : "only", picture->description, picture->svg);
    if (picture->narrow_svg)
        print_image(page, "narrow", picture->description, picture->narrow_svg);
    fputs("</figure>\n", page->out);
}

static const char *class_of(enum colour colour)
{
    return colour == COLOUR_RED    ? " class=\"bad\""
           : colour == COLOUR_BOLD ? " class=\"strong\""
                                   : "";
}

static void print_table(const struct page *page, const struct table *table)
{
    const struct grid grid = table_grid(table);

    fputs("<div class=\"table\" tabindex=\"0\"><table>\n<thead><tr>", page->out);
    for (const struct cell *column = grid.columns; column < grid.columns + grid.column_count;
         column++)
        fprintf(page->out, "<th scope=\"col\"%s>%s</th>",
                column->is_figure ? " class=\"figure\"" : "",
                escape_xml(page->arena, column->title ? column->title : ""));
    fputs("</tr></thead>\n<tbody>\n", page->out);
    for (const struct table_row *row = grid.rows; row < grid.rows + grid.row_count; row++) {
        fputs("<tr>", page->out);
        for (const struct cell *cell = row->cells; cell < row->cells + row->count; cell++) {
            fprintf(page->out, "<td%s", class_of(cell->colour));
            if (cell->is_figure && *cell->text && isfinite(cell->key))
                fprintf(page->out, " data-key=\"%.6g\"", cell->key);
            fprintf(page->out, ">%s</td>", escape_xml(page->arena, cell->text));
        }
        fputs("</tr>\n", page->out);
    }
    fputs("</tbody></table></div>\n", page->out);
}

/* Links to the chief sections that follow. */
static void print_index(const struct page *page, struct outline outline, size_t from)
{
    fputs("<nav>\n", page->out);
    for (size_t i = from; i < outline.count; i++) {
        const struct outline_entry entry = outline.items[i];
        if (entry.depth == 1 && !entry.is_end && entry.part->kind == BLOCK_SECTION)
            fprintf(page->out, "<a href=\"#part-%zu\">%s</a>\n", i,
                    escape_xml(page->arena, entry.part->text));
    }
    fputs("</nav>\n", page->out);
}

/* The entry is neither the first nor the last, which are those of the whole document. */
static void print_entry(const struct page *page, struct outline outline, size_t index)
{
    FILE *out = page->out;
    const struct outline_entry *entry = &outline.items[index];
    const struct document *part = entry->part;
    const char *text = escape_xml(page->arena, part->text ? part->text : "");
    const char *label = escape_xml(page->arena, part->label ? part->label : "");
    const char *lead =
        *label ? arena_format(page->arena, "<strong%s>%s</strong> ", class_of(part->colour), label)
               : "";

    switch (part->kind) {
    case BLOCK_SECTION:
        if (!entry->is_end)
            fprintf(out, "<h%zu id=\"part-%zu\">%s</h%zu>\n", entry->depth + 1, index, text,
                    entry->depth + 1);
        break;
    case BLOCK_FOLD:
        fprintf(out, entry->is_end ? "</details>\n" : "<details><summary>%s</summary>\n", text);
        break;
    case BLOCK_GROUP:
        fprintf(out, entry->is_end ? "</div>\n" : "<div class=\"%s\">\n", text);
        break;
    case BLOCK_PARAGRAPH:
        fprintf(out, "<p>%s%s</p>\n", lead, text);
        break;
    case BLOCK_NOTE:
        fprintf(out, "%s<li>%s%s</li>\n%s", entry[-1].part->kind == BLOCK_NOTE ? "" : "<ul>\n",
                lead, text, entry[1].part->kind == BLOCK_NOTE ? "" : "</ul>\n");
        break;
    case BLOCK_TABLE:
        print_table(page, &part->table);
        break;
    case BLOCK_CODE:
        fprintf(out, "<pre tabindex=\"0\"><code>%s</code></pre>\n", text);
        break;
    case BLOCK_SOURCE:
        fprintf(out,
                "<div class=\"source\"><p>%s</p><pre tabindex=\"0\"><code>%s</code></pre></div>\n",
                label, text);
        break;
    case BLOCK_PICTURE:
        print_picture(page, part->picture);
        break;
    case BLOCK_INDEX:
        print_index(page, outline, index);
        break;
    }
}

void document_print_html(const struct page *page, const struct document *document,
                         struct html_style style)
{
    const struct outline outline = document_outline(document, true);
    const char *title = escape_xml(page->arena, document->text);

    fprintf(page->out,
            "<!DOCTYPE html>\n<html lang=\"en\" class=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<title>%s</title>\n<style>\n%s</style>\n</head>\n<body>\n"
            "<header>\n<h1>%s</h1>\n<p>%s</p>\n</header>\n<main>\n",
            style.dark ? "dark" : "light", title, style.style, title,
            escape_xml(page->arena, document->label ? document->label : ""));
    for (size_t i = 1; i + 1 < outline.count; i++)
        print_entry(page, outline, i);
    fprintf(page->out, "</main>\n<script>\n%s</script>\n</body>\n</html>\n", style.script);
}
