/* Timing two Google Benchmark programs: how each pair is to be sampled, and then the rounds. */
#include "measure/backends/gbench.h"

#include "base/file.h"
#include "measure/backends/gbench_samples.h"
#include "measure/core_sharing.h"

#include <math.h>

/* The least seconds of calls: in a usual sample, in a look for rare costs, and in a sample of a
 * benchmark that has those. */
static const double SHORT_SECONDS = 0.02;
static const double LOOK_SECONDS = 0.1;
static const double LONG_SECONDS = 0.3;

/* A short sample stands for a long one if it gives the ratio to within so much, and the time to
 * within the second. Noise upsets a look too, but not every one, and mostly in both directions. */
static const double RATIO_TOLERANCE = 0.03;
static const double TIME_TOLERANCE = 0.2;
static const double BEYOND_NOISE = 0.1;
enum { MOST_LOOKS = 4 };

/* Whether short samples miss a flush, a rehash or a slow input that long ones take in. */
static bool find_rare_costs(struct arena *arena, const struct experiment *experiment,
                            struct benchmark_pair *pairs, size_t count, struct bb_failure *failure)
{
    for (size_t look = 0; count > 0 && look < MOST_LOOKS; look++) {
        struct benchmark_pair whole[MOST_PAIRS];
        size_t suspects = 0;
        if (!gbench_sample_pairs(arena, experiment, pairs, count, 0, LOOK_SECONDS, failure))
            return false;
        memcpy(whole, pairs, count * sizeof *pairs);
        if (!gbench_sample_pairs(arena, experiment, pairs, count, 0, SHORT_SECONDS, failure))
            return false;
        for (size_t i = 0; i < count; i++) {
            const double missed[2] = {log(whole[i].samples[0].cost / pairs[i].samples[0].cost),
                                      log(whole[i].samples[1].cost / pairs[i].samples[1].cost)};
            const double error = missed[0] - missed[1];
            const double tolerance =
                error * pairs[i].last_error < 0 ? BEYOND_NOISE : RATIO_TOLERANCE;
            pairs[i].last_error = error;
            if (both_are_active(&pairs[i]) &&
                (fabs(error) > tolerance || missed[0] > TIME_TOLERANCE))
                pairs[suspects++] = pairs[i];
        }
        count = suspects;
    }
    for (size_t i = 0; i < count; i++)
        for (size_t side = 0; side < 2; side++)
            ((struct benchmark_state *)pairs[i].sides[side]->state)->sample_seconds = LONG_SECONDS;
    return true;
}

static bool choose_turns(struct arena *arena, struct experiment *experiment,
                         const struct benchmark_pair *pair, struct bb_failure *failure)
{
    const struct limits *limits = &experiment->plan->settings.limits;
    struct benchmark_state *states[2] = {pair->sides[0]->state, pair->sides[1]->state};
    const bool needs_turns = states[0]->takes_turns || states[1]->takes_turns;
    bool clashes = false;

    for (size_t i = 0; !needs_turns && !clashes && i < 2; i++)
        if (!launch_may_clash(
                arena,
                gbench_launch(arena, &states[i]->command,
                              (struct gbench_run){gbench_filter(arena, &states[i]->command)}),
                limits->time_budget + limits->timeout, &clashes, failure))
            return false;
    states[0]->takes_turns = states[1]->takes_turns = needs_turns || clashes;
    strings_add_once(experiment->arena, &experiment->notes,
                     clashes ? "Benchmarks that write files or take ports took turns, so as not to "
                               "clash, and are compared by real time."
                     : needs_turns
                         ? "Benchmarks that have threads, wait, or ask for real or manual "
                           "time took turns, and are compared by that time."
                         : AT_ONCE_NOTE);
    return true;
}

/* The path of a program lies on its stack, and moves all that follows. Slashes lengthen it. */
static void match_lengths(struct arena *arena, struct command *shorter, const struct command *other)
{
    const char *path = shorter->words.items[0];
    const size_t length = strlen(other->words.items[0]);
    const char *name = basename(path);

    if (strlen(path) >= length || name == path)
        return;
    shorter->words = strings_concat(arena, shorter->words, (struct strings){0});
    shorter->words.items[0] = arena_format(
        arena, "%.*s%s%s", (int)(name - path), path,
        (char *)memset(arena_alloc(arena, length, 1), '/', length - strlen(path)), name);
}

/* A benchmark that gives the same error on both sides cannot run here, as for want of AVX-512. */
static void excuse_shared_error(struct arena *arena, struct experiment_case *const sides[2])
{
    const struct benchmark_state *states[2] = {sides[0]->state, sides[1]->state};

    if (!states[0]->error || !states[1]->error || strcmp(states[0]->error, states[1]->error) != 0)
        return;
    for (size_t i = 0; i < 2; i++) {
        sides[i]->target->fault = (struct fault){0};
        sides[i]->target->skipped =
            arena_format(arena, "both sides give the error: %s", states[i]->error);
    }
}

static void find_sides(const struct experiment *experiment, size_t comparison,
                       struct experiment_case *sides[2])
{
    sides[0] = &experiment->cases[experiment->plan->comparisons[comparison].baseline];
    sides[1] = &experiment->cases[experiment->plan->comparisons[comparison].subject];
}

