#include "report/page.h"

#include <sys/ioctl.h>
#include <unistd.h>

enum { LEAST_TERMINAL_COLUMNS = 40 };

struct page page_open(struct arena *arena, FILE *out)
{
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    const bool refused = (refusal && *refusal) || (terminal && strcmp(terminal, "dumb") == 0);

    return (struct page){arena, out, isatty(fileno(out)) && !refused};
}

size_t page_columns(const struct page *page)
{
    struct winsize size;

    if (ioctl(fileno(page->out), TIOCGWINSZ, &size) != 0 || size.ws_col < LEAST_TERMINAL_COLUMNS)
        return PAGE_USUAL_COLUMNS;
    return size.ws_col < PAGE_MOST_COLUMNS ? size.ws_col : PAGE_MOST_COLUMNS;
}

const char *page_colour(const struct page *page, enum colour colour, const char *text)
{
    if (!page->colour || colour == COLOUR_PLAIN)
        return text;
    return arena_format(page->arena, "\033[%dm%s\033[0m", (int)colour, text);
}

size_t page_width(const char *text)
{
    size_t width = 0;
    bool in_code = false;

    for (; *text != '\0'; text++) {
        in_code = in_code || *text == '\033';
        width += !in_code && ((unsigned char)*text & 0xC0) != 0x80;
        in_code = in_code && *text != 'm';
    }
    return width;
}

void page_wrap(const struct page *page, size_t column, size_t indent, const char *text)
{
    const size_t columns = page_columns(page);
    const struct strings words = strings_pieces(page->arena, text, ' ');

    for (size_t i = 0; i < words.count; i++) {
        const size_t width = page_width(words.items[i]);
        if (i > 0 && column + 1 + width > columns) {
            fprintf(page->out, "\n%*s", (int)indent, "");
            column = indent;
        } else if (i > 0) {
            fputc(' ', page->out);
            column++;
        }
        fputs(words.items[i], page->out);
        column += width;
    }
    fputc('\n', page->out);
}

void page_paragraph(const struct page *page, size_t indent, const char *text)
{
    fprintf(page->out, "%*s", (int)indent, "");
    page_wrap(page, indent, indent + 2, text);
}

void page_text(const struct page *page, const char *text)
{
    page_wrap(page, 0, 0, text);
}

void page_json(const struct page *page, const json_t *value)
{
    json_dumpf(value, page->out, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
    fputc('\n', page->out);
}
