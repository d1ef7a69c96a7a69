/* Rounds of whole processes. A slice is one process, and they take turns as any slices do. */
#include "measure/order.h"
#include "measure/processes/entrants.h"
#include "measure/processes/hyperfine.h"

/* Hyperfine writes its whole export anew after each command, so it gets only a few at a time. */
enum { LAPS_AT_ONCE = 32 };

/* A process may be this many times slower than on its first run before the timeout begins. */
static const double LEEWAY = 4;

static bool run_steps(struct arena *arena, struct trial *trial, const struct heat *heat,
                      const struct order_step *steps, size_t count, struct bb_failure *failure)
{
    struct lap laps[LAPS_AT_ONCE];
    double allowance = trial->options.limits.timeout;

    for (size_t i = 0; i < count; i++) {
        const struct entrant *entrant = &heat->entrants[steps[i].index];
        laps[i] = (struct lap){entrant->words};
        allowance += LEEWAY * entrant->trial_case->pace.slice_seconds;
    }
    if (!hyperfine_time(arena, laps, count, allowance, failure))
        return false;
    for (size_t i = 0; i < count; i++) {
        const struct entrant *entrant = &heat->entrants[steps[i].index];
        struct round_times *times = &entrant->trial_case->rounds[trial->rounds_done];
        times->real[steps[i].slice] = laps[i].seconds;
        times->cpu[steps[i].slice] = laps[i].cpu_seconds;
        if (!laps[i].succeeded && !entrants_drop(trial, entrant, "failed in a round", "", failure))
            return false;
    }
    return true;
}

static bool run_heat(struct arena *arena, struct trial *trial, const struct heat *all,
                     struct bb_random *random, struct bb_failure *failure)
{
    struct order_case *cases = arena_alloc(arena, all->count, sizeof *cases);
    struct heat heat = {0};
    size_t count = 0;

    for (size_t i = 0; i < all->count; i++) {
        const struct trial_case *trial_case = all->entrants[i].trial_case;
        if (!trial_case->outsider && !trial_case_stands(trial_case))
            continue;
        cases[heat.count] = (struct order_case){
            trial_case->outsider ? trial->selection->module_count : trial_group(trial, trial_case),
            trial_case->pace.slices};
        *ARENA_PUSH(arena, heat.entrants, heat.count) = all->entrants[i];
    }
    if (heat.count == 0)
        return true;

    const struct order_step *steps = order_slices(arena, cases, heat.count, random, &count);
    for (size_t done = 0; done < count; done += LAPS_AT_ONCE)
        if (!run_steps(arena, trial, &heat, steps + done,
                       count - done < LAPS_AT_ONCE ? count - done : LAPS_AT_ONCE, failure))
            return false;
    return true;
}

static bool any_stands(const struct trial *trial)
{
    for (size_t i = 0; i < trial->case_count; i++)
        if (trial_case_stands(&trial->cases[i]))
            return true;
    return false;
}

bool trial_time_processes(struct trial *trial, struct bb_failure *failure)
{
    const struct progress progress = trial->options.progress;
    struct heat *heats = NULL;
    bool ran = entrants_prepare(trial, &heats, failure);

    trial->rounds_done = 0;
    while (ran && trial->rounds_done < trial->options.rounds && any_stands(trial)) {
        struct bb_random random = bb_random_stream(~trial->options.seed, trial->rounds_done);
        for (size_t i = 0; ran && i < trial->dataset_count; i++) {
            struct arena arena = {0};
            const double done =
                (double)trial->rounds_done + (double)i / (double)trial->dataset_count;
            progress.update(progress.context, "timing", done / (double)trial->options.rounds, 0);
            ran = run_heat(&arena, trial, &heats[i], &random, failure);
            arena_free(&arena);
        }
        trial->rounds_done += ran;
    }
    return ran;
}
