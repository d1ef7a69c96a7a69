#include "base/opened_files.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/name_index.h"
#include "base/text.h"

#include <glib.h>
#include <stdalign.h>
#include <sys/inotify.h>
#include <unistd.h>

static const uint32_t READING = IN_ACCESS | IN_CLOSE_NOWRITE;
static const uint32_t WRITING = IN_CREATE | IN_MODIFY | IN_MOVE | IN_DELETE;

struct file_events {
    uint32_t first;
    uint32_t all;
};

struct watch {
    struct arena *arena;
    int descriptor;
    struct folder_content content;
    bool is_whole; /* every folder is watched, which the system numbers from 1; no event is lost */
    struct name_index paths;
    struct file_events *events; /* for each path */
    struct name_index loaded;
};

static void add_event(struct watch *watch, const struct inotify_event *event)
{
    const char *folder = event->wd > 1 ? watch->content.folders.items[event->wd - 1] : "";
    g_autofree char *path = g_build_filename(folder, event->len > 0 ? event->name : ".", NULL);
    size_t count = watch->paths.names.count;
    const size_t number = name_index_add(watch->arena, &watch->paths, path);

    if (number == count)
        ARENA_PUSH(watch->arena, watch->events, count)->first = event->mask;
    watch->events[number].all |= event->mask;
}

/* The system holds only so many events, so they are taken while the program runs. */
static void take_events(void *context, double unknown)
{
    struct watch *watch = context;
    alignas(struct inotify_event) char buffer[1 << 14];

    (void)unknown;
    for (ssize_t size = 0; (size = read(watch->descriptor, buffer, sizeof buffer)) > 0;) {
        for (const char *at = buffer; at < buffer + size;) {
            const struct inotify_event *event = (const void *)at;
            watch->is_whole = watch->is_whole && !(event->mask & IN_Q_OVERFLOW);
            if (watch->is_whole)
                add_event(watch, event);
            at += sizeof *event + event->len;
        }
    }
}

static void add_loaded(struct watch *watch, const char *path)
{
    if (path)
        name_index_add(watch->arena, &watch->loaded, path);
}

/* A script is not mapped. It gives the process its name, and is an argument of its interpreter. */
static void inspect(void *context, pid_t id)
{
    struct arena arena = {0};
    const struct memory_regions regions = process_regions(&arena, id);
    const char *name = file_content(&arena, arena_format(&arena, "/proc/%d/comm", (int)id));
    struct bb_failure has_gone;
    struct bb_text words;

    for (size_t i = 0; i < regions.count; i++)
        if (regions.items[i].is_code && *regions.items[i].file == '/')
            add_loaded(context, regions.items[i].file);
    text_read_raw(&arena, arena_format(&arena, "/proc/%d/cmdline", (int)id), 0, &words, &has_gone);
    for (const char *word = words.content; word < words.content + words.size;
         word += strlen(word) + 1) {
        if (strncmp(basename(word), name, strcspn(name, "\n")) != 0)
            continue;
        if (*word == '/')
            add_loaded(context, file_real_path(&arena, word));
        break;
    }
    take_events(context, 0);
    arena_free(&arena);
}

bool opened_files_of_run(struct arena *arena, struct launch launch, double seconds,
                         const char *folder, struct opened_files *opened,
                         struct bb_failure *failure)
{
    struct watch watch = {arena, inotify_init1(IN_NONBLOCK | IN_CLOEXEC),
                          folder_list(arena, folder), true};
    struct supervised ran = {0};

    for (size_t i = 0; watch.is_whole && i < watch.content.folders.count; i++)
        watch.is_whole =
            inotify_add_watch(watch.descriptor,
                              arena_format(arena, "%s/%s", folder, watch.content.folders.items[i]),
                              IN_OPEN | WRITING | READING) == (int)i + 1;
    launch.inspector = (struct inspector){inspect, &watch};
    const bool has_run = supervise_together(
        arena, &launch, 1, seconds, (struct ticker){take_events, &watch, .is_frequent = true}, &ran,
        failure);
    take_events(&watch, 0);
    close(watch.descriptor);

    *opened = (struct opened_files){ran.succeeded, watch.is_whole, .links = watch.content.links,
                                    .loaded = watch.loaded.names};
    for (size_t i = 0; i < watch.paths.names.count; i++) {
        const struct file_events events = watch.events[i];
        if ((events.first & IN_CREATE) || ((events.all & WRITING) && !(events.all & READING)))
            continue;
        strings_add(arena, &opened->read, watch.paths.names.items[i]);
        opened->changed_input = opened->changed_input || (events.all & WRITING);
    }
    return has_run;
}
