# What the program finds in its home, besides modules/: the plot scripts, the revision, and a kit
# with which it builds kernels and families.

# Makes `folder` hold copies of the files in `base` that match the patterns, and no others.
function(boardbench_mirror folder base)
  list(TRANSFORM ARGN PREPEND "${base}/")
  file(GLOB_RECURSE wanted CONFIGURE_DEPENDS RELATIVE "${base}" ${ARGN})
  list(FILTER wanted EXCLUDE REGEX "(^|/)[.#]|~$")
  file(GLOB_RECURSE present RELATIVE "${folder}" "${folder}/*")
  list(REMOVE_ITEM present ${wanted} matrix.cmake)
  foreach(file IN LISTS present)
    file(REMOVE "${folder}/${file}")
  endforeach()
  foreach(file IN LISTS wanted)
    configure_file("${base}/${file}" "${folder}/${file}" COPYONLY)
  endforeach()
endfunction()

set(public_headers
  kernels/boardbench_kernel.h datasets/boardbench_dataset.h harness/families/boardbench_family.h)

boardbench_mirror("${PROJECT_BINARY_DIR}/plots" "${PROJECT_SOURCE_DIR}/scripts/plots" *)
boardbench_mirror("${PROJECT_BINARY_DIR}/kit" "${PROJECT_SOURCE_DIR}"
  ${public_headers} kernels/* scripts/starts/* scripts/cmake/kernels/* scripts/cmake/exports.map
  scripts/cmake/builds.cmake scripts/cmake/modules.cmake scripts/cmake/refuse.cmake
  scripts/cmake/sources.cmake)
file(CONFIGURE OUTPUT kit/matrix.cmake @ONLY CONTENT [=[
set(BOARDBENCH_COMPILERS [[@BOARDBENCH_COMPILERS@]])
set(BOARDBENCH_LEVELS [[@BOARDBENCH_LEVELS@]])
set(BOARDBENCH_FLAG_SETS [[@BOARDBENCH_FLAG_SETS@]])
]=])

add_custom_target(revision ALL
  COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${PROJECT_BINARY_DIR}/revision.txt"
          -P scripts/cmake/revision.cmake
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Noting the git revision"
  VERBATIM)
