/* Benchmarks in one file, compared between revisions by the gate, bisect and history. */
#include "benchmark_file.h"

#define GATE "boardbench gate --base HEAD --placements 1 "

REPOSITORY_SUITE(onefile_revisions);

static void write_library(int waste, int bias)
{
    write_file("lib/sum.c",
               arena_format(&scratch,
                            "#include \"sum.h\"\nint sum(const char *bytes, int size) {\n"
                            "  int total = %d;\n  for (volatile int i = 0; i < %d; i++) {}\n"
                            "  while (size--) total += *bytes++;\n  return total;\n}\n",
                            bias, waste));
}

/* The library is committed, and the benchmark is not. */
static void start_project(void)
{
    OUTPUT("mkdir lib && printf abc >data");
    write_file("lib/sum.h", "int sum(const char *bytes, int size);\n");
    write_library(500, 0);
    commit_all("library");
    write_file("bench.c", HEADER "#include \"sum.h\"\nBB_BENCH(sum, ours) {\n"
                                 "  size_t size; const char *bytes = bb_file(&size); int total;\n"
                                 "  BB_TIME { total = sum(bytes, size); }\n"
                                 "  bb_answer(&total, sizeof total);\n}\n");
}

#define PROJECT "bench.c lib/sum.c --data data"
#define TIMED_GATE GATE "--rounds 6 "

Test(onefile_revisions, the_gate_builds_today_s_benchmark_against_a_base_that_has_none)
{
    start_project();
    expect_in(OUTPUT(GATE PROJECT " --strict"), "PASSED: 1 identical");
    expect_not_in(shell("boardbench verify " PROJECT).err, "uninitialized");
    write_library(5000, 0);
    expect_in(expect_exit(1, shell(TIMED_GATE PROJECT)).out, "FAILED: 1 slower");
    OUTPUT("mkdir -p ../outside && mv bench.c ../outside");
    expect_in(OUTPUT(TIMED_GATE "../outside/" PROJECT " --accept sum/ours --json"), "\"slower\"");
}

Test(onefile_revisions, bisect_words_a_change_in_instructions_as_a_count)
{
    skip_without_valgrind();
    start_project();
    write_library(5000, 0);
    commit_all("more work");
    const char *out = unwrapped(
        expect_exit(0, shell("boardbench bisect HEAD~..HEAD " PROJECT " --metric instructions")));

    expect_in(out, "increased the instructions of sum/ours");
    expect_not_in(out, "slower");
}

Test(onefile_revisions, a_changed_answer_is_timed_and_fails_the_gate_unless_accepted)
{
    start_project();
    write_library(50, 1);
    const char *out = unwrapped(expect_exit(1, shell(TIMED_GATE PROJECT)));

    expect_in(out, "faster");
    expect_in(out, "294");
    expect_in(out, "295");
    OUTPUT(GATE PROJECT " --rounds 1 --accept sum/ours");
}

Test(onefile_revisions, benchmarks_without_an_answer_are_named_in_one_note)
{
    const char *source = HEADER "static volatile int sink;\n"
                                "BB_BENCH(f, one) { BB_TIME { sink = %d; } }\n"
                                "BB_BENCH(f, two) { BB_TIME { sink = -%d; } }\n";

    write_file("b.c", arena_format(&scratch, source, 1, 1));
    commit_all("base");
    write_file("b.c", arena_format(&scratch, source, 2, 2));
    const char *out = unwrapped(shell(GATE "b.c --rounds 1"));

    expect_in(out, "not checked where there is no bb_answer: f/one, f/two.");
    cr_expect_eq(occurrences(out, "not checked"), 1, "%s", out);
}

Test(onefile_revisions, a_count_is_shown_saved_and_gated)
{
    write_file("b.c", HEADER "BB_BENCH(pack, k) { BB_TIME {} bb_count(\"bytes\", 1000); }\n");
    expect_in(unwrapped(shell(RUN "b.c")), "bytes k 1000");
    expect_in(OUTPUT("boardbench report out --format md"), "| k | 1000 |");
    commit_all("base");
    OUTPUT("sed -i s/1000/1100/ b.c");
    const char *out = expect_exit(1, shell(GATE "b.c --rounds 1")).out;
    expect_in(out, "more: pack/k");
    expect_in(out, "went from 1000 to 1100");
    expect_in(out, "FAILED: 1 with a higher count");
}

