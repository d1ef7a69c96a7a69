/* A gate's trees and builds: what each side runs, and what is left afterwards. */
#include "repository.h"

#define GATE "boardbench gate --base HEAD --rounds 1 --placements 1 "

static void enter(void)
{
    repository_enter();
    skip_unless("command -v hyperfine", "hyperfine");
}

TestSuite(trees, .init = enter, .fini = sandbox_leave, .timeout = TEST_SECONDS);

/* It exits with what its library's f() returns, and reads the file `data`. */
static void commit_program(void)
{
    write_file("main.c", "#include <stdio.h>\nint f(void);\n"
                         "int main(void) { return f() + !fopen(\"data\", \"r\"); }\n");
    write_file("f.c", "int f(void) { return 0; }\nconst char *file = __FILE__;\n");
    write_file("data", "1\n");
    write_file("build", "cc -g -c -fPIC \"$PWD/f.c\" && cc -shared f.o -o libf.so && "
                        "cc -g main.c -o tool -L. -lf -Wl,--enable-new-dtags,-rpath,\"$PWD\"\n");
    commit_all("base");
}

static void expect_no_tree(void)
{
    cr_expect_str_eq(OUTPUT("ls \"$XDG_CACHE_HOME/boardbench/trees\""), "");
}

Test(trees, programs_are_identical_only_if_all_that_they_read_is)
{
    const char *gate = GATE "--make 'sh build' --command main=./tool";

    commit_program();
    write_file("f.c", "/* moves every line */\n\nint f(void) { return 0; }\n"
                      "const char *file = __FILE__;\n");
    expect_in(OUTPUT("%s", gate), "1 identical");
    write_file("data", "2\n");
    expect_not_in(shell("%s", gate).out, "identical");
    write_file("data", "1\n");
    write_file("f.c", "int f(void) { return 7; }\n");
    expect_in(expect_exit(1, shell("%s", gate)).out, "exit status 7");
}

Test(trees, an_input_that_the_run_removes_is_not_taken_for_the_same)
{
    OUTPUT("echo 1 >input && git add input && git commit -qm input && echo 2 >input");
    expect_not_in(shell(GATE "--command a='gzip input'").out, "identical");
}

Test(trees, a_run_of_an_installed_copy_is_refused_with_both_paths)
{
    commit_program();
    OUTPUT("sh build && mkdir ../usr && cp tool libf.so ../usr");
    const char *said =
        refusal(shell("PATH=\"$PWD/../usr:$PATH\" " GATE "--make 'sh build' --command a=tool"));
    expect_in(said, "./tool of the working tree");
    expect_in(said, "/usr/tool,");
    said = refusal(
        shell("LD_LIBRARY_PATH=\"$PWD/../usr\" " GATE "--make 'sh build' --command a=./tool"));
    expect_in(said, "./libf.so of");
    expect_in(said, "/usr/libf.so,");
    expect_in(refusal(shell(GATE "--make 'sh build' --command \"a='$PWD/tool'\"")),
              "the repo/tool,");
}

Test(trees, a_program_that_both_builds_write_to_one_place_is_refused)
{
    OUTPUT("cp /bin/cat ../shared");
    expect_in(refusal(shell(GATE "--make \"cp /bin/cat '$PWD/../shared'\" "
                                 "--command \"a='$PWD/../shared' .gitignore\"")),
              "outside its tree");
}

Test(trees, a_run_of_the_checkouts_script_or_of_nothing_in_the_tree_is_refused)
{
    write_file("script", "#!/bin/sh\ncat .gitignore\n");
    OUTPUT("chmod +x script");
    expect_in(refusal(shell(GATE "--command \"a='$PWD/script'\"")), "and not the ./script");
    expect_in(refusal(shell(GATE "--command a=true")), "opens no file of");
}

Test(trees, every_build_is_clean_and_has_the_environment_of_its_own_gate)
{
    const char *gate = GATE "--make 'mkdir ../b && echo $KIND | cat - input >../b/out' "
                            "--command a='cat ../b/out'";

    OUTPUT("echo old >input");
    commit_all("base");
    expect_in(OUTPUT("KIND=Debug %s", gate), "1 identical");
    expect_in(OUTPUT("KIND=Release %s", gate), "1 identical");
    expect_not_in(shell("echo new >input; KIND=Release %s", gate).out, "identical");
}

Test(trees, ccache_serves_the_second_tree_and_still_sees_a_header_that_hides_another)
{
    const char *gate = GATE "--make 'cc -Ia -I\"$PWD/b\" -g -c main.c && cc main.o -o main' "
                            "--command a=./main";

    skip_unless("command -v ccache", "ccache");
    write_file("main.c", "#include <status.h>\nint main(void) { return STATUS; }\n");
    OUTPUT("mkdir a b && touch a/other.h && echo '#define STATUS 0' >b/status.h");
    commit_all("base");
    expect_in(OUTPUT("%s", gate), "1 identical");
    expect_in(OUTPUT("CCACHE_DIR=\"$XDG_CACHE_HOME/boardbench/ccache\" ccache --print-stats"),
              "preprocessed_cache_hit\t1\n");
    expect_in(expect_exit(1, shell("echo '#define STATUS 7' >a/status.h; %s", gate)).out,
              "exit status 7");
    OUTPUT("rm a/status.h && BOARDBENCH_COPIES_MIB=0 %s && "
           "test ! -e \"$XDG_CACHE_HOME/boardbench/ccache\"",
           gate);
}

