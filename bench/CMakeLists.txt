enable_language(CXX)

file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
add_executable(quoin-bench ${sources})
target_link_libraries(quoin-bench PRIVATE quoin)
quoin_use_packages(quoin-bench jansson)
quoin_use_packages(quoin-bench freetype2 SDL2_ttf)
quoin_use_packages(quoin-bench harfbuzz imgui)
