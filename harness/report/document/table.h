/* A table, filled row by row. Its text is plain: each writer escapes it. */
#ifndef REPORT_DOCUMENT_TABLE_H
#define REPORT_DOCUMENT_TABLE_H

#include "report/page.h"

/* How a terminal, which is short of width, shows a column. Elsewhere all columns are alike. */
enum column_layout {
    LAYOUT_USUAL,
    LAYOUT_OPTIONAL, /* left out if the table is too wide */
    LAYOUT_BELOW,    /* on a line under its row */
    LAYOUT_HEADING,  /* rows that share it are put together, with it on a line above them */
    LAYOUT_CORNER,   /* the same, with it in place of the first column's title */
};

struct cell {
    const char *title; /* of its column, or NULL. A terminal breaks it at a line feed */
    const char *text;
    bool is_figure; /* and so aligned to the right */
    double key;     /* what a figure is sorted by */
    enum colour colour;
    enum column_layout layout;
    const char *general_title; /* for the column, if its cells' titles differ; or NULL */
    bool only_if_varied;       /* the column is left out if all its cells are the same */
};

struct table_row {
    struct cell *cells;
    size_t count;
};

/* A column that is empty in every row is left out. A row may end early. */
struct table {
    struct arena *arena;
    struct table_row *rows;
    size_t row_count;
};

void table_row(struct table *table);

/* Each adds a cell to the last row. It stays where it is until the next is added. */
struct cell *table_text(struct table *table, const char *title, const char *text);
struct cell *table_figure(struct table *table, const char *title, const char *text, double key);

/* Adds a row to a table that has no titles. */
void table_texts(struct table *table, struct strings texts);

/* For writers: a table whose rows are equally long, without the columns that are left out. */
struct grid {
    struct cell *columns; /* a title, an alignment and a layout each */
    size_t column_count;
    struct table_row *rows;
    size_t row_count;
};

struct grid table_grid(const struct table *table);

#endif
