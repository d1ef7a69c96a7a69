/*
 * Benchmarks in one file of C or C++, for `boardbench run FILE`:
 *
 *     BB_EXPR(popcount, swar, swar(bb_u64()));
 *     BB_EXPR(popcount, table, by_table(bb_u64()));
 *
 *     BB_BENCH(sort, qsort)
 *     {
 *         const size_t n = bb_param("n", 1000);
 *         int *keys = (int *)bb_noise(n * sizeof *keys);
 *
 *         BB_TIME { qsort(keys, n, sizeof *keys, ascending); }
 *         bb_answer(keys, n * sizeof *keys);
 *     }
 *
 * The two names are a family and a kernel. A family's kernels get the same inputs, and must give
 * the answers of its first. Names that end in an underscore are this header's own.
 */
#ifndef BOARDBENCH_H
#define BOARDBENCH_H

#include "boardbench_sample.h"

#include <stdlib.h>
#include <string.h>

/* The next random word. The words are made before the clock starts. */
BB_INLINE_ uint64_t bb_u64(void)
{
    struct bb_sample *const sample = bb_sample_;

    if (__builtin_expect(sample->next_word == sample->word_count, 0))
        sample->add_words();
    return sample->words[sample->next_word++];
}

/* Writable random bytes, 64-byte aligned, which last to the end of this sample. */
static inline void *bb_noise(size_t size)
{
    return bb_sample_->noise(size);
}

/* The bytes of the --data file, followed by a NUL that `size` leaves out. */
static inline const void *bb_file(size_t *size)
{
    return bb_sample_->file(size);
}

/* A setting, for --set and sweeps. As a `const` function, it is lifted out of a timed loop. */
__attribute__((const, noinline, unused)) static int64_t bb_param(const char *name, int64_t standard)
{
    return bb_sample_->param(name, standard, 0);
}

__attribute__((const, noinline, unused)) static size_t bb_choose_(const char *name,
                                                                  const char *const *words)
{
    return (size_t)bb_sample_->param(name, 0, words);
}

/* A setting that is one of the words that follow its name. It gives the word's index. */
#define bb_choice(name, first, ...)                                     \
    __extension__({                                                     \
        static const char *const bb_words_[] = {first, __VA_ARGS__, 0}; \
        bb_choose_(name, bb_words_);                                    \
    })

/* How many items of work one timed block does. */
static inline void bb_items(uint64_t count)
{
    bb_sample_->items = count;
}

/* What an item is, such as "byte" or "FLOP". The word must outlast the sample, as a literal does.
 */
static inline void bb_unit(const char *word)
{
    bb_sample_->unit = word;
}

/* These bytes must equal the baseline's. The pointer's type says how a mismatch is shown. */
#define bb_answer(data, size) bb_sample_->answer(data, size, BB_POINTED_TYPE_(data), 0, false)

/* The same for a number, which may differ by that share of its size. */
static inline void bb_answer_near(double value, double tolerance)
{
    bb_sample_->answer(&value, sizeof value, BB_DOUBLE, tolerance, false);
}

/* The same for floats or doubles, each of which may differ by that share of the largest. */
#define bb_answer_near_array(values, count, tolerance)                                           \
    __extension__({                                                                              \
        BB_ASSERT_(BB_POINTS_TO_REAL_(values), "bb_answer_near_array takes floats or doubles");  \
        bb_sample_->answer(values, (size_t)(count) * sizeof *(values), BB_POINTED_TYPE_(values), \
                           tolerance, true);                                                     \
    })

/* The family's kernels need not agree, as hashes do not. Each must still agree with itself. */
#define BB_ANSWERS_DIFFER(family) BB_LIST_(answers_differ_in_##family, #family " - differ ")

