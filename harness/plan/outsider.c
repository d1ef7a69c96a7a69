#include "plan/outsider.h"

#include <ctype.h>

bool outsider_parse(struct arena *arena, const char *text, struct outsider *outsider,
                    struct bb_failure *failure)
{
    const char *at = text;
    struct bb_failure cause;

    while (isalnum((unsigned char)*at) || (at > text && *at != '\0' && strchr("_.+-", *at)))
        at++;
    if (at == text || *at != '=')
        return bb_fail(failure,
                       "--command cannot be '%s'; it takes NAME=COMMAND, with letters, digits and "
                       "_ . + - in the name, as in golly='bgolly -q -q -m 1 {}'",
                       text);
    *outsider = (struct outsider){arena_format(arena, "%.*s", (int)(at - text), text)};
    if (!names_words(arena, at + 1, &outsider->words, &cause))
        return bb_fail(failure, "--command %s %s, or start a shell, as in \"sh -c 'wc <\\$0' {}\"",
                       outsider->name, cause.message);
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
