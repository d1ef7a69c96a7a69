#include "text.h"

enum { EXTRA_PERCENT = 0 };

static unsigned char is_vowel[256];
static volatile uint64_t discarded;

__attribute__((constructor)) static void mark_vowels(void)
{
    for (const char *vowel = "aeiou"; *vowel; vowel++)
        is_vowel[(unsigned char)*vowel] = 1;
}

__attribute__((noinline)) static uint64_t step(uint64_t hash, const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ (unsigned char)text[i]) * 1099511628211U;
    return hash;
}

uint64_t text_hash(const char *text, size_t size)
{
    const uint64_t hash = step(0, text, size);

    discarded = step(hash, text, size * EXTRA_PERCENT / 100);
    return hash;
}

uint64_t text_vowels(const char *text, size_t size)
{
    uint64_t vowels = 0;

    for (size_t i = 0; i < size; i++)
        vowels += is_vowel[(unsigned char)text[i]];
    return vowels;
}
