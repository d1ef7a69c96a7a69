/*
 * What a report says, as a tree of sections, paragraphs, notes and tables. Its text is plain. A
 * writer for each format prints it, and leaves out any section or table that has nothing in it.
 */
#ifndef REPORT_DOCUMENT_DOCUMENT_H
#define REPORT_DOCUMENT_DOCUMENT_H

#include "report/document/table.h"

enum block_kind {
    BLOCK_SECTION, /* these three have parts */
    BLOCK_FOLD,
    BLOCK_GROUP,
    BLOCK_PARAGRAPH,
    BLOCK_NOTE,
    BLOCK_TABLE,
    BLOCK_CODE,
    BLOCK_SOURCE, /* only HTML shows these three */
    BLOCK_PICTURE,
    BLOCK_INDEX,
};

struct picture {
    const char *name; /* the chart's */
    const char *family;
    const char *description;
    const char *svg;        /* NULL if it was drawn in other formats, or not at all */
    const char *narrow_svg; /* for a phone, or NULL */
    size_t verdict;         /* the one that it shows, from 1; 0 for a picture of runs */
    bool is_placed;         /* some section shows it */
};

struct pictures {
    struct picture *items;
    size_t count;
};

/* A whole document, or any part of one. */
struct document {
    struct arena *arena;
    enum block_kind kind;
    const char *text;  /* a section's title, which a whole document may lack */
    const char *label; /* a note's first word, a source's name, a whole document's subtitle */
    enum colour colour;
    struct table table;
    const struct picture *picture;
    struct document **parts;
    size_t part_count;
};

/* `title` may be NULL. */
struct document *document_new(struct arena *arena, const char *title);

/* Each of these adds a part at the end, and returns it. */
struct document *document_add(struct document *parent, enum block_kind kind, const char *text);
struct document *document_section(struct document *parent, const char *title);

/* A section that starts out hidden, where the format can hide it. */
struct document *document_fold(struct document *parent, const char *title);

/* Parts that HTML lays out together, by that class of report.css. */
struct document *document_group(struct document *parent, const char *class);

struct table *document_table(struct document *parent);

__attribute__((format(printf, 3, 4))) struct document *
document_format(struct document *parent, enum block_kind kind, const char *format, ...);

#define document_paragraph(parent, ...) document_format(parent, BLOCK_PARAGRAPH, __VA_ARGS__)

/* Notes that follow each other make a list. */
#define document_note(parent, ...) document_format(parent, BLOCK_NOTE, __VA_ARGS__)

void document_notes(struct document *parent, struct strings sentences);

/* A note that opens with a word which stands out. */
struct document *document_remark(struct document *parent, enum colour colour, const char *label,
                                 const char *text);

/* Lines that are shown as they are. Adds nothing for NULL. */
void document_code(struct document *parent, const char *lines);

/* Adds the first picture not yet placed whose name matches the glob; tells whether there was one.
 */
bool document_picture(struct document *parent, struct pictures pictures, const char *glob);

struct outline_entry {
    const struct document *part;
    size_t depth; /* 0 for the whole document */
    bool is_end;  /* of a part that has parts, which has an entry before those and one after them */
};

struct outline {
    struct outline_entry *items;
    size_t count;
};

/* For writers: in order, all that has something to show. Only `as_html` are pictures among it. */
struct outline document_outline(const struct document *document, bool as_html);

/* The writers. The terminal's fits the page's width. */
void document_print(const struct page *page, const struct document *document);
void document_print_markdown(const struct page *page, const struct document *document);
void table_print_markdown(const struct page *page, const struct table *table);
void table_print_latex(const struct page *page, const struct table *table);

/* What an HTML page holds besides the document. */
struct html_style {
    const char *style;
    const char *script;
    bool dark;
};

void document_print_html(const struct page *page, const struct document *document,
                         struct html_style style);

#endif
