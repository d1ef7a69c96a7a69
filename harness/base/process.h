/* The one way to start a program: from an argument vector, never through a shell. */
#ifndef BASE_PROCESS_H
#define BASE_PROCESS_H

#include "base/strings.h"

#include <sys/types.h>

struct process {
    pid_t id;
    int status; /* as waitpid gives it, once the process has ended */
    bool leads_group;
};

/*
 * Starts `words`, looked up on PATH. It reads nothing, what it prints goes to our standard error,
 * and it dies with us. It leads a process group, which is killed when it ends or we do.
 */
bool process_start(struct arena *arena, struct strings words, struct process *process,
                   struct bb_failure *failure);

struct process_setup {
    int out; /* descriptors; this one may be -1, for /dev/null */
    int err;
    const char *folder; /* to run in; NULL for ours */
    bool is_traced; /* it stops after the exec for us to trace it, unless the system forbids that */
    bool shares_group; /* it stays in our process group, and what it starts is not killed */
};

/* The same, as it is set up. */
bool process_start_as(struct arena *arena, struct strings words, struct process_setup setup,
                      struct process *process, struct bb_failure *failure);

/* A copy of this process, in such a group. In the copy, the id is 0. */
bool process_fork(struct process *process, struct bb_failure *failure);

/* Kills what is left of its group. process_wait and process_kill do that themselves. */
void process_end_group(const struct process *process);

struct process_ids {
    pid_t *items;
    size_t count;
};

/* Its children, their children and so on, as they are now. */
struct process_ids process_descendants(struct arena *arena, pid_t id);

/* A mapping in a process's memory. */
struct memory_region {
    uint64_t start;
    uint64_t end;
    bool is_code;
    const char *file; /* a path, a name such as "[vdso]", or "" */
    uint64_t offset;  /* of its start, in the file */
};

struct memory_regions {
    struct memory_region *items;
    size_t count;
};

/* None if the process has gone. */
struct memory_regions process_regions(struct arena *arena, pid_t id);

/* Waits for about that long at most, and tells whether the process has ended. */
bool process_wait(struct process *process, double seconds);

/* Ends a process that process_wait has not seen end. */
void process_kill(struct process *process);

/* Runs a program to its end in `folder` (NULL for ours), and fails unless it exits with 0. */
bool process_run(struct arena *arena, struct strings words, const char *folder,
                 struct bb_failure *failure);

/* What a process wrote to a file_in_arena, without the final newline. */
const char *process_printed(struct arena *arena, int descriptor);

struct process_output {
    bool succeeded;
    const char *out; /* both without their final newline */
    const char *err;
};

/* Runs a program to its end and keeps what it prints. A bad exit status is no failure. */
bool process_capture(struct arena *arena, struct strings words, struct process_output *output,
                     struct bb_failure *failure);

/* How an ended process ended, such as "Segmentation fault" or "exit status 3". */
const char *process_ending(struct arena *arena, const struct process *process);

/* Fails, naming the package and what needs it, unless the program is on PATH. */
bool process_require(const char *program, const char *package, const char *purpose,
                     struct bb_failure *failure);

/* The path of the running program. */
bool process_own_path(struct arena *arena, const char **path, struct bb_failure *failure);

/* From now on, SIGINT, SIGTERM and SIGHUP are only noted, so that work can stop safely. */
void process_defer_interrupts(void);

/* From now on, writing to a pipe that nobody reads fails, instead of ending the program. */
void process_outlive_readers(void);

/* The signal that was noted, or 0. */
int process_interrupt(void);

#endif
