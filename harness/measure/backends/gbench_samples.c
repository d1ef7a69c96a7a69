#include "measure/backends/gbench_samples.h"

#include "base/machine.h"
#include "formats/import.h"
#include "measure/gbench.h"

#include <glib.h>
#include <math.h>
#include <sys/resource.h>

/* The least seconds of calls in a first run. */
static const double TRIAL_SECONDS = 0.005;

/* A process may be this many times slower than expected before the timeout begins. */
static const double LEEWAY = 4;

static struct launch launch_of(struct arena *arena, const struct benchmark_state *state,
                               double seconds, struct strings launcher)
{
    return gbench_launch(
        arena, &state->command,
        (struct gbench_run){gbench_filter(arena, &state->command), seconds, state->out, launcher});
}

/* The times of a process that has ended; or NULL, and then the case is no longer active. */
static struct results *times_of(struct arena *arena, const struct experiment *experiment,
                                const struct experiment_case *measured,
                                const struct supervised *ran)
{
    struct benchmark_state *state = measured->state;
    const struct gbench_result result = gbench_read(arena, state->out, &state->command);

    if (ran->overdue) {
        program_drop(experiment, measured, "hung; if it only takes long, raise --timeout", "");
    } else if (!ran->succeeded) {
        program_drop(experiment, measured, arena_format(arena, "ended badly (%s)", ran->ending),
                     ran->err);
    } else if (!result.times && !result.complaint) {
        program_drop(experiment, measured, "wrote no results", ran->err);
    } else if (result.failed) {
        state->error = arena_copy(experiment->arena, result.complaint);
        program_drop(experiment, measured,
                     arena_format(arena, "gave an error: %s", result.complaint), "");
    } else if (!result.times) {
        measured->target->skipped = arena_copy(experiment->arena, result.complaint);
    }
    return case_is_active(measured) ? result.times : NULL;
}

static double cpu_seconds(const struct rusage *usage)
{
    return (double)(usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) +
           1e-6 * (double)(usage->ru_utime.tv_usec + usage->ru_stime.tv_usec);
}

/* A process gives up the core a few times as it starts and ends. Any more are waits of its own. */
static bool needs_real_time(const struct result_case *times, const struct rusage *before,
                            double seconds)
{
    enum { USUAL_WAITS = 3 };
    const double busy_share = times->rounds[0].cpu_cost / times->rounds[0].cost;
    struct rusage after;

    getrusage(RUSAGE_CHILDREN, &after);
    return !times->cpu_time_counts || busy_share < 0.1 ||
           (busy_share < 0.98 && after.ru_nvcsw - before->ru_nvcsw > USUAL_WAITS) ||
           cpu_seconds(&after) - cpu_seconds(before) > 1.1 * seconds;
}

bool gbench_try_alone(struct arena *arena, const struct experiment *experiment,
                      struct experiment_case *measured, struct bb_failure *failure)
{
    const struct limits *limits = &experiment->plan->settings.limits;
    struct benchmark_state *state = measured->state;
    const struct launch launch = launch_of(arena, state, TRIAL_SECONDS, (struct strings){0});
    struct supervised ran;
    struct rusage before;

    getrusage(RUSAGE_CHILDREN, &before);
    if (!program_select_own(&state->command, failure) ||
        !supervise_together(arena, &launch, 1, limits->time_budget + limits->timeout,
                            (struct ticker){0}, &ran, failure))
        return false;
    const struct results *results = times_of(arena, experiment, measured, &ran);
    if (!results)
        return true;
    const struct result_case *times = results->datasets->cases;
    state->trial_seconds = ran.seconds;
    state->call_seconds = times->rounds[0].cost;
    state->takes_turns = needs_real_time(times, &before, ran.seconds);
    measured->result.threads = fmax(1, times->threads);
    return true;
}

/* Leaves the samples as they are if a side went wrong, which is then no longer active. */
static void read_pair(struct arena *arena, const struct experiment *experiment,
                      struct benchmark_pair *pair, const struct supervised ran[2])
{
    struct results *times[2];

