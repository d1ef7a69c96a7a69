#include "report/document/document.h"

#include "base/name_index.h"
#include "report/escape.h"
#include "report/units.h"

#include <glib.h>

/* A last column of text wraps, down to the first width. A first column that is wider than the
 * second may be narrowed, and a cell that is then too long gets a line of its own. */
enum { LEAST_WRAPPED_WIDTH = 24, LONG_NAME_WIDTH = 16, MOST_TITLE_LINES = 3 };

/* A grid, with the columns that are printed side by side. */
struct printed_table {
    const struct page *page;
    struct grid grid;
    size_t *widths;  /* of each column; 0 for one that is not among them */
    size_t *columns; /* their indices, less those that are in another block */
    size_t count;
};

static const char *shown_text(const struct page *page, const struct cell *cell)
{
    const char *text = escape_controls(page->arena, cell->text);

    return page_colour(page, cell->colour, cell->is_figure ? units_ascii(page->arena, text) : text);
}

static struct cell title_line(struct arena *arena, const struct cell *cell, size_t line)
{
    const struct strings lines = strings_pieces(arena, cell->title, '\n');

    return (struct cell){.text = line < lines.count ? lines.items[line] : "", .colour = COLOUR_DIM};
}

/* The row's cell in the column with that layout, or NULL. */
static const struct cell *cell_laid_out(const struct grid *grid, size_t row,
                                        enum column_layout layout)
{
    for (size_t i = 0; i < grid->column_count; i++)
        if (grid->columns[i].layout == layout && *grid->rows[row].cells[i].text)
            return &grid->rows[row].cells[i];
    return NULL;
}

static size_t column_width(const struct printed_table *table, size_t column, bool is_first)
{
    const struct grid *grid = &table->grid;
    size_t width = 0;

    for (size_t row = 0; row < grid->row_count; row++) {
        const struct cell *cell = &grid->rows[row].cells[column];
        const struct cell *corner = is_first ? cell_laid_out(grid, row, LAYOUT_CORNER) : NULL;
        width = MAX(width, page_width(cell->text) + (corner != NULL));
        for (size_t line = 0; line < MOST_TITLE_LINES; line++)
            width =
                MAX(width, page_width(corner ? corner->text
                                             : title_line(table->page->arena, cell, line).text));
    }
    return width;
}

static size_t least_width(const struct printed_table *table, size_t column)
{
    const bool wraps =
        column + 1 == table->grid.column_count && !table->grid.columns[column].is_figure;
    const size_t width = table->widths[column];

    return width == 0 ? 0 : PAGE_GAP + (wraps ? MIN(width, LEAST_WRAPPED_WIDTH) : width);
}

/* Drops optional columns, and then narrows the first, until the table fits. Returns the first. */
static size_t fit_columns(const struct printed_table *table)
{
    const size_t available = page_columns(table->page);
    const size_t count = table->grid.column_count;
    size_t first = count;
    size_t total = 0;

    for (size_t i = 0; i < count; i++) {
        if (table->grid.columns[i].layout > LAYOUT_OPTIONAL)
            continue;
        first = MIN(first, i);
        table->widths[i] = column_width(table, i, i == first);
        total += least_width(table, i);
    }
    for (size_t i = 0; i < count && total > available; i++) {
        if (table->grid.columns[i].layout == LAYOUT_OPTIONAL) {
            total -= least_width(table, i);
            table->widths[i] = 0;
        }
    }
    if (total > available && table->widths[first] > LONG_NAME_WIDTH)
        table->widths[first] = table->widths[first] > total - available
                                   ? table->widths[first] - (total - available)
                                   : MIN(table->widths[first], available / 3);
    return first;
}

/* Prints nothing for a line without text. */
static void print_line(const struct printed_table *table, const struct cell *cells, size_t indent)
{
    const struct page *page = table->page;
    size_t count = table->count;
    size_t cell_start = PAGE_GAP;
    size_t printed = 0;

    while (count > 0 && *cells[table->columns[count - 1]].text == '\0')
        count--;
    for (size_t i = 0; i < count; i++, indent = 0) {
        const size_t room = table->widths[table->columns[i]];
        const bool to_right = table->grid.columns[table->columns[i]].is_figure;
        const char *text = shown_text(page, &cells[table->columns[i]]);
        const size_t width = page_width(text);
        const size_t start = cell_start + (to_right && width < room ? room - width : indent);
        fprintf(page->out, "%*s", (int)(start - printed), "");
        if (i + 1 == count && !to_right) {
            page_wrap(page, start, start, text);
            return;
        }
        const bool ends_line = i + 1 == count || indent + width > room;
        fprintf(page->out, "%s%s", text, ends_line ? "\n" : "");
        printed = ends_line ? 0 : start + width;
        cell_start += room + PAGE_GAP;
    }
}

