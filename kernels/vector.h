/*
 * The widest vector of 64-bit words that the build allows, and the three-input gates that adder
 * networks are made of. x86-64 gets AVX2 at every level, and AVX-512 where `native` has it. Other
 * machines get 128 bits, which is NEON on AArch64.
 *
 * A kernel that uses this marks its functions VECTOR_CODE and sets `.needs = VECTOR_NEEDS`.
 */
#ifndef VECTOR_H
#define VECTOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__AVX512BW__)
#include <immintrin.h>
#define VECTOR_BYTES 64
#define VECTOR_NEEDS "avx512f avx512bw"
#define VECTOR_CODE
#elif defined(__x86_64__)
#define VECTOR_BYTES 32
#define VECTOR_NEEDS "avx2"
#define VECTOR_CODE __attribute__((target("avx2")))
#else
#define VECTOR_BYTES 16
#define VECTOR_NEEDS NULL
#define VECTOR_CODE
#endif

#define VECTOR_INLINE VECTOR_CODE __attribute__((always_inline)) static inline

enum { VECTOR_WORDS = VECTOR_BYTES / 8, VECTOR_BITS = VECTOR_BYTES * 8 };

typedef uint64_t vector __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef uint64_t unaligned_vector __attribute__((vector_size(VECTOR_BYTES), may_alias, aligned(8)));

VECTOR_INLINE vector load(const uint64_t *words)
{
    return *(const unaligned_vector *)words;
}

VECTOR_INLINE void store(uint64_t *words, vector value)
{
    *(unaligned_vector *)words = value;
}

VECTOR_INLINE bool any_bit(vector value)
{
    uint64_t any = 0;

    for (size_t i = 0; i < VECTOR_WORDS; i++)
        any |= value[i];
    return any != 0;
}

/*
 * Applies `formula`, a macro of three operands. AVX-512 does any such formula in one instruction,
 * given its truth table: the formula's value on the bit patterns 0xF0, 0xCC and 0xAA.
 */
#if VECTOR_BYTES == 64
#define GATE_INPUTS 3
#define GATE(formula, a, b, c)                                                   \
    ((vector)_mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), \
                                       formula(0xF0, 0xCC, 0xAA) & 0xFF))
#else
#define GATE_INPUTS 2
#define GATE(formula, a, b, c) formula(a, b, c)
#endif

#define ODD(a, b, c) ((a) ^ (b) ^ (c))
#define MAJORITY(a, b, c) (((a) & (b)) | (((a) ^ (b)) & (c)))

/* A number from 0 to 3 in every bit position. */
struct sum {
    vector ones;
    vector twos;
};

/* A full adder. */
VECTOR_INLINE struct sum add_bits(vector a, vector b, vector c)
{
    return (struct sum){.ones = GATE(ODD, a, b, c), .twos = GATE(MAJORITY, a, b, c)};
}

#endif
