cmake_minimum_required(VERSION 3.21)
project(boardbench VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "verify, time and rank variants of a C function")

option(BOARDBENCH_STRICT "Make compiler warnings errors, except in the tests" OFF)
option(BOARDBENCH_SANITIZE "Build everything with AddressSanitizer and UBSan" OFF)
option(BOARDBENCH_TESTS "Define the target `tests`, if Criterion is installed" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "For the harness; kernels have their own flags" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE)

if(BOARDBENCH_SANITIZE)
  set(BOARDBENCH_SANITIZER_FLAGS -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(${BOARDBENCH_SANITIZER_FLAGS} -g -fno-omit-frame-pointer)
  add_link_options(${BOARDBENCH_SANITIZER_FLAGS})
endif()

add_library(warnings INTERFACE)
target_compile_options(warnings INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wcast-qual -Wundef -Wvla
  -Wformat=2 -Wno-missing-field-initializers
  "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes;-Wwrite-strings>"
  $<$<BOOL:${BOARDBENCH_STRICT}>:-Werror>)

find_package(PkgConfig REQUIRED)
find_package(benchmark 1.5.3 REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson>=2.13)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash>=0.8)

# A prefix such as conda's has GNU libiconv, whose iconv.h then hides the C library's.
find_library(ICONV_LIBRARY iconv HINTS "${benchmark_DIR}/../..")
set(text_libraries ZLIB::ZLIB "$<$<BOOL:${ICONV_LIBRARY}>:${ICONV_LIBRARY}>")

include(scripts/cmake/builds.cmake)
include(scripts/cmake/modules.cmake)
include(scripts/cmake/families.cmake)
boardbench_find_builds(gcc clang)

# The public headers, and the scanning that readers share.
add_library(scan STATIC datasets/scan.c)
target_include_directories(scan PUBLIC kernels datasets harness/families)
target_link_libraries(scan PRIVATE warnings)

boardbench_add_families(families
  OUTPUT "${PROJECT_BINARY_DIR}/modules"
  FOLDERS "${PROJECT_SOURCE_DIR}/harness/families" "${PROJECT_SOURCE_DIR}/datasets"
  KERNELS "${PROJECT_SOURCE_DIR}/kernels"
  LINK warnings scan PkgConfig::xxhash)
boardbench_add_modules(modules
  OUTPUT "${PROJECT_BINARY_DIR}/modules"
  SOURCES "${PROJECT_SOURCE_DIR}/kernels"
  LISTED_UNDER ../kit/kernels
  FAMILIES ${families_names}
  BUILDS ${BOARDBENCH_BUILDS})
add_dependencies(modules families)

# What `boardbench new` writes, for the type check.
file(GLOB starts CONFIGURE_DEPENDS scripts/starts/*/*.c)
target_sources(families_checked PRIVATE ${starts})

file(GLOB_RECURSE harness_sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
  harness/*.c harness/*.cc)
list(FILTER harness_sources EXCLUDE REGEX "^harness/(families|cli)/")
add_library(harness STATIC ${harness_sources})
target_include_directories(harness PUBLIC harness)
target_link_libraries(harness
  PUBLIC scan PkgConfig::jansson m
  PRIVATE warnings benchmark::benchmark PkgConfig::xxhash ${text_libraries} ${CMAKE_DL_LIBS})

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS harness/cli/*.c)
add_executable(boardbench ${cli_sources})
target_compile_definitions(boardbench PRIVATE BOARDBENCH_VERSION="${PROJECT_VERSION}")
target_link_libraries(boardbench PRIVATE warnings harness)

include(scripts/cmake/home.cmake)
include(scripts/cmake/install.cmake)

if(BOARDBENCH_TESTS)
  add_subdirectory(tests)
endif()
