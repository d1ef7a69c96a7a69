#include "link/placed_trees.h"

#include "base/checksum.h"
#include "base/file.h"
#include "base/parallel.h"
#include "base/process.h"
#include "link/layout.h"
#include "link/linker.h"
#include "link/recorded_links.h"

#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#define STAGE "placing"

/* A program or a shared library in a tree. */
struct linked_file {
    const char *path;
    const char *content;
    const char *role;          /* the same for its counterpart on the other side */
    const char *folder;        /* for the links that are made of it */
    struct recorded_link link; /* this and the map are set while it is being placed */
    struct link_map map;
    bool is_tried;
    bool is_placed;
    const char *unplaced;
    bool is_unchanged; /* from its counterpart, so that it has the same layout anyway */
};

struct placed_side {
    const char *folder;
    const char *links;
    struct recorded_links records; /* are read when first needed */
    struct name_index paths;
    struct linked_file *files; /* by those paths */
};

struct placed_trees {
    struct arena *arena;
    struct arena storage; /* for the sides, which must outlast the putting back of their files */
    struct placed_side sides[PLACED_SIDES];
    size_t placements;
    struct progress progress;
};

/* Files that share a layout: one of each side, or one alone. */
struct counterparts {
    struct linked_file *files[PLACED_SIDES];
    struct placed_side *sides[PLACED_SIDES];
    size_t count;
};

static const char *placement_path(struct arena *arena, const struct linked_file *file,
                                  size_t placement)
{
    return placement == PLACEMENT_OWN ? arena_format(arena, "%s/own", file->folder)
                                      : arena_format(arena, "%s/%zu", file->folder, placement);
}

/* Two copies of a program can differ in speed by a few percent, for the pages of memory that each
 * happens to get. So every sample has a new copy, and that luck does not pass for a result. */
static bool swap_in(const struct linked_file *file, size_t placement, struct bb_failure *failure)
{
    struct arena arena = {0};
    const char *wanted = placement_path(&arena, file, placement);
    const char *next = arena_format(&arena, "%s/next", file->folder);
    g_autoptr(GMappedFile) content = g_mapped_file_new(wanted, FALSE, NULL);
    struct stat about;

    /* Without the unlink, a file system would write the copy to disk as it replaces the old one. */
    const bool is_swapped =
        (content && stat(wanted, &about) == 0 &&
         g_file_set_contents_full(
             next, g_mapped_file_get_contents(content), (gssize)g_mapped_file_get_length(content),
             G_FILE_SET_CONTENTS_NONE, (int)(about.st_mode & ACCESSPERMS), NULL) &&
         (unlink(file->path) == 0 || errno == ENOENT) && rename(next, file->path) == 0) ||
        bb_fail(failure, "cannot replace %s: %s", file->path, strerror(errno));
    arena_free(&arena);
    return is_swapped;
}

bool placed_trees_select(struct placed_trees *trees, size_t side, size_t placement,
                         struct bb_failure *failure)
{
    const struct placed_side *chosen = &trees->sides[side];

    for (size_t i = 0; i < chosen->paths.names.count; i++)
        if (chosen->files[i].is_placed && !swap_in(&chosen->files[i], placement, failure))
            return false;
    return true;
}

static void close_trees(void *resource)
{
    struct placed_trees *trees = resource;
    struct bb_failure ignored;

    for (size_t side = 0; side < PLACED_SIDES; side++)
        placed_trees_select(trees, side, PLACEMENT_OWN, &ignored);
    arena_free(&trees->storage);
}

struct placed_trees *placed_trees_open(struct arena *arena,
                                       const struct recorded_tree recorded[PLACED_SIDES],
                                       size_t placements, struct progress progress)
{
    struct placed_trees *trees = arena_alloc(arena, 1, sizeof *trees);

    *trees = (struct placed_trees){arena, .placements = placements, .progress = progress};
    for (size_t side = 0; side < PLACED_SIDES; side++) {
        const char *real = file_real_path(&trees->storage, recorded[side].folder);
        trees->sides[side].folder = real ? real : recorded[side].folder;
        trees->sides[side].links = recorded[side].links;
    }
    arena_defer(arena, close_trees, trees);
    return trees;
}

/* The numbers of the side's programs and libraries among those files. */
struct loaded_files {
    size_t *numbers;
    size_t count;
};

static struct loaded_files find_loaded(struct arena *storage, struct placed_side *side,
                                       struct strings opened)
{
    const size_t folder_length = strlen(side->folder);
    struct loaded_files loaded = {0};

