/* Gates of several programs and kinds: from the command line, from a suite file, and in shards. */
#include "repository.h"

#define MAKE "--make \"cp " BENCHMARKS " one && cp one two\" "
#define GATE "boardbench gate --base HEAD --rounds 9 --placements 1 "

REPOSITORY_SUITE(gate_suites);

/* Each program's `a` becomes 10% slower, and its `b` stays. */
static void change_two_programs(void)
{
    OUTPUT("printf '1 a\\n1 b\\n' | tee one.costs two.costs");
    commit_all("base");
    OUTPUT("printf '1.1 a\\n1 b\\n' | tee one.costs two.costs");
}

/* "NAME VERDICT" for each case, with a mark on those that fail. */
static const char *verdicts(struct outcome outcome)
{
    json_t *cases = at(printed_json(outcome), "cases");
    struct strings all = {0};

    for (size_t i = 0; i < json_array_size(cases); i++) {
        json_t *entry = json_array_get(cases, i);
        const char *name = string_at(entry, "name");
        const char *suffix = strstr(name, "/manual_time");
        strings_add(&scratch, &all,
                    arena_format(&scratch, "%.*s %s%s", suffix ? (int)(suffix - name) : INT16_MAX,
                                 name, string_at(entry, "verdict"),
                                 json_is_true(at(entry, "fails")) ? "!" : ""));
    }
    return strings_join(&scratch, all, ", ");
}

Test(gate_suites, programs_a_command_and_a_benchmark_file_share_one_gate_and_one_results_file)
{
    skip_unless("command -v hyperfine", "hyperfine");
    write_file("bench.c", "#include <boardbench.h>\nBB_EXPR(f, k, bb_u64() / 3);\n");
    change_two_programs();

    cr_expect_str_eq(
        verdicts(expect_exit(
            1, shell(GATE MAKE "--gbench one --gbench two --filter ^a --command c='cat bench.c' "
                               "bench.c --json --out ../out --build " TEST_BUILD))),
        "f/k identical, one:a slower!, two:a slower!, c identical");
    const char *rounds = expect_exit(1, shell("boardbench report ../out --format csv")).out;
    expect_in(rounds, "one:a");
    expect_in(rounds, "two:a");
}

Test(gate_suites, a_line_overrides_the_file_and_the_command_overrides_both)
{
    change_two_programs();
    write_file("../suite", "# The build\r\n" MAKE "--threshold 20\r\n\r\n"
                           "--gbench one --filter ^a --threshold 1\r\n--gbench two\r\n");

    cr_expect_str_eq(verdicts(expect_exit(1, shell(GATE "--suite ../suite --json"))),
                     "one:a slower!, two:a equivalent, two:b equivalent");
    cr_expect_str_eq(
        verdicts(expect_exit(1, shell(GATE "--suite ../suite --json --threshold 5 --filter ^a"))),
        "one:a slower!, two:a slower!");
    cr_expect_str_eq(verdicts(expect_exit(0, shell(GATE "--suite ../suite --json two:b"))),
                     "two:b equivalent");
}

Test(gate_suites, the_first_line_that_has_a_case_decides_and_accepts_only_its_own)
{
    change_two_programs();
    write_file("../suite", MAKE
               "\n--gbench one --filter ^a --accept '*'\n--gbench one\n--gbench two --filter ^a\n");

    cr_expect_str_eq(verdicts(expect_exit(1, shell(GATE "--suite ../suite --json"))),
                     "one:a slower, one:b equivalent, two:a slower!");
}

Test(gate_suites, lines_with_different_builds_get_different_trees)
{
    change_two_programs();
    write_file("../suite", "--gbench one --make \"cp " BENCHMARKS " one; echo 1 a >one.costs\"\n"
                           "--gbench two --filter ^a " MAKE "\n");

    cr_expect_str_eq(verdicts(shell(GATE "--suite ../suite --json")),
                     "one:a identical, two:a slower!");
}

