# The kernels that AMD's and Intel's GPUs would get, through those vendors' compilers.
foreach(vendor amd intel)
  add_clwire_test(vendors.${vendor}.full ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${vendor}
    $<TARGET_FILE:clwire> $<TARGET_FILE:opencl_layer>)
  set_tests_properties(vendors.${vendor}.full PROPERTIES RESOURCE_LOCK compilers PROCESSORS 2)
endforeach()
