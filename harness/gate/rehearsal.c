#include "gate/rehearsal.h"

#include "plan/selection.h"

#include <math.h>

/* Calls per slice. */
enum {
    HUNDRED = 100,     /* a multiple of this makes every percent a whole number of calls */
    SHORT_ENOUGH = 50, /* from here, rounding up at most doubles a slice */
    BEARABLE = 5,
};

/* The loader would take a second opening of one file for the first. */
static bool copy_module(struct arena *arena, const char *from, const char **to,
                        struct bb_failure *failure)
{
    const char *folder = NULL;
    int descriptor = -1;
    struct mapping original;
    struct draft draft;

    if (!file_temporary_folder(arena, &folder, failure) ||
        !file_open(arena, from, &descriptor, failure) ||
        !file_map(arena, descriptor, false, &original, failure))
        return false;
    *to = arena_format(arena, "%s/copy.so", folder);
    if (!draft_open(arena, *to, &draft, failure))
        return false;
    fwrite(original.data, 1, original.size, draft.out);
    return draft_commit(&draft, failure);
}

static bool verify_pair(struct arena *arena, const struct catalog *pair,
                        struct sweep_request request, struct trial_options options,
                        struct trial *trial, struct bb_failure *failure)
{
    struct sweep sweep;

    if (!sweep_expand(arena, pair, request, &sweep, failure))
        return false;
    if (sweep.count > 1)
        return bb_fail(
            failure, "calibrate works on one dataset: give one source, and one value per setting");
    if (!trial_prepare(arena, pair, sweep, options, trial, failure) ||
        !trial_verify(trial, failure))
        return false;
    for (const struct trial_case *entry = trial->cases; entry < trial->cases + 2; entry++) {
        const char *reason = entry->skipped ? entry->skipped : entry->module->skipped;
        if (!trial_case_stands(entry))
            return bb_fail(failure, "cannot calibrate with %s: %s", pair->kernels[0]->full_name,
                           reason ? reason : entry->module->fault.reason);
    }
    return true;
}

/* "KEY=VALUE" for half the first setting, or NULL if it is not to be halved. */
static const char *halved(struct arena *arena, const struct dataset *dataset)
{
    const struct bb_setting *setting = &dataset->family->descriptor->settings[0];

    if (dataset->file.content || !setting->name ||
        (setting->kind != BB_SIZE && setting->kind != BB_INTEGER))
        return NULL;
    const double half = floor(dataset->values[0].number / 2);
    return half < setting->min ? NULL : arena_format(arena, "%s=%.0f", setting->name, half);
}

/* The nearest pace with a multiple of a hundred calls, in batches no larger than before. */
static struct pace in_hundreds(struct pace pace)
{
    const double before = (double)pace_calls_per_slice(pace);

    if (pace.calls >= HUNDRED)
        pace.calls -= pace.calls % HUNDRED;
    else if (pace.batches == 1 && pace.calls >= SHORT_ENOUGH)
        pace.calls = HUNDRED;
    while (pace.calls < HUNDRED && HUNDRED % pace.calls != 0)
        pace.calls--;

    const size_t unit = pace.calls < HUNDRED ? HUNDRED / pace.calls : 1;
    pace.batches = unit * (size_t)fmax(1, round(before / (double)(unit * pace.calls)));
    pace.slice_seconds *= (double)pace_calls_per_slice(pace) / before;
    return pace;
}

bool rehearsal_prepare(struct arena *arena, const struct catalog *selection,
                       const struct module *module, struct sweep_request request,
                       struct trial_options options, size_t rounds, struct rehearsal *rehearsal,
                       struct bb_failure *failure)
{
    struct trial *trial = &rehearsal->trial;
    const struct module **modules = arena_alloc(arena, 2, sizeof(struct module *));
    struct catalog *pair = arena_alloc(arena, 1, sizeof *pair);
    const struct names given = request.assignments;
    const char *copy = NULL;
    const char *smaller = NULL;
    size_t calls = 0;

    if (!copy_module(arena, module->path, &copy, failure))
        return false;
    modules[0] = pairing_base(arena, module, copy);
    modules[1] = module;
    *pair = selection_of(arena, selection, modules, 2);
    do {
        if (!verify_pair(arena, pair, request, pairing_options(options), trial, failure))
            return false;
        pairing_match(trial, rounds);
        calls = pace_calls_per_slice(trial->cases[0].pace);
        const struct dataset *dataset = trial->datasets[0].dataset;
        smaller = smaller || !dataset->values[0].given ? halved(arena, dataset) : NULL;
        request.assignments = names_concat(arena, given, NAMES(smaller));
    } while (calls < SHORT_ENOUGH && smaller);

    if (calls < BEARABLE)
        return bb_fail(
            failure, "a call of %s is too long to plant 1%% more of them; choose a smaller dataset",
            module->kernel->full_name);
    trial->cases[0].pace = trial->cases[1].pace = in_hundreds(trial->cases[0].pace);
    return true;
}

bool rehearsal_attempt(struct rehearsal *rehearsal, size_t percent, enum verdict *verdict,
                       struct estimate *ratio, struct bb_failure *failure)
{
    struct trial trial = rehearsal->trial;
    struct pace *pace = &trial.cases[1].pace;
    struct arena arena = {0};
    struct changes changes = {0};

    trial.arena = &arena;
    trial.options.seed = bb_random_stream(trial.options.seed, rehearsal->attempts++).state >> 16;
    pace->planted_calls = pace_calls_per_slice(*pace) / HUNDRED * percent;
    bool judged = trial_time(&trial, failure) &&
                  pairing_judge(&arena, &trial, rehearsal->facts, 1, &changes, failure);
    if (judged && changes.items[0].reason)
        judged = bb_fail(failure, "cannot calibrate with %s: %s", changes.items[0].kernel,
                         changes.items[0].reason);
    if (judged) {
        *verdict = changes.items[0].verdict;
        *ratio = changes.items[0].ratio;
    }
    arena_free(&arena);
    return judged;
}