    for (size_t i = 0; i < 2; i++)
        times[i] = times_of(arena, experiment, pair->sides[i], &ran[i ^ pair->first]);
    if (!times[0] || !times[1])
        return;
    google_align_threads(arena, times[0], 1, times[1], 1);
    for (size_t i = 0; i < 2; i++) {
        /* A benchmark may ask for repetitions, which all make the same number of calls. */
        const struct result_case *own = times[i]->datasets->cases;
        const double count = (double)own->round_count;
        pair->samples[i] = (struct benchmark_sample){0};
        for (const struct result_round *at = own->rounds; at < own->rounds + own->round_count;
             at++) {
            pair->samples[i].cost +=
                (state_of(pair)->takes_turns ? at->cost : at->cpu_cost) / count;
            pair->samples[i].cpu_cost += at->cpu_cost / count;
        }
        pair->sides[i]->plan = (struct slice_plan){1, 1, (size_t)fmax(1, own->iterations),
                                                   .slice_seconds = ran[i ^ pair->first].seconds};
    }
}

/* What starts a program on the `index`th allowed core from ours on. */
static struct strings on_core(struct arena *arena, const struct cores *cores, size_t index)
{
    struct strings words = {0};
    size_t core = 0;

    while (core < CPU_SETSIZE && !CPU_ISSET(core, &cores->pinned))
        core++;
    while (index > 0)
        index -= CPU_ISSET(core = (core + 1) % CPU_SETSIZE, &cores->allowed) != 0;
    strings_split(arena, &words, arena_format(arena, "taskset -c %zu", core), ' ');
    return words;
}

bool gbench_sample_pairs(struct arena *arena, const struct experiment *experiment,
                         struct benchmark_pair *pairs, size_t count, size_t placement,
                         double seconds, struct bb_failure *failure)
{
    const bool takes_turns = state_of(pairs)->takes_turns;
    const size_t at_once = takes_turns ? 1 : 2 * count;
    struct launch launches[2 * MOST_PAIRS];
    struct supervised ran[2 * MOST_PAIRS];
    double allowance = experiment->plan->settings.limits.timeout;
    struct cores cores;
    bool started = true;

    machine_pin(&cores);
    machine_spread(&cores, true);
    for (size_t i = 0; started && i < 2 * count; i++) {
        const struct benchmark_state *state = pairs[i / 2].sides[i % 2 ^ pairs[i / 2].first]->state;
        launches[i] = launch_of(arena, state, seconds,
                                takes_turns ? (struct strings){0} : on_core(arena, &cores, i / 2));
        allowance += LEEWAY * seconds / TRIAL_SECONDS * state->trial_seconds;
        started = program_select(&state->command, placement, failure);
    }
    for (size_t i = 0; started && i < 2 * count; i += at_once)
        started = supervise_together(arena, &launches[i], at_once, allowance, (struct ticker){0},
                                     &ran[i], failure);
    for (size_t i = 0; started && i < count; i++)
        read_pair(arena, experiment, &pairs[i], &ran[2 * i]);
    return started;
}

size_t gbench_gather_pairs(const struct experiment *experiment, struct benchmark_pair *pairs,
                           size_t count)
{
    const struct benchmark_state *leader = state_of(pairs);
    const size_t most = leader->takes_turns ? 1 : MIN(experiment->cores, MOST_PAIRS);
    size_t gathered = 1;

    for (size_t i = 1; i < count && gathered < most; i++) {
        const struct benchmark_pair pair = pairs[i];
        if (state_of(&pair)->takes_turns ||
            state_of(&pair)->sample_seconds != leader->sample_seconds ||
            pair.sides[0]->result.round_count != pairs->sides[0]->result.round_count)
            continue;
        pairs[i] = pairs[gathered];
        pairs[gathered++] = pair;
    }
    return gathered;
}
