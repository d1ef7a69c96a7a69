/* Benchmarks in one file: boardbench.h, and source files as operands. */
#include "benchmark_file.h"

REPOSITORY_SUITE(onefile);

Test(onefile, the_start_runs_as_c_and_as_cxx_with_every_compiler_and_no_warning)
{
    OUTPUT("boardbench new bench pop && boardbench new bench pop.cpp");
    for (size_t i = 0; i < 2; i++) {
        const struct outcome outcome =
            expect_exit(0, shell(RUN "%s --build '*-O0,*-O2'", i ? "pop.cpp" : "pop.c"));
        expect_not_in(outcome.err, "warning");
        expect_in(outcome.out, "popcount: random\n");
        cr_expect_gt(first_figure("adding", "real_time"), 0);
    }
    OUTPUT(RUN "pop.c");
    cr_expect_eq(json_array_size(at(read_json("out/results.json"), "benchmarks")), 2);
    expect_in(string_at(read_json("out/results.json"), "benchmarks.0.build"), "-O2");
    expect_in(OUTPUT("boardbench asm pop.c adding"), "word -= word >> 1");
    expect_in(OUTPUT("boardbench asm pop.cpp"), "clearing");
    expect_in(OUTPUT("boardbench run --like out pop.c --out again --no-charts"), "adding");
}

Test(onefile, only_the_block_is_timed_and_an_expression_is_timed_per_evaluation)
{
    skip_without_virtual_clock();
    write_file("b.c", HEADER SPEND "BB_BENCH(block, k) {\n"
                                   "  const int64_t n = bb_param(\"n\", 5);\n"
                                   "  spend(70000); BB_TIME { spend(1000 * n); } spend(9000);\n"
                                   "  bb_items(n); bb_check(n > 0);\n}\n"
                                   "BB_EXPR(small, e, spend(3) + (bb_u64() & 1));\n");
    OUTPUT(WITH_VIRTUAL_CLOCK RUN "b.c");
    cr_expect_float_eq(first_figure("k", "real_time"), 5000, 3);
    cr_expect_float_eq(first_figure("k", "items_per_second"), 1e6, 1000);
    cr_expect_float_eq(first_figure("e", "real_time"), 3, 0.01);
    OUTPUT(WITH_VIRTUAL_CLOCK RUN "b.c block --set n=20");
    cr_expect_float_eq(first_figure("k", "real_time"), 20000, 3);
}

Test(onefile, an_answer_that_is_wrong_in_one_placement_fails)
{
    write_file("b.c", HEADER "__attribute__((noinline)) static int f(void) {\n"
                             "  return (uintptr_t)f % 64 == 48;\n}\n"
                             "BB_EXPR(p, right, 0);\nBB_EXPR(p, lucky, f());\n");
    expect_in(expect_exit(1, shell(RUN "b.c")).out, "FAILED p/lucky");
}

Test(onefile, a_mistake_has_its_file_and_line)
{
    static const char *const mistakes[][2] = {
        {"BB_BENCH(f, k) { }", "b.c:2: f/k has no BB_TIME"},
        {"BB_BENCH(f, k) { BB_TIME {} BB_TIME {} }", "b.c:2: f/k runs BB_TIME twice"},
        {"BB_BENCH(f, k) { BB_TIME { break; } }", "b.c:2: f/k leaves its BB_TIME block early"},
        {"BB_BENCH(f, k) { size_t n; bb_file(&n); BB_TIME {} }", "b.c:2: f/k"},
        {"BB_EXPR(f, k, 1);\nBB_EXPR(f, k, 2);", "bb_name_used_twice__f__k"},
        {"BB_EXPR(f, k, \"text\");", "must be a number"},
        {"BB_EXPR(f, a, 1);\nBB_BENCH(f, b) { BB_TIME {} }", "b.c:3: the kernels of the family f"},
        {"int unused;", "there is no BB_EXPR or BB_BENCH in"},
    };

    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        write_file("b.c", arena_format(&scratch, HEADER "%s\n", mistakes[i][0]));
        expect_in(refusal(shell(RUN "b.c")), mistakes[i][1]);
    }
    expect_in(refusal(shell(RUN "absent.c")), "absent.c");
}

