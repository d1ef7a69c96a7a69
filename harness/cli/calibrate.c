#include "base/clock.h"
#include "base/machine.h"
#include "cli/cases.h"
#include "cli/progress.h"
#include "cli/sources.h"
#include "plan/selection.h"
#include "report/calibration.h"
#include "workflows/sensitivity.h"

struct calibration_run {
    const struct invocation *call;
    struct calibration calibration;
    struct progress progress;
    size_t *percents;
    size_t percent_count;
    size_t done;
    size_t total;
};

static bool choose_percents(struct calibration_run *run)
{
    const struct invocation *call = run->call;
    struct bb_setting setting = OPTIONS[OPTION_PLANT].setting;
    struct strings texts = call->arguments.given[OPTION_PLANT];

    setting.name = "--plant";
    if (texts.count == 0)
        strings_split(call->arena, &texts, setting.standard, ',');
    for (size_t i = 0; i < texts.count; i++) {
        struct bb_value value;
        if (!setting_parse(call->arena, &setting, texts.items[i], &value, call->failure))
            return false;
        *ARENA_PUSH(call->arena, run->percents, run->percent_count) = (size_t)value.number;
    }
    return true;
}

/* The amounts take turns, so that a noisy spell does not fall on one of them. */
static bool try_amounts(struct calibration_run *run, struct sensitivity *sensitivity,
                        struct calibrated_kernel *kernel)
{
    const int64_t start = clock_nanoseconds(CLOCK_MONOTONIC);
    const size_t attempts = run->calibration.trials * run->percent_count;
    size_t rounds = 0;

    if (run->percent_count == 0 || attempts == 0)
        return true;
    for (size_t i = 0; i < attempts; i++) {
        struct planting *planting = &kernel->plantings[i % run->percent_count];
        const size_t trial = i / run->percent_count;
        struct sensitivity_outcome outcome;
        progress_update(run->progress, "calibrating", (double)run->done++ / (double)run->total, 0);
        if (!sensitivity_trial(sensitivity, planting->percent, trial % 2 == 0, &outcome,
                               run->call->failure))
            return false;
        planting->verdicts[outcome.verdict]++;
        planting->ratios[trial] = outcome.ratio;
        rounds += outcome.rounds;
    }
    kernel->rounds = (rounds + attempts / 2) / attempts;
    kernel->seconds = clock_since(CLOCK_MONOTONIC, start) / (double)attempts;
    return true;
}

static bool calibrate_module(struct calibration_run *run, const struct catalog *selection,
                             const struct module *module)
{
    const struct invocation *call = run->call;
    struct arena *arena = call->arena;
    struct sensitivity sensitivity = {request_settings(call, selection),
                                      request_stop_rule(call, STOP_WHEN_SURE), module};
    struct builder builder;

    if (!sources_builder(call, &builder) ||
        !sensitivity_prepare(&builder, selection, request_sweep(call, false), &sensitivity,
                             call->failure))
        return false;

    struct calibrated_kernel *kernel =
        ARENA_PUSH(arena, run->calibration.kernels, run->calibration.kernel_count);
    *kernel = (struct calibrated_kernel){module->kernel->full_name, module->build->name,
                                         dataset_label(arena, sensitivity.sweep.datasets)};
    for (size_t i = 0; i < run->percent_count; i++)
        *ARENA_PUSH(arena, kernel->plantings, kernel->planting_count) = (struct planting){
            run->percents[i],
            .ratios = arena_alloc(arena, run->calibration.trials, sizeof(double))};
    return try_amounts(run, &sensitivity, kernel);
}

static enum status calibrate(const struct invocation *call)
{
    /* One kernel that lives on branches, and one on vectors. */
    const struct strings usual = STRINGS("life/marker", "life/bitslice_simd");
    const struct arguments *arguments = &call->arguments;
    struct calibration_run run = {call,
                                  {machine_cpu_name(call->arena),
                                   arguments->number[OPTION_THRESHOLD],
                                   (size_t)arguments->number[OPTION_TRIALS]},
                                  progress_start(call->arena)};
    struct catalog selection;

    if (!choose_percents(&run) ||
        !cases_select(call,
                      arguments->operands.count + arguments->files.count > 0 ? arguments->operands
                                                                             : usual,
                      &selection))
        return STATUS_TROUBLE;
    selection = selection_of_most_optimised(call->arena, &selection);
    if (!sources_build(call, &selection))
        return STATUS_TROUBLE;
    run.total = selection.kernel_count * run.percent_count * run.calibration.trials;

    bool finished = true;
    for (size_t i = 0; finished && i < selection.kernel_count; i++)
        finished = calibrate_module(&run, &selection, selection.modules[i]);
    progress_clear(run.progress);
    if (!finished)
        return STATUS_TROUBLE;
    (option_given(arguments, OPTION_JSON) ? calibration_print_json
                                          : calibration_print_text)(&call->page, &run.calibration);
    return STATUS_FINE;
}

const struct subcommand CALIBRATE_COMMAND = {
    .name = "calibrate",
    .operands = "[KERNELS]",
    .max_operands = SIZE_MAX,
    .options = SOURCE_OPTIONS | TAKES(BUILD) | TAKES(DATA) | TAKES(SET) | TAKES(SEED) |
               MEASURING_OPTIONS | TAKES(TRIALS) | TAKES(PLANT) | TAKES(JSON),
    .summary = "find the gate's false alarms and catches on this machine",
    .description = "Runs the gate on two copies of a kernel, again and again, with more work "
                   "planted in one.\nIn every other trial the base's code and data are shifted, as "
                   "by an edit before them.\nThe default kernels are life/marker and "
                   "life/bitslice_simd, in their most optimised build.",
    .examples = (const char *const[]){"--threshold 1",
                                      "sudoku/bitmask --plant 0,3 --trials 100 --json", NULL},
    .run = calibrate,
};
