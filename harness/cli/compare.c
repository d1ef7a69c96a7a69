#include "workflows/compare.h"
#include "binary/program_files.h"
#include "cli/gate.h"

static enum status compare_runs(const struct invocation *call)
{
    const struct arguments *arguments = &call->arguments;
    const struct compare_request request = {
        {arguments->operands.items[0], arguments->operands.items[1]},
        arguments->number[OPTION_THRESHOLD],
        option_given(arguments, OPTION_STRICT) != NULL};
    struct change_report report;

    if (!compare_saved_runs(call->arena, request, &report, call->failure))
        return STATUS_TROUBLE;
    (option_given(arguments, OPTION_JSON) ? changes_print_json : changes_print_text)(&call->page,
                                                                                     &report);
    return report.failures > 0 ? STATUS_FINDING : STATUS_FINE;
}

static enum status compare(const struct invocation *call)
{
    const char *const *operands = call->arguments.operands.items;
    const bool is_program[2] = {program_is_elf(operands[0]), program_is_elf(operands[1])};
    const char *misplaced = options_first_given(&call->arguments, GATE_PROGRAM_OPTIONS);

    if (is_program[0] && is_program[1])
        return gate_built_programs(call);
    if (is_program[0] || is_program[1])
        return TROUBLE(call, "%s is a program and %s is not; give two programs, or two saved runs",
                       operands[is_program[1]], operands[is_program[0]]);
    if (misplaced)
        return TROUBLE(call, "--%s is for two programs, and not for saved runs", misplaced);
    return compare_runs(call);
}

const struct subcommand COMPARE_COMMAND = {
    .name = "compare",
    .operands = "OLD NEW",
    .min_operands = 2,
    .max_operands = 2,
    .options = TAKES(THRESHOLD) | TAKES(STRICT) | TAKES(JSON) | GATE_PROGRAM_OPTIONS,
    .summary = "compare two saved runs, or pair two Google Benchmark programs",
    .description = "Compares two runs with an unpaired test: ours, Google Benchmark's or "
                   "hyperfine's. Each is a "
                   "file, a\nfolder, or several with commas between. Exits with 1 if a case is "
                   "slower or failed.\n\nTwo Google Benchmark programs are run, and paired as the "
                   "gate pairs them.",
    .examples =
        (const char *const[]){"old/results.json new/results.json", "old-1,old-2 new-1,new-2 --json",
                              "old/benchmarks new/benchmarks --filter crc32", NULL},
    .run = compare,
};
