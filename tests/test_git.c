/* What is asked of git, in scratch repositories. */
#include "repository.h"

#include "base/file.h"
#include "git/git_log.h"
#include "git/trees.h"

#include <unistd.h>

REPOSITORY_SUITE(git);

/* NULL if it cannot be written. `revision` is NULL for the working tree. */
static struct tree *tree_of(const char *revision)
{
    const char *commit = NULL;
    struct trees *trees = NULL;
    struct tree *tree = NULL;

    return (!revision || git_resolve(&scratch, revision, &commit, &failure)) &&
                   trees_open(&scratch, 2, &trees, &failure) &&
                   trees_get(trees, commit, &tree, &failure)
               ? tree
               : NULL;
}

/* What the command prints at the top of that revision's tree. */
static const char *in_tree(const char *revision, const char *command)
{
    const struct tree *tree = tree_of(revision);

    cr_assert_not_null(tree, "%s", failure.message);
    return OUTPUT("(cd '%s' && %s)", tree->folder, command);
}

#define LIST_FILES \
    "find . -name .git -prune -o ! -type d -printf '%P\\n' | LC_ALL=C sort | tr '\\n' ,"

static void add_submodule(void)
{
    OUTPUT(
        "git init -q ../library && (cd ../library && echo one >file && git add file && "
        "git commit -qm one) && git -c protocol.file.allow=always submodule -q add "
        "\"file://$PWD/../library\" 'third party' && git commit -qm added && (cd 'third party' && "
        "echo two >file && git commit -qam two) && git commit -qam raised");
}

Test(git, a_submodule_is_at_its_recorded_commit_even_after_its_removal)
{
    add_submodule();
    OUTPUT("git rm -q 'third party' && git commit -qm removed");
    cr_expect_str_eq(in_tree("HEAD~2", "cat third*/file"), "one\n");
    cr_expect_str_eq(in_tree("HEAD~", "cat third*/file && git -C third* log -1 --format=%s"),
                     "two\ntwo\n");
    in_tree("HEAD", "test ! -e 'third party'");
}

Test(git, a_submodule_that_lacks_its_recorded_commit_gets_the_remedy)
{
    add_submodule();
    OUTPUT("git update-index --cacheinfo 160000,%040d,'third party' && git commit -qm ahead", 1);
    cr_expect_null(tree_of("HEAD"));
    expect_in(failure.message, "the submodule third party lacks the commit");
}

Test(git, a_shallow_submodule_gets_the_commit_that_the_base_records)
{
    add_submodule();
    OUTPUT(
        "git -C ../library pull -q \"$PWD/third party\" HEAD && git -c protocol.file.allow=always "
        "clone -q --depth 2 --recurse-submodules --shallow-submodules \"file://$PWD\" ../shallow");
    cr_assert_eq(chdir("../shallow"), 0);
    cr_expect_str_eq(in_tree("HEAD~", "cat third*/file && git log --format=%s"), "one\nadded\n");
    cr_expect_str_eq(OUTPUT("git -C third* log --all --format=%%s"), "two\n");
}

Test(git, the_variables_of_a_hook_mislead_neither_the_tree_nor_what_runs_in_it)
{
    add_submodule();
    setenv("GIT_INDEX_FILE", ".git/index", 1);
    setenv("GIT_DIR", file_real_path(&scratch, ".git"), 1);
    cr_expect_str_eq(in_tree(NULL, "git reset -q --hard HEAD~ && cat third*/file"), "two\n");
    cr_expect_str_eq(OUTPUT("git log -1 --format=%%s && git status --porcelain"), "raised\n");
}

