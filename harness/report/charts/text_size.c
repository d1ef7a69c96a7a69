#include "report/charts/text_size.h"

#include "report/escape.h"

#include <math.h>

enum { LEAD_IN = 8 };

static bool continues_letter(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* In ems, between Helvetica's and those of DejaVu Sans, which often stands in for it. */
static double byte_width(char byte)
{
    if (continues_letter(byte))
        return 0;
    if ((unsigned char)byte >= 0xE0)
        return (unsigned char)byte >= 0xF0 ? 1.3 : 1.02;
    if (strchr("iljI.,:;'!| ", byte))
        return 0.31;
    if (strchr("ftr()[]/\\-", byte))
        return 0.39;
    if (strchr("mwMW@%", byte))
        return 0.96;
    return (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') || byte == '_' ? 0.6 : 0.76;
}

double text_size_width(const char *text, enum type_size size)
{
    double ems = 0;

    for (; *text != '\0'; text++)
        ems += byte_width(*text);
    return ceil(ems * (double)size);
}

double text_size_widest(struct strings texts, enum type_size size)
{
    double widest = 0;

    for (size_t i = 0; i < texts.count; i++)
        widest = fmax(widest, text_size_width(texts.items[i], size));
    return widest;
}

const char *text_size_fit(struct arena *arena, const char *text, enum type_size size,
                          double max_width)
{
    text = escape_controls(arena, text);
    if (text_size_width(text, size) <= max_width)
        return text;

    const double half = (max_width - text_size_width("…", size)) / 2 / (double)size;
    const char *head_end = text;
    const char *tail = text + strlen(text);
    double head_ems = byte_width(*head_end);
    double tail_ems = byte_width(tail[-1]);
    while (head_ems <= half)
        head_ems += byte_width(*++head_end);
    while (tail_ems <= half)
        tail_ems += byte_width((--tail)[-1]);
    while (continues_letter(*tail))
        tail++;
    return arena_format(arena, "%.*s…%s", (int)(head_end - text), text, tail);
}

/* The text from a little before the place where it departs from the other. */
static const char *from_difference(struct arena *arena, const char *text, const char *other)
{
    size_t start = 0;

    while (text[start] != '\0' && text[start] == other[start])
        start++;
    start -= start < LEAD_IN ? start : LEAD_IN;
    while (start > 0 && continues_letter(text[start]))
        start--;
    return start > 0 ? arena_format(arena, "…%s", text + start) : text;
}

struct strings text_size_fit_all(struct arena *arena, struct strings texts, enum type_size size,
                                 double max_width)
{
    struct strings fitted = {0};

    for (size_t i = 0; i < texts.count; i++)
        strings_add(arena, &fitted, text_size_fit(arena, texts.items[i], size, max_width));

    const struct strings distinct = strings_copy(arena, fitted);
    for (size_t i = 0; i < texts.count; i++) {
        if (strcmp(fitted.items[i], texts.items[i]) == 0)
            continue;
        for (size_t k = 0; k < texts.count; k++)
            if (strcmp(fitted.items[i], fitted.items[k]) == 0 &&
                strcmp(texts.items[i], texts.items[k]) != 0)
                distinct.items[i] = text_size_fit(
                    arena, from_difference(arena, texts.items[i], texts.items[k]), size, max_width);
    }
    return distinct;
}

struct strings text_size_wrap(struct arena *arena, const char *text, enum type_size size,
                              double max_width)
{
    const struct strings words = strings_pieces(arena, escape_controls(arena, text), ' ');
    struct strings lines = {0};

    for (size_t i = 0; i < words.count; i++) {
        const char *word = text_size_fit(arena, words.items[i], size, max_width);
        const char *longer =
            lines.count ? arena_format(arena, "%s %s", lines.items[lines.count - 1], word) : NULL;
        if (longer && text_size_width(longer, size) <= max_width)
            lines.items[lines.count - 1] = longer;
        else
            strings_add(arena, &lines, word);
    }
    return lines;
}
