add_subdirectory(fuzz)

# scripts/cross builds this for another machine. Here it is for the linters to find.
add_executable(cross_check EXCLUDE_FROM_ALL cross/check.c ../harness/runner/workspace.c)
target_include_directories(cross_check PRIVATE ../harness)
target_link_libraries(cross_check PRIVATE harness_measure)

# scripts/corpus has boardbench build these, and they too are here for the linters.
add_library(corpus OBJECT EXCLUDE_FROM_ALL corpus/loops.c corpus/other.c)
target_link_libraries(corpus PRIVATE scan)

# A test compiles this itself.
add_library(fake_counters OBJECT EXCLUDE_FROM_ALL fixtures/fake_counters.c)

# This project has builds of its own.
file(GLOB project_sources projects/text/*.c projects/text/*.cc)
add_library(text_project OBJECT EXCLUDE_FROM_ALL ${project_sources})

pkg_check_modules(criterion IMPORTED_TARGET criterion)
if(NOT criterion_FOUND)
  message(STATUS "No Criterion (libcriterion-dev): the tests are left out")
  return()
endif()

# The first build, such as gcc-O0, is enough for most tests.
find_program(test_compiler NAMES ${BOARDBENCH_COMPILERS} NO_CACHE REQUIRED)
get_filename_component(test_compiler "${test_compiler}" NAME)
string(REGEX MATCH "^[^;=]+" test_level "${BOARDBENCH_LEVELS}")

# A folder for the module path: kernels with deliberate faults, and a family as a user would write one.
boardbench_add_families(test_families
  OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/modules"
  FOLDERS "${CMAKE_CURRENT_SOURCE_DIR}/families"
  KERNELS "${CMAKE_CURRENT_SOURCE_DIR}/kernels"
  LINK scan)
file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/modules")
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/kernels" "${CMAKE_CURRENT_BINARY_DIR}/modules/kernels" SYMBOLIC)

# Not sanitised, since it is preloaded into every program that a test starts.
add_library(virtual_clock MODULE EXCLUDE_FROM_ALL virtual_clock.c)
set_target_properties(virtual_clock PROPERTIES COMPILE_OPTIONS "" LINK_OPTIONS "")

add_executable(fixture_benchmarks EXCLUDE_FROM_ALL fixtures/benchmarks.cc)
set_target_properties(fixture_benchmarks PROPERTIES COMPILE_OPTIONS "" LINK_OPTIONS "")
target_link_libraries(fixture_benchmarks PRIVATE benchmark::benchmark)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c)
list(FILTER test_sources EXCLUDE REGEX "^(corpus|cross|families|fixtures|fuzz|kernels|projects)/|^virtual_clock")
add_executable(tests EXCLUDE_FROM_ALL ${test_sources})
target_include_directories(tests PRIVATE . ../kernels)
target_compile_options(tests PRIVATE -O0)
target_link_libraries(tests PRIVATE harness_report PkgConfig::criterion)
target_compile_definitions(tests PRIVATE
  SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
  BUILD_FOLDER="${PROJECT_BINARY_DIR}"
  SANITIZED=$<BOOL:${BOARDBENCH_SANITIZE}>
  TEST_COMPILER="${test_compiler}"
  TEST_BUILD="${test_compiler}-${test_level}")
add_dependencies(tests fixture_benchmarks virtual_clock boardbench test_families manual revision)
