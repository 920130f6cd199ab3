# The files are compiled by the native command. A cross build is told where a native one left them.
set(QUOIN_COMPILED_FIXTURES "" CACHE PATH "The folder tests/layout/compiled of a native build")
set(compiled ${QUOIN_COMPILED_FIXTURES})

if(TARGET quoin-cli AND NOT compiled)
  set(compiled ${CMAKE_CURRENT_BINARY_DIR}/compiled)
  set(font ${PROJECT_SOURCE_DIR}/tests/fixtures/swf/fonts_cn.swf)
  set(scene ${PROJECT_SOURCE_DIR}/tests/fixtures/scenes/generated/layout.csb)
  set(bake quoin-cli bake ${font} --charset ascii --chars "欢迎来到游戏大厅，开始斗地主！金币")
  file(MAKE_DIRECTORY ${compiled})
  add_test(NAME compile_whole_font COMMAND ${bake} --size 19 -o whole.qfont WORKING_DIRECTORY ${compiled})
  add_test(NAME compile_fractional_font COMMAND ${bake} --size 23 --fractional -o fractional.qfont
           WORKING_DIRECTORY ${compiled})
  add_test(NAME compile_scene COMMAND quoin-cli convert ${scene} -o layout.qscene WORKING_DIRECTORY ${compiled})
  set_tests_properties(compile_whole_font compile_fractional_font compile_scene
                       PROPERTIES FIXTURES_SETUP compiled_files)
endif()

if(compiled)
  add_executable(same_layout same_layout.c)
  target_link_libraries(same_layout PRIVATE quoin-core)
  add_test(NAME same_layout COMMAND same_layout ${compiled})
  set_tests_properties(same_layout PROPERTIES FIXTURES_REQUIRED compiled_files)
endif()
