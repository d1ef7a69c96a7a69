/* tool [PASSES]: prints what the library finds, and what a careless linker script would change. */
#include "text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* UNUSED */

static char constructed[8];
static size_t constructed_count;
static volatile int written = 1;
static _Thread_local volatile int own_value = 7;
static char text[1 << 16];

void note_constructor(char name)
{
    constructed[constructed_count++] = name;
}

__attribute__((constructor)) static void construct(void)
{
    note_constructor('b');
}

void print_constructors(void)
{
    printf("constructors %s\n", constructed);
}

static int chosen(void)
{
    return 42;
}

__attribute__((used)) static int (*choose(void))(void)
{
    return chosen;
}

int dispatched(void) __attribute__((ifunc("choose")));

__attribute__((section("entries"), used)) static const int first_entry = 100;
__attribute__((section("entries"), used)) static const int second_entry = 23;
extern const int entries_start[] __asm__("__start_entries");
extern const int entries_stop[] __asm__("__stop_entries");

static uint64_t (*const measures[])(const char *, size_t) = {text_words, text_longest_run,
                                                             text_hash, text_vowels};

int main(int argc, char **argv)
{
    const long passes = argc > 1 ? strtol(argv[1], NULL, 10) : 1;
    uint64_t total = 0;
    int sum = 0;

    written++;
    text_fill(text, sizeof text);
    for (long i = 0; i < 4 * passes; i++)
        total += measures[i % 4](text, sizeof text);
    for (const int *entry = entries_start; entry < entries_stop; entry++)
        sum += *entry;
    printf("total %" PRIu64 "\n", total);
    print_constructors();
    print_exception();
    printf("thread-local %d, ifunc %d, entries %d\n", own_value, dispatched(), sum);
    /* LAST */
    return 0;
}
