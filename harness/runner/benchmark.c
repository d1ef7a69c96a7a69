#include "runner/benchmark.h"

#include "boardbench_sample.h"
#include "onefile/answer.h"
#include "runner/region.h"

#include <math.h>
#include <sched.h>

/* A float has 7 digits and a double 16. A sum of many loses some of them with its order. */
static const double FLOAT_TOLERANCE = 1e-4;
static const double DOUBLE_TOLERANCE = 1e-9;

enum { WORDS_PER_STEP = 64, SPINS_PER_YIELD = 1000 };

enum clock_state { NOT_STARTED, RUNNING, STOPPED };

struct staged {
    struct bb_sample sample;
    uint64_t seed;
    struct bb_random word_stream; /* after the words that are made */
    uint64_t noise_blocks;
    _Atomic enum clock_state clock;
    bool is_threaded;      /* BB_TIME_THREADS is running */
    atomic_size_t arrived; /* threads, at its start and at its end */
    atomic_size_t finished;
};

/* The header's calls take no context. A batch has one body at most, so one buffer serves. */
static struct staged *current;
static struct bb_buffer more_words;
static struct bb_buffer body_answer;
static size_t words_used; /* by the last body, and so made beforehand for the next */

static _Noreturn void misuse(const char *reason)
{
    runner.job->facts.is_misuse = true;
    runner_fail(JOB_REJECTED, "%s", reason);
}

static void fill_words(uint64_t *words, size_t count, struct bb_random *stream)
{
    struct bb_random local = *stream;

    for (size_t i = 0; i < count; i++)
        words[i] = bb_random_bits(&local);
    *stream = local;
}

/* The words before them have all been taken, so they need not be kept. */
static void make_words(size_t count)
{
    struct bb_sample *sample = &current->sample;

    words_used += sample->word_count;
    more_words.size = 0;
    uint64_t *words = bb_append(&more_words, count * sizeof *words);
    fill_words(words, count, &current->word_stream);
    sample->words = words;
    sample->word_count = count;
    sample->next_word = 0;
}

static void add_words(void)
{
    if (current->is_threaded)
        misuse("calls bb_u64 within BB_TIME_THREADS; make the inputs before the block");
    make_words(WORDS_PER_STEP);
}

static void *take(size_t bytes)
{
    return runner.workspace->calls.take(&runner.workspace->calls, bytes);
}

static void *noise(size_t size)
{
    if (current->clock == RUNNING)
        misuse("calls bb_noise where it is timed; make the input before BB_TIME, in a BB_BENCH");

    struct bb_random stream = bb_random_stream(current->seed, ++current->noise_blocks);
    uint64_t *words = take(size);
    const size_t count = size / sizeof *words;
    const uint64_t last = bb_random_bits(&stream);
    fill_words(words, count, &stream);
    memcpy(words + count, &last, size % sizeof last);
    runner.job->facts.is_random = true;
    return words;
}

static const void *file(size_t *size)
{
    runner.job->facts.reads_file = true;
    if (!runner.job->benchmark.has_file)
        runner_fail(JOB_REJECTED, "calls bb_file, which needs --data FILE");
    if (size)
        *size = runner.job->benchmark.file_size;
    return (const char *)runner.store + runner.job->file_offset;
}

static bool is_name(const char *name)
{
    return *name != '\0' && strlen(name) < NAME_BYTES;
}

static bool is_word(const char *word)
{
    return is_name(word) && !strpbrk(word, "=,/ ");
}

static void list_words(const char *const *words, char list[WORDS_BYTES])
{
    size_t length = 0;

    for (const char *const *word = words; *word; word++) {
        for (const char *const *earlier = words; earlier < word; earlier++)
            if (strcmp(*earlier, *word) == 0)
                misuse("gives bb_choice the same word twice");
        if (!is_word(*word) || length + strlen(*word) + 2 > WORDS_BYTES)
            misuse("gives bb_choice a word that is empty, is over 47 bytes, has a space or one of "
                   "= , / or makes the words over 398 bytes in all");
        length += (size_t)snprintf(list + length, WORDS_BYTES - length, "%s%s",
                                   word == words ? "" : ",", *word);
    }
}

