/* A stream that a command prints to: its width, its colour, and single paragraphs. */
#ifndef REPORT_PAGE_H
#define REPORT_PAGE_H

#include "base/json.h"

enum { PAGE_USUAL_COLUMNS = 80, PAGE_MOST_COLUMNS = 100, PAGE_GAP = 2 };

struct page {
    struct arena *arena;
    FILE *out;
    bool colour;
};

/* The values are the terminal's codes. */
enum colour {
    COLOUR_PLAIN = 0,
    COLOUR_BOLD = 1,
    COLOUR_DIM = 2,
    COLOUR_RED = 31,
    COLOUR_GREEN = 32,
    COLOUR_YELLOW = 33
};

/* Uses colour only on a terminal, and not under NO_COLOR. */
struct page page_open(struct arena *arena, FILE *out);

/* The terminal's width, up to PAGE_MOST_COLUMNS; PAGE_USUAL_COLUMNS for a file or a pipe. */
size_t page_columns(const struct page *page);

const char *page_colour(const struct page *page, enum colour colour, const char *text);

/* The columns that text takes up, colour codes aside. */
size_t page_width(const char *text);

/* Goes on from `column`, breaks the text at spaces, and starts any further lines at `indent`. */
void page_wrap(const struct page *page, size_t column, size_t indent, const char *text);

/* Lines after the first are indented two further. */
void page_paragraph(const struct page *page, size_t indent, const char *text);

/* The same without any indent. */
void page_text(const struct page *page, const char *text);

void page_json(const struct page *page, const json_t *value);

#endif
