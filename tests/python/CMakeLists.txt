# The Python package. tests/numpy runs through it too.
foreach(name formulas streams functions process cluster manual)
  add_python_test(python.${name} test_python_${name})
endforeach()
add_clwire_test(python.wheel ${CMAKE_CURRENT_SOURCE_DIR}/install.sh wheel ${PROJECT_BINARY_DIR})
add_clwire_test(python.from_git.full ${CMAKE_CURRENT_SOURCE_DIR}/install.sh git) # builds the library once more
set_property(TEST python.cluster python.manual APPEND PROPERTY ENVIRONMENT
  CLWIRE_TEST_REQUIREMENTS=${CMAKE_CURRENT_SOURCE_DIR}/requirements.txt)
