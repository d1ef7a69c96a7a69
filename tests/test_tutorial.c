/* The commands of docs/tutorial.md and docs/families.md, and a family as `new` writes it. */
#include "sandbox.h"

#include <unistd.h>

#define OWN " --source bench --build " TEST_BUILD
#define COUNTED_GATE "boardbench gate --base HEAD --metric instructions" OWN

static void enter(void)
{
    sandbox_enter();
    skip_unless("command -v git", "git");
    write_file(".gitconfig", "[user]\nname = test\nemail = test@example.com\n");
    setenv("GIT_CONFIG_GLOBAL",
           arena_format(&scratch, "%s/.gitconfig", lines_of(OUTPUT("pwd")).items[0]), 1);
}

TestSuite(tutorial, .init = enter, .fini = sandbox_leave, .timeout = TEST_SECONDS);

/* Runs the page's `sh` blocks as one script, which it leaves in steps.sh. */
static struct outcome follow(const char *page)
{
    OUTPUT("awk '/^```/ { on = $0 == \"```sh\"; next } on' \"$SOURCE/docs/%s\" >steps.sh", page);
    const struct outcome outcome = expect_exit(0, shell("bash -e steps.sh"));

    expect_not_in(outcome.err, "warning");
    return outcome;
}

Test(tutorial, its_commands_do_what_the_page_says)
{
    skip_without_valgrind();
    skip_unless("command -v gnuplot", "gnuplot-nox");
    const char *out = follow("tutorial.md").out;

    cr_expect_eq(occurrences(out, "FAILED crc/ours in"), 1, "%s", out);
    expect_in(out, "gave a wrong answer");
    expect_in(read_file("crc-demo/second/results.json"), "crc/ours/");
    expect_in(out, "crc.c:19");
    expect_in(out, "crc: throughput by bytes");
    expect_in(OUTPUT("ls crc-demo/slide/*.png"), "sweep");
    expect_in(read_file("crc-demo/crc.html"), "<img");

    const char *gated = strstr(out, "The working tree against HEAD");
    cr_assert_not_null(gated);
    expect_in(gated, "crc/ours ");
    expect_in(gated, "crc_init");
    expect_in(gated, "FAILED: 1 slower, 1 identical");
    expect_not_in(gated, "crc/zlib");
    cr_expect_eq(occurrences(out, "exit status 1\n"), 2, "%s", out);
}

Test(tutorial, the_commands_of_the_page_on_families_do_what_it_says)
{
    const char *out = follow("families.md").out;

    expect_in(out, "gave a wrong answer");
    expect_in(out, "\ncbf43926\n");
    cr_expect_eq(occurrences(out, "exit status 1\n"), 1, "%s", out);

    /* Neither line ends nor gzip are undone. A gzip file ends with its content's CRC and size. */
    const char *crc = "boardbench apply crc/zlib - --source bench --build " TEST_BUILD;
    cr_expect_str_eq(OUTPUT("printf 'abc\\r\\ndef\\r\\n' | %s", crc), "4879bd99\n");
    cr_expect_str_eq(OUTPUT("gzip <steps.sh >binary && %s <binary", crc),
                     OUTPUT("gzip <binary | tail -c 8 | od -An -N4 -tx4 | tr -d ' '"));

    const char *rows = OUTPUT("cat results/*/results.json");
    expect_in(rows, "crc/bitwise/");
    expect_in(rows, "crc/zlib/");
    skip_unless("command -v gnuplot", "gnuplot-nox");
    expect_in(OUTPUT("cat results/*/charts/*ranking*.svg"), "bitwise");
}

Test(tutorial, every_command_works_on_a_new_family_as_it_is)
{
    OUTPUT("git init -q . && boardbench new family sum --source bench && git add bench && "
           "git commit -qm start");
    cr_expect_lt(lines_of(read_file("bench/sum/family.c")).count, 80);
    expect_in(OUTPUT("boardbench list sum" OWN), "--set bytes=4096");
    cr_expect_eq(occurrences(OUTPUT("boardbench verify sum" OWN), " ok "), 2);

    uintmax_t sum = 0;
    const char *bytes = OUTPUT("boardbench dataset sum --set bytes=7 --source bench");
    for (size_t i = 0; i < 7; i++)
        sum += strtoul(bytes + 3 * i, NULL, 16);
    cr_expect_str_eq(OUTPUT("boardbench apply sum/unrolled --set bytes=7" OWN),
                     arena_format(&scratch, "%08jx\n", sum));

    expect_in(OUTPUT("boardbench run sum --rounds 6 --no-charts --out a" OWN), "unrolled");
    expect_in(OUTPUT("boardbench asm sum/simple" OWN), "sum += bytes[i]");
    expect_in(OUTPUT("boardbench report a --format csv"), "unrolled");
    expect_in(OUTPUT("boardbench compare a a"), "sum/unrolled");
    expect_in(OUTPUT("boardbench gate --base HEAD" OWN), "PASSED: 2 identical");
    expect_in(OUTPUT("boardbench calibrate sum/simple --trials 1 --plant 0 --rounds 2" OWN),
              "sum/simple");
    expect_in(OUTPUT("cd bench/sum && boardbench new kernel sum/third --source ."),
              "Wrote third.c\n");
}