/* The condition must hold. */
#define bb_check(...)                       \
    ((void)(bb_sample_->is_checked = true), \
     (__VA_ARGS__) ? (void)0 : bb_sample_->fail(#__VA_ARGS__))

/* A figure of which less is better, such as the bytes of output. It is shown, and gated. */
static inline void bb_count(const char *name, double value)
{
    bb_sample_->count(name, value);
}

/* Keeps a value, and what it points to, from being optimised away. */
#define bb_keep(...) __asm__ volatile("" : : "r,m"(__VA_ARGS__) : "memory")

/* A body runs afresh for every sample. Only its one BB_TIME block is timed. */
#define BB_BENCH(family, kernel)                                 \
    BB_LIST_(family##__##kernel, #family " " #kernel " block "); \
    BB_DESCRIBE_(family##__##kernel, "a timed block", false);    \
    static void bb_##family##__##kernel(void)

/* The compiler can see that it runs exactly once, and so sets whatever it assigns to. */
#define BB_TIME                                                     \
    for (bool bb_timing_ = (bb_sample_->start(), true); bb_timing_; \
         bb_timing_ = (bb_sample_->stop(), false))

#ifdef _OPENMP

/* By names of their own, so that they need no <omp.h> and do not clash with it. */
int bb_omp_thread_(void) __asm__("omp_get_thread_num");
int bb_omp_team_(void) __asm__("omp_get_num_threads");

/* --threads threads start the block together, and the last to end stops the clock. */
/* clang-format off */
#define BB_TIME_THREADS                                                                       \
    _Pragma("omp parallel num_threads((int)bb_threads())")                                    \
    for (bool bb_timing_ = (bb_sample_->start_thread((size_t)bb_omp_team_()), true);          \
         bb_timing_; bb_timing_ = (bb_sample_->stop_thread(), false))
/* clang-format on */

/* Within that block, which of the threads this is, from 0. */
static inline size_t bb_thread(void)
{
    return (size_t)bb_omp_thread_();
}

#else

#define BB_TIME_THREADS \
    BB_ASSERT_(0, "BB_TIME_THREADS needs OpenMP; for clang, install the package libomp-dev");

static inline size_t bb_thread(void)
{
    return 0;
}

#endif

/* How many threads that block has. It may be called before the block too. */
static inline size_t bb_threads(void)
{
    return bb_sample_->threads;
}

/* Times an expression, in a loop of its own. Its value is its answer. */
#define BB_EXPR(family, kernel, ...) \
    BB_LOOP_(family##__##kernel, #family " " #kernel " expression ", false, __VA_ARGS__)

/* The same, but each bb_u64() waits for the value before, so that no two evaluations overlap. */
#define BB_LATENCY(family, kernel, ...) \
    BB_LOOP_(family##__##kernel, #family " " #kernel " expression ", true, __VA_ARGS__)

/*
 * The barrier keeps the compiler from merging the evaluations, or lifting them out of the loop. The
 * bound on the repeats lets it use one counter for the words and the values.
 */
#define BB_LOOP_(name, listed, waits, ...)                                                     \
    BB_DESCRIBE_(name, "an expression", true);                                                 \
    static void bb_##name(void)                                                                \
    {                                                                                          \
        BB_OWN_CURSORS_(waits);                                                                \
        const size_t bb_repeats_ = bb_sample_->repeats;                                        \
        uint64_t *const bb_out_ = bb_sample_->values;                                          \
        size_t bb_turn_ = 0;                                                                   \
        enum bb_number_type bb_type_;                                                          \
        bool bb_is_wide_;                                                                      \
        if (bb_repeats_ - 1 >= BB_MOST_REPEATS)                                                \
            __builtin_unreachable();                                                           \
        do {                                                                                   \
            BB_LET_(bb_value_, __VA_ARGS__);                                                   \
            BB_ASSERT_(BB_IS_INTEGER_(bb_value_) || BB_IS_REAL_(bb_value_),                    \
                       "the value of BB_EXPR must be a number, not a pointer or an object");   \
            BB_ASSERT_(sizeof bb_value_ <= 16, "the value of BB_EXPR has over 128 bits");      \
            uint64_t bb_bits_ =                                                                \
                BB_IS_REAL_(bb_value_) ? bb_bits_of_((double)bb_value_) : (uint64_t)bb_value_; \
            bb_is_wide_ = !BB_IS_REAL_(bb_value_) && sizeof bb_value_ > sizeof bb_bits_;       \
            uint64_t bb_upper_ = 0;                                                            \
            if (bb_is_wide_)                                                                   \
                bb_upper_ = bb_out_[bb_repeats_ + bb_turn_] = BB_UPPER_HALF_(bb_value_);       \
            __asm__ volatile("" : "+r"(bb_bits_) : : "memory");                                \
            bb_out_[bb_turn_] = bb_bits_;                                                      \
            bb_own_cursors_.last = bb_bits_ ^ bb_upper_;                                       \
            bb_type_ = !BB_IS_REAL_(bb_value_)            ? BB_INT64                           \
                       : sizeof bb_value_ > sizeof(float) ? BB_DOUBLE                          \
                                                          : BB_FLOAT;                          \
        } while (++bb_turn_ < bb_repeats_);                                                    \
        bb_sample_->value_type = bb_type_;                                                     \
        bb_sample_->is_wide = bb_is_wide_;                                                     \
    }                                                                                          \
    BB_LIST_(name, listed)

#define BB_UPPER_HALF_(value) (uint64_t)(__extension__(unsigned __int128)(value) >> 64)

/*
 * Within BB_EXPR, each bb_u64() in the text has a cursor of its own. That stays in a register, and
 * f(bb_u64(), bb_u64()) gets the same arguments in whichever order a compiler evaluates them.
 */
enum { BB_CURSORS_ = 8, BB_CURSOR_GAP_ = 131, bb_last_use_ = 0 };

struct bb_cursors_ {
    const uint64_t *words;
    bool waits;
    uint64_t last; /* the value before */
    size_t next[BB_CURSORS_];
};

__attribute__((unused)) static struct bb_cursors_ *const bb_cursors_here_ = 0;

/* These hide the two names above, which is how bb_u64() knows that it is within BB_EXPR. */
/* clang-format off */
#define BB_OWN_CURSORS_(waits)                                                             \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wshadow\"")          \
    enum { bb_last_use_ = __COUNTER__ - 1 };                                               \
    struct bb_cursors_ bb_own_cursors_ = {bb_sample_->words, waits, 0, {0}};               \
    __attribute__((unused)) struct bb_cursors_ *const bb_cursors_here_ = &bb_own_cursors_; \
    _Pragma("GCC diagnostic pop") (void)0
/* clang-format on */

/* The word, once `last` is known: a conditional move that is never made, and takes one cycle. */
BB_INLINE_ uint64_t bb_after_(uint64_t word, uint64_t last)
{
#if defined(__x86_64__)
    __asm__("test %%rsp, %%rsp; cmovz %1, %0" : "+r"(word) : "r"(last) : "cc");
#elif defined(__aarch64__)
    __asm__("cmp sp, #0; csel %0, %1, %0, eq" : "+r"(word) : "r"(last) : "cc");
#else
    uint64_t zero = 0;
    __asm__("" : "+r"(zero));
    word ^= last & zero;
#endif
    return word;
}

BB_INLINE_ uint64_t bb_word_(struct bb_cursors_ *cursors, size_t cursor)
{
    if (!cursors)
        return bb_u64();
    const uint64_t word =
        cursors->words[(cursors->next[cursor]++ + cursor * BB_CURSOR_GAP_) % BB_MOST_REPEATS];
    return cursors->waits ? bb_after_(word, cursors->last) : word;
}

#define bb_u64() bb_word_(bb_cursors_here_, (size_t)(bb_last_use_ - __COUNTER__) % BB_CURSORS_)

BB_INLINE_ uint64_t bb_bits_of_(double value)
{
    uint64_t bits;

    memcpy(&bits, &value, sizeof bits);
    return bits;
}

#define BB_TEXT_(token) #token
#define BB_EXPANDED_TEXT_(macro) BB_TEXT_(macro)

/* A line for the program to read from the object file. It is left out of every module. */
#define BB_LIST_(name, text)                                                                   \
    __attribute__((used,                                                                       \
                   section(BB_LIST_SECTION))) static const char bb_name_used_twice__##name[] = \
        text BB_EXPANDED_TEXT_(__COUNTER__) " " BB_EXPANDED_TEXT_(__LINE__) " " __FILE__

/* The linker makes one of these the module's descriptor, and drops the others with their code. */
#define BB_DESCRIBE_(name, summary, is_expression)                             \
    static void bb_##name(void);                                               \
    BB_LINKAGE_ BB_EXPORT const struct bb_benchmark bb_kernel_##name;          \
    const struct bb_benchmark bb_kernel_##name = {BB_KERNEL_VERSION,           \
                                                  sizeof(struct bb_benchmark), \
                                                  BB_BENCHMARK_CONTRACT,       \
                                                  summary,                     \
                                                  0,                           \
                                                  0,                           \
                                                  false,                       \
                                                  0,                           \
                                                  bb_##name,                   \
                                                  &bb_sample_,                 \
                                                  is_expression}

#ifdef __cplusplus

#include <type_traits>

#define BB_LINKAGE_ extern "C"
#define BB_ASSERT_ static_assert
#define BB_IS_INTEGER_(name) \
    (std::is_integral<decltype(name)>::value || std::is_enum<decltype(name)>::value)
#define BB_IS_REAL_(name) (std::is_floating_point<decltype(name)>::value)
#define BB_POINTS_TO_REAL_(pointer)                                                    \
    (std::is_floating_point<typename std::decay<decltype(*(pointer))>::type>::value && \
     sizeof *(pointer) <= sizeof(double))
#define BB_LET_(name, ...) const auto name = (__VA_ARGS__)
#define BB_POINTED_TYPE_(pointer) bb_type_of_(pointer)
#define BB_TYPE_CASE_(type, result)                        \
    static inline bb_number_type bb_type_of_(const type *) \
    {                                                      \
        return result;                                     \
    }

BB_TYPE_CASE_(void, BB_BYTES)
BB_TYPE_CASE_(int, BB_INT32)
BB_TYPE_CASE_(unsigned, BB_UINT32)
BB_TYPE_CASE_(long, BB_INT64)
BB_TYPE_CASE_(long long, BB_INT64)
BB_TYPE_CASE_(unsigned long, BB_UINT64)
BB_TYPE_CASE_(unsigned long long, BB_UINT64)
BB_TYPE_CASE_(float, BB_FLOAT)
BB_TYPE_CASE_(double, BB_DOUBLE)

#else

#define BB_LINKAGE_ extern
#define BB_ASSERT_ _Static_assert
/* The classes of gcc and clang: integer, character, enumeration and boolean; and real. */
#define BB_IS_INTEGER_(value) \
    (__builtin_classify_type(value) >= 1 && __builtin_classify_type(value) <= 4)
#define BB_IS_REAL_(value) (__builtin_classify_type(value) == 8)
#define BB_POINTS_TO_REAL_(pointer) (BB_IS_REAL_(*(pointer)) && sizeof *(pointer) <= sizeof(double))
/* Adding 0 lets the value be a bit-field. */
#define BB_LET_(name, ...) __extension__ const __auto_type name = (__VA_ARGS__) + 0
/* NOLINTNEXTLINE(bugprone-macro-parentheses): a type cannot have them */
#define BB_TYPE_CASE_(type, result) type * : (result), const type * : (result)
#define BB_POINTED_TYPE_(pointer)                                                          \
    _Generic((pointer), BB_TYPE_CASE_(int, BB_INT32), BB_TYPE_CASE_(unsigned, BB_UINT32),  \
             BB_TYPE_CASE_(long, BB_INT64), BB_TYPE_CASE_(long long, BB_INT64),            \
             BB_TYPE_CASE_(unsigned long, BB_UINT64),                                      \
             BB_TYPE_CASE_(unsigned long long, BB_UINT64), BB_TYPE_CASE_(float, BB_FLOAT), \
             BB_TYPE_CASE_(double, BB_DOUBLE), default                                     \
             : BB_BYTES)

#endif

#endif
