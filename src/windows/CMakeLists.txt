# What makes clwire.dll safe to load and to unload, and its version resource.
if(NOT MINGW OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
  message(FATAL_ERROR "For Windows, clwire is built with 64-bit mingw-w64; programs of any compiler can use that DLL")
endif()
enable_language(RC)
configure_file(version.rc.in version.rc @ONLY)

# Every function that Khronos's header declares, but the one that loads the others.
file(STRINGS ${OpenCL_INCLUDE_DIR}/CL/cl.h functions REGEX "^cl[A-Z]")
string(REGEX MATCHALL "cl[A-Z][A-Za-z0-9]+" functions "${functions}")
list(REMOVE_DUPLICATES functions)
list(REMOVE_ITEM functions clGetPlatformIDs)
list(JOIN functions ")\nFUNCTION(" functions)
file(CONFIGURE OUTPUT opencl_functions.inc CONTENT "FUNCTION(${functions})\n")

add_library(clwire_windows OBJECT opencl_loader.cpp entry_point.cpp ${CMAKE_CURRENT_BINARY_DIR}/version.rc)
target_include_directories(clwire_windows PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

target_link_libraries(clwire PRIVATE clwire_windows)
set_target_properties(clwire PROPERTIES PREFIX "")
target_link_options(clwire PRIVATE LINKER:--entry=clwire_entry_point LINKER:--output-def,${PROJECT_BINARY_DIR}/clwire.def)
# Parsing these would be most of the build's time.
target_precompile_headers(clwire_objects PRIVATE ${PROJECT_SOURCE_DIR}/src/runtime/opencl.hpp
  <algorithm> <complex> <condition_variable> <filesystem> <fmt/format.h> <functional> <map> <unordered_map>)
