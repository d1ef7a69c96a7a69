/*
 * Other tools' files as results. A benchmark's name without its arguments is the kernel, the
 * arguments are a dataset's settings, and each repetition is a round of one slice.
 */
#ifndef FORMATS_IMPORT_H
#define FORMATS_IMPORT_H

#include "base/json.h"
#include "model/results.h"

/* One benchmark or command of a file. */
struct imported {
    struct result_case measured;
    struct strings keys; /* of its settings */
    struct strings values;
    const char *detail;     /* what may tell it from another of the same name, or NULL */
    const char *error;      /* why it failed in any repetition, or NULL */
    const char *skipped;    /* why it has no rounds, if the file says */
    bool detail_is_setting; /* and so no part of its kernel */
    bool is_baseline;
};

struct importer {
    struct arena *arena;
    const char *name; /* of the file, for messages */
    struct results *results;
    struct bb_failure *failure;
    struct imported *entries;
    size_t count;
};

/* Each adds entries, with names and kernels, between import_start and import_finish. */
bool google_parse(struct importer *reader, const json_t *document);
bool hyperfine_parse(struct importer *reader, const json_t *document);
bool nanobench_parse(struct importer *reader, const json_t *document);

bool nanobench_wrote(const json_t *document);

/*
 * Where only some of the runs are from Google Benchmark before 1.9.0, which divided a real time by
 * its threads, undoes that. Either list may be empty.
 */
void google_align_threads(struct arena *arena, struct results *some, size_t some_count,
                          struct results *others, size_t other_count);

/*
 * Where both lists have their programs in the same several folders, makes the folder a part of each
 * program's name. Otherwise the folders may be those of repeated builds of one program.
 */
void google_name_programs(struct results *some, size_t some_count, struct results *others,
                          size_t other_count);

void import_start(const struct importer *reader, const struct origin *origin,
                  const json_t *context);

void import_setting(struct arena *arena, struct imported *entry, const char *key,
                    const char *value);

void import_round(const struct importer *reader, struct result_case *measured, double seconds,
                  double cpu_seconds);

/* Makes the entries' names unique, and each a case, a failure or a skip of the results. */
void import_finish(const struct importer *reader);

#endif
