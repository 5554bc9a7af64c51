# Cases that need a process of their own: a changed loader, locale or exit.
if(WIN32)
  return()
endif()

add_executable(process_host host.cpp)
target_include_directories(process_host PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(process_host PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
add_dependencies(process_host clwire)

add_library(broken_platform MODULE broken_platform.c)
target_compile_definitions(broken_platform PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_include_directories(broken_platform PRIVATE ${OpenCL_INCLUDE_DIRS})

foreach(case no_runtime broken_platform exit exit_from_thread unload shutdown exit_while_freeing free_after_shutdown
    exit_after_clfft c_locale cpp_locale address_limit unwritable_home unwritable_xdg_cache unwritable_pocl_cache
    unwritable_when_compiling)
  add_clwire_test(process.${case} ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${case}
    $<TARGET_FILE:process_host> $<TARGET_FILE:clwire> $<TARGET_FILE:broken_platform>)
  set_tests_properties(process.${case} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

add_clwire_test(process.imports ${CMAKE_CURRENT_SOURCE_DIR}/imports.sh $<TARGET_FILE:clwire>)
