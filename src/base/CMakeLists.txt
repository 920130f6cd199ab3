quoin_sources(CORE
  arena.c
  blob.c
  buffer.c
  color.c
  decimal.c
  encoding.c
  error.c
  map.c
  memory.c
  sort.c
  thread.c
  utf8.c)
quoin_sources(SMALL file.c)

if(WIN32)
  quoin_sources(SMALL os_windows.c region_windows.c)
  target_link_libraries(quoin-core PUBLIC advapi32)
elseif(CMAKE_SYSTEM_NAME STREQUAL "WASI")
  quoin_sources(SMALL os_posix.c region_none.c)
else()
  quoin_sources(SMALL os_posix.c region_posix.c)
  find_package(Threads REQUIRED)
  target_link_libraries(quoin-core PUBLIC ${CMAKE_THREAD_LIBS_INIT})
endif()
