# Stopping at a mistake of the user's.
include_guard()

# The program shows refusal.txt, which is free of CMake's line breaks and call stack.
function(boardbench_refuse)
  string(CONCAT text ${ARGN})
  file(WRITE "${CMAKE_BINARY_DIR}/refusal.txt" "${text}")
  message(FATAL_ERROR "${text}")
endfunction()

# Names end up in paths, globs and JSON.
function(boardbench_check_name name what)
  if(NOT name MATCHES "^[A-Za-z0-9_][A-Za-z0-9_.+-]*$")
    boardbench_refuse("${what} '${name}' may use only letters, digits and _ . + - in its name")
  endif()
endfunction()
