add_library(quoin-fuzz-targets OBJECT harness.c fonts.c pictures.c scenes.c store.c text.c)
target_include_directories(quoin-fuzz-targets PUBLIC .. ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(quoin-fuzz-targets PRIVATE TEST_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
target_link_libraries(quoin-fuzz-targets PUBLIC quoin)

# For cli/test_truncations.py.
add_executable(quoin-sweep sweep.c)
target_link_libraries(quoin-sweep PRIVATE quoin-fuzz-targets)

# Every build compiles libFuzzer's entry points, and the one that .ci/fuzz makes links them.
if(QUOIN_SANITIZE MATCHES "fuzzer-no-link")
  add_executable(quoin-fuzz libfuzzer.c)
  target_link_options(quoin-fuzz PRIVATE -fsanitize=fuzzer)
else()
  add_library(quoin-fuzz OBJECT libfuzzer.c)
endif()
target_link_libraries(quoin-fuzz PRIVATE quoin-fuzz-targets)
