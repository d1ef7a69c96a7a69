#include "base/path_calls.h"

#include "base/file.h"
#include "base/path.h"

#include <fcntl.h>
#include <glib.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { NONE = -1, REMOVES = PATH_READS | PATH_CHANGES, MAKES = PATH_CHANGES | PATH_REPLACES };

/* The numbers of the arguments that hold each thing. A call with two paths has two entries. */
struct path_call {
    uint64_t number;
    int folder; /* the descriptor from which a relative path starts */
    int path;
    int flags; /* those of open, which then give the use */
    uint32_t use;
};

static const struct path_call CALLS[] = {
    {SYS_openat, 0, 1, 2},
    {SYS_unlinkat, 0, 1, NONE, REMOVES},
    {SYS_renameat2, 0, 1, NONE, REMOVES},
    {SYS_renameat2, 2, 3, NONE, MAKES},
    {SYS_mkdirat, 0, 1, NONE, MAKES},
    {SYS_mknodat, 0, 1, NONE, MAKES},
    {SYS_linkat, 2, 3, NONE, MAKES},
    {SYS_symlinkat, 1, 2, NONE, MAKES},
    {SYS_truncate, NONE, 0, NONE, PATH_CHANGES},
    {SYS_bind, NONE, NONE, NONE, PATH_CHANGES},
    {SYS_flock, NONE, NONE, NONE, PATH_CHANGES},
    {SYS_shmget, NONE, NONE, NONE, PATH_CHANGES},
    {SYS_semget, NONE, NONE, NONE, PATH_CHANGES},
    {SYS_msgget, NONE, NONE, NONE, PATH_CHANGES},
    {SYS_mq_open, NONE, NONE, NONE, PATH_CHANGES},
#ifdef SYS_renameat
    {SYS_renameat, 0, 1, NONE, REMOVES},
    {SYS_renameat, 2, 3, NONE, MAKES},
#endif
#ifdef SYS_open /* newer architectures have only the calls above */
    {SYS_open, NONE, 0, 1},
    {SYS_creat, NONE, 0, NONE, MAKES},
    {SYS_unlink, NONE, 0, NONE, REMOVES},
    {SYS_rename, NONE, 0, NONE, REMOVES},
    {SYS_rename, NONE, 1, NONE, MAKES},
    {SYS_mkdir, NONE, 0, NONE, MAKES},
    {SYS_link, NONE, 1, NONE, MAKES},
    {SYS_symlink, NONE, 1, NONE, MAKES},
#endif
};

static uint32_t use_of_flags(uint64_t flags)
{
    return ((flags & O_ACCMODE) != O_WRONLY && !(flags & O_TRUNC) ? PATH_READS : 0U) |
           ((flags & O_ACCMODE) != O_RDONLY || (flags & O_CREAT) ? PATH_CHANGES : 0U) |
           (flags & O_TRUNC ? MAKES : 0U);
}

/* NULL if it cannot be read, or its folder is not there. Only an open follows a link at its end. */
static const char *read_path(struct arena *arena, pid_t id, const struct path_call *call,
                             const uint64_t *arguments)
{
    const int folder = call->folder == NONE ? AT_FDCWD : (int)arguments[call->folder];
    const int memory = open(arena_format(arena, "/proc/%d/mem", (int)id), O_RDONLY | O_CLOEXEC);
    char *path = arena_alloc(arena, PATH_MAX + 1, 1);

    if (memory < 0)
        return NULL;
    const ssize_t size = pread(memory, path, PATH_MAX, (off_t)arguments[call->path]);
    close(memory);
    if (size <= 0)
        return NULL;
    if (*path != '/')
        path = folder == AT_FDCWD ? arena_format(arena, "/proc/%d/cwd/%s", (int)id, path)
                                  : arena_format(arena, "/proc/%d/fd/%d/%s", (int)id, folder, path);
    const char *real = call->flags == NONE ? NULL : file_real_path(arena, path);
    if (real)
        return real;
    real = file_real_path(arena, path_folder(arena, path));
    return real ? arena_adopt(arena, g_build_filename(real, basename(path), NULL)) : NULL;
}

static void inspect_call(void *context, pid_t id)
{
    const struct path_visitor *visitor = context;
    struct __ptrace_syscall_info about = {0};

    if (ptrace(PTRACE_GET_SYSCALL_INFO, id, sizeof about, &about) <= 0 ||
        about.op != PTRACE_SYSCALL_INFO_ENTRY)
        return;
    for (const struct path_call *call = CALLS; call < CALLS + G_N_ELEMENTS(CALLS); call++) {
        if (call->number != about.entry.nr)
            continue;
        struct arena arena = {0};
        visitor->visit(visitor->context,
                       call->flags == NONE ? call->use
                                           : use_of_flags(about.entry.args[call->flags]),
                       call->path == NONE ? NULL : read_path(&arena, id, call, about.entry.args));
        arena_free(&arena);
    }
}

bool path_calls_trace(struct arena *arena, struct launch launch, double seconds,
                      struct path_visitor visitor, struct supervised *ran,
                      struct bb_failure *failure)
{
    launch.inspector = (struct inspector){.context = &visitor, .inspect_call = inspect_call};
    return supervise_together(arena, &launch, 1, seconds, (struct ticker){0}, ran, failure);
}
