/* The gate, in a scratch repository. Slowdowns are judged by instruction counts, never by the
 * clock. */
#include "sandbox.h"

#include <unistd.h>

#define GATE "boardbench gate --placements 1 --build " TEST_BUILD " "
#define LENIENT GATE "--inconclusive-limit 1000 "
#define COUNTED GATE "--metric instructions "
#define SLOW_DOWN \
    "sed -i 's/^    for (int a = 1;/    for (volatile int i = 0; i < 100; i++) {}\\n&/' "
#define LOOPS "kernels/generals/nested_loops.c"

static void enter_repository(void)
{
    sandbox_enter();
    skip_unless("command -v git", "git");
    setenv("GIT_CONFIG_GLOBAL", "/dev/null", 1);
    OUTPUT("mkdir 'the repo'");
    cr_assert_eq(chdir("the repo"), 0);
    OUTPUT("git init -q . && git config user.name test && git config user.email test@example.com &&"
           "printf '.out\\n.err\\n' >.gitignore && git add -A && git commit -qm empty && mkdir "
           "kernels "
           "kernels/generals && cp \"$SOURCE\"/kernels/*.h kernels &&"
           "mkdir harness && cp -r \"$SOURCE/harness/include\" harness &&"
           "for file in generals.h base9.c bitfield.c nested_loops.c nibbles.c; do "
           "cp \"$SOURCE/kernels/generals/$file\" kernels/generals; done &&"
           "git add -A && git commit -qm kernels");
}

TestSuite(gate, .init = enter_repository, .fini = sandbox_leave, .timeout = TEST_SECONDS);

static json_t *json_of(struct outcome outcome)
{
    return json_adopt(&scratch, json_loads(outcome.out, 0, NULL));
}

static const char *text_at(json_t *value, const char *path)
{
    const char *text = json_string_value(at(value, path));

    return text ? text : "(absent)";
}

Test(gate, a_comment_changes_nothing_and_nothing_is_run)
{
    skip_without_identical_code();
    /* This kernel would fail, if it were verified. */
    OUTPUT("cp \"$SOURCE/tests/kernels/generals/repeats.c\" kernels/generals && git add -A && git "
           "commit -qm wrong &&"
           "sed -i '1i /* moves every line */' kernels/generals/* && sed -i 's/ordinary/plain "
           "old/' " LOOPS);
    expect_in(OUTPUT(GATE "--base HEAD --strict"), "PASSED: 5 identical\n");
}

Test(gate, clang_s_openmp_locations_change_no_fingerprint)
{
    skip_without_identical_code();
    skip_unless("boardbench list | grep clang-O2", "clang");
    OUTPUT("cp -r \"$SOURCE/kernels/life\" kernels && git add -A && git commit -qm life &&"
           "sed -i '1i /* moves every line */' kernels/life/threads.c");
    expect_in(OUTPUT("boardbench gate life/threads --build clang-O2 --base HEAD --rounds 1"),
              "PASSED: 1 identical\n");
}

Test(gate, the_checkout_index_and_stash_are_left_alone)
{
    const char *state = "git status --porcelain; git stash list; git diff; find .git -type f -exec "
                        "cksum {} + | grep -v index | sort;"
                        "git ls-files --stage";

    OUTPUT(
        "echo stashed >>.gitignore && git stash -q && echo staged >new && git add new &&" SLOW_DOWN
            LOOPS);
    const char *before = OUTPUT("%s", state);
    OUTPUT("cd kernels && " LENIENT "--base HEAD --rounds 1");
    cr_expect_str_eq(OUTPUT("%s", state), before);
}

Test(gate, a_planted_slowdown_fails_and_its_removal_is_faster)
{
    skip_without_valgrind();
    OUTPUT(SLOW_DOWN LOOPS);
    json_t *report = json_of(expect_exit(1, shell(COUNTED "--base HEAD --json")));

    cr_expect(json_is_false(at(report, "passed")));
    cr_expect_str_eq(text_at(report, "cases.0.kernel"), "generals/nested_loops");
    cr_expect_str_eq(text_at(report, "cases.0.verdict"), "slower");
    cr_expect_str_eq(text_at(report, "cases.1.verdict"), "identical");
    /* A hundred turns of a loop of four to eight instructions. */
    const double more =
        json_number_value(at(report, "cases.0.new")) - json_number_value(at(report, "cases.0.old"));
    cr_expect(more >= 400 && more <= 820, "%g", more);

    expect_in(OUTPUT(COUNTED "--base HEAD --threshold 500"), "PASSED: 1 equivalent, 3 identical");
    expect_in(OUTPUT("git commit -qam slow && git checkout -q HEAD~ -- kernels && " COUNTED
                     "--base HEAD"),
              "PASSED: 1 with fewer instructions");
}

