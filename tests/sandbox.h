/* What the tests share: a scratch folder, a shell in it, and the built families. */
#ifndef TESTS_SANDBOX_H
#define TESTS_SANDBOX_H

#include "base/json.h"
#include "plan/dataset.h"

#include <criterion/criterion.h>

/* This only ends a test that hangs. The longest takes minutes on a busy machine. */
#define TEST_SECONDS 900

/* Each test of the suite runs in an empty folder, with boardbench on PATH. */
#define SANDBOX_SUITE(name) \
    TestSuite(name, .init = sandbox_enter, .fini = sandbox_leave, .timeout = TEST_SECONDS)

/* Put before a command, it adds the modules from tests/kernels and tests/families. */
#define WITH_FAULTS "BOARDBENCH_MODULE_PATH=\"$TEST_MODULES\" "

/* Put before a command, it leaves on PATH only boardbench and what building a kernel needs. */
#define WITH_COMPILERS_ALONE                                                                   \
    "mkdir -p tools && ln -sf $(command -v boardbench) $(which gcc clang as ld env) tools && " \
    "PATH=$PWD/tools "

/* Put before a command, it makes time pass only when a kernel calls clock_advance. */
#define WITH_VIRTUAL_CLOCK                                     \
    "ASAN_OPTIONS=\"$ASAN_OPTIONS:verify_asan_link_order=0\" " \
    "LD_PRELOAD='" BUILD_FOLDER "/tests/libvirtual_clock.so' "

#define FORMAT_1_COUNTS SOURCE_FOLDER "/tests/fixtures/results-format-1-instructions.json"
#define FORMAT_1 SOURCE_FOLDER "/tests/fixtures/results-format-1.json"

extern struct arena scratch;
extern struct bb_failure failure;

void sandbox_enter(void);
void sandbox_leave(void);

/* Tests share one cache, in the build folder. This gives the test a cache of its own, in .cache. */
void sandbox_use_empty_cache(void);

struct outcome {
    const char *command;
    int status;
    const char *out;
    const char *err;
};

/* Runs a shell command. $SAMPLES, $SOURCE and $TEST_MODULES name folders. */
__attribute__((format(printf, 1, 2))) struct outcome shell(const char *format, ...);

/* Asserts the exit status, and passes the outcome on. */
struct outcome expect_exit(int status, struct outcome outcome);

/* The standard output of a command that must succeed. */
#define OUTPUT(...) (expect_exit(0, shell(__VA_ARGS__)).out)

/* The standard error of a command that must exit with 2 and print no result. */
const char *refusal(struct outcome outcome);

void expect_in(const char *text, const char *part);
void expect_in_order(const char *text, struct strings parts);
void expect_not_in(const char *text, const char *part);
void expect_80_columns(const char *text);
size_t occurrences(const char *text, const char *part);
struct strings lines_of(const char *text);

void write_file(const char *path, const char *content);
const char *read_file(const char *path);
json_t *read_json(const char *path);

/* A value by its path, such as "context.boardbench.seed" or "benchmarks.0.name"; NULL if absent. */
json_t *at(json_t *value, const char *path);

/* Skips the test unless the shell command succeeds. */
void skip_unless(const char *command, const char *package);

/* Skips the test where WITH_VIRTUAL_CLOCK does not govern every reading of the time. */
void skip_without_virtual_clock(void);

/* Skips the test where equal source need not give equal code. */
void skip_without_identical_code(void);

/* Skips the test where valgrind is missing, or cannot run the program. */
void skip_without_valgrind(void);

struct made_input {
    const struct bb_family *family;
    struct bb_bytes bytes;
};

/* Input 0 of a generator or file. `settings` is like "size=8 density=0.3", or "". */
struct made_input make_input(const char *family, const char *source, const char *settings,
                             uint64_t seed);

/* The reference's answer, as the family prints it in that format. */
const char *reference_answer(struct made_input input, size_t format);

#endif
