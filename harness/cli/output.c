#include "cli/output.h"

#include "base/checksum.h"
#include "base/folder.h"
#include "base/path.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static void remove_if_empty(void *folder)
{
    rmdir(folder);
}

/* A command that gets no results leaves no new folder behind. */
static bool make_folder(const struct invocation *call, const char *folder)
{
    if (access(folder, F_OK) != 0)
        arena_defer(call->arena, remove_if_empty, arena_copy(call->arena, folder));
    return file_make_folder(folder, call->failure);
}

/* mkdir fails if the folder exists, so two runs in the same second cannot both get it. */
static bool make_dated_folder(const struct invocation *call, const char **folder)
{
    const time_t now = time(NULL);
    struct tm local;
    char date[32];

    strftime(date, sizeof date, "%Y-%m-%d-%H%M%S", localtime_r(&now, &local));
    if (!make_folder(call, "results"))
        return false;
    *folder = arena_format(call->arena, "results/%s", date);
    for (size_t copy = 2; mkdir(*folder, 0777) != 0; copy++) {
        if (errno != EEXIST)
            return bb_fail(call->failure,
                           "cannot make the folder %s: %s; choose another with --out", *folder,
                           strerror(errno));
        *folder = arena_format(call->arena, "results/%s-%zu", date, copy);
    }
    arena_defer(call->arena, remove_if_empty, arena_copy(call->arena, *folder));
    return true;
}

/* Permission bits do not tell: root ignores them, and a disk may be read-only. */
static bool check_writable(const struct invocation *call, const char *folder)
{
    char *probe = arena_format(call->arena, "%s/.probe-XXXXXX", folder);
    const int descriptor = mkstemp(probe);

    if (descriptor < 0)
        return bb_fail(call->failure, "cannot write in %s: %s", folder, strerror(errno));
    close(descriptor);
    unlink(probe);
    return true;
}

bool output_reserve(const struct invocation *call, struct strings ours, const char **folder)
{
    *folder = GIVEN(call, OUT);
    if (*folder ? !make_folder(call, *folder) : !make_dated_folder(call, folder))
        return false;

    int lock = -1;
    if (!file_open(call->arena, arena_format(call->arena, "%s/", *folder), &lock, call->failure))
        return false;
    if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return bb_fail(call->failure, "another run is writing to %s; choose another --out",
                       *folder);
    const struct strings names = folder_names(call->arena, *folder);
    for (size_t i = 0; i < names.count && !GIVEN(call, FORCE); i++)
        for (size_t k = 0; k < ours.count; k++)
            if (path_is_named(names.items[i], ours.items[k]))
                return bb_fail(call->failure,
                               "%s/%s exists; choose another --out, or replace it with --force",
                               *folder, names.items[i]);
    return check_writable(call, *folder);
}

bool output_reserve_if_asked(const struct invocation *call, struct strings ours,
                             const char **folder)
{
    *folder = NULL;
    return !GIVEN(call, OUT) || output_reserve(call, ours, folder);
}

bool output_json(const struct invocation *call, const char *folder, const char *name,
                 const json_t *value)
{
    struct draft draft;

    if (!draft_open(call->arena, arena_format(call->arena, "%s/%s", folder, name), &draft,
                    call->failure))
        return false;
    page_json(&(struct page){call->arena, draft.out}, value);
    return draft_commit(&draft, call->failure);
}

static const char *signature(struct arena *arena, const char *text, size_t size)
{
    return arena_format(arena, "\n<!-- boardbench %016" PRIx64 " -->\n",
                        checksum((struct bb_bytes){text, size}));
}

static bool can_replace(const char *path)
{
    struct arena arena = {0};
    const size_t length = strlen(signature(&arena, "", 0));
    struct bb_failure unreadable;
    struct bb_bytes file;
    bool can = access(path, F_OK) != 0;

    if (!can && file_map_path(&arena, path, &file, &unreadable))
        can = file.size == 0 ||
              (file.size >= length &&
               memcmp((const char *)file.data + file.size - length,
                      signature(&arena, file.data, file.size - length), length) == 0);
    arena_free(&arena);
    return can;
}

bool output_open(const struct invocation *call, const char *path, struct draft *draft)
{
    if (!draft_open(call->arena, path, draft, call->failure))
        return false;
    if (!draft->held || GIVEN(call, FORCE) || can_replace(path))
        return true;
    draft_discard(draft);
    return bb_fail(call->failure, "%s exists; choose another file, or replace it with --force",
                   path);
}

bool output_commit_signed(const struct invocation *call, struct draft *draft)
{
    if (draft->held && fflush(draft->out) == 0)
        fputs(signature(call->arena, draft->held->text, draft->held->size), draft->out);
    return draft_commit(draft, call->failure);
}
