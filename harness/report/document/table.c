#include "report/document/table.h"

#include <glib.h>

void table_row(struct table *table)
{
    *ARENA_PUSH(table->arena, table->rows, table->row_count) = (struct table_row){0};
}

struct cell *table_text(struct table *table, const char *title, const char *text)
{
    struct table_row *row = &table->rows[table->row_count - 1];
    struct cell *cell = ARENA_PUSH(table->arena, row->cells, row->count);

    *cell = (struct cell){title, text ? text : ""};
    return cell;
}

struct cell *table_figure(struct table *table, const char *title, const char *text, double key)
{
    struct cell *cell = table_text(table, title, text);

    cell->is_figure = true;
    cell->key = key;
    return cell;
}

void table_texts(struct table *table, struct strings texts)
{
    table_row(table);
    for (size_t i = 0; i < texts.count; i++)
        table_text(table, NULL, texts.items[i]);
}

/* Tells whether the column is to be shown. */
static bool describe_column(const struct table *table, size_t index, struct cell *column)
{
    bool has_text = false;
    bool varies = false;

    *column = (struct cell){0};
    for (const struct table_row *row = table->rows; row < table->rows + table->row_count; row++) {
        if (index >= row->count)
            continue;
        const struct cell *cell = &row->cells[index];
        if (!column->text)
            *column = *cell;
        if (cell->general_title && g_strcmp0(cell->title, column->title) != 0)
            column->title = cell->general_title;
        has_text = has_text || *cell->text != '\0';
        varies = varies || (cell->only_if_varied && strcmp(cell->text, column->text) != 0);
    }
    return column->only_if_varied ? varies : has_text;
}

struct grid table_grid(const struct table *table)
{
    struct arena *arena = table->arena;
    struct grid grid = {.rows = arena_alloc(arena, table->row_count, sizeof *grid.rows),
                        .row_count = table->row_count};
    size_t longest = 0;

    for (size_t i = 0; i < table->row_count; i++)
        longest = MAX(longest, table->rows[i].count);
    for (size_t index = 0; index < longest; index++) {
        struct cell column;
        if (!describe_column(table, index, &column))
            continue;
        *ARENA_PUSH(arena, grid.columns, grid.column_count) = column;
        for (size_t i = 0; i < table->row_count; i++)
            *ARENA_PUSH(arena, grid.rows[i].cells, grid.rows[i].count) =
                index < table->rows[i].count ? table->rows[i].cells[index]
                                             : (struct cell){column.title, ""};
    }
    return grid;
}
