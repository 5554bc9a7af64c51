set(run ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${PROJECT_BINARY_DIR})
add_clwire_test(package.installed ${run} installed)
add_clwire_test(package.fetched ${run} configured)
add_clwire_test(package.fetched.full ${run} fetched) # builds the library once more
