/* A module's machine code, as objdump from binutils reads it. No module is loaded or run. */
#ifndef BINARY_LISTING_H
#define BINARY_LISTING_H

#include "base/strings.h"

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
    /* The caller sets these. */
    const char *path;
    const size_t *untimed;       /* as in the family's descriptor */
    const struct module *module; /* for the caller's own use */

    struct routine *routines; /* by address, without the C runtime's; none if it is stripped */
    size_t routine_count;
    /* Of the timed routines: */
    size_t bytes;
    size_t instructions;
    size_t vector_instructions;
    size_t vector_bits; /* of the widest, or 0 */
};

/* Fills in the listings. Source lines cost time, and so are read only if asked for. */
bool listing_read(struct arena *arena, struct listing *listings, size_t count, bool with_lines,
                  struct bb_failure *failure);

/* Reads only the instructions of a routine whose address and size are set, from any program. */
bool listing_read_routine(struct arena *arena, const char *path, struct routine *routine,
                          struct bb_failure *failure);

/* Finds an address that objdump has named, as in "1100 <step>", in the operands; or NULL. */
const char *listing_reference(const struct instruction *instruction, uint64_t *address);

#endif