    for (size_t i = 0; i < opened.count; i++) {
        g_autofree char *whole = g_canonicalize_filename(opened.items[i], side->folder);
        const char *path = file_real_path(storage, whole);
        const char *content =
            path && g_str_has_prefix(path, side->folder) && path[folder_length] == '/'
                ? linked_content(storage, path)
                : NULL;
        if (!content)
            continue;
        size_t count = side->paths.names.count;
        const size_t number = name_index_add(storage, &side->paths, path);
        *ARENA_PUSH(storage, loaded.numbers, loaded.count) = number;
        if (number < count)
            continue;
        /* A library's version may differ between the sides. */
        char *role = arena_copy(storage, path + folder_length);
        char *version = strstr(strrchr(role, '/'), ".so.");
        if (version)
            version[strlen(".so")] = '\0';
        *ARENA_PUSH(storage, side->files, count) = (struct linked_file){path, content, role};
    }
    return loaded;
}

static struct parallel_job link_job(struct arena *arena, const struct linked_file *file,
                                    struct strings command, const char *output)
{
    return (struct parallel_job){strings_concat(arena, command, STRINGS("-o", output)),
                                 .may_fail = true, .folder = file->link.folder};
}

/* Repeats each link as it was, to learn what is in it, and that it still gives the same file. */
static bool read_maps(struct placed_trees *trees, struct arena *arena, struct counterparts group,
                      struct bb_failure *why)
{
    struct parallel_job jobs[PLACED_SIDES];
    struct link_files made[PLACED_SIDES];
    struct bb_failure cause;

    for (size_t i = 0; i < group.count; i++) {
        const struct linked_file *file = group.files[i];
        made[i] =
            (struct link_files){arena_format(arena, "%s/plain", file->folder),
                                arena_format(arena, "%s/map", file->folder), file->link.folder};
        jobs[i] = link_job(
            arena, file,
            strings_concat(arena, file->link.command, linker_map_options(arena, made[i].map)),
            made[i].output);
    }
    if (!parallel_run(arena, jobs, group.count, trees->progress, STAGE, why))
        return false;
    for (size_t i = 0; i < group.count; i++) {
        struct linked_file *file = group.files[i];
        if (!jobs[i].succeeded || g_strcmp0(linked_content(arena, made[i].output), file->content))
            return bb_fail(why,
                           "the link of %s cannot be repeated, as with LTO or inputs that are gone",
                           basename(file->path));
        if (!link_map_read(arena, made[i], &file->map, &cause))
            return bb_fail(why, "%s cannot be laid out: %s", basename(file->path), cause.message);
    }
    return true;
}

static bool link_placements(struct placed_trees *trees, struct arena *arena,
                            struct counterparts group, struct bb_failure *why)
{
    struct parallel_job *jobs = NULL;
    size_t job_count = 0;

    for (size_t placement = 0; placement < trees->placements; placement++) {
        struct layout_side sides[PLACED_SIDES];
        for (size_t i = 0; i < group.count; i++) {
            const struct linked_file *file = group.files[i];
            const char *output = placement_path(arena, file, placement);
            sides[i] = (struct layout_side){&file->map, arena_format(arena, "%s.ld", output)};
            *ARENA_PUSH(arena, jobs, job_count) =
                link_job(arena, file,
                         linker_with_script(arena, file->link.installed, sides[i].script), output);
        }
        if (!layout_write(arena, sides, group.count, placement, why))
            return false;
    }
    if (!parallel_run(arena, jobs, job_count, trees->progress, STAGE, why))
        return false;
    for (size_t i = 0; i < job_count; i++)
        if (!jobs[i].succeeded)
            return bb_fail(why, "the linker did not take the layout for %s (%.*s)",
                           basename(group.files[i % group.count]->path),
                           (int)strcspn(jobs[i].printed, "\n"), jobs[i].printed);
    return true;
}

/* The folders are named for all that the layout depends on, so that a later run finds them. */
static void name_folders(struct placed_trees *trees, struct counterparts group)
{
    struct arena *storage = &trees->storage;
    const char *key = arena_format(storage, "%zu", trees->placements);

    for (size_t i = 0; i < group.count; i++)
        key = arena_format(storage, "%s %s %s", key, group.files[i]->path, group.files[i]->content);
    for (size_t i = 0; i < group.count; i++)
        group.files[i]->folder =
            arena_format(storage, "%s/placed/%016" PRIx64, group.sides[i]->folder,
                         checksum((struct bb_bytes){key, strlen(key)}));
}

