/* Which files a program reads: its own code, its libraries and its data. */
#ifndef BASE_OPENED_FILES_H
#define BASE_OPENED_FILES_H

#include "base/supervise.h"

struct opened_files {
    bool succeeded; /* the run did */
    bool is_whole;  /* the system kept track of all that happened under the folder */
    bool changed_input;
    /* As paths from the folder: */
    struct strings read;  /* files and folders, but for those that the run made or only wrote */
    struct strings links; /* all that are there, since following one leaves no trace */
    /* Programs, scripts and libraries anywhere, by real paths. None where tracing is forbidden. */
    struct strings loaded;
};

/* Runs a program for at most `seconds`, and watches all under `folder`. */
bool opened_files_of_run(struct arena *arena, struct launch launch, double seconds,
                         const char *folder, struct opened_files *opened,
                         struct bb_failure *failure);

#endif
