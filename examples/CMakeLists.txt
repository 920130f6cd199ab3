add_executable(engine_files engine_files.c)
target_link_libraries(engine_files PRIVATE quoin-core)
add_subdirectory(lobby)
