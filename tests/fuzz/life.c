#include "target.h"

#include "life/read.h"
#include "life/write.h"

/* A few bytes can ask for a board of 512 MiB, which would only slow the search. */
static bool allows(struct bb_budget *budget, struct bb_demand demand, struct bb_failure *failure)
{
    (void)budget;
    return demand.bytes <= 1 << 16 || bb_fail(failure, "fuzzed: over the budget");
}

bool target_read(const struct bb_text *text, size_t choice, struct bb_buffer *input,
                 struct bb_failure *failure)
{
    struct life_placement placement = {.generations = 1, .budget = &(struct bb_budget){allows}};

    if (choice % 4 == 3) {
        placement.height = 1 + choice % 13;
        placement.width = 1 + choice % 71;
    }
    return life_read(text, placement, input, failure);
}

void target_write(FILE *out, struct bb_bytes input)
{
    life_write_rle(out, input.data);
}
