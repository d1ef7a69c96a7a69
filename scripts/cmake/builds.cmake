# The build matrix: every compiler at every level.
#
# Sets BOARDBENCH_BUILDS to their names, and for each NAME the variables build_NAME_FIELD, where the
# fields are program, compiler, version, level, flags, openmp, native and identity.
include("${CMAKE_CURRENT_LIST_DIR}/refuse.cmake")

set(BOARDBENCH_COMPILERS "gcc;clang" CACHE STRING
  "Compilers for the kernels, as names or paths. gcc and clang are left out if missing.")
set(BOARDBENCH_LEVELS "O0;O1;O2;O3;Os;native" CACHE STRING "Optimisation levels for the kernels")
set(BOARDBENCH_FLAG_SETS "" CACHE STRING
  "More levels, each as NAME=FLAGS, such as: unrolled=-O2 -funroll-loops")

if(BOARDBENCH_SANITIZE)
  # A sanitised module loads only into a program that the same compiler sanitised.
  set(BOARDBENCH_COMPILERS "${CMAKE_C_COMPILER}")
endif()

# "For this CPU" is -march on x86-64 and -mcpu on AArch64. Older clangs know neither there.
function(boardbench_native_flags program result)
  set(${result} "-O3" PARENT_SCOPE)
  set(flag -mcpu=native)
  if(CMAKE_HOST_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(flag -march=native)
  endif()
  execute_process(COMMAND "${program}" ${flag} -E -x c /dev/null
    RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(status EQUAL 0)
    set(${result} "-O3 ${flag}" PARENT_SCOPE)
  else()
    message(STATUS "${program} cannot target this CPU, so its `native` is plain -O3")
  endif()
endfunction()

# Every module is built with OpenMP where the compiler has it, and is linked to the runtime only if
# it calls it. Clang's runtime is a package of its own.
function(boardbench_openmp_flag program result)
  set(${result} "" PARENT_SCOPE)
  execute_process(COMMAND "${program}" -fopenmp -include omp.h -shared -x c /dev/null
                          -o "${CMAKE_BINARY_DIR}/openmp-probe.so"
    RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  file(REMOVE "${CMAKE_BINARY_DIR}/openmp-probe.so")
  if(status EQUAL 0)
    set(${result} -fopenmp PARENT_SCOPE)
  else()
    message(STATUS "${program} has no OpenMP (libomp-dev for clang): threaded kernels are skipped")
  endif()
endfunction()

function(boardbench_level_flags program entry level_result flags_result)
  set(level "${entry}")
  if(entry MATCHES "^([^=]+)=(.+)$")
    set(level "${CMAKE_MATCH_1}")
    set(flags "${CMAKE_MATCH_2}")
  elseif(entry STREQUAL "native")
    boardbench_native_flags("${program}" flags)
  elseif(entry MATCHES "^O")
    set(flags "-${entry}")
  else()
    boardbench_refuse("the level '${entry}' is not O..., native or NAME=FLAGS")
  endif()
  boardbench_check_name("${level}" "the level")
  set(${level_result} "${level}" PARENT_SCOPE)
  set(${flags_result} "${flags}" PARENT_SCOPE)
endfunction()

# Sets `native` to whether the flags aim at this CPU, and `identity` to a hash of what else decides
# the code: the compiler itself, where it looks for files, and what it takes this CPU for.
function(boardbench_identify program version flags)
  file(REAL_PATH "${program}" file)
  file(TIMESTAMP "${file}" time UTC)
  set(native false)
  set(macros "")
  if(flags MATCHES "[^ ]*=native|-xHost")
    set(native true)
    execute_process(COMMAND "${program}" ${CMAKE_MATCH_0} -dM -E -x c /dev/null
      OUTPUT_VARIABLE macros ERROR_QUIET)
  endif()
  string(MD5 identity
    "${file} ${time} ${version} $ENV{CPATH} $ENV{C_INCLUDE_PATH} $ENV{LIBRARY_PATH} ${macros}")
  set(identity "${identity}" PARENT_SCOPE)
  set(native "${native}" PARENT_SCOPE)
endfunction()

# The compilers given as arguments are left out if they are missing.
function(boardbench_find_builds)
  set(optional ${ARGN})
  set(builds "")
  foreach(wanted IN LISTS BOARDBENCH_COMPILERS)
    unset(program)
    find_program(program "${wanted}" NO_CACHE NO_CMAKE_SYSTEM_PATH)
    if(NOT program AND wanted IN_LIST optional)
      message(STATUS "No ${wanted}: its builds are left out")
      continue()
    elseif(NOT program)
      boardbench_refuse("the compiler '${wanted}' was not found. Give its path, or a name on PATH")
    endif()
    get_filename_component(compiler "${wanted}" NAME)
    boardbench_check_name("${compiler}" "the compiler")
    execute_process(COMMAND "${program}" -dumpfullversion -dumpversion
      OUTPUT_VARIABLE version OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    boardbench_openmp_flag("${program}" openmp)

    foreach(entry IN LISTS BOARDBENCH_LEVELS BOARDBENCH_FLAG_SETS)
      boardbench_level_flags("${program}" "${entry}" level flags)
      set(name "${compiler}-${level}")
      if(name IN_LIST builds)
        boardbench_refuse("there is a build named ${name} already")
      endif()
      list(APPEND builds "${name}")
      boardbench_identify("${program}" "${version}" "${flags}")
      foreach(field program compiler version level flags openmp native identity)
        set(build_${name}_${field} "${${field}}" PARENT_SCOPE)
      endforeach()
    endforeach()
  endforeach()

  if(NOT builds)
    boardbench_refuse("building kernels needs a C compiler: install the package gcc or clang")
  endif()
  set(BOARDBENCH_BUILDS "${builds}" PARENT_SCOPE)
endfunction()