Test(onefile, a_failed_check_a_crash_and_an_exception_are_named_and_the_rest_is_timed)
{
    write_file("b.cpp",
               HEADER "#include <stdexcept>\nenum colour { RED };\n"
                      "BB_BENCH(f, fine) { BB_TIME {} bb_check(1 < 2); }\n"
                      "BB_BENCH(f, untrue) { BB_TIME {} bb_check(2 < 1); }\n"
                      "BB_BENCH(f, throws) { BB_TIME { throw std::range_error(\"far\"); } }\n"
                      "BB_BENCH(f, aborts) { BB_TIME { abort(); } }\n"
                      "BB_EXPR(g, named, RED);\nBB_EXPR(g, real, 0.0f > 1);\n");
    const char *out = unwrapped(expect_exit(1, shell(RUN "b.cpp")));

    expect_in(out, "failed bb_check(2 < 1)");
    expect_in(out, "std::range_error");
    expect_in(out, "FAILED f/aborts");
    cr_expect_eq(occurrences(out, "FAILED"), 3, "%s", out);
    cr_expect_gt(first_figure("fine", "real_time"), 0);
}

Test(onefile, kernels_get_the_same_inputs_in_any_order_of_evaluation_and_new_ones_for_a_seed)
{
    write_file("b.c", HEADER "static uint64_t minus(uint64_t a, uint64_t b) { return a - b; }\n"
                             "BB_EXPR(d, call, minus(bb_u64(), bb_u64()));\n"
                             "BB_EXPR(d, operator, bb_u64() - bb_u64());\n"
                             "BB_EXPR(d, zero, 0);\n");
    const char *first = expect_exit(1, shell("boardbench verify b.c --build '*-O0,*-O2'")).out;
    const char *other = expect_exit(1, shell("boardbench verify b.c --seed 2")).out;

    expect_not_in(first, "FAILED d/call");
    expect_not_in(first, "FAILED d/operator");
    expect_not_in(first, lines_of(strstr(other, "expected:")).items[0]);
}

Test(onefile, instructions_are_those_of_the_block_alone)
{
    skip_without_valgrind();
    write_file("b.c", HEADER "#define NOPS(n) __asm__ volatile(\".rept \" #n \"\\nnop\\n.endr\")\n"
                             "BB_BENCH(f, few) { NOPS(900); BB_TIME { NOPS(100); } NOPS(900); }\n"
                             "BB_BENCH(f, many) { BB_TIME { NOPS(600); } NOPS(9); }\n");
    OUTPUT(RUN "b.c --metric instructions");
    cr_expect_eq(first_figure("many", "instructions") - first_figure("few", "instructions"), 500);
    cr_expect_lt(first_figure("few", "instructions"), 150);
}

Test(onefile, build_conf_gives_flags_and_its_no_break_space_is_a_space)
{
    write_file("b.c", HEADER "int wrapped(void);\nBB_EXPR(f, a, 7);\nBB_EXPR(f, b, wrapped());\n");
    write_file("wrapped.c", "int wrapped(void) { return (char)255 > 0 ? SEVEN : 0; }\n");
    write_file("build.conf",
               "sources\xC2\xA0=\xC2\xA0wrapped.c\nflags = -funsigned-char -DSEVEN=7\n");
    OUTPUT("boardbench verify b.c");
    write_file("build.conf", "sources = wrapped.c\nflags = -fsigned-char -DSEVEN=7\n");
    expect_in(expect_exit(1, shell("boardbench verify b.c")).out, "FAILED f/b");
    write_file("build.conf", "sources = wrapped.c\n");
    expect_in(refusal(shell("boardbench verify b.c")), "-O2");
}

Test(onefile, the_cache_goes_by_content_and_mends_itself)
{
    const char *verify = "XDG_CACHE_HOME=$PWD/cache boardbench verify b.c";

    write_file("b.c", HEADER "#include \"seven.h\"\nBB_EXPR(f, a, 7);\nBB_EXPR(f, b, SEVEN);\n");
    write_file("seven.h", "#define SEVEN 7\n");
    OUTPUT("%s", verify);
    const char *files = OUTPUT("find cache -name '*.o' -printf '%%p %%i\\n' | sort");
    OUTPUT("touch -d tomorrow b.c seven.h && %s", verify);
    cr_expect_str_eq(OUTPUT("find cache -name '*.o' -printf '%%p %%i\\n' | sort"), files);

    OUTPUT("find cache -type f -perm -100 | grep . | xargs truncate -s 100 && %s", verify);
    expect_exit(1, shell("cp -p seven.h old && sed -i s/7/8/ seven.h && touch -r old seven.h && %s",
                         verify));
}