Test(trees, a_file_that_a_revision_lacks_comes_from_the_checkout)
{
    OUTPUT("echo corpus >>.gitignore && echo 1 >corpus");
    expect_in(OUTPUT(GATE "--command a='grep 1 corpus'"), "corpus was given the checkout's");
    OUTPUT("rm corpus && mkdir corpus && echo 1 >corpus/a");
    expect_in(OUTPUT(GATE "--command a='grep -r 1 corpus/'"), "corpus was given the checkout's");
}

Test(trees, a_large_file_comes_from_the_clone_or_the_checkout_and_a_pointer_is_refused)
{
    skip_unless("command -v git-lfs", "git-lfs");
    OUTPUT("git lfs install --local && git lfs track big && echo content >big");
    commit_all("base");
    expect_in(OUTPUT(GATE "--command a='grep content big'"), "1 identical");
    OUTPUT("rm -r .git/lfs/objects && echo other content >big");
    expect_in(OUTPUT(GATE "--command a='grep other big'"), "big was given the checkout's");
    OUTPUT("git show HEAD:big >big");
    expect_in(refusal(shell(GATE "--command a='cat big'")), "is a Git LFS pointer");
}

Test(trees, git_in_a_tree_leaves_the_checkout_alone_with_the_cache_inside_it)
{
    const char *head = commit_all("second");

    OUTPUT("echo '# edit' >>.gitignore");
    shell("XDG_CACHE_HOME=\"$PWD/.cache\" " GATE "--make 'git -C .. reset --hard HEAD~; true' "
          "--command a='git reset --hard HEAD'");
    expect_in(OUTPUT("git rev-parse HEAD && test -d .cache/boardbench/trees"), head);
    cr_expect_str_eq(OUTPUT("git status --porcelain"), " M .gitignore\n");
}

Test(trees, a_failed_build_shows_its_end_and_leaves_no_secret_in_the_private_cache)
{
    OUTPUT("umask 077 && echo hunter2 >.env");
    const char *said = refusal(shell(GATE "--make 'seq 1000; cat .env; exit 9' --gbench b"));

    expect_in(said, "exit status 9");
    expect_in(said, "\n1000\nhunter2\n");
    expect_not_in(said, "\n900\n");
    expect_exit(1, shell("grep -r hunter2 \"$XDG_CACHE_HOME\""));
    cr_expect_str_eq(OUTPUT("stat -c %%a \"$XDG_CACHE_HOME/boardbench\""), "700\n");
    expect_no_tree();
}

Test(trees, a_failed_build_names_a_submodule_that_was_never_fetched)
{
    OUTPUT("mkdir lib && git update-index --add --cacheinfo 160000,%040d,lib", 1);
    expect_in(refusal(shell(GATE "--make 'cat lib/file' --gbench b")),
              "the submodule lib is empty");
}

Test(trees, what_a_failed_build_prints_is_not_saved_in_a_history)
{
    OUTPUT("touch good");
    commit_all("base");
    commit_all("same");
    OUTPUT("rm good && echo hunter2 >secret");
    commit_all("broken");
    shell("boardbench history HEAD~2..HEAD --make 'test -e good || ! cat secret' "
          "--command a='cat good' --no-charts --out ../out");
    expect_in(read_file("../out/history.json"), "do not build or run");
    expect_exit(1, shell("grep -r hunter2 ../out \"$XDG_CACHE_HOME\""));
}

/* The build's parent is boardbench. */
Test(trees, an_interrupt_leaves_no_tree_and_that_of_a_killed_run_goes_at_the_next_command)
{
    expect_exit(143, shell(GATE "--make 'kill -TERM $PPID; sleep 60' --gbench b"));
    expect_no_tree();
    expect_exit(137, shell(GATE "--make 'mkdir -m 500 locked; kill -KILL $PPID' --gbench b"));
    cr_expect_str_neq(OUTPUT("ls \"$XDG_CACHE_HOME/boardbench/trees\""), "");
    OUTPUT("boardbench list base9");
    expect_no_tree();
}

Test(trees, another_command_leaves_a_tree_that_is_in_use)
{
    expect_in(OUTPUT(GATE "--make 'boardbench list base9' --command a='cat .gitignore'"),
              "1 identical");
}

#define KERNEL_GATE "boardbench gate --build " TEST_BUILD " --rounds 1 --placements 1 "

Test(trees, a_source_need_only_be_in_the_revisions)
{
    write_file("old.c", "#include <boardbench.h>\nBB_EXPR(f, a, bb_u64());\n");
    commit_all("base");
    commit_all("head");
    OUTPUT("git rm -q old.c");
    expect_in(OUTPUT(KERNEL_GATE "--base HEAD~ --head HEAD old.c"), "1 identical");
    expect_in(refusal(shell(KERNEL_GATE "--base HEAD~ --head HEAD never.c")), "is neither in");
}
