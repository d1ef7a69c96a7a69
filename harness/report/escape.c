#include "report/escape.h"

#include <ctype.h>
#include <glib.h>

/* It has no width, and parts what would otherwise be read as one code. */
#define WORD_JOINER "\u2060"

/* The bytes of a control character, or of one that XML forbids, at the start of valid UTF-8. */
static size_t control_length(const char *text)
{
    const unsigned char first = (unsigned char)text[0];

    if (first < ' ' || first == 0x7F)
        return 1;
    if (first == 0xC2 && (unsigned char)text[1] < 0xA0)
        return 2;
    for (const char *const *code =
             (const char *const[]){"\u2028", "\u2029", "\xEF\xBF\xBE", "\xEF\xBF\xBF", NULL};
         *code; code++)
        if (g_str_has_prefix(text, *code))
            return 3;
    return 0;
}

static const char *clean(struct arena *arena, const char *text, const char *kept)
{
    char *copy = arena_adopt(arena, g_utf8_make_valid(text, -1));
    char *end = copy;

    for (const char *at = copy; *at != '\0';) {
        const size_t length = strchr(kept, *at) ? 0 : control_length(at);
        *end++ = (char)(length > 0 ? ' ' : *at);
        at += length > 0 ? length : 1;
    }
    *end = '\0';
    return copy;
}

const char *escape_controls(struct arena *arena, const char *text)
{
    return clean(arena, text, "");
}

const char *escape_lines(struct arena *arena, const char *text)
{
    return clean(arena, text, "\n\t");
}

const char *escape_xml(struct arena *arena, const char *text)
{
    return arena_adopt(arena, g_markup_escape_text(escape_lines(arena, text), -1));
}

static bool is_markdown(const char *text, const char *at)
{
    const size_t before = (size_t)(at - text);

    switch (*at) {
    case '_': /* inside a word it means nothing */
        return before == 0 || !isalnum((unsigned char)at[-1]) || !isalnum((unsigned char)at[1]);
    case '-':
    case '+':
    case '=':
        return before == 0;
    case '.':
    case ')': /* a numbered list, or a link */
        return (before > 0 && strspn(text, "0123456789") == before && strchr(" ", at[1])) ||
               (before >= 3 && g_str_has_prefix(at - 3, "www."));
    case ':':
        return g_str_has_prefix(at, "://");
    default:
        return strchr("\\`*[]<>|~&$#@!", *at) != NULL;
    }
}

const char *escape_markdown(struct arena *arena, const char *text)
{
    char *safe = arena_alloc(arena, strlen(text) + 1, 2);
    char *end = safe;

    text = escape_controls(arena, text);
    text += strspn(text, " ");
    for (const char *at = text; *at != '\0'; at++) {
        if (is_markdown(text, at))
            *end++ = '\\';
        *end++ = *at;
    }
    return safe;
}

const char *escape_latex(struct arena *arena, const char *text)
{
    static const char *const codes[][2] = {{"\\", "\\textbackslash{}"},
                                           {"^", "\\textasciicircum{}"},
                                           {"~", "\\textasciitilde{}"},
                                           {"<", "\\textless{}"},
                                           {">", "\\textgreater{}"},
                                           {"|", "\\textbar{}"},
                                           {"×", "$\\times$"},
                                           {"µ", "$\\mu$"},
                                           {"[", "{[}"},
                                           {"*", "{*}"},
                                           {"`", "{`}"},
                                           {NULL}};
    char *safe = arena_alloc(arena, strlen(text) + 1, strlen("\\textasciicircum{}"));
    char *end = safe;

    for (const char *at = escape_controls(arena, text); *at != '\0';) {
        size_t code = 0;
        while (codes[code][0] && !g_str_has_prefix(at, codes[code][0]))
            code++;
        if (codes[code][0]) {
            end = stpcpy(end, codes[code][1]);
            at += strlen(codes[code][0]);
            continue;
        }
        if (strchr("#$%&_{}", *at))
            *end++ = '\\';
        *end++ = *at++;
        if (strchr("-'", at[-1]) && at[-1] == *at)
            end = stpcpy(end, "{}");
    }
    return safe;
}

const char *escape_csv(struct arena *arena, const char *text)
{
    char *safe = arena_alloc(arena, strlen(text) + 2, 2);
    char *end = safe;

    text = escape_controls(arena, text);
    const char first = text[strspn(text, " ")];
    const bool quoted = strpbrk(text, ",;\"") != NULL;
    if (quoted)
        *end++ = '"';
    const bool is_negative_number =
        text[0] == '-' && text[1] != '\0' && text[1 + strspn(text + 1, "0123456789.")] == '\0';
    if (first != '\0' && strchr("=+-@", first) && !is_negative_number)
        *end++ = '\'';
    for (; *text != '\0'; text++) {
        if (*text == '"')
            *end++ = '"';
        *end++ = *text;
    }
    if (quoted)
        *end = '"';
    return safe;
}

const char *escape_gnuplot(struct arena *arena, const char *text)
{
    char *safe = arena_alloc(arena, strlen(text) + 1, strlen("\\134" WORD_JOINER));
    char *end = safe;

    *end++ = '"';
    for (const char *at = escape_controls(arena, text); *at != '\0'; at++) {
        /* Commands and macros are expanded before octal codes are read. */
        if (strchr("`@\\", *at))
            end += snprintf(end, sizeof "\\000", "\\%03o", (unsigned char)*at & 0x7FU);
        else if (*at == '"')
            end = stpcpy(end, "\\\"");
        else
            *end++ = *at;
        /* Its SVG leaves the first two unescaped, and version 6 decodes the third. */
        if (g_str_has_prefix(at, "&#") || g_str_has_prefix(at, "]]>") ||
            g_str_has_prefix(at, "\\U+"))
            end = stpcpy(end, WORD_JOINER);
    }
    *end = '"';
    return safe;
}
