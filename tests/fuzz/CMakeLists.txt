add_library(quoin-fuzz-targets OBJECT harness.c fonts.c path.c pictures.c scenes.c store.c text.c writers.c)
target_include_directories(quoin-fuzz-targets PUBLIC .. ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(quoin-fuzz-targets PRIVATE TEST_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
target_link_libraries(quoin-fuzz-targets PUBLIC quoin)
quoin_use_packages(quoin-fuzz-targets libdeflate)

# For cli/test_truncations.py.
add_executable(quoin-sweep sweep.c)
target_link_libraries(quoin-sweep PRIVATE quoin-fuzz-targets)

# Every build compiles libFuzzer's entry points, and the one that .ci/fuzz makes links them.
if(QUOIN_SANITIZE MATCHES "fuzzer-no-link")
  add_executable(quoin-fuzz libfuzzer.c)
  target_link_options(quoin-fuzz PRIVATE -fsanitize=fuzzer)
  # Loops over pixels stay sanitized, but tracing their comparisons would take most of a run.
  set(pixel_loops draw/paint.c font/raster/compositor.c font/raster/ink.c font/raster/mask.c)
  list(TRANSFORM pixel_loops PREPEND ${PROJECT_SOURCE_DIR}/src/)
  set_property(SOURCE ${pixel_loops} TARGET_DIRECTORY quoin-core APPEND
               PROPERTY COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)
else()
  add_library(quoin-fuzz OBJECT libfuzzer.c)
endif()
target_link_libraries(quoin-fuzz PRIVATE quoin-fuzz-targets)
