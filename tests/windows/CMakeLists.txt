# The zip and its DLL, under Wine. scripts/test-windows runs these.
if(NOT CMAKE_CROSSCOMPILING)
  return()
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_test_area(windows clwire version)

# clFFT as it comes would load this from beside the program.
add_library(StatTimer SHARED stat_timer.c)
set_target_properties(StatTimer PROPERTIES PREFIX "")
add_dependencies(test_windows StatTimer lvrt)
target_compile_definitions(test_windows PRIVATE ENGINE="$<TARGET_FILE:lvrt>")

foreach(case contents imports import_library command no_driver vis load_all wheel)
  add_clwire_test(package.${case} ${CMAKE_CURRENT_SOURCE_DIR}/package.sh ${case} ${PROJECT_BINARY_DIR}/unzipped)
endforeach()
