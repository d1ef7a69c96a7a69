#include "base/process.h"
#include "build/paths.h"
#include "cli/completion.h"
#include "cli/help.h"
#include "git/trees.h"

#include <errno.h>
#include <unistd.h>

static const struct subcommand *const COMMANDS[] = {
    &LIST_COMMAND,
    &VERIFY_COMMAND,
    &RUN_COMMAND,
    &DATASET_COMMAND,
    &APPLY_COMMAND,
    &COMPARE_COMMAND,
    &GATE_COMMAND,
    &BISECT_COMMAND,
    &HISTORY_COMMAND,
    &CALIBRATE_COMMAND,
    &PLOT_COMMAND,
    &REPORT_COMMAND,
    &CLAIMS_COMMAND,
    &EXPLAIN_COMMAND,
    &ASM_COMMAND,
    &NEW_COMMAND,
    NULL,
};

static const struct subcommand *find_command(const struct invocation *call, const char *name)
{
    struct strings valid = {0};

    for (const struct subcommand *const *command = COMMANDS; *command; command++) {
        if (strcmp((*command)->name, name) == 0)
            return *command;
        strings_add(call->arena, &valid, (*command)->name);
    }
    bb_fail(call->failure, "unknown command '%s'; choose from %s", name,
            strings_join(call->arena, valid, ", "));
    return NULL;
}

static enum status run_command(struct invocation *call, const char *name, struct strings words)
{
    const struct subcommand *command = find_command(call, name);

    if (!command || !options_parse(call->arena, words, command->options | TAKES(HELP),
                                   &call->arguments, call->failure))
        return STATUS_TROUBLE;
    if (GIVEN(call, HELP)) {
        help_command(&call->page, command);
        return STATUS_FINE;
    }
    const size_t count = call->arguments.operands.count;
    trees_remove_abandoned();
    if (count >= command->min_operands && count <= command->max_operands)
        return command->run(call);
    return TROUBLE(call, "usage: boardbench %s %s, as in 'boardbench %s %s'", name,
                   command->operands, name, command->examples[0]);
}

static enum status dispatch(struct invocation *call)
{
    if (call->words.count < 2) {
        const struct page errors = page_open(call->arena, stderr);
        help_overview(&errors, COMMANDS);
        return STATUS_TROUBLE;
    }

    const char *name = call->words.items[1];
    const struct strings rest = {call->words.items + 2, call->words.count - 2};
    const bool wants_help = !strcmp(name, "help") || !strcmp(name, "--help") || !strcmp(name, "-h");
    if (strcmp(name, "--completion") == 0)
        return completion_print(call, COMMANDS, rest.count == 1 ? rest.items[0] : "")
                   ? STATUS_FINE
                   : STATUS_TROUBLE;
    if (wants_help && rest.count > 0)
        return run_command(call, rest.items[0], (struct strings){(const char *[]){"--help"}, 1});
    if (wants_help)
        help_overview(&call->page, COMMANDS);
    else if (strcmp(name, "--manual") == 0)
        manual_print(&call->page, COMMANDS);
    else if (strcmp(name, "--version") == 0)
        printf("boardbench %s (revision %s)\n", BOARDBENCH_VERSION, paths_revision(call->arena));
    else
        return run_command(call, name, rest);
    return STATUS_FINE;
}

int main(int argc, char **argv)
{
    struct arena arena = {0};
    struct bb_failure failure = {""};
    struct invocation call = {
        .arena = &arena, .page = page_open(&arena, stdout), .failure = &failure};

    for (int i = 0; i < argc; i++)
        strings_add(&arena, &call.words, argv[i]);
    enum status status = dispatch(&call);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status != STATUS_TROUBLE) {
        if (errno != EPIPE)
            bb_fail(&failure, "cannot write to standard output: %s", strerror(errno));
        status = STATUS_TROUBLE;
    }
    if (status == STATUS_TROUBLE && failure.message[0] != '\0')
        fprintf(stderr, "boardbench: %s\n", failure.message);
    /* A user's module may print as it is unloaded. */
    dup2(STDERR_FILENO, STDOUT_FILENO);
    arena_free(&arena);
    return process_interrupt() ? 128 + process_interrupt() : (int)status;
}
