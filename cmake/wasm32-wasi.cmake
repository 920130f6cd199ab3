# Cross-builds for WebAssembly with SIMD, using clang, lld and wasi-libc:
#   cmake -B build-wasi --toolchain cmake/wasm32-wasi.cmake -DQUOIN_CORE_ONLY=ON
set(CMAKE_SYSTEM_NAME WASI)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
# Before 3.31, CMake does not know this system.
list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_C_FLAGS_INIT "-msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext -ftls-model=local-exec")
# The stack comes first, so that overflowing it traps instead of overwriting data.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,--stack-first,-z,stack-size=1048576")
# Without the second option, Node 20 crashes in some WASI programs.
set(CMAKE_CROSSCOMPILING_EMULATOR node --no-warnings --no-turbo-fast-api-calls
    ${CMAKE_CURRENT_LIST_DIR}/../tests/cross/run_wasi.mjs)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(CMAKE_FIND_ROOT_PATH /usr/lib/wasm32-wasi)
