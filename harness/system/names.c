#include "system/names.h"

#include <ctype.h>

void names_add(struct arena *arena, struct names *names, const char *name)
{
    *ARENA_PUSH(arena, names->items, names->count) = name;
}

void names_add_once(struct arena *arena, struct names *names, const char *name)
{
    if (!names_has(*names, name))
        names_add(arena, names, name);
}

void names_split(struct arena *arena, struct names *names, const char *text, char separator)
{
    for (;;) {
        const char *end = strchrnul(text, separator);
        names_add(arena, names, arena_adopt(arena, strndup(text, (size_t)(end - text))));
        if (*end == '\0')
            return;
        text = end + 1;
    }
}

struct names names_from(struct arena *arena, const char *const *array)
{
    struct names names = {0};

    for (; array && *array; array++)
        names_add(arena, &names, *array);
    return names;
}

struct names names_concat(struct arena *arena, struct names first, struct names second)
{
    struct names both = {0};

    for (size_t i = 0; i < first.count + second.count; i++)
        names_add(arena, &both, i < first.count ? first.items[i] : second.items[i - first.count]);
    return both;
}

size_t names_index(struct names names, const char *name)
{
    size_t index = 0;

    while (index < names.count && strcmp(names.items[index], name) != 0)
        index++;
    return index;
}

bool names_has(struct names names, const char *name)
{
    return names_index(names, name) < names.count;
}

bool names_same(struct names first, struct names second)
{
    size_t shared = 0;

    for (size_t i = 0; i < first.count; i++)
        shared += names_has(second, first.items[i]);
    return shared == first.count && shared == second.count;
}

const char *names_join(struct arena *arena, struct names names, const char *separator)
{
    size_t size = 1;

    for (size_t i = 0; i < names.count; i++)
        size += strlen(separator) + strlen(names.items[i]);
    char *joined = arena_alloc(arena, size, 1);
    char *end = joined;
    for (size_t i = 0; i < names.count; i++)
        end = stpcpy(stpcpy(end, i > 0 ? separator : ""), names.items[i]);
    return joined;
}

static const char *quote(struct arena *arena, const char *word)
{
    const char *c = word;
    struct names pieces = {0};

    while (*c != '\0' && (isalnum((unsigned char)*c) || strchr("_-+=.,:/@%", *c)))
        c++;
    if (*c == '\0' && c > word)
        return word;
    names_split(arena, &pieces, word, '\'');
    return arena_format(arena, "'%s'", names_join(arena, pieces, "'\\''"));
}

const char *names_command(struct arena *arena, struct names words)
{
    struct names quoted = {0};

    for (size_t i = 0; i < words.count; i++)
        names_add(arena, &quoted, quote(arena, words.items[i]));
    return names_join(arena, quoted, " ");
}

static const char BLANKS[] = " \t\n";

/* Copies the word at `*at` without its quoting, and moves past it. */
static bool take_word(const char **at, char *word, struct bb_failure *failure)
{
    const char *c = *at;
    char open = '\0';

    for (; *c != '\0' && (open || !strchr(BLANKS, *c)); c++) {
        if (*c == '\\' && c[1] != '\0' && (!open || (open == '"' && strchr("\"\\$`", c[1]))))
            *word++ = *++c;
        else if (open && *c == open)
            open = '\0';
        else if (!open && strchr("'\"", *c))
            open = *c;
        else if (!open && strchr("|&;<>`$", *c))
            return bb_fail(failure, "has a bare %c, but no shell runs it; quote that", *c);
        else
            *word++ = *c;
    }
    *at = c;
    return !open || bb_fail(failure, "lacks a closing %c; add it", open);
}

bool names_words(struct arena *arena, const char *command, struct names *words,
                 struct bb_failure *failure)
{
    for (const char *at = command + strspn(command, BLANKS); *at != '\0' && *at != '#';
         at += strspn(at, BLANKS)) {
        char *word = arena_alloc(arena, strlen(at) + 1, 1);
        if (!take_word(&at, word, failure))
            return false;
        names_add(arena, words, word);
    }
    return true;
}
