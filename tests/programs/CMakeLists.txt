# Programs that the tests in cli/ run. They need only quoin-core, so they cross-build too.
add_executable(store_shell store_shell.c)
target_include_directories(store_shell PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(store_shell PRIVATE quoin-core)

# For its size: the lobby's game, stripped, with what it would take to draw its text and labels.
if(TARGET lobby_game)
  set(calls qn_draw_list_create qn_draw_list_batches qn_layout_draw qn_labels_create qn_label_create
            qn_label_set_text qn_label_set_number qn_labels_draw qn_font_chain qn_texture_load qn_xxtea_decode)
  list(TRANSFORM calls PREPEND LINKER:--require-defined=)
  add_executable(stripped_game $<TARGET_PROPERTY:lobby_game,SOURCES>)
  target_link_libraries(stripped_game PRIVATE quoin-core)
  target_link_options(stripped_game PRIVATE -s ${calls})
endif()
