# What a release promises, and whether the manual is true of it.
add_clwire_test(release.examples ${CMAKE_CURRENT_SOURCE_DIR}/examples.sh $<TARGET_FILE:clwire>
  ${CMAKE_CURRENT_BINARY_DIR}/examples-1.0)
set_tests_properties(release.examples PROPERTIES SKIP_RETURN_CODE 77)

if(NOT TARGET clwire_labview OR NOT TARGET clwire_command)
  return()
endif()
find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(python ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}/bindings/labview/generator
  CLWIRE_LIBRARY=$<TARGET_FILE:clwire> CLWIRE_COMMAND=$<TARGET_FILE:clwire_command> ${Python3_EXECUTABLE} -B)

add_clwire_test(release.interface ${python} ${CMAKE_CURRENT_SOURCE_DIR}/interface.py)
add_clwire_test(release.manual ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_manual.py)

# Brings up to date the files that are written from the library, and committed.
add_custom_target(generated
  COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/interface.py --extend
  COMMAND clwire_command functions --markdown > docs/functions.md
  COMMAND tests/python.sh $<TARGET_FILE:clwire> bindings/python/write_stub.py > bindings/python/clwire/functions.pyi
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DEPENDS clwire clwire_command)
