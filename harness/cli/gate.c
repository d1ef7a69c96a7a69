#include "cli/progress.h"
#include "cli/request.h"
#include "cli/sources.h"
#include "gate/git.h"
#include "gate/lineup.h"
#include "gate/pairing.h"
#include "measure/machine.h"
#include "report/changes/changes.h"
#include "report/units.h"
#include "system/pattern.h"

#define TRAILER "Bench-Accept"

static const struct {
    enum option option;
    void (*print)(const struct page *page, const struct change_report *report);
} FILES[] = {{OPTION_MARKDOWN, changes_print_markdown}, {OPTION_JUNIT, changes_print_junit}};

/* Without a report, this only finds out whether the files can be written. */
static bool write_files(const struct invocation *call, const struct change_report *report)
{
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++) {
        const char *path = option_given(&call->arguments, FILES[i].option);
        struct draft draft;
        if (!path)
            continue;
        if (!draft_open(call->arena, path, &draft, call->failure))
            return false;
        if (!report) {
            draft_discard(&draft);
            continue;
        }
        FILES[i].print(&(struct page){call->arena, draft.out, false}, report);
        if (!draft_commit(&draft, call->failure))
            return false;
    }
    return true;
}

static bool line_up(const struct invocation *call, struct lineup *lineup)
{
    const struct arguments *arguments = &call->arguments;
    const struct lineup_request request = {
        option_given(arguments, OPTION_BASE), arguments->given[OPTION_SOURCE],
        request_patterns(call, arguments->operands), arguments->given[OPTION_BUILD]};
    struct workshop workshop;

    if (!request.base)
        return bb_fail(call->failure,
                       "the gate needs a revision to compare with, as in --base origin/main");
    if (arguments->number[OPTION_METRIC] == METRIC_PROCESS)
        return bb_fail(call->failure,
                       "the gate compares time or instructions; only run takes --metric process");
    if (!sources_workshop(call, &workshop))
        return false;
    const bool made = lineup_make(&workshop, request, lineup, call->failure);
    sources_finish(&workshop);
    return made;
}

/* A trailer cannot be corrected once it is pushed, so one that matches nothing is only a note. */
static bool find_accepted(const struct invocation *call, const struct lineup *lineup,
                          struct names *accepted, struct names *notes)
{
    const struct names patterns = call->arguments.given[OPTION_ACCEPT];
    struct names trailers = {0};

    if ((patterns.count > 0 && !pattern_choose(call->arena, patterns, lineup->known, "kernel",
                                               accepted, call->failure)) ||
        !git_trailers(call->arena, lineup->commit, TRAILER, &trailers, call->failure))
        return false;
    for (size_t i = 0; i < trailers.count; i++) {
        struct names matched;
        struct bb_failure none;
        if (pattern_choose(call->arena, NAMES(trailers.items[i]), lineup->known, "kernel", &matched,
                           &none))
            *accepted = names_concat(call->arena, *accepted, matched);
        else
            names_add_once(call->arena, notes,
                           arena_format(call->arena,
                                        "The trailer '" TRAILER ": %s' matches no kernel.",
                                        trailers.items[i]));
    }
    return true;
}

static bool measure(const struct invocation *call, const struct lineup *lineup,
                    struct changes *changes, size_t *comparisons)
{
    const struct trial_options options = pairing_options(request_options(call));
    struct trial trial;

    if (lineup->selected.module_count == 0)
        return true;
    if (!request_trial(call, &lineup->selected, &lineup->changed, options, &trial))
        return false;
    bool measured = (!options.count_instructions || callgrind_check(call->arena, call->failure)) &&
                    trial_verify(&trial, call->failure);
    if (measured) {
        *comparisons = pairing_match(&trial, (size_t)call->arguments.number[OPTION_ROUNDS]);
        measured = trial_measure(&trial, call->failure) &&
                   pairing_judge(call->arena, &trial, request_facts(call), *comparisons, changes,
                                 call->failure);
    }
    progress_clear(options.progress);
    return measured;
}

static const char *method(struct arena *arena, const struct change_report *report,
                          size_t comparisons)
{
    const struct changes *changes = report->changes;
    const size_t needed = samples_needed(changes->alpha, 0);

    if (changes->metric == METRIC_INSTRUCTIONS)
        return arena_format(
            arena, "Instructions per call, counted exactly by callgrind. The threshold is %g%%.",
            report->threshold);
    if (changes->rounds < needed)
        return arena_format(
            arena, "Too few rounds for an interval over %s: %zu are needed (--rounds %zu).",
            units_count(arena, comparisons, "comparison"), needed, needed);
    return arena_format(arena,
                        "Paired over %s. The intervals are 95%% jointly, for %s. A case is slower "
                        "when its whole interval is above +%g%%.",
                        units_count(arena, changes->rounds, "round"),
                        units_count(arena, comparisons, "comparison"), report->threshold);
}