static void print_titles(const struct printed_table *table, size_t row)
{
    const struct page *page = table->page;
    const struct cell *heading = cell_laid_out(&table->grid, row, LAYOUT_HEADING);
    const struct cell *corner = cell_laid_out(&table->grid, row, LAYOUT_CORNER);
    struct cell *titles = arena_alloc(page->arena, table->grid.column_count, sizeof *titles);

    if (heading)
        page_paragraph(page, PAGE_GAP, page_colour(page, COLOUR_BOLD, shown_text(page, heading)));
    for (size_t line = 0; line < MOST_TITLE_LINES; line++) {
        for (size_t i = 0; i < table->grid.column_count; i++)
            titles[i] = title_line(page->arena, &table->grid.rows[row].cells[i], line);
        if (corner && line == 0)
            titles[table->columns[0]] = (struct cell){.text = corner->text, .colour = COLOUR_BOLD};
        print_line(table, titles, 0);
    }
}

static void print_row(const struct printed_table *table, size_t row)
{
    const struct page *page = table->page;
    const struct cell *below = cell_laid_out(&table->grid, row, LAYOUT_BELOW);

    print_line(table, table->grid.rows[row].cells,
               cell_laid_out(&table->grid, row, LAYOUT_CORNER) != NULL);
    if (below)
        page_paragraph(page, 2 * (size_t)PAGE_GAP,
                       page_colour(page, COLOUR_DIM, shown_text(page, below)));
}

/* The rows of each heading and corner, in the order in which those first come. */
static void print_rows(const struct printed_table *table)
{
    struct arena *arena = table->page->arena;
    const struct grid *grid = &table->grid;
    size_t *group_of = arena_alloc(arena, grid->row_count, sizeof *group_of);
    struct name_index groups = {0};

    for (size_t row = 0; row < grid->row_count; row++) {
        const struct cell *heading = cell_laid_out(grid, row, LAYOUT_HEADING);
        const struct cell *corner = cell_laid_out(grid, row, LAYOUT_CORNER);
        group_of[row] = name_index_add(arena, &groups,
                                       arena_format(arena, "%s\n%s", heading ? heading->text : "",
                                                    corner ? corner->text : ""));
    }
    for (size_t first = 0, group = 0; first < grid->row_count; first++) {
        if (group_of[first] != group)
            continue;
        fputs(group > 0 ? "\n" : "", table->page->out);
        print_titles(table, first);
        for (size_t row = first; row < grid->row_count; row++)
            if (group_of[row] == group)
                print_row(table, row);
        group++;
    }
}

/* A table that is still too wide is cut into blocks, each of which repeats the first column. */
static void print_table(const struct page *page, const struct table *whole)
{
    struct printed_table table = {page, table_grid(whole)};
    const size_t count = table.grid.column_count;

    table.widths = arena_alloc(page->arena, count, sizeof *table.widths);
    table.columns = arena_alloc(page->arena, count, sizeof *table.columns);
    const size_t first = fit_columns(&table);
    for (size_t next = first + 1; next <= count;) {
        size_t width = least_width(&table, first);
        table.columns[0] = first;
        for (table.count = 1; next < count; next++) {
            width += least_width(&table, next);
            if (width > page_columns(page) && table.count > 1)
                break;
            if (table.widths[next] > 0)
                table.columns[table.count++] = next;
        }
        print_rows(&table);
        if (next == count)
            return;
        fputc('\n', page->out);
    }
}

static void print_code(const struct page *page, const char *code)
{
    const struct strings lines = strings_pieces(page->arena, escape_lines(page->arena, code), '\n');

    for (size_t i = 0; i < lines.count; i++)
        if (lines.items[i][0] != '\0')
            fprintf(page->out, "  %s\n", lines.items[i]);
}

/* A heading keeps its text close, and notes keep together with the lines that they show. */
static bool follows_closely(const struct document *last, const struct document *part)
{
    return part->kind == BLOCK_CODE || (part->kind == BLOCK_NOTE && last->kind == BLOCK_NOTE) ||
           (last->kind <= BLOCK_FOLD &&
            (part->kind == BLOCK_PARAGRAPH || part->kind == BLOCK_NOTE));
}

static void print_part(const struct page *page, const struct document *part)
{
    struct arena *arena = page->arena;

    const char *text = escape_controls(arena, part->text ? part->text : "");

    if (part->kind <= BLOCK_FOLD)
        page_paragraph(page, 0, page_colour(page, COLOUR_BOLD, text));
    else if (part->kind == BLOCK_TABLE)
        print_table(page, &part->table);
    else if (part->kind == BLOCK_CODE)
        print_code(page, part->text);
    else
        page_wrap(page, 0, part->kind == BLOCK_NOTE ? PAGE_GAP : 0,
                  part->label ? arena_format(arena, "%s %s",
                                             page_colour(page, part->colour, part->label), text)
                              : page_colour(page, part->colour, text));
}

void document_print(const struct page *page, const struct document *document)
{
    const struct document *last = NULL;
    const struct outline outline = document_outline(document, false);

    for (size_t i = 0; i < outline.count; i++) {
        const struct document *part = outline.items[i].part;
        if (outline.items[i].is_end || part->kind == BLOCK_GROUP ||
            (part->kind != BLOCK_TABLE && !part->text))
            continue;
        fputs(last && !follows_closely(last, part) ? "\n" : "", page->out);
        print_part(page, part);
        last = part;
    }
}
