pkg_check_modules(clFFT REQUIRED IMPORTED_TARGET clFFT)
pkg_check_modules(clblast REQUIRED IMPORTED_TARGET clblast)
find_package(nlohmann_json REQUIRED)

function(embed_folder folder output)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/${folder} -DOUTPUT=${output}
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
endfunction()
embed_folder(cl embedded_files.inc)
embed_folder(library library_files.inc)

# The objects are a target of their own so that unit tests can reach what the library does not export.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/src/(cli|windows)/")
add_library(clwire_objects OBJECT ${sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.inc
  ${CMAKE_CURRENT_BINARY_DIR}/library_files.inc)
compile_by_folder(clwire_objects)
set_target_properties(clwire_objects PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(clwire_objects
  PUBLIC ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR}
  PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(clwire_objects PUBLIC CLW_BUILDING_LIBRARY CL_TARGET_OPENCL_VERSION=120)
# Much of the build's time goes into these headers.
target_precompile_headers(clwire_objects PRIVATE
  <algorithm> <cmath> <complex> <filesystem> <numeric> <set> <thread> array/array.hpp)
target_compile_definitions(clwire_objects PRIVATE
  CLWIRE_VERSION_MAJOR=${PROJECT_VERSION_MAJOR}
  CLWIRE_VERSION_MINOR=${PROJECT_VERSION_MINOR}
  CLWIRE_VERSION_PATCH=${PROJECT_VERSION_PATCH})
target_link_libraries(clwire_objects PUBLIC OpenCL::OpenCL Threads::Threads fmt::fmt PkgConfig::clFFT PkgConfig::clblast)
target_link_libraries(clwire_objects PRIVATE nlohmann_json::nlohmann_json)

add_library(clwire SHARED)
add_library(clwire::clwire ALIAS clwire)
target_link_libraries(clwire PRIVATE clwire_objects)
target_include_directories(clwire INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(clwire PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # nodelete: unloading the library would unload the drivers under their own running threads.
  target_link_options(clwire PRIVATE
    LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map LINKER:-z,nodelete LINKER:--no-undefined)
  # For the Python package, which has the other libraries beside this one.
  target_link_options(clwire PRIVATE LINKER:--disable-new-dtags)
  set_target_properties(clwire PROPERTIES BUILD_RPATH "$ORIGIN")
elseif(WIN32)
  add_subdirectory(windows)
endif()