Test(gate, a_slowdown_passes_when_an_option_or_a_trailer_accepts_it)
{
    skip_without_valgrind();
    OUTPUT(SLOW_DOWN LOOPS);
    expect_exit(1, shell(COUNTED "--base HEAD --accept base9"));
    expect_in(OUTPUT(COUNTED "--base HEAD --accept 'generals/n*'"), "more (accepted)");
    expect_in(refusal(shell(COUNTED "--base HEAD --accept nested")), "generals/nested_loops");

    OUTPUT("git commit -qam slow -m 'Bench-Accept: typo, generals/nested_loops' && git commit -q "
           "--allow-empty -m later");
    const char *out = OUTPUT(COUNTED "--base HEAD~2");
    expect_in(out, "more (accepted)");
    expect_in(out, "'Bench-Accept: typo' matches no kernel");
    /* A trailer from before the base accepts nothing. */
    expect_exit(1, shell(SLOW_DOWN LOOPS " && " COUNTED "--base HEAD"));
}

Test(gate, each_revision_gets_its_own_copy_of_the_code_that_a_kernel_includes)
{
    skip_without_valgrind();
    OUTPUT("mkdir -p src bench/generals && cp " LOOPS " src/real.c && git rm -rq kernels &&"
           "echo '#include \"../../src/real.c\"' >bench/generals/mine.c && git add -A && git "
           "commit -qm wrap");
    expect_in(OUTPUT(COUNTED "--base HEAD --source bench"), "PASSED: 1 identical");
    expect_in(
        expect_exit(1, shell(SLOW_DOWN "src/real.c && " COUNTED "--base HEAD --source bench")).out,
        "FAILED: 1 with more instructions");
    expect_in(refusal(shell(GATE "--base HEAD")), "--source");
    expect_in(refusal(shell(GATE "--base HEAD --source ..")), "outside the git working tree");
}

Test(gate, a_wrong_answer_fails_even_if_accepted_and_mending_it_passes)
{
    OUTPUT("sed -i 's/a %% 3 != b %% 3/a != b/' " LOOPS);
    const char *out = expect_exit(1, shell(GATE "--base HEAD --accept generals")).out;

    expect_in(out, "failed: generals/nested_loops in " TEST_BUILD ": gave a wrong answer");
    expect_in(out, "actual:   72 pairs");
    OUTPUT("git commit -qam wrong && git checkout -q HEAD~ -- kernels");
    out = OUTPUT(GATE "--base HEAD --threshold 500");
    expect_in(out, "base gave a wrong");
    expect_in(out, "actual:   72 pairs");
    expect_in(out, "PASSED: 1 equivalent");
}

Test(gate, a_wrong_answer_in_the_base_excuses_no_slowdown)
{
    skip_without_valgrind();
    OUTPUT("sed -i 's/a %% 3 != b %% 3/a != b/' " LOOPS " && git commit -qam wrong &&"
           "git checkout -q HEAD~ -- kernels && " SLOW_DOWN LOOPS);
    const char *out = expect_exit(1, shell(COUNTED "--base HEAD")).out;

    expect_in(out, "actual:   72 pairs");
    expect_in(out, "FAILED: 1 with more instructions");
}

Test(gate, without_a_limit_inconclusive_passes_with_a_note_unless_strict)
{
    OUTPUT(SLOW_DOWN LOOPS);
    const char *out = OUTPUT(LENIENT "--base HEAD --rounds 2");

    expect_in(out, "6 are needed");
    expect_in(out, "Inconclusive cases pass");
    expect_in(expect_exit(1, shell(LENIENT "--base HEAD --rounds 2 --strict")).out,
              "FAILED: 1 inconclusive");
}

Test(gate, more_comparisons_get_wider_intervals)
{
    OUTPUT("sed -i 's/^    void (\\*enumerate).*/&\\n    int later;/' kernels/generals/generals.h");
    json_t *report = json_of(expect_exit(0, shell(GATE "--base HEAD --threshold 900 --json")));

    /* 2^n / (n + 1) reaches 4 / 0.05 at n = 10. */
    expect_in(text_at(report, "notes.0"), "Paired over 10");
    cr_expect_eq(json_number_value(at(report, "confidence")), 1 - 0.05 / 4);
}

Test(gate, a_kernel_that_ran_in_the_base_and_is_skipped_now_fails_unless_accepted)
{
    OUTPUT("sed -i 's/[.]summary/.needs = \"avx22\", &/' " LOOPS);
    const char *out = expect_exit(1, shell(GATE "--base HEAD")).out;

    expect_in(out, "needs avx22");
    expect_in(out, "FAILED: 3 identical, 1 skipped");
    expect_in(OUTPUT(GATE "--base HEAD --accept nested_loops"), "skipped (accepted)");
    OUTPUT("git commit -qam skipped && " SLOW_DOWN LOOPS " && " GATE "--base HEAD");
}

