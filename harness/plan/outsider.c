#include "plan/outsider.h"

#include <ctype.h>

static const char BLANKS[] = " \t\n";

/* Copies the word at `*at` without its quoting, and moves past it. */
static bool take_word(const char *name, const char **at, char *word, struct bb_failure *failure)
{
    const char *c = *at;
    char quote = '\0';

    for (; *c != '\0' && (quote || !strchr(BLANKS, *c)); c++) {
        const bool escapes =
            *c == '\\' && c[1] != '\0' && (!quote || (quote == '"' && strchr("\"\\$`", c[1])));
        if (escapes)
            *word++ = *++c;
        else if (quote && *c == quote)
            quote = '\0';
        else if (!quote && strchr("'\"", *c))
            quote = *c;
        else if (!quote && strchr("|&;<>`$", *c))
            return bb_fail(failure,
                           "--command %s has a bare %c, but no shell runs it; quote that, or start "
                           "one, as in \"sh -c 'wc <\\$0' {}\"",
                           name, *c);
        else
            *word++ = *c;
    }
    *at = c;
    return !quote || bb_fail(failure, "--command %s lacks a closing %c", name, quote);
}

bool outsider_parse(struct arena *arena, const char *text, struct outsider *outsider,
                    struct bb_failure *failure)
{
    const char *at = text;

    while (isalnum((unsigned char)*at) || (at > text && *at != '\0' && strchr("_.+-", *at)))
        at++;
    if (at == text || *at != '=')
        return bb_fail(failure,
                       "--command cannot be '%s'; it takes NAME=COMMAND, with letters, digits and "
                       "_ . + - in the name, as in golly='bgolly -q -q -m 1 {}'",
                       text);
    *outsider = (struct outsider){arena_format(arena, "%.*s", (int)(at - text), text)};
    for (at += 1 + strspn(at + 1, BLANKS); *at != '\0'; at += strspn(at, BLANKS)) {
        char *word = arena_alloc(arena, strlen(at) + 1, 1);
        if (!take_word(outsider->name, &at, word, failure))
            return false;
        names_add(arena, &outsider->words, word);
    }
    return outsider->words.count > 0 ||
           bb_fail(failure, "--command %s names no program", outsider->name);
}

bool outsider_takes_input(const struct outsider *outsider)
{
    for (size_t i = 0; i < outsider->words.count; i++)
        if (strstr(outsider->words.items[i], OUTSIDER_INPUT))
            return true;
    return false;
}

struct names outsider_words(struct arena *arena, const struct outsider *outsider, const char *path)
{
    struct names words = {0};

    for (size_t i = 0; i < outsider->words.count; i++) {
        const char *rest = outsider->words.items[i];
        struct names pieces = {0};
        for (const char *gap; (gap = strstr(rest, OUTSIDER_INPUT));
             rest = gap + strlen(OUTSIDER_INPUT))
            names_add(arena, &pieces, arena_format(arena, "%.*s", (int)(gap - rest), rest));
        names_add(arena, &pieces, rest);
        names_add(arena, &words, pieces.count > 1 ? names_join(arena, pieces, path) : rest);
    }
    return words;
}
