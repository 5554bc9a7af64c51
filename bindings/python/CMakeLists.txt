# The native files of the Python package, which scikit-build-core installs into a wheel. As a project of its own, this
# takes them from the finished build CLWIRE_BUILT.
cmake_minimum_required(VERSION 3.21)
if(CLWIRE_BUILT)
  project(clwire_wheel NONE)
else()
  set(CLWIRE_BUILT ${PROJECT_BINARY_DIR})
endif()
install(CODE "set(built \"${CLWIRE_BUILT}\")" COMPONENT python)
install(SCRIPT ${CMAKE_CURRENT_SOURCE_DIR}/native_files.cmake COMPONENT python)
