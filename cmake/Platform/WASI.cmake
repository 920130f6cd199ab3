# WebAssembly with WASI, as CMake 3.31 and later describe it.
set(WASI 1)
