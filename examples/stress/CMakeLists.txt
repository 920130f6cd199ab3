add_library(stress-common OBJECT stress.c)
target_include_directories(stress-common SYSTEM PUBLIC ${QUOIN_GLES3_INCLUDE_DIR})
target_link_libraries(stress-common PUBLIC quoin quoin-gl)

if(TARGET SDL2::SDL2)
  add_executable(stress window.c)
  target_link_libraries(stress PRIVATE stress-common SDL2::SDL2)
endif()

# Not CMake's OpenGL::EGL, which also needs desktop OpenGL's library.
find_library(QUOIN_EGL_LIBRARY EGL)
if(QUOIN_EGL_LIBRARY)
  add_executable(stress-headless headless.c)
  target_link_libraries(stress-headless PRIVATE stress-common ${QUOIN_EGL_LIBRARY})
endif()