static int64_t param(const char *name, int64_t standard, const char *const *words)
{
    const struct onefile_input *input = &runner.job->benchmark;
    struct sample_facts *facts = &runner.job->facts;

    for (size_t i = 0; i < input->param_count; i++)
        if (strcmp(input->params[i].name, name) == 0)
            return input->params[i].value;
    for (size_t i = 0; i < facts->param_count; i++)
        if (strcmp(facts->params[i].name, name) == 0)
            return facts->params[i].standard;
    if (!is_word(name) || facts->param_count == MOST_PARAMS)
        misuse("calls bb_param or bb_choice with a name that is empty, is over 47 bytes, has a "
               "space or one of = , / or is its 17th");
    struct asked_param *added = &facts->params[facts->param_count++];
    snprintf(added->name, sizeof added->name, "%s", name);
    added->standard = standard;
    if (words)
        list_words(words, added->words);
    return standard;
}

static void answer(const void *data, size_t size, enum bb_number_type type, double tolerance,
                   bool of_largest)
{
    if (current->clock == RUNNING)
        misuse("gives an answer where it is timed; call bb_answer after BB_TIME, in a BB_BENCH");
    if (!(tolerance >= 0) || isinf(tolerance))
        misuse("gives an answer with a tolerance below 0, or no number; give a share such as 1e-6");
    answer_add(&body_answer, (struct numbers){{data, size}, type, tolerance, of_largest});
}

static void count(const char *name, double value)
{
    struct sample_facts *facts = &runner.job->facts;
    size_t index = 0;

    while (index < facts->count_count && strcmp(facts->counts[index].name, name) != 0)
        index++;
    if (!is_name(name) || index == MOST_COUNTS)
        misuse("calls bb_count with a name that is empty, is over 47 bytes or is its 9th");
    if (!(value >= 0 && value <= (double)UINT64_MAX))
        runner_fail(JOB_REJECTED, "gave bb_count a figure below 0, or no number");
    if (index == facts->count_count) {
        facts->counts[facts->count_count++] = (struct named_count){0};
        snprintf(facts->counts[index].name, NAME_BYTES, "%s", name);
    }
    facts->counts[index].value += value;
}

static void fail(const char *condition)
{
    runner_fail(JOB_REJECTED, "failed bb_check(%.150s)", condition);
}

static void check_not_started(void)
{
    if (current->clock != NOT_STARTED)
        misuse("runs BB_TIME twice; give each timed block a BB_BENCH of its own, and put any loop "
               "inside it");
}

static void start(void)
{
    check_not_started();
    atomic_store_explicit(&current->clock, RUNNING, memory_order_relaxed);
    region_start();
}

static void stop(void)
{
    region_stop();
    atomic_store_explicit(&current->clock, STOPPED, memory_order_relaxed);
}

/* The last thread to arrive starts the clock. The others spin, since waking them would be timed. */
static void start_thread(size_t team)
{
    struct staged *staged = current;

    check_not_started();
    if (team != staged->sample.threads)
        misuse("has BB_TIME_THREADS within a parallel region, or OpenMP gave it too few threads");
    if (++staged->arrived == team) {
        staged->is_threaded = true;
        staged->sample.word_count = staged->sample.next_word;
        region_start();
        staged->clock = RUNNING;
    }
    for (size_t spins = 1; staged->clock == NOT_STARTED; spins++)
        if (spins % SPINS_PER_YIELD == 0)
            sched_yield();
}

static void stop_thread(void)
{
    if (++current->finished < current->sample.threads)
        return;
    stop();
    current->is_threaded = false;
}

static void run_body(const struct bb_benchmark *kernel, struct staged *staged)
{
    struct sample_facts *facts = &runner.job->facts;
    const size_t words_wanted = words_used;

    facts->is_random = false;
    facts->count_count = words_used = body_answer.size = 0;
    *kernel->sample = &staged->sample;
    current = staged;
    make_words(words_wanted);
    kernel->body();
    words_used += staged->sample.next_word;
    facts->is_random = facts->is_random || words_used > 0;
    if (staged->clock == NOT_STARTED)
        misuse("has no BB_TIME block, or does not reach it; write BB_TIME { ... } round what is to "
               "be timed");
    if (staged->clock == RUNNING)
        misuse("leaves its BB_TIME block early, by break, return or goto");
}

