# Small cases on a simulated GPU, where any report of a bad access or a race fails the test.
function(add_oclgrind_test name program)
  add_clwire_test(oclgrind.${name} ${CMAKE_CURRENT_SOURCE_DIR}/run.sh $<TARGET_FILE:${program}> ${ARGN})
  set_tests_properties(oclgrind.${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

add_executable(test_oclgrind fft.cpp formulas.cpp planted.cpp)
target_link_libraries(test_oclgrind PRIVATE test_support clwire)
add_oclgrind_test(fft test_oclgrind --source-file=*/fft.cpp)
add_oclgrind_test(formulas test_oclgrind --source-file=*/formulas.cpp)
add_oclgrind_test(blas test_blas --source-file=*/small_devices.cpp --test-case=*races*)

foreach(fault overrun race)
  add_oclgrind_test(finds_${fault} test_oclgrind --test-case=*planted*${fault})
  set_tests_properties(oclgrind.finds_${fault} PROPERTIES PASS_REGULAR_EXPRESSION "planted.*has made a report")
endforeach()
