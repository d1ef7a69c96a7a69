/* A module's machine code, as objdump from binutils reads it. No module is loaded or run. */
#ifndef CODE_LISTING_H
#define CODE_LISTING_H

#include "plan/catalog.h"

struct instruction {
    uint64_t address;
    const char *mnemonic;
    const char *operands;
    const char *file; /* where the source was when it was compiled, or NULL */
    size_t line;
};

struct routine {
    const char *name;
    uint64_t address;
    uint64_t size;
    bool timed; /* false if only `setup` or the family's `untimed` functions lead to it */
    struct instruction *instructions;
    size_t count;
};

struct listing {
    const struct module *module;
    struct routine *routines; /* by address, without the C runtime's; none if it is stripped */
    size_t routine_count;
    /* Of the timed routines: */
    size_t bytes;
    size_t instructions;
    size_t vector_instructions;
    size_t vector_bits; /* of the widest, or 0 */
};

/* Gives a listing for each module. Source lines cost time, and so are read only if asked for. */
bool listing_read(struct arena *arena, const struct module *const *modules, size_t count,
                  bool with_lines, struct listing **listings, struct bb_failure *failure);

/* The address that objdump has put a name to, as in "1100 <step>", and where that starts; or NULL.
 */
const char *listing_reference(const struct instruction *instruction, uint64_t *address);

#endif