static void *stage(const void *kernel, struct bb_bytes input, struct bb_workspace *workspace)
{
    struct bb_random random =
        bb_random_stream(runner.job->benchmark.seed, *(const size_t *)input.data);
    const uint64_t seed = bb_random_bits(&random);
    struct staged *staged = take(sizeof *staged);

    *staged = (struct staged){{.add_words = add_words,
                               .repeats = runner.job->repeats,
                               .threads = workspace->threads,
                               .noise = noise,
                               .file = file,
                               .param = param,
                               .answer = answer,
                               .count = count,
                               .fail = fail,
                               .start = start,
                               .stop = stop,
                               .start_thread = start_thread,
                               .stop_thread = stop_thread},
                              seed,
                              bb_random_stream(seed, 0)};
    if (!benchmark_is_expression(kernel)) {
        run_body(kernel, staged);
        return staged;
    }
    uint64_t *words = take(BB_MOST_REPEATS * sizeof *words);
    fill_words(words, BB_MOST_REPEATS, &staged->word_stream);
    staged->sample.words = words;
    staged->sample.word_count = BB_MOST_REPEATS;
    staged->sample.values = take(2 * runner.job->repeats * sizeof *words);
    staged->clock = RUNNING;
    runner.job->facts.is_random = true;
    return staged;
}

static void run(const void *kernel, void *staged)
{
    const struct bb_benchmark *benchmark = kernel;

    if (!benchmark->is_expression)
        return;
    current = staged;
    *benchmark->sample = &current->sample;
    benchmark->body();
}

/* Whether the upper halves of wide integers say more than the lower ones' signs, or than 0. */
static bool needs_upper_halves(const struct bb_sample *sample)
{
    const uint64_t *upper = sample->values + sample->repeats;

    for (size_t i = 0; sample->is_wide && i < sample->repeats; i++)
        if (upper[i] != 0 && (upper[i] != UINT64_MAX || (int64_t)sample->values[i] >= 0))
            return true;
    return false;
}

static void collect_values(const struct bb_sample *sample, struct bb_buffer *collected)
{
    const struct bb_bytes values = {sample->values, sample->repeats * sizeof *sample->values};

    if (sample->value_type != BB_INT64)
        answer_add(collected, (struct numbers){values, BB_DOUBLE,
                                               sample->value_type == BB_FLOAT ? FLOAT_TOLERANCE
                                                                              : DOUBLE_TOLERANCE});
    else
        answer_add(collected, (struct numbers){values, BB_INT64});
    if (needs_upper_halves(sample))
        answer_add(collected,
                   (struct numbers){{sample->values + sample->repeats, values.size}, BB_INT64});
}

static void collect(const void *kernel, const void *staged, struct bb_buffer *collected)
{
    const struct bb_sample *sample = &((const struct staged *)staged)->sample;
    struct sample_facts *facts = &runner.job->facts;

    if (benchmark_is_expression(kernel))
        collect_values(sample, collected);
    else if (body_answer.size > 0)
        memcpy(bb_append(collected, body_answer.size), body_answer.data, body_answer.size);
    facts->items = sample->items;
    facts->is_checked = sample->is_checked;
    if (!sample->unit || facts->unit[0] != '\0')
        return;
    if (!is_name(sample->unit) || strpbrk(sample->unit, "\n\r\t"))
        misuse("calls bb_unit with a word that is empty, is over 47 bytes or is not on one line");
    snprintf(facts->unit, sizeof facts->unit, "%s", sample->unit);
}

bool benchmark_is_expression(const void *kernel)
{
    return ((const struct bb_benchmark *)kernel)->is_expression;
}

const struct bb_family BENCHMARK_FAMILY = {.contract = BB_BENCHMARK_CONTRACT,
                                           .kernel_size = sizeof(struct bb_benchmark),
                                           .stage = stage,
                                           .run = run,
                                           .collect = collect,
                                           .same = answer_same};
