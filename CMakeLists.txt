cmake_minimum_required(VERSION 3.21)
project(boardbench VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "verify, time and rank variants of a C function")

if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  message(FATAL_ERROR "boardbench needs Linux. Use a Linux container or virtual machine.")
endif()

option(BOARDBENCH_STRICT "Make compiler warnings errors, except in the tests" OFF)
option(BOARDBENCH_SANITIZE "Build everything with AddressSanitizer and UBSan" OFF)
option(BOARDBENCH_TESTS "Define the target `tests`, if Criterion is installed" ON)
set(BOARDBENCH_COMPILERS "gcc;clang" CACHE STRING
  "Compilers for the kernels, as names or paths. Those that are missing are left out.")
set(BOARDBENCH_LEVELS "O0;O1;O2;O3;Os;native" CACHE STRING "Optimisation levels for the kernels")
set(BOARDBENCH_FLAG_SETS "" CACHE STRING
  "More levels, each as NAME=FLAGS, such as: unrolled=-O2 -funroll-loops")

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
  # UBSan's own tests for null make gcc warn that a %s argument is null.
  add_compile_options(${BOARDBENCH_SANITIZER_FLAGS} -O1 -g -fno-omit-frame-pointer
                      $<$<C_COMPILER_ID:GNU>:-Wno-format-overflow>)
  add_link_options(${BOARDBENCH_SANITIZER_FLAGS})
  # Sanitised code works only with code that the same compiler sanitised.
  set(BOARDBENCH_COMPILERS "${CMAKE_C_COMPILER}")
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
pkg_check_modules(glib REQUIRED IMPORTED_TARGET glib-2.0>=2.66)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash>=0.8)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-uc)
set(text_libraries ZLIB::ZLIB PkgConfig::icu)

include(scripts/cmake/families.cmake)

# The public headers, and the scanning that readers share.
add_library(scan STATIC datasets/scan.c)
target_include_directories(scan PUBLIC harness/include datasets)
target_link_libraries(scan PRIVATE warnings)

boardbench_add_families(families
  OUTPUT "${PROJECT_BINARY_DIR}/sdk"
  FOLDERS "${PROJECT_SOURCE_DIR}/harness/families" "${PROJECT_SOURCE_DIR}/datasets"
  KERNELS "${PROJECT_SOURCE_DIR}/kernels"
  LINK warnings scan PkgConfig::xxhash)

# What `boardbench new` writes, and the examples, for the type check.
file(GLOB templates CONFIGURE_DEPENDS scripts/templates/*.c scripts/templates/*/*.c
  scripts/templates/*/*.cpp docs/examples/*.c docs/examples/*.cpp)
target_sources(families_checked PRIVATE ${templates})

# A library per folder. Each sees its own headers and those of the folders before it in this list,
# through a link in the build folder, so that an include in the other direction does not compile.
set(earlier scan PkgConfig::jansson PkgConfig::glib m)
foreach(folder IN ITEMS base model stats formats binary git onefile link build job plan measure workflows report cli)
  set(visible "${PROJECT_BINARY_DIR}/harness/${folder}")
  file(MAKE_DIRECTORY "${visible}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/harness/${folder}" "${visible}/${folder}" SYMBOLIC)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS harness/${folder}/*.c harness/${folder}/*.cc)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(harness_${folder} STATIC ${sources})
  target_include_directories(harness_${folder} PUBLIC "${visible}")
  target_compile_definitions(harness_${folder} PUBLIC BOARDBENCH_VERSION="${PROJECT_VERSION}")
  target_link_libraries(harness_${folder} PUBLIC ${earlier} PRIVATE warnings PkgConfig::xxhash)
  # The others spend their time waiting for programs, and so are compiled in the quicker way.
  if(NOT folder MATCHES "^(base|stats|measure|onefile)$")
    target_compile_options(harness_${folder} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
  set(earlier harness_${folder})
endforeach()
target_link_libraries(harness_base PRIVATE benchmark::benchmark ${text_libraries} ${CMAKE_DL_LIBS})

add_subdirectory(harness/runner)
add_dependencies(harness_job boardbench_runner)

add_executable(boardbench harness/cli/main.c)
target_link_libraries(boardbench PRIVATE warnings harness_cli)
add_dependencies(boardbench families)

include(scripts/cmake/resources.cmake)
include(scripts/cmake/install.cmake)

if(BOARDBENCH_TESTS)
  add_subdirectory(tests)
endif()
