/* A benchmark has no reference, so one kernel's answers are recorded for the others to match. */
#include "onefile/answer.h"
#include "runner/tasks.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

enum { REPEATS_STEP = 32, ATTEMPTS = 3, LEAST_INPUTS = 4, USUAL_MOST_INPUTS = 2048 };

static const double LONGEST_LOOP_SECONDS = 1e-3;
/* So much work is more than a branch predictor can learn, whatever an input's size. */
static const double POOL_SECONDS = 10e-3;
/* An input that takes longer than this is not worth a second one. */
static const double LONG_SECONDS = 0.1;
static const size_t MOST_BYTES = (size_t)64 << 20;

static struct batch run_input(size_t input)
{
    struct batch batch = {.calls = 1};

    runner.next_input = input;
    if (!batch_run(&batch))
        runner_fail(JOB_REJECTED, "needs more than the memory budget");
    return batch;
}

/* Lowers `repeats` until an expression's loop is short; in coarse steps, so that noise seldom
 * changes the outcome. */
static void fit_repeats(void)
{
    struct job *job = runner.job;
    size_t repeats = batch_times_itself() ? 1 : job->repeats;
    double quickest = INFINITY;

    job->repeats = 1;
    for (size_t i = 0; repeats > 1 && (i == 0 || (i < ATTEMPTS && quickest < LONG_SECONDS)); i++)
        quickest = fmin(quickest, run_input(0).timing.seconds);
    while (repeats > 1 && (double)repeats * quickest > LONGEST_LOOP_SECONDS)
        repeats /= REPEATS_STEP;
    job->repeats = repeats;
}

void task_try(void)
{
    struct job *job = runner.job;

    fit_repeats();
    run_input(0);
    job->has_answer = runner.answer.size > 0;
    if (job->least_inputs < 2)
        return;
    const struct bb_buffer first = runner.answer;
    runner.answer = (struct bb_buffer){0};
    run_input(0);
    job->is_unsteady = !answer_same(bb_contents(&first), bb_contents(&runner.answer));
    free(first.data);
}

static bool wants_more(size_t count, double seconds, size_t bytes)
{
    if (!runner.job->facts.is_random || bytes >= MOST_BYTES ||
        bytes >= runner.job->memory_budget / 4)
        return false;
    return count < runner.job->least_inputs ||
           (count < USUAL_MOST_INPUTS && seconds < POOL_SECONDS) ||
           (count < LEAST_INPUTS && seconds < LONG_SECONDS);
}

static void append_to_store(struct bb_buffer *buffer)
{
    bb_append(buffer, -buffer->size % _Alignof(max_align_t));
    for (size_t done = 0; done < buffer->size;) {
        const ssize_t count =
            write(runner.job->store, (const char *)buffer->data + done, buffer->size - done);
        if (count <= 0)
            runner_fail(JOB_FAILED, "cannot write to memory: %s", strerror(errno));
        done += (size_t)count;
    }
    free(buffer->data);
}

void task_record(void)
{
    struct job *job = runner.job;
    const size_t start = (size_t)lseek(job->store, 0, SEEK_CUR);
    struct bb_buffer answers = {0};
    struct bb_buffer entries = {0};
    double seconds = 0;
    size_t count = 0;

    /* Once a pool is in use, a larger one must keep its repeats. */
    if (job->least_inputs == 0)
        fit_repeats();
    do {
        const struct batch batch = run_input(count++);
        const struct bb_bytes answer = bb_contents(&runner.answer);
        *(struct pool_entry *)bb_append(&entries, sizeof(struct pool_entry)) =
            (struct pool_entry){.items = job->facts.items > 0 ? job->facts.items : 1,
                                .expected = checksum(answer),
                                .keeps_answer = true,
                                .answer_offset = start + answers.size,
                                .answer_size = answer.size};
        if (answer.size > 0)
            memcpy(bb_append(&answers, answer.size), answer.data, answer.size);
        job->timing.items += batch.timing.items;
        seconds += batch.whole_seconds;
    } while (wants_more(count, seconds, answers.size + entries.size));
    append_to_store(&answers);
    job->pool = (struct pool){start + answers.size, count};
    append_to_store(&entries);
}
