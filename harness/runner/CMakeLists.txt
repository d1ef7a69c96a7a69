# What goes into a kernel's program. It sees the headers of the whole harness, but is linked to the
# C library alone, so a call into any other part of the harness does not link.
file(GLOB runner_sources CONFIGURE_DEPENDS *.c)
add_library(boardbench_runner SHARED ${runner_sources} ../base/arena.c ../base/checksum.c
  ../base/numbers.c ../job/counters.c ../job/pool.c ../onefile/answer.c)
target_include_directories(boardbench_runner PRIVATE .. ../include ${xxhash_INCLUDE_DIRS})
target_compile_definitions(boardbench_runner PRIVATE XXH_INLINE_ALL)
find_package(Threads REQUIRED)
target_link_libraries(boardbench_runner PRIVATE warnings m rt Threads::Threads ${CMAKE_DL_LIBS})
# Every symbol is bound at the start, and not within a timed call.
target_link_options(boardbench_runner PRIVATE -static-libgcc LINKER:--as-needed LINKER:-z,now
  $<$<NOT:$<BOOL:${BOARDBENCH_SANITIZE}>>:LINKER:-z,defs>)

add_library(boardbench_exceptions MODULE exceptions.cc)
target_include_directories(boardbench_exceptions PRIVATE ..)
target_link_libraries(boardbench_exceptions PRIVATE warnings)

# Preloaded into the processes that count allocations. AddressSanitizer has hooks of its own.
add_library(boardbench_allocator MODULE ../preload/allocator.c)
set_target_properties(boardbench_allocator PROPERTIES COMPILE_OPTIONS -fno-builtin LINK_OPTIONS "")
target_link_libraries(boardbench_allocator PRIVATE warnings ${CMAKE_DL_LIBS})

set_target_properties(boardbench_runner boardbench_exceptions boardbench_allocator PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/sdk/runner")
add_dependencies(boardbench_runner boardbench_exceptions boardbench_allocator)
install(TARGETS boardbench_runner boardbench_exceptions boardbench_allocator
  DESTINATION lib/boardbench/sdk/runner)
