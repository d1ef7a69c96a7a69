#include "measure/worker/tasks.h"

bool task_count(struct runner *runners, size_t count, struct bb_failure *failure)
{
    for (size_t i = 0; i < count; i++)
        if (!batch_run(&runners[i], &(struct batch){.calls = 1}))
            return bb_fail(failure, "a case is too large to be counted; choose a smaller dataset");
    return true;
}
