#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "cli/subcommand.h"
#include "formats/shards.h"

/* Writes the HTML report of a run that has just ended. */
bool report_save_page(const struct invocation *call, const struct runs *run, const char *path);

#endif
