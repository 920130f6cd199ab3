add_subdirectory(programs)
if(CMAKE_CROSSCOMPILING)
  return()
endif()

# Each test_*.c is a cmocka program: those in core/ link only quoin-core, those in full/ link quoin.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(quoin-test-support STATIC ${support_sources})
target_include_directories(quoin-test-support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(quoin-test-support PUBLIC TEST_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
target_link_libraries(quoin-test-support PUBLIC quoin-core)
quoin_use_packages(quoin-test-support cmocka)

function(quoin_add_tests folder library)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/test_*.c)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${name} PRIVATE quoin-test-support ${library})
    quoin_use_packages(${name} cmocka)
    add_test(NAME ${name} COMMAND ${name})
  endforeach()
endfunction()

quoin_add_tests(core quoin-core)
if(QUOIN_CORE_ONLY)
  return()
endif()
quoin_add_tests(full quoin)
quoin_use_packages(test_baking harfbuzz)
quoin_use_packages(test_shaping freetype2 harfbuzz)

add_subdirectory(backends)

# Each cli/test_*.py runs the command. Debian's Python comes first, since it sees python3-pil.
find_program(QUOIN_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME cli_${name} COMMAND ${QUOIN_PYTHON} -B -m unittest ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  set_tests_properties(cli_${name} PROPERTIES ENVIRONMENT QUOIN_BUILD=${PROJECT_BINARY_DIR})
endforeach()
