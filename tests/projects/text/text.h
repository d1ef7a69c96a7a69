/*
 * A small library, with a tool and benchmarks, that make, CMake, Meson and autotools can each build
 * into out/. Tests and scripts/corpus-project edit it at the comments in capitals.
 */
#ifndef TEXT_H
#define TEXT_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Words of pseudo-random letters. */
void text_fill(char *text, size_t size);

uint64_t text_words(const char *text, size_t size);
uint64_t text_longest_run(const char *text, size_t size);
uint64_t text_hash(const char *text, size_t size);
uint64_t text_vowels(const char *text, size_t size);

/* In the tool: each prints a line that depends on how it was linked. */
void print_constructors(void);
void print_exception(void);

/* Called by each constructor of the tool. */
void note_constructor(char name);

#ifdef __cplusplus
}
#endif

#endif
