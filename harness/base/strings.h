/* A list of strings. It points to them, and copies none. */
#ifndef BASE_STRINGS_H
#define BASE_STRINGS_H

#include "base/arena.h"

/* Starts as {0}. */
struct strings {
    const char **items;
    size_t count;
};

void strings_add(struct arena *arena, struct strings *names, const char *name);

/* Does nothing if the name is there already. */
void strings_add_once(struct arena *arena, struct strings *names, const char *name);

/* Adds a copy of each piece of `text` between separators, empty ones too. */
void strings_split(struct arena *arena, struct strings *names, const char *text, char separator);

/* Those pieces as a new list, which is empty if the text is empty or NULL. */
struct strings strings_pieces(struct arena *arena, const char *text, char separator);

/* From an array that ends with NULL, or is NULL. */
struct strings strings_from(struct arena *arena, const char *const *array);

/* A list of the strings given, valid to the end of the enclosing block. */
#define STRINGS(...)                                 \
    ((struct strings){(const char *[]){__VA_ARGS__}, \
                      sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *)})

/* A new list of the same strings, which can be added to. */
struct strings strings_copy(struct arena *arena, struct strings names);

/* A new list of both. */
struct strings strings_concat(struct arena *arena, struct strings first, struct strings second);

/* The name's index, or `names.count` if it is not there. */
size_t strings_index(struct strings names, const char *name);

bool strings_has(struct strings names, const char *name);

/* Whether two lists without repeats hold the same names, in any order. */
bool strings_same(struct strings first, struct strings second);

/* In place, by their bytes. */
void strings_sort(struct strings names);

const char *strings_join(struct arena *arena, struct strings names, const char *separator);

/* The last two are in quoting.c, so that the rest needs no library. */

/* The words as one command that a shell would split back into them. */
const char *strings_command(struct arena *arena, struct strings words);

/*
 * The reverse: adds the words up to any comment. Fails on what only a shell could carry out, with a
 * message that begins with its verb.
 */
bool strings_words(struct arena *arena, const char *command, struct strings *words,
                   struct bb_failure *failure);

#endif
