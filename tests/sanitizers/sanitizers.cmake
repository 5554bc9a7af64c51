# The presets asan and tsan: the library, and the areas that use it from several threads or make it fail.
set(CLWIRE_SANITIZED_AREAS sequences stream CACHE STRING "The folders of tests/ that run under the sanitizers")

# The sanitizers' run-time library is in the program.
target_link_options(clwire PRIVATE LINKER:-z,undefs)
target_sources(test_support PRIVATE sanitizers/settings.cpp)

foreach(area layer jobs ${CLWIRE_SANITIZED_AREAS})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${area}/CMakeLists.txt)
    add_subdirectory(${area})
  endif()
endforeach()