Test(git, the_working_tree_has_every_edit_and_nothing_ignored_or_built)
{
    add_submodule();
    OUTPUT(
        "touch gone hidden kept.o && git add . && git commit -qm more && rm gone && "
        "git update-index --assume-unchanged hidden && echo edit | tee hidden third*/file && "
        "echo ignored >>.git/info/exclude && mkdir b && cp /bin/true program && git init -q inner "
        "&& touch 'new\tfile é' ignored b/CMakeCache.txt b/x.h x.o inner/file");
    const char *sum = "find .git -type f | sort | xargs -d '\\n' cat | cksum";
    const char *before = OUTPUT("%s", sum);

    cr_expect_str_eq(in_tree(NULL, LIST_FILES " && cat hidden third*/file"),
                     ".gitignore,.gitmodules,hidden,inner/file,kept.o,new\tfile é,third "
                     "party/file,edit\nedit\n");
    cr_expect_str_eq(OUTPUT("%s", sum), before);
}

Test(git, describe_says_in_a_tree_what_it_says_in_the_checkout)
{
    OUTPUT("git tag -a v1 -m v1 && git commit -q --allow-empty -m next && touch untracked");
    cr_expect_str_eq(in_tree("HEAD~", "git describe --dirty"), "v1\n");
    cr_expect_str_eq(in_tree(NULL, "git describe --dirty"), OUTPUT("git describe"));
    OUTPUT("echo more >>.gitignore");
    expect_in(in_tree(NULL, "git describe --dirty"), "-dirty");
}

Test(git, nothing_is_written_or_removed_through_a_link)
{
    OUTPUT("mkdir data && echo mine >data/file && git add . && git commit -qm folder && "
           "mv data ../outside && ln -s \"$PWD/../outside\" data");
    cr_expect_str_eq(in_tree(NULL, LIST_FILES), ".gitignore,data,");
    cr_expect_not(tree_put(tree_of(NULL), "/dev/null", "data/file", &failure));
    cr_expect_str_eq(read_file("../outside/file"), "mine\n");
}

Test(git, a_large_file_that_the_clone_lacks_is_not_downloaded)
{
    skip_unless("command -v git-lfs", "git-lfs");
    OUTPUT("git lfs install --local && git lfs track big && echo data >big && git add -A && "
           "git commit -qm big && rm big");
    cr_expect_str_eq(in_tree("HEAD", "cat big"), "data\n");
    OUTPUT("rm -r .git/lfs/objects");
    expect_in(in_tree("HEAD", "cat big"), "oid sha256:");
}

Test(git, a_shallow_clone_that_may_hide_a_trailer_is_noticed)
{
    struct trailers trailers;

    OUTPUT("git tag base && git commit -q --allow-empty -m one && git commit -q --allow-empty -m "
           "two && git clone -q --depth 1 \"file://$PWD\" ../shallow && "
           "git -C ../shallow fetch -q --depth 1 origin tag base");
    cr_assert_eq(chdir("../shallow"), 0);
    cr_assert(git_trailers(&scratch, "base", "HEAD", "Bench-Accept", &trailers, &failure));
    cr_expect(trailers.is_cut_off);
}

static const char *subjects_of(const char *range)
{
    struct commits commits;
    struct strings subjects = {0};

    if (!git_range(&scratch, range, &commits, &failure))
        return failure.message;
    for (size_t i = 0; i < commits.count; i++)
        strings_add(&scratch, &subjects, commits.items[i].subject);
    return strings_join(&scratch, subjects, " ");
}

Test(git, a_range_follows_first_parents_unless_its_start_is_on_a_branch)
{
    OUTPUT("c() { git commit -q --allow-empty -m $1 && git tag $1; }; c a && git checkout -qb side "
           "&& c b && c c && git checkout -q - && c d && git merge -q --no-ff -m e side && c f");
    cr_expect_str_eq(subjects_of("a.."), "a d e f");
    cr_expect_str_eq(subjects_of("b..f"), "b c e f");
    expect_in(subjects_of("f..a"), "is empty");
    expect_in(subjects_of("c..d"), "is empty");
    expect_in(subjects_of("a...f"), "write OLD..NEW");
    expect_in(subjects_of("a..z"), "unknown revision 'z'");
}
