# The rows come from the headers, so a new public function is in the test from the start.
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/quoin/*.h)
set(libraries quoin)
foreach(backend gl sdl2)
  string(REGEX REPLACE "[0-9]" "" header ${backend})
  if(TARGET quoin-${backend})
    list(APPEND libraries quoin-${backend})
  else()
    list(FILTER headers EXCLUDE REGEX "/${header}\\.h$")
  endif()
endforeach()
add_custom_command(OUTPUT rows.inc
  COMMAND ${QUOIN_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/write_rows.py rows.inc ${headers}
  DEPENDS write_rows.py ${headers})
add_executable(test_nulls test_nulls.c rows.inc)
set_target_properties(test_nulls PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(test_nulls PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(test_nulls PRIVATE quoin-test-support ${libraries})
add_test(NAME test_nulls COMMAND test_nulls)
