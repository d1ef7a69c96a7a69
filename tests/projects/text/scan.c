#include "text.h"

/* UNUSED */

/* hash.c has a function of this name too. */
__attribute__((noinline)) static uint64_t step(uint64_t state)
{
    return state * 6364136223846793005U + 1442695040888963407U;
}

void text_fill(char *text, size_t size)
{
    static const char letters[] = "eeettaaooiinnshrdlucmwfgy       ";
    static _Thread_local uint64_t state = 1;

    /* UNTIMED */
    for (size_t i = 0; i < size; i++) {
        state = step(state);
        text[i] = letters[state >> 59];
    }
}

uint64_t text_words(const char *text, size_t size)
{
    uint64_t words = 0;

    for (size_t i = 1; i < size; i++)
        words += text[i - 1] != ' ' && text[i] == ' ';
    return words;
}

uint64_t text_longest_run(const char *text, size_t size)
{
    uint64_t longest = 0;
    uint64_t run = 0;

    for (size_t i = 1; i < size; i++) {
        run = text[i] == text[i - 1] ? run + 1 : 0;
        if (run > longest)
            longest = run;
    }
    return longest;
}
