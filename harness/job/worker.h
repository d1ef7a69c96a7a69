/* A worker is one process of a kernel's program, as the harness sees it. It may crash or hang. */
#ifndef JOB_WORKER_H
#define JOB_WORKER_H

#include "base/supervise.h"
#include "build/catalog.h"
#include "job/job.h"
#include "job/store.h"

struct worker {
    struct arena *arena;
    struct job *job;
    const char *program;     /* the module's, or one of its placements */
    struct strings launcher; /* a program to run it under, with its options; or empty */
    const char *ending;      /* after JOB_CRASHED: the signal or the exit status */
    struct bb_bytes output;  /* of the last task */
    struct process process;  /* its id is 0 while there is none */
    int descriptor;          /* of the job */
    int socket;
};

/*
 * Makes a job for the caller to fill in. The process starts with the first task, and is killed with
 * the arena. `store` may be NULL.
 */
bool worker_create(struct arena *arena, const struct module *module, const struct store *store,
                   struct worker **worker, struct bb_failure *failure);

/* Has it do a task. A kernel's fault is the job's outcome, and not a failure; an interrupt is. */
bool worker_ask(struct worker *worker, enum job_task task, struct bb_failure *failure);

/* The same for each of them, with at most `at_once` at work. */
bool workers_ask(struct worker *const *workers, size_t count, size_t at_once, enum job_task task,
                 struct bb_failure *failure);

/* One task, after which the program exits as any does. If it fails to, the outcome is a crash. */
bool worker_run(struct worker *worker, enum job_task task, struct bb_failure *failure);

/* Kills them all at once, which is quicker than one by one with their arena. */
void workers_kill(struct worker *const *workers, size_t count);

/* What the kernel did, in a few words, for an outcome other than JOB_DONE. */
const char *worker_fault(struct arena *arena, const struct worker *worker);

/* How many workers may live at once, within the limit on open files. */
size_t worker_limit(void);

/* The real path of the library that is the runner. */
bool worker_runner_path(struct arena *arena, const char **path, struct bb_failure *failure);

/* Fails if the module's program cannot start, or does not fit its family. */
bool worker_describe(const struct module *module, struct kernel_description *description,
                     struct bb_failure *failure);

/* Why the kernel cannot run here, or NULL. */
const char *kernel_lacks(struct arena *arena, const struct kernel_description *description);

/* The first function that the program defines for libraries or takes from them, and that matches
 * the extended pattern; or NULL. */
const char *program_uses(struct arena *arena, const char *program, const char *pattern);

/* For that: the C library's sources of random numbers. */
#define RANDOM_FUNCTIONS "@(rand|random|[dlm]rand48|arc4random*|getrandom|getentropy)"

#endif