static void add_notes(struct arena *arena, struct change_report *report, size_t comparisons,
                      bool strict)
{
    const struct changes *changes = report->changes;
    size_t unaccepted = 0;

    for (size_t i = 0; i < changes->count; i++)
        unaccepted += changes->items[i].fails && changes->items[i].verdict == VERDICT_SLOWER;
    if (changes->rounds > 0)
        names_add(arena, &report->notes, method(arena, report, comparisons));
    if (changes_count(changes, VERDICT_IDENTICAL) > 0)
        names_add(arena, &report->notes,
                  "Identical modules have the same code and data, and were not run.");
    if (changes_count(changes, VERDICT_INCONCLUSIVE) > 0)
        names_add(arena, &report->notes,
                  strict ? "Inconclusive cases fail under --strict. More --rounds may settle them."
                         : "Inconclusive cases pass, unless --strict is given. More --rounds may "
                           "settle them.");
    if (unaccepted > 0)
        names_add(arena, &report->notes,
                  "An intended slowdown passes with --accept KERNELS, or a '" TRAILER
                  ": KERNELS' commit trailer.");
}

static const char *describe_machine(struct arena *arena, const struct catalog *selected)
{
    struct names parts = names_from(arena, (const char *[]){machine_cpu_name(arena), NULL});

    for (size_t i = 0; i < selected->build_count; i++)
        names_add_once(arena, &parts,
                       arena_format(arena, "%s %s", selected->builds[i]->compiler,
                                    selected->builds[i]->version));
    return names_join(arena, parts, ", ");
}

static enum status gate(const struct invocation *call)
{
    const struct arguments *arguments = &call->arguments;
    const bool strict = option_given(arguments, OPTION_STRICT) != NULL;
    struct lineup lineup = {0};
    struct changes changes = {.metric = (enum metric)arguments->number[OPTION_METRIC],
                              .alpha = STANDARD_ALPHA};
    struct change_report report = {&changes, .new_name = "working tree",
                                   .threshold = arguments->number[OPTION_THRESHOLD],
                                   .is_gate = true};
    struct names accepted = {0};
    size_t comparisons = 0;

    if (!write_files(call, NULL) || !line_up(call, &lineup) ||
        !find_accepted(call, &lineup, &accepted, &report.notes) ||
        !measure(call, &lineup, &changes, &comparisons))
        return STATUS_TROUBLE;
    for (size_t i = 0; i < lineup.settled.count; i++)
        *ARENA_PUSH(call->arena, changes.items, changes.count) = lineup.settled.items[i];
    report.machine = describe_machine(call->arena, &lineup.selected);
    report.old_name = lineup.commit;
    report.title = arena_format(call->arena, "The working tree against %s (%.12s)",
                                option_given(arguments, OPTION_BASE), lineup.commit);
    report.failures = changes_rule(&changes, accepted, strict);
    add_notes(call->arena, &report, comparisons, strict);

    const bool written = write_files(call, &report);
    (option_given(arguments, OPTION_JSON) ? changes_print_json : changes_print_text)(&call->page,
                                                                                     &report);
    if (!written)
        return STATUS_TROUBLE;
    return report.failures > 0 ? STATUS_FINDING : STATUS_FINE;
}

const struct command GATE_COMMAND = {
    .name = "gate",
    .operands = "--base REV [KERNELS]",
    .max_operands = SIZE_MAX,
    .options = TRIAL_OPTIONS | TAKES(BASE) | TAKES(ROUNDS) | TAKES(THRESHOLD) | TAKES(METRIC) |
               TAKES(STRICT) | TAKES(ACCEPT) | TAKES(JSON) | TAKES(MARKDOWN) | TAKES(JUNIT),
    .summary = "fail if the working tree is wrong, or slower than a git revision",
    .description = "Builds the kernels of REV and of the working tree alike, outside the checkout. "
                   "Those whose code\ndiffers are verified, and timed in pairs. Exits with 1 on a "
                   "fault or a clear slowdown.",
    .examples =
        (const char *const[]){"--base HEAD",
                              "--base origin/main life --build gcc-O2 --markdown gate.md",
                              "--base HEAD~1 --metric instructions --accept life/copy", NULL},
    .run = gate,
};
