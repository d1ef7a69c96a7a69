/* A list of strings. It points to them, and copies none. */
#ifndef SYSTEM_NAMES_H
#define SYSTEM_NAMES_H

#include "system/arena.h"

/* Starts as {0}. */
struct names {
    const char **items;
    size_t count;
};

void names_add(struct arena *arena, struct names *names, const char *name);

/* Does nothing if the name is there already. */
void names_add_once(struct arena *arena, struct names *names, const char *name);

/* Adds a copy of each piece of `text` between separators, empty ones too. */
void names_split(struct arena *arena, struct names *names, const char *text, char separator);

/* From an array that ends with NULL, or is NULL. */
struct names names_from(struct arena *arena, const char *const *array);

/* A list of the strings given, valid to the end of the enclosing block. */
#define NAMES(...)                                 \
    ((struct names){(const char *[]){__VA_ARGS__}, \
                    sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *)})

/* A new list of both. */
struct names names_concat(struct arena *arena, struct names first, struct names second);

/* The name's index, or `names.count` if it is not there. */
size_t names_index(struct names names, const char *name);

bool names_has(struct names names, const char *name);

/* Whether two lists without repeats hold the same names, in any order. */
bool names_same(struct names first, struct names second);

const char *names_join(struct arena *arena, struct names names, const char *separator);

/* The words as one command that a shell would split back into them. */
const char *names_command(struct arena *arena, struct names words);

/*
 * The reverse: adds the words up to any comment. Fails on what only a shell could carry out, with a
 * message that begins with its verb.
 */
bool names_words(struct arena *arena, const char *command, struct names *words,
                 struct bb_failure *failure);

#endif
