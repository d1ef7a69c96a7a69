# What the program finds beside itself: the plot scripts, the revision, and an SDK
# with which it builds kernels and families.

# Makes `folder` hold copies of the files in `base` that match the patterns, and no others.
function(boardbench_mirror folder base)
  list(TRANSFORM ARGN PREPEND "${base}/")
  file(GLOB_RECURSE wanted CONFIGURE_DEPENDS RELATIVE "${base}" ${ARGN})
  list(FILTER wanted EXCLUDE REGEX "(^|/)[.#]|~$")
  file(GLOB_RECURSE present RELATIVE "${folder}" "${folder}/*")
  list(REMOVE_ITEM present ${wanted})
  foreach(file IN LISTS present)
    file(REMOVE "${folder}/${file}")
  endforeach()
  foreach(file IN LISTS wanted)
    configure_file("${base}/${file}" "${folder}/${file}" COPYONLY)
  endforeach()
endfunction()

boardbench_mirror("${PROJECT_BINARY_DIR}/plots" "${PROJECT_SOURCE_DIR}/scripts/plots" *)
foreach(folder IN ITEMS harness/include kernels scripts/templates)
  boardbench_mirror("${PROJECT_BINARY_DIR}/sdk/${folder}" "${PROJECT_SOURCE_DIR}/${folder}" *)
endforeach()
configure_file(scripts/cmake/exports.map sdk/scripts/cmake/exports.map COPYONLY)
file(CONFIGURE OUTPUT sdk/matrix.txt @ONLY CONTENT [=[
@BOARDBENCH_COMPILERS@
@BOARDBENCH_LEVELS@
@BOARDBENCH_FLAG_SETS@
@BOARDBENCH_SANITIZER_FLAGS@
]=])

add_custom_target(revision ALL
  COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${PROJECT_BINARY_DIR}/revision.txt"
          -P scripts/cmake/revision.cmake
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Noting the git revision"
  VERBATIM)

# What a project's compilers find in COMPILER_PATH. See docs/layout.md.
foreach(name IN ITEMS cc1 cc1plus)
  configure_file(scripts/wrappers/compiler wrappers/${name} COPYONLY)
endforeach()
foreach(name IN ITEMS ld ld.bfd ld.lld)
  configure_file(scripts/wrappers/linker wrappers/${name} COPYONLY)
endforeach()