Test(gate_suites, a_mistake_names_its_line)
{
    static const char *const mistakes[][2] = {
        {"--gbench one --thresold 1", "unknown option --thresold"},
        {"--threshold x", "--threshold"},
        {"--gbench one --filter '('", "not a regular expression"},
        {"--gbench one --filter zzz", "no benchmark matches"},
        {"--gbench one --accept zzz", "no benchmark matches 'zzz'"},
        {"--gbench three", "has no program"},
        {"--gbench one --build gcc-O2", "--build is for kernels"},
        {"--command 'a b", "lacks a closing"},
        {"--command a=cat file", "quote a command whole"},
        {"nosuch.c", "nosuch.c"},
    };

    change_two_programs();
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        write_file("../suite", arena_format(&scratch, MAKE "\n%s\n", mistakes[i][0]));
        const char *said = refusal(shell(GATE "--suite ../suite"));
        expect_in(said, "../suite:2:");
        expect_in(said, mistakes[i][1]);
    }
}

Test(gate_suites, a_benchmark_file_uses_the_headers_and_libraries_that_each_side_builds)
{
    write_file(
        "lib.c",
        "#include <stdlib.h>\n"
        "int take(int n) { while (n--) { void *volatile p = malloc(8); free(p); } return 1; }\n");
    write_file("bench.c", "#include <boardbench.h>\n#include \"config.h\"\nint take(int n);\n"
                          "BB_EXPR(f, k, take(COUNT * SCALE));\n");
    write_file("build.sh", "mkdir b && echo \"#define COUNT $(cat count)\" >b/config.h &&\n"
                           "cc -fPIC -c lib.c -o b/lib.o && ar rc b/lib.a b/lib.o\n");
    write_file("count", "1");
    commit_all("base");
    write_file("../suite", "--make 'sh build.sh' --metric allocations\nbench.c b/lib.a -I b -D "
                           "SCALE=2 --build " TEST_BUILD "\n");
    const char *gate = "boardbench gate --base HEAD --suite ../suite --json";

    cr_expect_str_eq(verdicts(shell("%s", gate)), "f/k identical");
    cr_expect_str_eq(verdicts(shell("echo 3 >count; %s", gate)), "f/k slower!");
    cr_expect_str_eq(
        verdicts(
            shell("echo 1 >count; sed -i 's/while (n--)/for (n *= 2; n--;)/' lib.c; %s", gate)),
        "f/k slower!");
}

Test(gate_suites, a_build_beside_the_tree_is_each_sides_own_and_not_the_checkouts)
{
    write_file("bench.c", "#include <boardbench.h>\n#include <stdlib.h>\n#include \"config.h\"\n"
                          "BB_EXPR(f, k, ({ for (int n = COUNT; n--;) {\n"
                          "    void *volatile p = malloc(8); free(p); } 1; }));\n");
    write_file("build.sh", "mkdir ../b && echo \"#define COUNT $(cat count)\" >../b/config.h\n");
    write_file("count", "1");
    commit_all("base");
    cr_expect_str_eq(verdicts(shell("sh build.sh; echo 3 >count; boardbench gate --base HEAD "
                                    "--make 'sh build.sh' bench.c -I ../b --json "
                                    "--metric allocations --build " TEST_BUILD)),
                     "f/k slower!");
}

Test(gate_suites, shards_hold_each_case_once_and_report_gives_one_verdict)
{
    const char *gate = GATE MAKE "--gbench one --gbench two";

    change_two_programs();
    for (int shard = 1; shard <= 5; shard++)
        expect_exit(shard == 1,
                    shell("%s --accept two:a --shard %d/5 --out ../shards/%d", gate, shard, shard));
    expect_in(expect_exit(1, shell("boardbench report ../shards --format md")).out,
              "2 slower, 2 equivalent");
    OUTPUT("%s --accept '*' --shard 1/5 --out ../shards/1 --force", gate);
    OUTPUT("boardbench report ../shards --format md");
    expect_in(refusal(shell("boardbench report ../shards ../shards/2 --format md")), "shard");
    expect_in(
        expect_exit(1, shell("rm -r ../shards/4; boardbench report ../shards --format md")).out,
        "missing: 4");
    OUTPUT("%s --filter ^b --shard 4/5 --out ../shards/4", gate);
    expect_exit(1, shell("boardbench report ../shards --format md"));
}

Test(gate_suites, shards_that_together_compare_nothing_fail_together)
{
    change_two_programs();
    OUTPUT(": >one.costs; for i in 1 2; do " GATE MAKE
           "--gbench one --shard $i/2 --out ../shards/$i || exit; done");
    expect_exit(1, shell("boardbench report ../shards --format md"));
}
