#include "cli/command.h"

static enum status refuse(const struct invocation *call)
{
    bb_fail(call->failure, "new is not written yet");
    return STATUS_TROUBLE;
}

const struct command NEW_COMMAND = {.name = "new",
                                    .operands = "",
                                    .summary = "not written yet",
                                    .description = "",
                                    .examples = (const char *const[]){"", NULL},
                                    .run = refuse};
