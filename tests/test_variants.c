/* --define: a sweep at compile time. */
#include "sandbox.h"

#define RUN "boardbench run b.c --rounds 1 --placements 1 --no-charts --force --out out "

/* The answer is the size of T, so that values which were mixed up would disagree. */
static void enter(void)
{
    sandbox_enter();
    write_file("size.h", "#define SIZE(type) sizeof(type)\n");
    write_file("b.c", "#include <boardbench.h>\n#include \"size.h\"\n"
                      "BB_EXPR(f, direct, sizeof(T));\nBB_EXPR(f, macro, SIZE(T));\n");
}

TestSuite(variants, .init = enter, .fini = sandbox_leave, .timeout = TEST_SECONDS);

Test(variants, each_combination_is_a_dataset_with_answers_of_its_own)
{
    OUTPUT(RUN "--define 'T=char,unsigned long' --define N=1..2");
    const char *results = read_file("out/results.json");

    expect_in(results, "/T=char/N=1\"");
    expect_in(results, "/T=unsigned long/N=2\"");
    expect_in(results, "\"T\": \"char\"");
    expect_in(results, "\"N\": 2");
}

Test(variants, a_comma_within_brackets_is_part_of_a_type)
{
    write_file("p.cpp",
               "#include <boardbench.h>\ntemplate <class A, class B> struct P { A a; B b; };\n"
               "BB_EXPR(f, size, sizeof(T));\n");
    const char *out = OUTPUT("boardbench verify p.cpp --define 'T=P<int,int>,char'");

    expect_in(out, "f/size T=P<int,int> ");
    expect_in(out, "f/size T=char ");
}

Test(variants, a_gate_compares_each_value_with_the_same_value_in_the_base)
{
    skip_without_identical_code();
    OUTPUT(
        "git init -q . && git add *.[ch] && git -c user.name=t -c user.email=t@t commit -qm base");
    write_file("size.h", "#define SIZE(type) (sizeof(type) > 1 ? 0 : 1)\n");
    const char *out = expect_exit(1, shell("boardbench gate --base HEAD b.c macro --rounds 1 "
                                           "--define T=char,long"))
                          .out;

    expect_in(out, "T=long");
    expect_in(out, "1 identical");
}

Test(variants, misuse_is_named)
{
    static const char *const mistakes[][2] = {
        {"T", "--define T needs values"},
        {"T=int,", "an empty value"},
        {"1T=int", "not NAME or NAME=VALUE"},
        {"T=int --define A=1..40:1 --define B=1..40:1", "limit of 1000"},
    };

    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++)
        expect_in(refusal(shell(RUN "--define %s", mistakes[i][0])), mistakes[i][1]);
    expect_in(expect_exit(0, shell(RUN "-DT=int --define UNUSED=1,2")).err, "gives the same code");
    write_file("b.c", "#include <boardbench.h>\nBB_EXPR(f, k, bb_param(\"N\", 1));\n");
    expect_in(refusal(shell(RUN "--define N=1")), "the name of a setting");
}
