/* A dataset: a generator or a file, with a value for each setting. */
#ifndef PLAN_DATASET_H
#define PLAN_DATASET_H

#include "build/catalog.h"

struct dataset {
    const struct family *family;
    const char *name;    /* the generator's, or the file's without its folder */
    const char *source;  /* as given to --data */
    struct bb_text file; /* its content is NULL for a generator */
    const struct bb_value *values;
    const char *const *spelled;      /* each value as text; NULL where the setting has no say */
    size_t threads;                  /* for threaded kernels; 0 for one on each allowed core */
    double time_budget;              /* seconds per call; 0 for the experiment's */
    size_t memory_budget;            /* in bytes; 0 for no limit */
    struct strings named;            /* the patterns that chose its kernels, as they were typed */
    const struct catalog *selection; /* whose kernels will get it; may be NULL */
};

/* Fills `file` in the form that the family reads, within `budget` bytes unless that is 0. */
bool dataset_read_file(struct arena *arena, struct dataset *dataset, const char *path,
                       size_t budget, struct bb_failure *failure);

/*
 * Fills the empty `input` with the `index`th of a seed's inputs. A file has only input 0. After
 * success, the message is the reader's note, or empty.
 */
bool dataset_input(const struct dataset *dataset, uint64_t seed, size_t index,
                   struct bb_buffer *input, struct bb_failure *failure);

/*
 * The same, but `refused_items` is above 0 after one kind of failure: the input, with that many
 * items, or its layout in every selected kernel would pass the memory budget. The message then does
 * not name the dataset.
 */
bool dataset_try_input(const struct dataset *dataset, uint64_t seed, size_t index,
                       struct bb_buffer *input, uint64_t *refused_items,
                       struct bb_failure *failure);

/* Whether the module is to get this dataset. */
bool dataset_is_for(const struct dataset *dataset, const struct module *module);

/* Those of `modules` that some of the datasets are for. */
const struct catalog *dataset_modules(struct arena *arena, const struct catalog *modules,
                                      const struct dataset *datasets, size_t count);

/* "KEY=VALUE" for each macro of --define, each setting that applies, and any --threads. */
struct strings dataset_assignments(struct arena *arena, const struct dataset *dataset);

/* The name and the settings, such as "soup size=256 density=0.5 generations=1". */
const char *dataset_label(struct arena *arena, const struct dataset *dataset);

#endif
