# The command, run as a user runs it. CLWIRE_COMMAND and CLWIRE_RECORDINGS in the environment override its path and
# the folder of speech recordings.
if(NOT TARGET clwire_command OR NOT UNIX)
  return()
endif()
find_package(nlohmann_json REQUIRED)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)

add_test_area(cli clwire nlohmann_json::nlohmann_json PkgConfig::sndfile)
target_compile_definitions(test_cli PRIVATE BUILT_COMMAND="$<TARGET_FILE:clwire_command>")

add_library(broken_clfft MODULE mock/broken_clfft.c)
set_target_properties(broken_clfft PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(test_cli clwire_command broken_clfft)

# File formats, against their usual readers in Python. CLWIRE_INSTRUMENT_FILES may name a folder of real files.
function(add_format_test name cases)
  add_clwire_test(cli.${name} ${CMAKE_COMMAND} -E env CLWIRE_COMMAND=$<TARGET_FILE:clwire_command>
    CLWIRE_TEST_REQUIREMENTS=${CMAKE_CURRENT_SOURCE_DIR}/requirements.txt ${PROJECT_SOURCE_DIR}/tests/python.sh
    $<TARGET_FILE:clwire> -m unittest discover -s tests/cli -k ${cases})
endfunction()
foreach(name tdms text arrays streaming)
  add_format_test(${name} test_${name}.Everyday)
endforeach()
add_format_test(without_fp64 test_arrays.WithoutFp64)
hide_fp64_from(cli.without_fp64)
add_format_test(instruments test_instruments)
add_format_test(formats.full .Full.)
