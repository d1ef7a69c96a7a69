/* What `bisect` and `history` share. Failures go into `call->failure`. */
#ifndef CLI_COMMITS_H
#define CLI_COMMITS_H

#include "cli/gate.h"
#include "report/commits/commits.h"

#define COMMITS_OPTIONS (GATE_OPTIONS & ~TAKES(BASE) & ~TAKES(HEAD))

struct commits_request {
    struct commits commits;          /* of the range, which is the first operand */
    struct commit_comparer comparer; /* it tells of each comparison on standard error */
    struct gate_request *gate;
    bool omits_at_last; /* the comparer has passed over a part in a pair with the last commit */
};

/* From now on, an interrupt is only noted. `tree_count` built trees are kept. */
bool commits_request(const struct invocation *call, size_t tree_count,
                     struct commits_request *request);

/* If `strict`, marks the slowdowns that are not accepted as failures. Returns their number. */
size_t commits_mark_failures(bool strict, const struct changes *changes);

/*
 * Writes the summaries. A part that was passed over must build at the last commit, or else it was
 * not added later, and is a mistake.
 */
enum status commits_conclude(const struct invocation *call, const struct commits_request *request,
                             struct change_report summary);

#endif
