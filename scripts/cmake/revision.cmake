# Writes the checkout's commit to OUTPUT, with -dirty if any tracked or new file differs from it.
set(revision unknown)
if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/.git")
  execute_process(COMMAND git rev-parse --short=12 HEAD
    OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE status ERROR_QUIET)
  execute_process(COMMAND git --no-optional-locks status --porcelain -- . :!results
    OUTPUT_VARIABLE changes ERROR_QUIET)
  if(status EQUAL 0 AND changes)
    set(revision "${commit}-dirty")
  elseif(status EQUAL 0)
    set(revision "${commit}")
  endif()
endif()
file(CONFIGURE OUTPUT "${OUTPUT}" CONTENT "${revision}\n")
