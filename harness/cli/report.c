#include "cli/command.h"

static enum status refuse(const struct invocation *call)
{
    bb_fail(call->failure, "report is not written yet");
    return STATUS_TROUBLE;
}

const struct command REPORT_COMMAND = {.name = "report",
                                       .operands = "",
                                       .summary = "not written yet",
                                       .description = "",
                                       .examples = (const char *const[]){"", NULL},
                                       .run = refuse};
