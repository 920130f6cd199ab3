# How Quoin's libraries are declared. Each is compiled once, as a static library NAME; with QUOIN_SHARED,
# NAME-shared is linked from the same objects.

# A parent project builds only what it links.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT QUOIN_INSTALL)
  set(quoin_on_demand EXCLUDE_FROM_ALL)
endif()

# Adds a library from the files after `description`, known to users as Quoin::core, Quoin::quoin and so on.
function(quoin_add_library name description)
  add_library(${name} STATIC ${quoin_on_demand} ${ARGN})
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                     PRIVATE ${PROJECT_SOURCE_DIR}/src)
  if(NOT name STREQUAL quoin-core)
    target_link_libraries(${name} PUBLIC quoin-core)
  endif()
  string(REPLACE quoin- "" short_name ${name})
  set_target_properties(${name} PROPERTIES EXPORT_NAME ${short_name} QUOIN_DESCRIPTION "${description}")
  set_property(GLOBAL APPEND PROPERTY QUOIN_LIBRARIES ${name})

  if(QUOIN_SHARED)
    quoin_add_shared_library(${name} ${short_name})
  endif()
  if(QUOIN_SHARED AND BUILD_SHARED_LIBS)
    add_library(Quoin::${short_name} ALIAS ${name}-shared)
  else()
    add_library(Quoin::${short_name} ALIAS ${name})
  endif()
endfunction()

function(quoin_add_shared_library name short_name)
  set(shared ${name}-shared)
  add_library(${shared} SHARED ${quoin_on_demand} $<TARGET_OBJECTS:${name}>)
  add_dependencies(${shared} ${name})
  target_include_directories(${shared} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_compile_definitions(${name} PRIVATE $<$<PLATFORM_ID:Windows>:QN_BUILDING_SHARED>)
  # Before 1.0, each minor version may change the binary interface.
  set_target_properties(${shared} PROPERTIES
    OUTPUT_NAME ${name} EXPORT_NAME ${short_name} LINKER_LANGUAGE C
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

  if(name STREQUAL quoin)
    # It calls the core's hidden functions throughout, so it holds the whole core. That also makes a name
    # that two files define fail to link, where a static library would silently pick one.
    target_sources(${shared} PRIVATE $<TARGET_OBJECTS:quoin-core>)
    target_link_libraries(${shared} PRIVATE quoin-core)
  elseif(NOT name STREQUAL quoin-core)
    # A back end calls the shared core, and takes from the static one only a few hidden helpers.
    target_link_libraries(${shared} PRIVATE quoin-core-shared quoin-core INTERFACE quoin-core-shared)
    # A program that links libquoin.so may not name libquoin-core.so, so its search path would not be used.
    set_property(TARGET ${shared} PROPERTY INSTALL_RPATH $<IF:$<BOOL:${APPLE}>,@loader_path,$ORIGIN>)
  endif()

  if(NOT APPLE AND NOT WIN32)
    target_link_options(${shared} PRIVATE LINKER:--exclude-libs,ALL,--as-needed,-Bsymbolic-functions
                        LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
    # A sanitizer's runtime belongs to the program.
    if(NOT QUOIN_SANITIZE)
      target_link_options(${shared} PRIVATE LINKER:--no-undefined)
    endif()
  endif()
endfunction()

# As target_link_libraries, for a target and its shared twin.
function(quoin_link target)
  target_link_libraries(${target} ${ARGN})
  if(TARGET ${target}-shared)
    target_link_libraries(${target}-shared ${ARGN})
  endif()
endfunction()

# Links quoin-core with parts of the C library or the system.
function(quoin_use_system_libraries)
  quoin_link(quoin-core PUBLIC ${ARGN})
  list(TRANSFORM ARGN REPLACE "^([^-].*)" "-l\\1" OUTPUT_VARIABLE flags)
  set_property(TARGET quoin-core APPEND PROPERTY QUOIN_LINK_FLAGS ${flags})
endfunction()

# Links a target with libraries that pkg-config knows. The prefix keeps them apart from a parent project's.
function(quoin_use_packages target)
  foreach(package IN LISTS ARGN)
    if(NOT TARGET PkgConfig::quoin_${package})
      find_package(PkgConfig REQUIRED)
      pkg_check_modules(quoin_${package} REQUIRED QUIET IMPORTED_TARGET GLOBAL ${package})
    endif()
    quoin_link(${target} PRIVATE PkgConfig::quoin_${package})
    set_property(TARGET ${target} APPEND PROPERTY QUOIN_PACKAGES ${package})
  endforeach()
endfunction()
