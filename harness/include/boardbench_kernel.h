/*
 * The kernel descriptor: the one symbol that a module exports.
 *
 * A family's contract is a struct that opens with BB_KERNEL_FIELDS and goes on with that family's
 * entry points. Fields are only ever appended, and the runner zeroes those that an older module
 * lacks. Any other change needs a new contract version.
 */
#ifndef BOARDBENCH_KERNEL_H
#define BOARDBENCH_KERNEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BB_KERNEL_VERSION 1
#define BB_SUMMARY_SIZE 80

/* The summary is an array so that rewording it moves nothing, and so changes no fingerprint. */
#define BB_KERNEL_FIELDS                                                                       \
    uint32_t version;              /* BB_KERNEL_VERSION */                                     \
    uint32_t size;                 /* of the family's whole struct */                          \
    uint32_t contract;             /* the version of the family's contract */                  \
    char summary[BB_SUMMARY_SIZE]; /* the idea, in a few words */                              \
    const char *needs;             /* instruction sets as /proc/cpuinfo names them, or NULL */ \
    size_t extra_bytes;            /* memory besides the input, whatever its size */           \
    bool threaded;      /* it uses OpenMP, with as many threads as its family hands it */      \
    void (*setup)(void) /* fills tables: once in each process, untimed; may be NULL */

struct bb_kernel {
    BB_KERNEL_FIELDS;
};

/* What an answer's bytes are an array of. */
enum bb_number_type { BB_BYTES, BB_INT32, BB_UINT32, BB_INT64, BB_UINT64, BB_FLOAT, BB_DOUBLE };

#define BB_EXPORT __attribute__((visibility("default")))

#ifndef __cplusplus

/* Defines the descriptor. A family wraps this in a macro of its own, such as LIFE_KERNEL. */
#define BB_KERNEL(type, contract_version, ...)                      \
    BB_EXPORT extern const type boardbench_kernel;                  \
    const type boardbench_kernel = {.version = BB_KERNEL_VERSION,   \
                                    .size = sizeof(type),           \
                                    .contract = (contract_version), \
                                    __VA_ARGS__}

#else

/*
 * C++ takes designators only in the order of the struct, so here each one becomes an assignment in
 * a function that the compiler evaluates. A value with a comma in it needs parentheses.
 */
#define BB_KERNEL(type, contract_version, ...)                                                \
    static constexpr type bb_describe_kernel_()                                               \
    {                                                                                         \
        bb_fields_<type> bb_given_{};                                                         \
        BB_ASSIGN_(bb_given_, __VA_ARGS__, , , , , , , , , , , , , , , , , , , , , , , , , ); \
        return bb_given_.bb_descriptor_(contract_version);                                    \
    }                                                                                         \
    extern "C" BB_EXPORT const type boardbench_kernel;                                        \
    const type boardbench_kernel = bb_describe_kernel_()

/* NOLINTBEGIN(bugprone-macro-parentheses): each argument continues the expression before it */
#define BB_ASSIGN_6_(to, a, b, c, d, e, f) \
    (void)(to a), (void)(to b), (void)(to c), (void)(to d), (void)(to e), (void)(to f)
/* NOLINTEND(bugprone-macro-parentheses) */
#define BB_ASSIGN_(to, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, \
                   more, ...)                                                                  \
    static_assert(sizeof #more == 1, "a kernel in C++ can set at most 24 fields");             \
    BB_ASSIGN_6_(to, a, b, c, d, e, f), BB_ASSIGN_6_(to, g, h, i, j, k, l),                    \
        BB_ASSIGN_6_(to, m, n, o, p, q, r), BB_ASSIGN_6_(to, s, t, u, v, w, x)

template <class Contract> struct bb_fields_ : Contract {
    /* NOLINTNEXTLINE(misc-non-private-member-variables-in-classes): a descriptor assigns it */
    const char *summary = ""; /* hides the array, which cannot be assigned */

    constexpr Contract bb_descriptor_(uint32_t contract_version) const
    {
        Contract kernel = *this;

        kernel.version = BB_KERNEL_VERSION;
        kernel.size = sizeof kernel;
        kernel.contract = contract_version;
        for (size_t i = 0; i + 1 < BB_SUMMARY_SIZE && summary[i] != '\0'; i++)
            kernel.summary[i] = summary[i];
        return kernel;
    }
};

#endif

#endif
