/* Between a list of words and a shell's command line. */
#include "base/strings.h"

#include <glib.h>

const char *strings_command(struct arena *arena, struct strings words)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=.,:/@%";
    struct strings quoted = {0};

    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        const bool is_plain = *word != '\0' && word[strspn(word, plain)] == '\0';
        strings_add(arena, &quoted, is_plain ? word : arena_adopt(arena, g_shell_quote(word)));
    }
    return strings_join(arena, quoted, " ");
}

/* Splits the command as if the character `blank` were a space. False if a quote stays open. */
static bool split(struct arena *arena, const char *command, char blank, struct strings *words)
{
    char *line = g_strdelimit(arena_format(arena, "%s\n", command), (char[]){blank, '\0'}, ' ');
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) parsed = NULL;

    g_shell_parse_argv(line, NULL, &parsed, &error);
    for (char **word = parsed; word && *word; word++)
        strings_add(arena, words, arena_copy(arena, *word));
    return !error || error->code == G_SHELL_ERROR_EMPTY_STRING;
}

bool strings_words(struct arena *arena, const char *command, struct strings *words,
                   struct bb_failure *failure)
{
    struct strings found = {0};

    if (!split(arena, command, ' ', &found))
        return bb_fail(failure, "lacks a closing ' or \"; add it");
    /* An operator is bare if a space in its place would part words, and so be lost from them. */
    for (const char *sign = "|&;<>`$"; *sign != '\0'; sign++) {
        struct strings parted = {0};
        split(arena, command, *sign, &parted);
        if (strlen(strings_join(arena, parted, "")) < strlen(strings_join(arena, found, "")))
            return bb_fail(failure, "has a bare %c, but no shell runs it; quote that", *sign);
    }
    *words = strings_concat(arena, *words, found);
    return true;
}
