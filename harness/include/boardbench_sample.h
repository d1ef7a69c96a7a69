/* What passes between the program and a benchmark file. Users need only boardbench.h. */
#ifndef BOARDBENCH_SAMPLE_H
#define BOARDBENCH_SAMPLE_H

#include "boardbench_kernel.h"

#define BB_BENCHMARK_CONTRACT 2

/* It has a string for each kernel: "FAMILY KERNEL block|expression ORDER LINE FILE".
 * BB_ANSWERS_DIFFER adds one whose third word is "differ". */
#define BB_LIST_SECTION ".bb_kernels"

#define BB_INLINE_ __attribute__((always_inline)) static inline

/* Of an expression in one loop, which has at least as many words ready. */
enum { BB_MOST_REPEATS = 1024 };

/* One run of a body, or of an expression's loop. */
struct bb_sample {
    const uint64_t *words;
    size_t word_count;
    size_t next_word;
    void (*add_words)(void);

    size_t repeats;
    uint64_t *values; /* one for each repeat: an integer, or the bits of a double */
    enum bb_number_type value_type;
    bool is_wide; /* the upper halves of the integers follow them */

    uint64_t items;
    const char *unit;
    size_t threads;
    bool is_checked;
    void *(*noise)(size_t size);
    const void *(*file)(size_t *size);
    int64_t (*param)(const char *name, int64_t standard, const char *const *words);
    void (*answer)(const void *data, size_t size, enum bb_number_type type, double tolerance,
                   bool of_largest);
    void (*count)(const char *name, double value);
    void (*fail)(const char *condition); /* does not return */
    void (*start)(void);
    void (*stop)(void);
    void (*start_thread)(size_t team);
    void (*stop_thread)(void);
};

/* The contract of a benchmark's module. */
struct bb_benchmark {
    BB_KERNEL_FIELDS;
    void (*body)(void);
    struct bb_sample **sample; /* where the body looks for it */
    bool is_expression;
};

/* Weak, so that the files of one module share it. NOLINTNEXTLINE(misc-definitions-in-headers) */
__attribute__((weak, visibility("hidden"))) struct bb_sample *bb_sample_;

#endif
