# The back ends on real renderers, which EGL gives them with no display.
function(quoin_add_backend_test name source backend)
  add_executable(${name} ${source} scenes.c)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE quoin-test-support ${backend})
  quoin_use_packages(${name} ${ARGN})
  add_test(NAME ${name} COMMAND ${name})
  # Mesa leaks from drivers that it then unloads, which no suppression can name. The tests count Quoin's
  # own allocations and GL objects instead.
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "SDL_VIDEODRIVER=offscreen;LSAN_OPTIONS=detect_leaks=0")
endfunction()

if(TARGET quoin-gl)
  quoin_add_backend_test(test_gl test_gl.c quoin-gl egl glesv2)
  target_link_libraries(test_gl PRIVATE quoin)
endif()
foreach(major 2 3)
  if(TARGET quoin-sdl${major})
    quoin_add_backend_test(test_sdl${major} test_sdl.c quoin-sdl${major})
    target_link_libraries(test_sdl${major} PRIVATE quoin)
    target_compile_definitions(test_sdl${major} PRIVATE QN_SDL=${major})
    target_link_options(test_sdl${major} PRIVATE LINKER:--wrap=SDL_ComposeCustomBlendMode
                        LINKER:--wrap=SDL_UpdateTexture)
    target_include_directories(test_sdl${major} PRIVATE ${PROJECT_SOURCE_DIR}/backends)
  endif()
endforeach()
if(TARGET backpack-game)
  quoin_add_backend_test(test_backpack test_backpack.c backpack-game)
endif()