static bool find_link(struct placed_trees *trees, struct arena *arena, struct placed_side *side,
                      struct linked_file *file, struct bb_failure *why)
{
    if (side->records.folders.count == 0)
        side->records = recorded_links_read(&trees->storage, side->links);
    return recorded_links_find(arena, &side->records, file->path, &file->link, why) &&
           file_make_folder(file->folder, why);
}

/* The build's own file is kept last, and so marks a folder that is complete. */
static bool place_group(struct placed_trees *trees, struct arena *arena, struct counterparts group,
                        struct bb_failure *why)
{
    size_t complete = 0;

    for (size_t i = 0; i < group.count; i++)
        complete += access(placement_path(arena, group.files[i], PLACEMENT_OWN), F_OK) == 0;
    if (complete == group.count)
        return true;
    for (size_t i = 0; i < group.count; i++)
        if (!find_link(trees, arena, group.sides[i], group.files[i], why))
            return false;
    if (!read_maps(trees, arena, group, why) || !link_placements(trees, arena, group, why))
        return false;
    for (size_t i = 0; i < group.count; i++) {
        const struct linked_file *file = group.files[i];
        if (link(file->path, placement_path(arena, file, PLACEMENT_OWN)) != 0 && errno != EEXIST)
            return bb_fail(why, "%s cannot be replaced: %s", basename(file->path), strerror(errno));
    }
    return true;
}

/* The first of that role which the run loads on the side, and which has not been tried. */
static struct linked_file *find_untried(struct placed_side *side, struct loaded_files loaded,
                                        const char *role)
{
    for (size_t i = 0; i < loaded.count; i++) {
        struct linked_file *file = &side->files[loaded.numbers[i]];
        if (!file->is_tried && strcmp(file->role, role) == 0)
            return file;
    }
    return NULL;
}

/* Either all files of the role are placed, or none is. */
static void place_role(struct placed_trees *trees, const struct loaded_files loaded[PLACED_SIDES],
                       const char *role)
{
    struct arena arena = {0};
    struct counterparts group = {0};
    struct bb_failure why;

    for (size_t side = 0; side < PLACED_SIDES; side++) {
        struct linked_file *file = find_untried(&trees->sides[side], loaded[side], role);
        if (!file)
            continue;
        group.sides[group.count] = &trees->sides[side];
        group.files[group.count++] = file;
    }
    name_folders(trees, group);

    const bool is_placed = place_group(trees, &arena, group, &why);
    for (size_t i = 0; i < group.count; i++) {
        struct linked_file *file = group.files[i];
        file->is_tried = true;
        file->is_placed = is_placed;
        file->unplaced = is_placed ? NULL : arena_copy(trees->arena, why.message);
        file->is_unchanged = group.count == PLACED_SIDES &&
                             strcmp(group.files[0]->content, group.files[1]->content) == 0;
    }
    arena_free(&arena);
}

/* Places what the run loads. NULL, or why its sides have no common layout. */
static const char *place_run(struct placed_trees *trees, const struct placed_run *run)
{
    struct loaded_files loaded[PLACED_SIDES];
    const char *unplaced = "it loads no program or library that --make built";
    bool is_any_placed = false;

    for (size_t side = 0; side < PLACED_SIDES; side++)
        loaded[side] = find_loaded(&trees->storage, &trees->sides[side], run->opened[side]);
    for (size_t side = 0; side < PLACED_SIDES; side++) {
        for (size_t i = 0; i < loaded[side].count; i++) {
            const struct linked_file *file = &trees->sides[side].files[loaded[side].numbers[i]];
            while (!file->is_tried)
                place_role(trees, loaded, file->role);
            if (file->unplaced && !file->is_unchanged)
                return file->unplaced;
            unplaced = file->unplaced ? file->unplaced : unplaced;
            is_any_placed = is_any_placed || file->is_placed;
        }
    }
    return is_any_placed ? NULL : unplaced;
}

bool placed_trees_add(struct placed_trees *trees, struct placed_run run, const char **unplaced,
                      struct bb_failure *failure)
{
    *unplaced = place_run(trees, &run);
    for (size_t side = 0; side < PLACED_SIDES; side++) {
        for (size_t placement = 0; !*unplaced && placement < trees->placements; placement++) {
            if (!placed_trees_select(trees, side, placement, failure))
                return false;
            if (!run.behaves(run.context, side))
                *unplaced = "it fails, or answers differently, once its functions are moved";
        }
        if (!placed_trees_select(trees, side, PLACEMENT_OWN, failure))
            return false;
    }
    return !process_interrupt() || bb_fail(failure, "interrupted");
}
