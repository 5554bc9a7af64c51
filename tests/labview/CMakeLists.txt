# The binding, from a host that stands in for LabVIEW. Nothing here links the library: it is loaded by its path.
if(NOT TARGET clwire_labview)
  return()
endif()
find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(generator ${PROJECT_SOURCE_DIR}/bindings/labview/generator)
set(python ${CMAKE_COMMAND} -E env PYTHONPATH=${generator} ${Python3_EXECUTABLE} -B)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_library(labview_host OBJECT host/host.cpp)
target_include_directories(labview_host PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(labview_host PUBLIC TESTED_LIBRARY="${tested_library}")
target_link_libraries(labview_host PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
add_dependencies(labview_host clwire)

file(GLOB generator_files CONFIGURE_DEPENDS ${generator}/*.py)
add_custom_command(OUTPUT every_node.inc
  COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/every_node.py every_node.inc DEPENDS every_node.py ${generator_files})

# As in the development system, the program itself exports the manager.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(test_labview ${sources} host/manager.cpp every_node.inc)
compile_by_folder(test_labview)
set_target_properties(test_labview PROPERTIES ENABLE_EXPORTS ON)
target_include_directories(test_labview PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(test_labview PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(test_labview PRIVATE labview_host test_main OpenCL::OpenCL)
add_tests_of_sources(labview ${sources})

# As in a built application, a run-time engine does.
add_library(lvrt SHARED host/manager.cpp)
set_target_properties(lvrt PROPERTIES PREFIX "")
add_executable(labview_process process/main.cpp)
target_link_libraries(labview_process PRIVATE labview_host lvrt)
add_clwire_test(labview.unload_and_exit
  ${CMAKE_CURRENT_SOURCE_DIR}/process/run.sh ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:labview_process>)

add_clwire_test(labview.description ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_description.py
  ${tested_library} ${PROJECT_BINARY_DIR}/labview $<IF:$<BOOL:${WIN32}>,${CMAKE_OBJDUMP},${CMAKE_NM}>)

# The wrapper VIs. Python loads the library, so it must be this system's, and have no sanitizer.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CLWIRE_SANITIZE)
  set(run_vis ${CMAKE_CURRENT_SOURCE_DIR}/vis/run.sh ${PROJECT_BINARY_DIR})
  add_clwire_test(labview.vis ${run_vis})
  add_clwire_test(labview.vis.full ${CMAKE_COMMAND} -E env CLWIRE_EVERY_JOB=1 ${run_vis} -k one_node_jobs)
endif()