Test(gate, a_kernel_that_now_crashes_only_under_valgrind_fails)
{
    skip_without_valgrind();
    OUTPUT(
        "sed -i -e '1i #include <stdlib.h>\\n#include <string.h>' -e '0,/^{/s//{ const char *p = "
        "getenv(\"LD_PRELOAD\"); if (p \\&\\& strstr(p, \"valgrind\")) abort();/' " LOOPS);
    expect_in(expect_exit(1, shell(COUNTED "--base HEAD")).out, "valgrind cannot run it");
}

Test(gate, added_and_removed_kernels_are_listed_and_added_ones_verified)
{
    OUTPUT("git mv kernels/generals/base9.c kernels/generals/nine.c");
    const char *out = OUTPUT(GATE "--base HEAD");

    expect_in(out, "Added: generals/nine\n");
    expect_in(out, "Removed: generals/base9\n");
    expect_in(expect_exit(1, shell(GATE "--base HEAD base9")).out,
              "FAILED: 1 removed, but nothing was compared\n");
    expect_in(OUTPUT(GATE "--base HEAD~"), "PASSED: 4 added, but nothing was compared\n");
    expect_in(expect_exit(1, shell(GATE "--base HEAD~ --strict --junit ../gate.xml")).out,
              "FAILED: 4 added, but nothing was compared\n");
    expect_in(read_file("../gate.xml"), "<failure ");
    expect_exit(1, shell("cp \"$SOURCE/tests/kernels/generals/repeats.c\" kernels/generals && " GATE
                         "--base HEAD"));
}

Test(gate, outgrowing_a_budget_is_a_slowdown_and_not_a_skip)
{
    OUTPUT("mkdir kernels/layout && cp \"$SOURCE/kernels/layout/layout.h\" "
           "\"$SOURCE/kernels/layout/packed.c\" kernels/layout &&"
           "git add -A && git commit -qm layout && cp \"$SOURCE/kernels/layout/loose.c\" "
           "kernels/layout/packed.c");
    expect_in(expect_exit(1, shell(GATE "--base HEAD --set records=400000 --memory-budget 4")).out,
              "slower: layout/packed");
}

Test(gate, a_base_that_cannot_be_used_gets_exit_2_and_the_remedy)
{
    expect_in(refusal(shell(GATE "--base no-such-branch")), "git fetch");
    expect_in(
        refusal(shell("git clone -q --depth 1 \"file://$PWD\" ../shallow && cd ../shallow && " GATE
                      "--base HEAD~")),
        "git fetch --unshallow");
    expect_in(refusal(shell("cd .. && GIT_CEILING_DIRECTORIES=$PWD/.. " GATE "--base HEAD")),
              "inside the git working tree");

    OUTPUT("sed -i 's/CONTRACT 1/CONTRACT 0/' kernels/generals/generals.h && git commit -qam old "
           "&& git checkout -q HEAD~ -- kernels");
    expect_in(refusal(shell(GATE "--base HEAD")),
              "the kernels of HEAD cannot be loaded; choose a later base");
    const char *broken =
        refusal(shell("echo 'int x = undeclared_name;' >>" LOOPS " && " GATE "--base HEAD~"));
    expect_in(broken, "working tree's kernels do not compile");
    expect_in(broken, "undeclared_name");
    expect_in(refusal(shell("git commit -qam broken && git checkout -q HEAD~2 -- kernels && " GATE
                            "--base HEAD")),
              "cannot be compiled");
}

Test(gate, markdown_and_junit_carry_the_outcome_with_names_as_text)
{
    OUTPUT("git branch 'a<b>|c_d' && sed -i 's/a %% 3 != b %% 3/a != b/' " LOOPS
           " && sed -i 's/^    while (i--)/    (void)*(volatile size_t *)\\&sink->count;\\n&/' "
           "kernels/generals/base9.c");
    expect_exit(
        1, shell(LENIENT "--base 'a<b>|c_d' --rounds 1 --markdown ../gate.md --junit ../gate.xml"));

    const char *markdown = read_file("../gate.md");
    expect_in(markdown, "## Performance gate: failed");
    expect_in(markdown, "against a\\<b\\>\\|c_d");
    expect_in(markdown, "**failed:** generals/nested_loops");
    expect_in(markdown, "| generals/base9 " TEST_BUILD " | palace | ");
    const char *junit = read_file("../gate.xml");
    expect_in(junit, "tests=\"4\" failures=\"1\" errors=\"0\" skipped=\"1\"");
    cr_expect_eq(occurrences(junit, "<testcase "), 4);
    cr_expect_eq(occurrences(junit, "<failure "), 1);
    expect_in(refusal(shell(GATE "--base HEAD --junit nowhere/gate.xml")), "nowhere/gate.xml");

    skip_unless("/usr/bin/python3 -c 'import xml.dom.minidom'", "python3");
    OUTPUT("/usr/bin/python3 -c 'import xml.dom.minidom as m; m.parse(\"../gate.xml\")'");
}
