#include "runner/workspace.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

/* With AddressSanitizer, even a read of a band is caught. */
#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size)
#define ASAN_UNPOISON_MEMORY_REGION(address, size)
#endif

enum { LINE = 64, GARBAGE = 0xA5, GUARD_BYTES = 1 << 20, MAX_OFFSET = 4096 };

/* Offsets from the base: a band, then the block's bytes from `start` to `end`, then a band. */
struct banded_block {
    size_t band_start;
    size_t start;
    size_t end;
    size_t band_end;
};

static size_t round_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

static size_t page_bytes(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

static struct banded_block place(const struct workspace *workspace, size_t bytes)
{
    const size_t padded = round_up(bytes, LINE);
    struct banded_block block = {.band_start = workspace->offset + workspace->used};

    if (workspace->fenced) {
        block.band_start = round_up(block.band_start, page_bytes()) + page_bytes();
        block.band_end = block.band_start + round_up(LINE + padded, page_bytes());
        block.start = block.band_end - padded;
    } else {
        block.start = block.band_start + LINE;
        block.band_end = block.start + padded + LINE;
    }
    block.end = block.start + bytes;
    return block;
}

static bool open_pages(struct workspace *workspace, struct banded_block block)
{
    const size_t start = workspace->fenced ? block.band_start : workspace->opened;
    const size_t end = round_up(block.band_end, page_bytes());

    if (end <= workspace->opened)
        return true;
    workspace->opened = end;
    return mprotect(workspace->base + start, end - start, PROT_READ | PROT_WRITE) == 0;
}

static void *take(struct bb_workspace *calls, size_t bytes)
{
    struct workspace *workspace = (struct workspace *)calls;
    const struct banded_block block = place(workspace, bytes);
    char *base = workspace->base;

    workspace->wanted = bytes > workspace->limit ? bytes : block.band_end - workspace->offset;
    if (workspace->wanted > workspace->limit || !open_pages(workspace, block))
        longjmp(workspace->over_limit, 1);
    workspace->used = workspace->wanted;
    *(struct banded_block *)bb_append(&workspace->blocks, sizeof block) = block;

    /* This also wipes the last kernel's answer, and keeps page faults out of the timed region. */
    memset(base + block.band_start, GARBAGE, block.band_end - block.band_start);
    ASAN_POISON_MEMORY_REGION(base + block.band_start, block.start - block.band_start);
    ASAN_POISON_MEMORY_REGION(base + block.end, block.band_end - block.end);
    return base + block.start;
}

static void *scratch(struct bb_workspace *calls, size_t bytes)
{
    struct workspace *workspace = (struct workspace *)calls;

    if (!workspace->scratch || bytes > workspace->scratch_bytes) {
        workspace->scratch = take(calls, bytes);
        workspace->scratch_bytes = bytes;
    }
    return workspace->scratch;
}

static void expect(struct bb_workspace *calls, size_t bytes)
{
    struct workspace *workspace = (struct workspace *)calls;

    if (bytes > workspace->limit) {
        workspace->wanted = bytes;
        longjmp(workspace->over_limit, 1);
    }
}

static void release(void *resource)
{
    struct workspace *workspace = resource;

    workspace_reset(workspace, false);
    munmap(workspace->base - GUARD_BYTES, workspace->reserved);
    free(workspace->blocks.data);
}

bool workspace_open(struct arena *arena, size_t limit, struct bb_random *random,
                    struct workspace **workspace, struct bb_failure *failure)
{
    const size_t reserved = GUARD_BYTES + MAX_OFFSET + limit + GUARD_BYTES;
    char *region =
        mmap(NULL, reserved, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    if (region == MAP_FAILED)
        return bb_fail(failure, "cannot reserve %zu MiB: %s; lower --memory-budget", limit >> 20,
                       strerror(errno));
    *workspace = arena_alloc(arena, 1, sizeof **workspace);
    **workspace = (struct workspace){.calls = {take, scratch, expect},
                                     .base = region + GUARD_BYTES,
                                     .reserved = reserved,
                                     .limit = limit,
                                     .offset = LINE * bb_random_below(random, MAX_OFFSET / LINE)};
    arena_defer(arena, release, *workspace);
    return true;
}

void workspace_reset(struct workspace *workspace, bool fenced)
{
    ASAN_UNPOISON_MEMORY_REGION(workspace->base + workspace->offset, workspace->used);
    if (fenced || workspace->fenced) {
        mprotect(workspace->base, workspace->opened, PROT_NONE);
        workspace->opened = 0;
    }
    workspace->fenced = fenced;
    workspace->used = 0;
    workspace->blocks.size = 0;
    workspace->scratch = NULL;
    workspace->scratch_bytes = 0;
}

bool workspace_stage(struct workspace *workspace, const struct bb_family *family,
                     const void *kernel, struct bb_bytes input, void **staged)
{
    if (setjmp(workspace->over_limit) != 0)
        return false;
    *staged = family->stage(kernel, input, &workspace->calls);
    return true;
}

size_t workspace_input_bytes(const struct workspace *workspace)
{
    const struct banded_block *blocks = workspace->blocks.data;
    size_t bytes = 0;

    for (size_t i = 0; i < workspace->blocks.size / sizeof *blocks; i++)
        bytes += blocks[i].end - blocks[i].start;
    return bytes - workspace->scratch_bytes;
}

__attribute__((no_sanitize_address)) static bool band_intact(const char *base, size_t start,
                                                             size_t end)
{
    uint8_t changed = 0;

    for (size_t at = start; at < end; at++)
        changed |= (uint8_t)base[at] ^ (uint8_t)GARBAGE;
    return changed == 0;
}

bool workspace_intact(const struct workspace *workspace)
{
    const struct banded_block *blocks = workspace->blocks.data;

    for (size_t i = 0; i < workspace->blocks.size / sizeof *blocks; i++)
        if (!band_intact(workspace->base, blocks[i].band_start, blocks[i].start) ||
            !band_intact(workspace->base, blocks[i].end, blocks[i].band_end))
            return false;
    return true;
}
