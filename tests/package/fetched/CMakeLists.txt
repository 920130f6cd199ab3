# A user's project that fetches Quoin from URL, and bakes FONT with the command that it builds.
cmake_minimum_required(VERSION 3.21)
project(Game C)

include(FetchContent)
FetchContent_Declare(Quoin GIT_REPOSITORY ${URL} GIT_TAG ${TAG})
FetchContent_MakeAvailable(Quoin)

add_custom_command(OUTPUT ui.qfont VERBATIM
                   COMMAND Quoin::cli bake ${FONT} --size 19 --chars "金币 0123456789," -o ui.qfont)
add_executable(game ../draw_label.c ui.qfont)
target_compile_definitions(game PRIVATE WITH_FULL)
target_link_libraries(game PRIVATE Quoin::quoin)
set_target_properties(game PROPERTIES EXPORT_COMPILE_COMMANDS ON)

foreach(unwanted quoin-bench quoin-test-support quoin-demo hello package)
  if(TARGET ${unwanted})
    message(SEND_ERROR "Quoin added the target ${unwanted}")
  endif()
endforeach()
foreach(setting CMAKE_BUILD_TYPE CMAKE_C_FLAGS CMAKE_C_STANDARD CMAKE_CXX_COMPILER CMAKE_INSTALL_LIBDIR
                CMAKE_POSITION_INDEPENDENT_CODE CMAKE_RUNTIME_OUTPUT_DIRECTORY BUILD_SHARED_LIBS)
  if(${setting})
    message(SEND_ERROR "Quoin set ${setting}")
  endif()
endforeach()