bool gbench_cases_try(struct experiment *experiment, struct bb_failure *failure)
{
    const struct plan *plan = experiment->plan;
    const char *folder = NULL;
    bool ran = file_temporary_folder(experiment->arena, &folder, failure);

    for (size_t i = 0; ran && i < plan->case_count; i++) {
        struct experiment_case *measured = &experiment->cases[i];
        const struct target *target = measured->target->target;
        struct benchmark_state *state = measured->state =
            arena_alloc(experiment->arena, 1, sizeof *state);
        struct arena arena = {0};
        state->command = *target->command;
        state->out =
            arena_format(experiment->arena, "%s/%09zu.json", file_real_path(&arena, folder), i);
        progress_update(plan->settings.progress, "trying each benchmark",
                        (double)i / (double)plan->case_count, 0);
        ran = !case_is_active(measured) || gbench_try_alone(&arena, experiment, measured, failure);
        arena_free(&arena);
    }
    for (size_t i = 0; ran && i < plan->comparison_count; i++) {
        struct experiment_case *sides[2];
        find_sides(experiment, i, sides);
        excuse_shared_error(experiment->arena, sides);
    }
    return ran;
}

static bool prepare(struct experiment *experiment, struct bb_failure *failure)
{
    const struct plan *plan = experiment->plan;
    struct benchmark_pair *quick = NULL; /* whose calls are shorter than a look */
    size_t count = 0;
    bool ran = gbench_cases_try(experiment, failure);

    for (size_t i = 0; ran && i < plan->comparison_count; i++) {
        struct benchmark_pair pair = {0};
        struct arena arena = {0};
        find_sides(experiment, i, pair.sides);
        struct benchmark_state *states[2] = {pair.sides[0]->state, pair.sides[1]->state};
        for (size_t k = 0; k < 2; k++) {
            match_lengths(experiment->arena, &states[k]->command, &states[1 - k]->command);
            pair.sides[k]->result.placements = states[k]->command.placements;
        }
        states[0]->sample_seconds = states[1]->sample_seconds = SHORT_SECONDS;
        ran = !both_are_active(&pair) || choose_turns(&arena, experiment, &pair, failure);
        if (both_are_active(&pair) &&
            fmin(states[0]->call_seconds, states[1]->call_seconds) < LOOK_SECONDS)
            *ARENA_PUSH(experiment->arena, quick, count) = pair;
        arena_free(&arena);
    }
    for (size_t i = 0, gathered = 0; ran && i < count; i += gathered) {
        struct arena arena = {0};
        progress_update(plan->settings.progress, "looking for rare costs",
                        (double)i / (double)count, 0);
        gathered = gbench_gather_pairs(experiment, quick + i, count - i);
        ran = find_rare_costs(&arena, experiment, quick + i, gathered, failure);
        arena_free(&arena);
    }
    return ran;
}

/* Which side starts first changes from sample to sample, and for one placement from turn to turn.
 */
static bool take_turn(struct arena *arena, const struct experiment *experiment,
                      struct benchmark_pair *pairs, size_t count, struct bb_failure *failure)
{
    struct turn turns[2 * MOST_PAIRS] = {0};

    for (size_t i = 0; i < 2 * count; i++)
        turns[i] = turn_start(arena, experiment, pairs[i / 2].sides[i % 2]);
    for (size_t step = 0; step < turns->count && (count > 1 || both_are_active(pairs)); step++) {
        for (size_t i = 0; i < count; i++)
            pairs[i].first = (size_t)__builtin_parityll(
                pairs->sides[0]->result.round_count * turns->count + step);
        if (!gbench_sample_pairs(arena, experiment, pairs, count, turns->first + step,
                                 state_of(pairs)->sample_seconds, failure))
            return false;
        for (size_t i = 0; i < 2 * count; i++) {
            turns[i].costs[step] = pairs[i / 2].samples[i % 2].cost;
            turns[i].cpu_costs[step] = pairs[i / 2].samples[i % 2].cpu_cost;
        }
    }
    for (size_t i = 0; i < 2 * count; i++)
        if (both_are_active(&pairs[i / 2]))
            turn_keep(experiment, turns[i], pairs[i / 2].sides[i % 2]);
    return true;
}

/* The cases come in pairs. */
static bool take_round(struct arena *scratch, struct experiment *experiment,
                       struct experiment_case *const *cases, size_t case_count,
                       struct bb_failure *failure)
{
    const size_t count = case_count / 2;
    struct benchmark_pair *pairs = arena_alloc(scratch, count, sizeof *pairs);
    bool ran = true;

    for (size_t i = 0; i < count; i++)
        pairs[i] = (struct benchmark_pair){{cases[2 * i], cases[2 * i + 1]}};
    for (size_t i = 0, gathered = 0; ran && i < count; i += gathered) {
        struct arena arena = {0};
        experiment->ticker.tick(experiment->ticker.context, (double)i / (double)count);
        gathered = gbench_gather_pairs(experiment, pairs + i, count - i);
        ran = take_turn(&arena, experiment, pairs + i, gathered, failure);
        arena_free(&arena);
    }
    return ran;
}

const struct backend BACKEND_GBENCH = {&METRIC_TIME, NULL, prepare, take_round};
