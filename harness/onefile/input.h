/* What a benchmark is given, and what it says of itself. */
#ifndef ONEFILE_INPUT_H
#define ONEFILE_INPUT_H

#include "boardbench_family.h"

enum { NAME_BYTES = 48, WORDS_BYTES = 400, MOST_PARAMS = 16, MOST_COUNTS = 8 };

struct param {
    char name[NAME_BYTES];
    int64_t value; /* of a choice, its index */
};

/* A dataset. Its inputs differ only in their random numbers, which follow from the seed. */
struct onefile_input {
    uint64_t seed;
    uint64_t has_file;
    uint64_t file_size;
    uint64_t param_count;
    struct param params[MOST_PARAMS];
};

/* A setting that a benchmark asked for, and that its input lacks. */
struct asked_param {
    char name[NAME_BYTES];
    int64_t standard;
    char words[WORDS_BYTES]; /* of a choice, separated by commas; else empty */
};

struct named_count {
    char name[NAME_BYTES];
    double value;
};

/* What a sample did, besides its answer. */
struct sample_facts {
    uint64_t items; /* 0 if it did not say */
    bool is_checked;
    bool is_random;
    bool reads_file;
    bool is_misuse; /* it failed for the way that it uses the header */
    char unit[NAME_BYTES];
    size_t count_count;
    struct named_count counts[MOST_COUNTS];
    size_t param_count;
    struct asked_param params[MOST_PARAMS];
};

/* The family of every benchmark, to the harness. It has no reference: a kernel's answers serve. */
extern const struct bb_family ONEFILE_FAMILY;

/* As in struct bb_family. The input is a `struct onefile_input`, which leaves out the file. */
bool input_read(const struct bb_request *request, const struct bb_text *text,
                struct bb_buffer *input, struct bb_failure *failure);

#endif
