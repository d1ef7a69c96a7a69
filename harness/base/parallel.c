#include "base/parallel.h"

#include "base/file.h"
#include "base/machine.h"
#include "base/process.h"

/* A wait ends as soon as any child does. This bounds the delay if one ended just before it. */
static const double WAIT_SECONDS = 0.005;

struct job_slot {
    struct parallel_job *job; /* NULL while the slot is free */
    struct arena arena;
    struct process process;
    int output;
};

struct queue {
    struct arena *arena;
    struct parallel_job *jobs;
    size_t count; /* is cut to `started` by a failed job */
    size_t started;
    size_t ended;
};

static void release(struct job_slot *slot)
{
    arena_free(&slot->arena);
    *slot = (struct job_slot){0};
}

static bool start(struct job_slot *slot, struct parallel_job *job, struct bb_failure *failure)
{
    if (file_in_arena(&slot->arena, &slot->output, failure) &&
        process_start_as(&slot->arena, job->words,
                         (struct process_setup){slot->output, slot->output, .folder = job->folder},
                         &slot->process, failure))
        slot->job = job;
    return slot->job != NULL;
}

static void finish(struct queue *queue, struct job_slot *slot)
{
    struct parallel_job *job = slot->job;

    job->has_ended = true;
    job->succeeded = slot->process.status == 0;
    job->printed = process_printed(queue->arena, slot->output);
    queue->ended++;
    if (!job->succeeded && !job->may_fail)
        queue->count = queue->started;
    release(slot);
}

/* Collects the jobs that have ended, and fills the free slots. */
static bool advance(struct queue *queue, struct job_slot *slots, size_t slot_count,
                    struct bb_failure *failure)
{
    double seconds = WAIT_SECONDS;

    for (struct job_slot *slot = slots; slot < slots + slot_count; slot++)
        if (!slot->job && queue->started < queue->count &&
            !start(slot, &queue->jobs[queue->started++], failure))
            return false;
    for (struct job_slot *slot = slots; slot < slots + slot_count; slot++) {
        if (!slot->job)
            continue;
        if (process_wait(&slot->process, seconds))
            finish(queue, slot);
        seconds = 0;
    }
    return !process_interrupt() || bb_fail(failure, "interrupted");
}

bool parallel_run(struct arena *arena, struct parallel_job *jobs, size_t count,
                  struct progress progress, const char *stage, struct bb_failure *failure)
{
    const size_t slot_count = machine_core_count();
    struct job_slot *slots = arena_alloc(arena, slot_count, sizeof *slots);
    struct queue queue = {arena, jobs, count};
    bool ran = true;

    while (ran && queue.ended < queue.count) {
        progress_update(progress, stage, (double)queue.ended / (double)count, 0);
        ran = advance(&queue, slots, slot_count, failure);
    }
    for (struct job_slot *slot = slots; slot < slots + slot_count; slot++) {
        if (slot->job)
            process_kill(&slot->process);
        release(slot);
    }
    return ran;
}
