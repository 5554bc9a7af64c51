# The presets asan and tsan: the library, and the areas that use it from several threads or make it fail.
set(CLWIRE_SANITIZED_AREAS sequences stream CACHE STRING "The folders of tests/ that run under the sanitizers")

# Most of an unoptimised build's time goes into these headers.
target_precompile_headers(clwire_objects PRIVATE
  <algorithm> <cmath> <complex> <filesystem> <numeric> <set> <thread> ${PROJECT_SOURCE_DIR}/src/array/array.hpp)
# The sanitizers' run-time library is in the program.
target_link_options(clwire PRIVATE LINKER:-z,undefs)
target_sources(test_support PRIVATE sanitizers/settings.cpp)

foreach(area layer jobs ${CLWIRE_SANITIZED_AREAS})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${area}/CMakeLists.txt)
    add_subdirectory(${area})
  endif()
endforeach()
