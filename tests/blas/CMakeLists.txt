# Through the public API. CLBlast is linked only to hand it the GEMM parameters that it gets wrong.
pkg_check_modules(clblast REQUIRED IMPORTED_TARGET clblast)
add_test_area(blas clwire PkgConfig::clblast OpenCL::OpenCL)
target_compile_options(test_blas PRIVATE -O1) # for its references
target_compile_definitions(test_blas PRIVATE CL_TARGET_OPENCL_VERSION=120)

if(WIN32)
  return()
endif()

# small_devices.cpp again, on a device that is small indeed. CLBlast prints when it is given more than that can take.
set(small_cases $<TARGET_FILE:test_blas> --source-file=*/small_devices.cpp)
add_clwire_test(blas.small_groups ${CMAKE_COMMAND} -E env POCL_MAX_WORK_GROUP_SIZE=16 ${small_cases})
set_tests_properties(blas.small_groups PROPERTIES FAIL_REGULAR_EXPRESSION "CLBlast: ")

add_executable(blas_host host.c)
target_include_directories(blas_host PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(blas_host PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(blas_host clwire)
foreach(ending exit unload)
  add_clwire_test(blas.${ending} blas_host $<TARGET_FILE:clwire> ${ending})
  set_tests_properties(blas.${ending} PROPERTIES FAIL_REGULAR_EXPRESSION ".")
endforeach()
