# The one build path for modules: the project's own, and those of any revision that a gate builds.
#
#   boardbench_add_modules(TARGET OUTPUT dir KERNELS dir BUILDS name...
#                          [FAMILIES dir] [DATASETS dir] [LINK library...] [EXCLUDE_FROM_ALL])
#
# Finds KERNELS/FAMILY/NAME.c and FAMILIES/FAMILY/*.c, and makes in OUTPUT:
#
#   BUILD/FAMILY/NAME.so   each kernel in each build
#   families/FAMILY.so     each family, with DATASETS/FAMILY/*.c and the LINK libraries
#   manifest.json          the list that the program reads, so that a deleted kernel is gone at once
#
# A module is a custom command, not a target: a CMake project has only one C compiler, and hundreds
# of targets would make even an idle build slow.

get_filename_component(BOARDBENCH_KERNEL_HEADERS "${CMAKE_CURRENT_LIST_DIR}/../../kernels" ABSOLUTE)

# NDEBUG keeps line numbers out of the code, and so comments out of the fingerprint. Valgrind 3.19
# cannot read clang's DWARF 5.
set(BOARDBENCH_MODULE_FLAGS -std=gnu11 -fPIC -fvisibility=hidden -fno-lto -DNDEBUG -gdwarf-4
  ${BOARDBENCH_SANITIZER_FLAGS})

function(boardbench_add_module build source root module)
  separate_arguments(flags UNIX_COMMAND "${build_${build}_flags}")
  get_filename_component(folder "${module}" DIRECTORY)
  get_filename_component(family "${source}" DIRECTORY)
  file(MAKE_DIRECTORY "${folder}")
  if(NOT BOARDBENCH_SANITIZE)
    set(no_undefined_symbols -Wl,-z,defs)
  endif()
  add_custom_command(OUTPUT "${module}"
    COMMAND "${build_${build}_program}" ${BOARDBENCH_MODULE_FLAGS} ${flags} -Wall
            ${build_${build}_openmp}
            "-ffile-prefix-map=${root}/=" "-I${root}" "-I${BOARDBENCH_KERNEL_HEADERS}"
            "-I${BOARDBENCH_KERNEL_HEADERS}/${family}" -MD -MF "${module}.d"
            -shared ${no_undefined_symbols} -o "${module}" "${root}/${source}" -Wl,--as-needed -lm
    DEPENDS "${root}/${source}" "${build_${build}_program}"
    DEPFILE "${module}.d"
    COMMENT "Building ${source} in ${build}"
    VERBATIM)
endfunction()

# Sets `result` to the arguments as the inside of a JSON array of strings.
function(boardbench_json_strings result)
  list(TRANSFORM ARGN REPLACE "^(.+)$" "\"\\1\"")
  list(JOIN ARGN ", " joined)
  set(${result} "${joined}" PARENT_SCOPE)
endfunction()

function(boardbench_write_manifest folder families kernels builds)
  list(JOIN BOARDBENCH_MODULE_FLAGS " " shared_flags)
  set(entries "")
  foreach(build IN LISTS builds)
    string(REGEX REPLACE "([\"\\\\])" "\\\\\\1" flags "${build_${build}_flags}")
    list(APPEND entries "    {\"name\": \"${build}\", \"compiler\": \"${build_${build}_compiler}\", \
\"version\": \"${build_${build}_version}\", \"level\": \"${build_${build}_level}\", \
\"flags\": \"${flags} ${shared_flags}\"}")
  endforeach()
  list(JOIN entries ",\n" entries)
  boardbench_json_strings(families ${families})
  list(JOIN kernels ", " kernels)
  file(WRITE "${folder}/manifest.json" "{
  \"families\": [${families}],
  \"kernels\": [${kernels}],
  \"builds\": [
${entries}
  ]
}
")
endfunction()

function(boardbench_add_modules target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EXCLUDE_FROM_ALL" "OUTPUT;KERNELS;FAMILIES;DATASETS"
    "BUILDS;LINK")

  file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${arg_KERNELS}" "${arg_KERNELS}/*/[!.]*.c")
  set(kernels "")
  set(modules "")
  foreach(source IN LISTS sources)
    string(REGEX REPLACE "\\.c$" "" kernel "${source}")
    get_filename_component(name "${kernel}" NAME)
    boardbench_check_name("${name}" "The kernel")
    list(APPEND kernels "{\"name\": \"${kernel}\", \"source\": \"${arg_KERNELS}/${source}\"}")
    foreach(build IN LISTS arg_BUILDS)
      set(module "${arg_OUTPUT}/${build}/${kernel}.so")
      boardbench_add_module("${build}" "${source}" "${arg_KERNELS}" "${module}")
      list(APPEND modules "${module}")
    endforeach()
  endforeach()
  if(arg_EXCLUDE_FROM_ALL)
    add_custom_target(${target} DEPENDS ${modules})
  else()
    add_custom_target(${target} ALL DEPENDS ${modules})
  endif()

  # The same sources as an ordinary target, for the type check, clang-tidy and editors.
  if(CMAKE_C_COMPILER_LOADED)
    list(TRANSFORM sources PREPEND "${arg_KERNELS}/")
    add_library(${target}_checked OBJECT EXCLUDE_FROM_ALL ${sources})
    target_include_directories(${target}_checked PRIVATE "${arg_KERNELS}")
    target_link_libraries(${target}_checked PRIVATE ${arg_LINK})
    target_compile_options(${target}_checked PRIVATE -fopenmp)
  endif()

  set(families "")
  if(arg_FAMILIES)
    file(GLOB families CONFIGURE_DEPENDS RELATIVE "${arg_FAMILIES}" "${arg_FAMILIES}/*/family.c")
    list(TRANSFORM families REPLACE "/family\\.c$" "")
  endif()
  foreach(family IN LISTS families)
    boardbench_check_name("${family}" "The family")
    set(patterns "${arg_FAMILIES}/${family}/*.c")
    if(arg_DATASETS)
      list(APPEND patterns "${arg_DATASETS}/${family}/*.c")
    endif()
    file(GLOB_RECURSE family_sources CONFIGURE_DEPENDS ${patterns})
    add_library(family_${family} MODULE EXCLUDE_FROM_ALL ${family_sources})
    target_include_directories(family_${family} PRIVATE "${arg_KERNELS}")
    target_link_libraries(family_${family} PRIVATE ${arg_LINK})
    set_target_properties(family_${family} PROPERTIES
      PREFIX "" OUTPUT_NAME "${family}" LIBRARY_OUTPUT_DIRECTORY "${arg_OUTPUT}/families")
    add_dependencies(${target} family_${family})
    add_dependencies(${target}_checked family_${family})
  endforeach()

  boardbench_write_manifest("${arg_OUTPUT}" "${families}" "${kernels}" "${arg_BUILDS}")
endfunction()
