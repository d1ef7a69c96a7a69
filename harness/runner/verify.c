/* Checking a kernel on every input of a pool, within the budgets. */
#include "runner/allocations.h"
#include "runner/tasks.h"

#include <math.h>
#include <sys/resource.h>

enum { LATER_CALLS = 3 };
static const double SUSPECT_RATIO = 4;
/* Generous prices for a first call: of cold caches and lazy binding, and of each page fault. */
static const double COLD_SECONDS = 100e-6;
static const double SECONDS_PER_FAULT = 3e-6;
/* Quicker edge cases are all checked, however small the time budget is. */
static const double LONG_EDGE_CASE_SECONDS = 0.1;

void skip_for_memory(void)
{
    runner.job->is_too_large = true;
    snprintf(runner.job->skipped, sizeof runner.job->skipped,
             "needs %zu MiB or more, over the budget of %zu MiB; raise --memory-budget",
             (runner.workspace->wanted >> 20) + 1, runner.workspace->limit >> 20);
}

static void skip_for_time(const char *verb, double seconds)
{
    snprintf(runner.job->skipped, sizeof runner.job->skipped,
             "one call %s %.*f s, over the budget of %g s; raise --time-budget", verb,
             seconds < 10 ? 3 : 0, seconds, runner.job->time_budget);
}

static double items_of(size_t index)
{
    return (double)pool_entry(runner.store, runner.job->pool, index)->items;
}

void task_edge_cases(void)
{
    struct job *job = runner.job;
    double seconds = 0;
    double items = 0;
    size_t over_budget = 0; /* calls in a row */

    for (size_t i = 0; i < job->pool.count; i++) {
        struct batch batch = {.calls = 1, .fenced = true};
        if (!batch_run(&batch)) {
            skip_for_memory();
            return;
        }
        const double taken = batch.timing.seconds;
        const double per_item = taken / items_of(i);
        over_budget = taken > job->time_budget ? over_budget + 1 : 0;
        /* An edge case can be far larger than the inputs that the user asked for. */
        if (over_budget > 1 && taken > LONG_EDGE_CASE_SECONDS && per_item > job->affordable_speed) {
            skip_for_time("on an edge case takes", taken);
            return;
        }
        seconds += taken;
        items += items_of(i);
        job->speed =
            (struct speed){i == 0 ? per_item : fmin(job->speed.best, per_item), seconds / items};
    }
}

/*
 * How many times as long as a later call the quickest first call on an input took, if that is more
 * than warm caches and a trained branch predictor explain; or else 0.
 */
static double first_call_ratio(double quickest_first)
{
    /* The only first call there was may also have paid for things that happen once. */
    const double suspect = runner.job->pool.count > 1 ? SUSPECT_RATIO : 2 * SUSPECT_RATIO;
    double slowest_later = 0;

    for (size_t i = 0; i < LATER_CALLS && !runner.family.rescan && quickest_first > 0; i++) {
        struct batch batch = {.calls = 1, .expected_seconds = quickest_first};
        if (!batch_run(&batch) || batch.timing.seconds * suspect > quickest_first)
            return 0;
        slowest_later = fmax(slowest_later, batch.timing.seconds);
    }
    return slowest_later > 0 ? quickest_first / slowest_later : 0;
}

/* On the first input, once more: what a kernel sets up only once is not timed, and not counted. */
static void count_allocations(double seconds)
{
    struct allocation_tally *allocations = &runner.job->verification.allocations;

    runner.next_input = 0;
    batch_run(&(struct batch){.calls = 1, .expected_seconds = seconds, .allocations = allocations});
    allocations->calls /= (double)runner.job->repeats;
    allocations->bytes /= (double)runner.job->repeats;
}

/* After a benchmark's call on that input. */
static void keep_facts(size_t input)
{
    struct verification *found = &runner.job->verification;
    const struct sample_facts *facts = &runner.job->facts;

    if (input == 0) {
        const bool is_expected = pool_answer(runner.store, runner.job->pool, 0).size > 0;
        found->unverified = is_expected ? runner.answer.size == 0 : !facts->is_checked;
    }
    if (input >= COUNTED_INPUTS)
        return;
    for (const struct named_count *count = facts->counts;
         count < facts->counts + facts->count_count; count++) {
        size_t index = 0;
        while (index < found->count_count && strcmp(found->counts[index].name, count->name) != 0)
            index++;
        if (index == MOST_COUNTS)
            continue;
        found->count_count += index == found->count_count;
        memcpy(found->counts[index].name, count->name, NAME_BYTES);
        found->counts[index].values[input] = count->value;
    }
}

static void keep_sizes(void)
{
    struct verification *found = &runner.job->verification;
    const struct bb_family *family = &runner.family;
    const struct bb_bytes input = pool_input(runner.store, runner.job->pool, 0);

    found->input_bytes = workspace_input_bytes(runner.workspace);
    found->extra_bytes = runner.head.extra_bytes + runner.workspace->scratch_bytes +
                         (family->extra_bytes ? family->extra_bytes(runner.kernel, input) : 0);
    if (family->traffic)
        found->traffic = family->traffic(runner.kernel, input);
}

static int64_t page_faults(void)
{
    struct rusage usage = {0};

    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_minflt + usage.ru_majflt;
}

/* Of a first call on an input. */
struct first_calls {
    double seconds; /* these two are means */
    double whole_seconds;
    double quickest;
};

static bool check_pool(struct first_calls *calls)
{
    const struct job *job = runner.job;
    const int64_t faults = page_faults();

    for (size_t done = 1; done <= job->pool.count; done++) {
        struct batch batch = {.calls = 1, .expected_seconds = job->speed.typical * items_of(0)};
        if (!batch_run(&batch)) {
            skip_for_memory();
            return false;
        }
        calls->seconds += (batch.timing.seconds - calls->seconds) / (double)done;
        calls->whole_seconds += (batch.whole_seconds - calls->whole_seconds) / (double)done;
        calls->quickest = fmin(calls->quickest, batch.timing.seconds);
        if (runner.is_benchmark)
            keep_facts(done - 1);
        /* The first call alone may have been slow for things that happen once. */
        if (done > 1 && done < job->pool.count && calls->whole_seconds > job->time_budget &&
            batch.whole_seconds > job->time_budget) {
            skip_for_time("takes", calls->whole_seconds);
            return false;
        }
    }
    /* The only first call is also the first of the process. */
    if (job->pool.count == 1)
        calls->quickest -= COLD_SECONDS + SECONDS_PER_FAULT * (double)(page_faults() - faults);
    return true;
}

void task_verify(void)
{
    struct job *job = runner.job;
    struct verification *found = &job->verification;
    struct first_calls calls = {.quickest = INFINITY};

    /* Small inputs are a rough guide, so a case near the budget gets its try. */
    if (job->speed.best * items_of(0) > 2 * job->time_budget) {
        skip_for_time("would take about", job->speed.best * items_of(0));
        return;
    }
    if (!check_pool(&calls))
        return;
    keep_sizes();
    if (job->task == JOB_CALIBRATE && calls.whole_seconds > job->time_budget) {
        skip_for_time("takes", calls.whole_seconds);
        return;
    }
    if (job->counts_allocations && allocations_can_count(job->uses_new))
        count_allocations(calls.whole_seconds);
    if (job->task == JOB_CALIBRATE) {
        found->first_call_ratio = first_call_ratio(calls.quickest);
        job->plan = calibrate(calls.seconds / fmax(1, found->first_call_ratio),
                              calls.whole_seconds / fmax(1, found->first_call_ratio));
    }
    found->private_bytes = runner_private_bytes();
}
