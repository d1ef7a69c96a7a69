#include "runner/allocations.h"

#include "preload/allocator.h"

#include <dlfcn.h>
#include <math.h>
#include <pthread.h>
#include <search.h>

struct held_block {
    uintptr_t address;
    size_t size;
};

/* The hooks get no context, and any thread may call them. */
static struct {
    pthread_mutex_t lock;
    atomic_bool is_counting;
    void *held; /* a tree of the blocks that were allocated since the start, and not freed */
    size_t held_bytes;
    struct allocation_tally total;
} tally = {PTHREAD_MUTEX_INITIALIZER};

/* The tree allocates too. */
static _Thread_local volatile bool is_in_hook;

static int by_address(const void *left, const void *right)
{
    const uintptr_t x = ((const struct held_block *)left)->address;
    const uintptr_t y = ((const struct held_block *)right)->address;

    return (x > y) - (x < y);
}

static void add_block(struct held_block block)
{
    struct held_block *kept = bb_must(malloc(sizeof *kept));

    *kept = block;
    if (*(struct held_block **)bb_must(tsearch(kept, &tally.held, by_address)) != kept)
        free(kept);
    tally.held_bytes += block.size;
    tally.total.calls++;
    tally.total.bytes += (double)block.size;
    tally.total.peak_bytes = fmax(tally.total.peak_bytes, (double)tally.held_bytes);
}

static void remove_block(struct held_block block)
{
    struct held_block *const *found = tfind(&block, &tally.held, by_address);
    struct held_block *kept = found ? *found : NULL;

    if (!kept)
        return;
    tally.held_bytes -= kept->size;
    tdelete(kept, &tally.held, by_address);
    free(kept);
}

static void record(void (*change)(struct held_block), const volatile void *block, size_t size)
{
    if (!tally.is_counting || is_in_hook)
        return;
    is_in_hook = true;
    pthread_mutex_lock(&tally.lock);
    if (tally.is_counting)
        change((struct held_block){(uintptr_t)block, size});
    pthread_mutex_unlock(&tally.lock);
    is_in_hook = false;
}

static void record_allocated(const volatile void *block, size_t size)
{
    record(add_block, block, size);
}

static void record_freeing(const volatile void *block)
{
    record(remove_block, block, 0);
}

static void install_hooks(void)
{
    void *found = dlsym(RTLD_DEFAULT, "boardbench_install_allocator_hooks");
    __typeof__(&boardbench_install_allocator_hooks) install = __extension__(__typeof__(install))(
        found ? found : dlsym(RTLD_DEFAULT, "__sanitizer_install_malloc_and_free_hooks"));

    if (install)
        install(record_allocated, record_freeing);
}

/* Whether the hooks see each of two calls of that function, as the program has it. */
static bool is_seen(const char *allocating, const char *freeing)
{
    void *(*allocate)(size_t) = __extension__(void *(*)(size_t)) dlsym(RTLD_DEFAULT, allocating);
    void (*release)(void *) = __extension__(void (*)(void *)) dlsym(RTLD_DEFAULT, freeing);
    const double before = tally.total.calls;

    if (!allocate || !release)
        return false;
    for (size_t i = 0; i < 2; i++)
        release(allocate(1));
    return tally.total.calls == before + 2;
}

bool allocations_can_count(bool uses_new)
{
    install_hooks();
    allocations_start();
    const bool can_count = is_seen("malloc", "free") && (!uses_new || is_seen("_Znwm", "_ZdlPv"));
    allocations_stop();
    return can_count;
}

void allocations_start(void)
{
    tally.total = (struct allocation_tally){.counted = true};
    tally.is_counting = true;
}

struct allocation_tally allocations_stop(void)
{
    tally.is_counting = false;
    pthread_mutex_lock(&tally.lock);
    tdestroy(tally.held, free);
    tally.held = NULL;
    tally.held_bytes = 0;
    pthread_mutex_unlock(&tally.lock);
    return tally.total;
}