Test(onefile, a_check_does_not_stand_in_for_the_answer_that_the_family_gives)
{
    write_file("b.c", HEADER "BB_BENCH(f, right) { int x = 1; BB_TIME {} bb_answer(&x, 4); }\n"
                             "BB_BENCH(f, silent) { BB_TIME {} bb_check(1); }\n");
    const char *out = OUTPUT(RUN "b.c");

    expect_in(out, "silent (unverified)");
    expect_not_in(out, "right (unverified)");
}

Test(onefile, a_kernel_that_only_some_builds_have_is_named)
{
    write_file("b.c", HEADER "BB_EXPR(f, a, 1);\n#ifdef __OPTIMIZE__\nBB_EXPR(f, b, 1);\n#endif\n");
    expect_in(expect_exit(0, shell(RUN "b.c --build '*-O0,*-O2'")).err, "f/b is left out");
    OUTPUT("sed -i s/ifdef/ifndef/ b.c");
    expect_in(refusal(shell(RUN "b.c --build '*-O0,*-O2'")), "b.c:4: f/b is not there in");
}

Test(onefile, a_run_records_its_flags_and_untracked_files_and_is_repeated_from_elsewhere)
{
    write_file("a.c", HEADER "BB_EXPR(f, a, bb_u64() % N);\n");
    write_file("build.conf", "flags = -DN=3\n");
    commit_all("base");
    write_file("b.c", HEADER "BB_EXPR(f, b, bb_u64() % N);\n");
    OUTPUT(RUN "a.c b.c");
    json_t *results = read_json("out/results.json");

    expect_in(string_at(results, "context.boardbench.revision"), "-dirty");
    cr_expect_str_eq(string_at(results, "benchmarks.0.conf_flags"), "-DN=3");
    write_file("build.conf", "flags = -DN=5\n");
    OUTPUT(
        "top=$PWD; cd .. && boardbench run --like \"$top/out\" \"$top\"/?.c --out \"$top/again\"");
    expect_in(unwrapped(shell("boardbench compare out again")), "-DN=3, and then -DN=5");
    expect_in(OUTPUT("boardbench asm a.c"), "f/a");
}

Test(onefile, remembering_the_answer_to_a_file_gets_a_warning_on_every_dataset)
{
    skip_without_virtual_clock();
    write_file("data", "text\n");
    write_file("b.c",
               HEADER SPEND "static int seen;\n"
                            "BB_BENCH(f, k) { bb_file(0); bb_keep(bb_param(\"n\", 1));\n"
                            "  BB_TIME { spend(seen++ ? 10000 : 90000000); } bb_check(1); }\n");
    OUTPUT(WITH_VIRTUAL_CLOCK RUN "b.c --data data --set n=1,2");
    cr_expect_eq(occurrences(read_file("out/results.json"), "seems to remember answers"), 2);
}

Test(onefile, a_build_conf_keeps_quoted_text_as_it_is_and_a_star_takes_cxx_too)
{
    OUTPUT("mkdir src && echo 'int one(void) { return 1; }' >src/a.c && "
           "echo 'extern \"C\" int two() { return 2; }' >src/b.cpp");
    write_file("build.conf",
               "sources\u00A0= src/*\t# it's all\n"
               "definitions = \"A=\\\"it\u2019s\\\"\" 'B=\"x\"' \u201CC=1 + 1\u201D\n");
    write_file("b.c", HEADER "_Static_assert(sizeof A == 7 && sizeof B == 2 && C == 2, \"\");\n"
                             "int one(void), two(void);\nBB_EXPR(f, e, one() + two());\n");
    expect_in(OUTPUT("boardbench verify b.c"), "ok");
}

Test(onefile, runs_of_two_metrics_share_one_table)
{
    write_file("b.c", HEADER "BB_EXPR(f, a, 1);\nBB_EXPR(f, b, 1);\nBB_EXPR(f, wrong, 2);\n");
    expect_exit(1, shell(RUN "b.c; mv out timed; " RUN "b.c --metric allocations"));
    expect_in(OUTPUT("boardbench report timed out --format md-table"), ": failed in timed");
    expect_in(OUTPUT("cp -r timed again && boardbench report timed again --format tex"),
              ": failed in again");
}
