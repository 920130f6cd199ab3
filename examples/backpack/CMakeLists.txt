add_library(backpack-game STATIC backpack.c frame.c)
target_include_directories(backpack-game PUBLIC .)
target_compile_definitions(backpack-game PUBLIC
  BACKPACK_CELL="${PROJECT_SOURCE_DIR}/tests/fixtures/scenes/backpack/cell.csb")
target_link_libraries(backpack-game PUBLIC quoin quoin-sdl2)

add_executable(backpack main.c)
target_link_libraries(backpack PRIVATE backpack-game)
