# quoin-core needs only libc. quoin adds all that stands on other libraries.
add_library(quoin-core STATIC)
target_include_directories(quoin-core PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_link_libraries(quoin-core PUBLIC m)
# A game pays only for the functions that it reaches.
target_link_options(quoin-core INTERFACE $<IF:$<PLATFORM_ID:Darwin,iOS>,LINKER:-dead_strip,LINKER:--gc-sections>)
if(CMAKE_SYSTEM_NAME MATCHES "Linux|Android" AND NOT QUOIN_UNWIND_TABLES AND NOT QUOIN_SANITIZE)
  # Debuggers and crash symbolisers find the same tables in the debug information.
  target_compile_options(quoin-core PRIVATE -fno-asynchronous-unwind-tables -fno-unwind-tables)
endif()

if(NOT QUOIN_CORE_ONLY)
  add_library(quoin STATIC)
  target_include_directories(quoin PRIVATE .)
  target_link_libraries(quoin PUBLIC quoin-core)
endif()

# Adds a folder's files: those after CORE to quoin-core; those after FULL, and their PACKAGES, to quoin.
# Those after SMALL also go to quoin-core, optimised for size: for code that no frame or long loop waits on.
function(quoin_sources)
  cmake_parse_arguments(PARSE_ARGV 0 given "" "" "CORE;SMALL;FULL;PACKAGES")
  target_sources(quoin-core PRIVATE ${given_CORE} ${given_SMALL})
  if(given_SMALL)
    set_source_files_properties(${given_SMALL} TARGET_DIRECTORY quoin-core
                                PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-Os>)
  endif()
  if(TARGET quoin)
    target_sources(quoin PRIVATE ${given_FULL})
    quoin_use_packages(quoin ${given_PACKAGES})
  endif()
endfunction()

# A folder includes only those before it.
foreach(folder base store draw font text label scene outline formats context)
  add_subdirectory(${folder})
endforeach()
