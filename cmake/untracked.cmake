# CPack reads this as it runs. It keeps build folders, and whatever git does not track, out of a source archive.
if(NOT CPACK_INSTALLED_DIRECTORIES)
  return()
endif()
list(GET CPACK_INSTALLED_DIRECTORIES 0 top)

file(GLOB unwanted ${top}/build ${top}/build-*)
list(APPEND unwanted ${top}/.git ${CPACK_QUOIN_BUILD})
if(EXISTS ${top}/.git)
  execute_process(COMMAND git -c core.quotePath=false ls-files --others --directory
                  WORKING_DIRECTORY ${top} OUTPUT_VARIABLE untracked COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[^\n]+" untracked "${untracked}")
  list(TRANSFORM untracked PREPEND ${top}/)
  list(APPEND unwanted ${untracked})
endif()

list(TRANSFORM unwanted REPLACE "/$" "")
list(TRANSFORM unwanted REPLACE "[][^$.*+?|()\\]" "\\\\\\0")
list(TRANSFORM unwanted REPLACE ".+" "^\\0(/|$)" OUTPUT_VARIABLE CPACK_IGNORE_FILES)
