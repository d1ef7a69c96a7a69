/* What the library that is preloaded into a verifying process offers to the runner. */
#ifndef PRELOAD_ALLOCATOR_H
#define PRELOAD_ALLOCATOR_H

#include <stddef.h>

typedef void allocated_hook(const volatile void *block, size_t size);
typedef void freeing_hook(const volatile void *block);

/*
 * From now on, every thread calls the first hook after each allocation and the second before each
 * release. The signature is that of AddressSanitizer's function for the same purpose.
 */
int boardbench_install_allocator_hooks(allocated_hook *allocated, freeing_hook *freeing);

#endif
