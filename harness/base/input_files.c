#include "base/input_files.h"

#include "base/file.h"
#include "base/name_index.h"
#include "base/path.h"
#include "base/path_calls.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sys/stat.h>
#include <unistd.h>

struct used_file {
    bool is_read;
    bool is_changed;
    bool was_absent;
    const char *copy; /* of what it was, or NULL */
    struct stat about;
};

struct input_files {
    struct arena *arena;
    const char *folder; /* ends in a slash */
    bool is_users_folder;
    struct strings named;
    const char *copies; /* a folder, once there is one */
    struct name_index paths;
    struct used_file *files; /* for each of those */
    size_t count;
    struct bb_failure *failure; /* while it is learnt */
    bool is_whole;
};

/* In place, so that the file keeps its owner and its other names. */
static bool copy_file(const char *from, const char *to, struct bb_failure *failure)
{
    struct arena arena = {0};
    struct bb_bytes content = {0};
    struct bb_failure cause;
    bool copied = file_map_path(&arena, from, &content, failure);
    const int out = copied ? open(to, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600) : -1;

    if (copied && (out < 0 || !file_append(out, content, &cause)))
        copied = bb_fail(failure, "cannot copy a command's input to %s: %s", to, strerror(errno));
    if (out >= 0)
        close(out);
    arena_free(&arena);
    return copied;
}

static bool keep_copy(struct input_files *inputs, const char *path, struct used_file *file)
{
    if (!inputs->copies && !file_temporary_folder(inputs->arena, &inputs->copies, inputs->failure))
        return false;
    const char *copy = arena_format(inputs->arena, "%s/%td", inputs->copies, file - inputs->files);
    if (!copy_file(path, copy, inputs->failure))
        return false;
    file->copy = copy;
    return true;
}

static void note_use(void *context, uint32_t use, const char *path)
{
    struct input_files *inputs = context;

    if (!path || (!g_str_has_prefix(path, inputs->folder) && !strings_has(inputs->named, path)))
        return;
    const size_t index = name_index_add(inputs->arena, &inputs->paths, path);
    if (index == inputs->count)
        (void)ARENA_PUSH(inputs->arena, inputs->files, inputs->count);
    struct used_file *file = &inputs->files[index];
    file->is_read = file->is_read || (use & PATH_READS);
    if (file->is_changed || !(use & PATH_CHANGES))
        return;
    file->is_changed = true;
    file->was_absent = lstat(path, &file->about) != 0;
    if (!file->was_absent && S_ISREG(file->about.st_mode) &&
        (file->is_read || !(use & PATH_REPLACES)))
        inputs->is_whole = inputs->is_whole && keep_copy(inputs, path, file);
}

/* Each word, or what follows its equals sign, that is the absolute or relative path of a file. */
static struct strings named_files(struct arena *arena, struct strings words, const char *folder)
{
    struct strings paths = {0};

    for (size_t i = 0; i < words.count; i++) {
        const char *sign = strchr(words.items[i], '=');
        const char *path = file_real_path(
            arena,
            arena_adopt(arena, g_canonicalize_filename(sign ? sign + 1 : words.items[i], folder)));
        if (path)
            strings_add(arena, &paths, path);
    }
    return paths;
}

bool input_files_learn(struct arena *kept, struct arena *scratch, struct launch launch,
                       double seconds, struct input_files **inputs, struct supervised *ran,
                       struct bb_failure *failure)
{
    const char *folder = file_real_path(kept, launch.folder ? launch.folder : ".");
    struct input_files *learnt = *inputs = arena_alloc(kept, 1, sizeof *learnt);

    if (!folder)
        return bb_fail(failure, "cannot find the folder to run in: %s", strerror(errno));
    *learnt = (struct input_files){kept,
                                   arena_format(kept, "%s/", folder),
                                   !launch.folder,
                                   named_files(kept, launch.words, folder),
                                   .failure = failure,
                                   .is_whole = true};
    return path_calls_trace(scratch, launch, seconds, (struct path_visitor){note_use, learnt}, ran,
                            failure) &&
           learnt->is_whole;
}

static bool put_back(struct arena *arena, const char *path, const struct used_file *file,
                     struct bb_failure *failure)
{
    const struct timespec times[2] = {file->about.st_atim, file->about.st_mtim};
    struct stat now;

    if (lstat(path, &now) == 0 && !(S_ISREG(now.st_mode) && (now.st_mode & S_IWUSR)))
        remove(path);
    if (!file_make_folder(path_folder(arena, path), failure) ||
        !copy_file(file->copy, path, failure))
        return false;
    chmod(path, file->about.st_mode & ALLPERMS);
    utimensat(AT_FDCWD, path, times, 0);
    return true;
}

bool input_files_restore(const struct input_files *inputs, struct bb_failure *failure)
{
    struct arena arena = {0};
    bool removes = !inputs->is_users_folder;
    bool restored = true;

    for (size_t i = 0; restored && i < inputs->count; i++) {
        const struct used_file *file = &inputs->files[i];
        if (file->copy && file->is_read) {
            restored = put_back(&arena, inputs->paths.names.items[i], file, failure);
            removes = true;
        }
    }
    for (size_t i = inputs->count; removes && i-- > 0;)
        if (inputs->files[i].was_absent)
            remove(inputs->paths.names.items[i]);
    arena_free(&arena);
    return restored;
}