Test(onefile_revisions, a_new_benchmark_of_old_code_is_judged_against_the_base)
{
    const char *old = HEADER "BB_EXPR(e, old, 1);\n";
    const char *gate = GATE "b.c lib.c --metric allocations --json";

    skip_without_identical_code();
    write_file("b.c", old);
    write_file("lib.c", "int work(void) { return 1; }\n");
    commit_all("base");
    write_file("b.c", arena_format(&scratch, "%sint work(void);\nBB_EXPR(f, new, work());\n", old));
    expect_in(OUTPUT("%s", gate), "\"added\"");
    write_file("lib.c", "#include <stdlib.h>\nvoid *volatile p;\nint more(void) { return 1; }\n"
                        "int work(void) { free(p = malloc(1)); return 1; }\n");
    expect_in(expect_exit(1, shell("%s", gate)).out, "\"slower\"");
    write_file("b.c", arena_format(&scratch, "%sint more(void);\nBB_EXPR(f, new, more());\n", old));
    const struct outcome unbuilt = expect_exit(0, shell("%s", gate));
    expect_in(unbuilt.out, "\"added\"");
    expect_not_in(unbuilt.err, "undefined");
    /* The base's code gives another answer, so this is a new feature and no slowdown. */
    OUTPUT("sed -i 's/more()/work()/; s/more(void)/work(void)/' b.c && sed -i 's/return 1/return "
           "2/' lib.c");
    expect_in(OUTPUT("%s", gate), "\"added\"");
}

Test(onefile_revisions, an_expression_that_seldom_allocates_gets_its_fraction)
{
    write_file("b.c", HEADER "BB_EXPR(f, e, 0);\n");
    commit_all("base");
    write_file("b.c", HEADER "void *volatile p; unsigned n;\n"
                             "BB_EXPR(f, e, (++n % 4 ? 0 : (free(p = malloc(1)), 0)));\n");
    const char *out = expect_exit(1, shell(GATE "b.c --metric allocations --out out")).out;

    expect_in(out, "0.250");
    expect_in(out, "from 0");
}

Test(onefile_revisions, a_failing_gate_reads_the_bases_lines_from_the_base)
{
    skip_without_valgrind();
    const char *loop = "    for (int i = 0; i < 99; i++) s += i;\n";
    const char *start = "volatile int s;\nint work(void) {\n";

    write_file("b.c", HEADER "int work(void);\nBB_EXPR(f, e, work());\n");
    write_file("lib.c", arena_format(&scratch, "%s%s    return 0;\n}\n", start, loop));
    commit_all("base");
    write_file("lib.c", arena_format(&scratch,
                                     "\n\n\n%s%s    for (int i = 0; i < 30; i++) s++;\n"
                                     "    return 0;\n}\n",
                                     start, loop));
    expect_in(unwrapped(expect_exit(1, shell(GATE "b.c lib.c --metric instructions"))), "lib.c:7");
}

Test(onefile_revisions, a_history_compares_across_a_crash_that_a_commit_leaves_as_it_is)
{
    const char *const bodies[] = {"free(p = malloc(1))", "abort()", "abort() /* still */",
                                  "free(p = malloc(1)); free(p = malloc(1))"};
    const char *history = "boardbench history HEAD~3.. b.c lib.c --metric allocations --no-charts "
                          "--strict --out ../out";

    write_file("b.c", HEADER "int work(void);\nBB_EXPR(f, e, work());\nBB_EXPR(g, e, 1);\n");
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++) {
        write_file("lib.c", arena_format(&scratch,
                                         "#include <stdlib.h>\nvoid *volatile p;\n"
                                         "int work(void) { %s; return 1; }\n",
                                         bodies[i]));
        commit_all("edit");
    }
    const char *out = expect_exit(1, shell("%s", history)).out;
    expect_in(out, "The count of allocations changed at 1 of the 3");
    expect_in(out, "+100%");
    expect_in(OUTPUT("%s --accept f/e", history), "(accepted)");
}
