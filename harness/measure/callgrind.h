/* Valgrind's callgrind: how to start a program under it, and how to read what it counted. */
#ifndef MEASURE_CALLGRIND_H
#define MEASURE_CALLGRIND_H

#include "base/strings.h"
#include "model/profile.h"

/* With its simulations it is up to this many times slower than the CPU. */
#define CALLGRIND_SLOWDOWN 500.0
/* So a longer call would take it minutes. */
#define CALLGRIND_LONGEST_SECONDS 0.25

struct address_costs {
    const char *object; /* the program or library */
    uint64_t address;   /* as that file has it */
    struct costs costs;
};

/* For one call. Instructions are exact; misses are those of a simple simulated CPU. */
struct simulation {
    struct costs total;
    struct address_costs *own; /* what the user's instructions cost; an address may repeat */
    size_t own_count;
    struct address_costs *calls; /* what their calls to other objects cost, callbacks included */
    size_t call_count;
};

void simulation_divide(struct simulation *simulation, double calls);

/* Fails, naming the package, if valgrind is not installed. */
bool callgrind_check(struct bb_failure *failure);

/*
 * The words to put before a program's. It and all that it starts write their counts into `folder`,
 * in parts. `splits` are options such as --dump-before=FUNCTION, each of which ends a part.
 */
struct strings callgrind_words(struct arena *arena, const char *folder, bool simulates,
                               struct strings splits);

/* What valgrind itself had to say, or "". */
const char *callgrind_log(struct arena *arena, const char *folder);

struct callgrind_parts {
    struct strings paths;  /* in the order in which they ended */
    struct strings splits; /* what ended each, such as one of the options */
};

struct callgrind_parts callgrind_parts(struct arena *arena, const char *folder);

/*
 * Adds one part, but for the code in the objects `left_out`. `own` is the user's object, or else a
 * folder with a slash at its end that holds the user's objects.
 */
bool callgrind_add(struct arena *arena, const char *path, const char *own, struct strings left_out,
                   struct simulation *simulation, struct bb_failure *failure);

/* The words for a kernel's program, which marks each call that is to be counted. */
struct strings callgrind_launcher(struct arena *arena, const char *folder);

/* Adds up its `call`th (from 0), with the processes that ended during it. */
bool callgrind_read(struct arena *arena, const char *folder, size_t call, const char *module,
                    struct strings left_out, struct simulation *simulation,
                    struct bb_failure *failure);

#endif
