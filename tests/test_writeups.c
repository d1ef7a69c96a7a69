/* What a benchmark file has for a write-up: words, units, arrays, latency and threads. */
#include "benchmark_file.h"

REPOSITORY_SUITE(writeups);

/* Valid as C and as C++. SALT changes the answers of `hash`. */
static const char EVERY_ADDITION[] = HEADER
    "BB_ANSWERS_DIFFER(hash);\n"
    "BB_EXPR(hash, times3, bb_u64() * 3 + SALT);\n"
    "BB_LATENCY(hash, times5, bb_u64() * 5);\n"
    "static void sum(float error) {\n"
    "    float values[2] = {1000, (float)bb_choice(\"kind\", \"zero\", \"one\") + error};\n"
    "    size_t seen = 0;\n"
    "    BB_TIME_THREADS { __atomic_fetch_or(&seen, 1U << bb_thread(), __ATOMIC_RELAXED); }\n"
    "    bb_check(seen + 1 == 1U << bb_threads());\n"
    "    bb_answer_near_array(values, 2, 1e-3);\n"
    "    bb_items(8);\n"
    "    bb_unit(\"byte\");\n"
    "}\n"
    "BB_BENCH(sum, exact) { sum(0); }\n"
    "BB_BENCH(sum, near) { sum(0.5F); }\n";

static void write_every_addition(const char *path, int salt)
{
    write_file(path, arena_format(&scratch, "#define SALT %d\n%s", salt, EVERY_ADDITION));
}

static void run_every_addition(const char *path, const char *build)
{
    write_every_addition(path, 0);
    const char *out = OUTPUT(RUN "%s --build %s --threads 3", path, build);
    const char *saved = read_file("out/results.json");

    expect_not_in(out, "unverified");
    expect_in(out, "GB/s");
    expect_in(saved, "/kind=zero/threads=3");
    expect_in(saved, "/kind=one/threads=3");
    cr_expect_eq(first_figure("near", "bytes_per_second"),
                 first_figure("near", "items_per_second"));
}

Test(writeups, every_addition_works_with_the_first_compiler)
{
    skip_unless("command -v g++", "g++");
    run_every_addition("b.c", TEST_COMPILER "-O2");
    run_every_addition("b.cpp", TEST_COMPILER "-O2");
}

Test(writeups, every_addition_works_with_clang)
{
    if (SANITIZED)
        cr_skip_test("a sanitised build has one compiler");
    skip_unless("echo 'int main(){}' | clang++ -fopenmp -x c++ - -o probe", "libomp-dev");
    run_every_addition("b.c", "clang-O2");
    run_every_addition("b.cpp", "clang-O2");
}

Test(writeups, a_gate_checks_kernels_whose_answers_differ_against_their_own_base)
{
    write_every_addition("b.c", 0);
    OUTPUT("git add b.c && git commit -qm benchmarks");
    write_every_addition("b.c", 1);
    json_t *cases =
        at(printed_json(expect_exit(1, shell("boardbench gate --base HEAD b.c --rounds 1 --json"))),
           "cases");
    size_t failures = 0;

    for (size_t i = 0; i < json_array_size(cases); i++) {
        json_t *change = json_array_get(cases, i);
        if (strcmp(string_at(change, "verdict"), "failed") != 0)
            continue;
        failures++;
        cr_expect_str_eq(string_at(change, "kernel"), "hash/times3");
    }
    cr_expect_eq(failures, 1);
}

Test(writeups, an_element_past_the_tolerance_is_a_wrong_answer_and_set_chooses_words)
{
    write_every_addition("b.c", 0);
    OUTPUT("echo 'BB_BENCH(sum, far) { sum(2); }' >>b.c");
    const char *out = expect_exit(1, shell(RUN "b.c sum --set kind=one")).out;

    expect_in(out, "FAILED sum/far");
    cr_expect_eq(occurrences(out, "FAILED"), 1);
    expect_not_in(read_file("out/results.json"), "kind=zero");
    expect_in(refusal(shell(RUN "b.c --set kind=two")), "one of zero, one");
}

Test(writeups, misuse_names_the_line)
{
    static const char *const wrong[][2] = {
        {"bb_items(bb_choice(\"k\", \"a\", \"a\")); BB_TIME {}", "the same word twice"},
        {"bb_items(bb_choice(\"k\", \"a b\", \"c\")); BB_TIME {}", "has a space"},
        {"bb_unit(\"\"); BB_TIME {}", "calls bb_unit"},
        {"BB_TIME_THREADS { bb_u64(); }", "within BB_TIME_THREADS"},
        {"int a[1]; BB_TIME {} bb_answer_near_array(a, 1, 0);", "takes floats or doubles"},
        {"float a[1] = {0}; BB_TIME {} bb_answer_near_array(a, 1, -1);", "tolerance below 0"},
    };

    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        write_file("b.c", arena_format(&scratch, HEADER "BB_BENCH(f, k) { %s }\n", wrong[i][0]));
        const char *message = refusal(shell(RUN "b.c"));
        expect_in(message, "b.c:2");
        expect_in(message, wrong[i][1]);
    }
}

Test(writeups, a_count_that_varies_has_an_interval_in_the_csv)
{
    write_file("b.c", HEADER "BB_BENCH(f, k) {\n"
                             "    BB_TIME {}\n"
                             "    bb_count(\"fixed\", 7);\n"
                             "    bb_count(\"dice\", (double)(bb_u64() % 6 + 1));\n"
                             "}\n");
    OUTPUT(RUN "b.c");
    json_t *row = at(read_json("out/results.json"), "benchmarks.0");

    cr_expect_null(at(row, "count_intervals.fixed"));
    cr_expect_lt(json_number_value(at(row, "count_intervals.dice.0")), 3.5);
    cr_expect_gt(json_number_value(at(row, "count_intervals.dice.1")), 3.5);
    expect_in(OUTPUT("boardbench report out --format csv-cases"), "dice_high");
}