/* sum/wrapped calls src/total.c, whose function is exported under a name that zlib has too. */
static void commit_wrapped_project(void)
{
    skip_without_valgrind();
    OUTPUT("git init -q 'my repo'");
    cr_assert_eq(chdir("my repo"), 0);
    OUTPUT("boardbench new family sum --source bench && mkdir 'the src'");
    write_file("the src/total.h", "unsigned adler32(const unsigned char *, unsigned long);\n");
    write_file("the src/total.c",
               "#include <total.h>\n"
               "const char *volatile where;\n"
               "__attribute__((visibility(\"default\")))\n"
               "unsigned adler32(const unsigned char *bytes, unsigned long count)\n{\n"
               "    unsigned sum = 0;\n    where = __FILE__;\n"
               "    for (volatile int i = 0; i < WAIT; i++) {}\n"
               "    while (count--)\n        sum += *bytes++;\n    return sum;\n}\n");
    write_file("bench/sum/wrapped.c", "#include \"contract.h\"\n#include \"total.h\"\n"
                                      "FAMILY_KERNEL(.compute = adler32);\n");
    write_file("bench/sum/build.conf", "sources = '../../the src/*.c'\n"
                                       "includes = \"../../the src\"\ndefinitions = WAIT=1\n");
    OUTPUT("git add bench 'the src' && git commit -qm start");
}

Test(tutorial, the_gate_catches_a_slowdown_in_wrapped_code_outside_the_bench_folder)
{
    commit_wrapped_project();
    expect_in(OUTPUT("sed -i '1i /* a comment */' the*/total.c && " COUNTED_GATE),
              "PASSED: 3 identical");
    const char *out =
        expect_exit(1, shell("sed -i 's/< WAIT/< 5000/' the*/total.c && " COUNTED_GATE)).out;
    expect_in(out, "sum/wrapped " TEST_BUILD);
    expect_in(out, "FAILED: 1 with more instructions, 2 identical");
    expect_in(expect_exit(1, shell("cd bench/sum && boardbench gate --base HEAD --source wrapped.c "
                                   "--metric instructions --build " TEST_BUILD))
                  .out,
              "FAILED: 1 with more instructions\n");
}

Test(tutorial, each_revision_is_built_as_its_own_build_conf_says)
{
    commit_wrapped_project();
    expect_in(expect_exit(1, shell("git mv 'the src' lib && sed -i 's/the src/lib/; s/=1/=5000/' "
                                   "bench/sum/build.conf && " COUNTED_GATE))
                  .out,
              "FAILED: 1 with more instructions, 2 identical");
}

Test(tutorial, the_gate_lists_the_kernels_of_an_added_or_removed_family)
{
    OUTPUT("git init -q . && git commit -q --allow-empty -m empty && "
           "boardbench new family sum --source bench");
    expect_in(OUTPUT("boardbench gate --base HEAD" OWN), "PASSED: 2 added");
    OUTPUT("git add bench && git commit -qm sum && git mv bench/sum bench/total");
    const char *out = expect_exit(1, shell("boardbench gate --base HEAD" OWN)).out;
    expect_in(out, "nothing was compared");
    expect_in(out, "Removed: sum/simple, sum/unrolled");
    expect_in(out, "Added: total/simple, total/unrolled");
}

Test(tutorial, a_family_that_is_at_fault_is_refused_with_the_cause)
{
    static const char *const faults[][2] = {
        {"s/.reference = reference,//", "a family needs"},
        {"s/\"4096\"/NULL/", "the setting bytes needs"},
        {"s/return input.size/return input.length/", "sum/family.c does not compile"},
        {"s/^BB_FAMILY/#undef BB_FAMILY_VERSION\\n#define BB_FAMILY_VERSION 7\\n&/",
         "built for interface version 7, and this is 1"},
        {"s/.item =/.baseline = \"simpel\", &/",
         "'simpel', which is no kernel; choose from simple,"},
        {"s/, CONTRACT_VERSION/, 2/", "version 1 of its family's contract, and this is 2"},
    };

    OUTPUT("boardbench new family sum --source bench && cp bench/sum/family.c good");
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        expect_in(refusal(shell("sed '%s' good >bench/sum/family.c && boardbench list sum" OWN,
                                faults[i][0])),
                  faults[i][1]);
    expect_in(refusal(shell("mv bench/sum bench/life && boardbench list" OWN)),
              "there is a family named life already");
}

Test(tutorial, build_conf_is_read_however_it_was_saved_and_its_mistakes_have_a_place)
{
    static const char *const mistakes[][2] = {
        {"\\n\\nsource = a.c", "build.conf:3: expected KEY = VALUES"},
        {"# one\\r\\nsources = a.c", "build.conf:2: no .c, .cpp or .S file matches a.c"},
        {"sources = /usr/a.c", "relative to this file"},
        {"includes = nowhere", "build.conf:1: there is no folder nowhere"},
        {"definitions = -DX", "is not NAME or NAME=VALUE"},
        {"libraries = ../libmine.so", "under sources"},
        {"libraries = z;m", "build.conf:1: 'z;m' is not the name"},
        {"libraries = no-such-library", "no-such-library"},
    };

    OUTPUT("boardbench new family sum --source bench");
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++)
        expect_in(refusal(shell("printf '%s' >bench/sum/build.conf && boardbench list sum" OWN,
                                mistakes[i][0])),
                  mistakes[i][1]);

    write_file("bench/sum/helper.c", "int helper(void) { return 0; }\n");
    const char *err = refusal(shell("rm bench/sum/build.conf && boardbench verify sum" OWN));
    expect_in(err, "bench/sum/helper.c has no descriptor");
    expect_in(err, "sources = helper.c");
    write_file("bench/sum/build.conf",
               "\xEF\xBB\xBF"
               "definitions=OFF N=0 # two\r\n\r\n\t"
               "definitions =\t'TEXT=\"a b\"'\rsources = helper.c\nlibraries =");
    const char *out = OUTPUT("sed -i 's/\"a byte at a time\"/TEXT, .extra_bytes = OFF + N/' "
                             "bench/sum/simple.c && boardbench list sum" OWN);
    expect_in(out, " a b\n");
    expect_not_in(out, "sum/helper");
}
