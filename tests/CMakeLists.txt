# Every tests/AREA/*.cpp is one CTest test, and its cases in the suite "full" are another, labelled full.
cmake_minimum_required(VERSION 3.22)
find_package(doctest REQUIRED)
pkg_check_modules(fftw REQUIRED IMPORTED_TARGET fftw3l)

# A cross build is tested as it is shipped: with the DLL from the zip, and not the one beside it.
if(CMAKE_CROSSCOMPILING)
  set(tested_library ${PROJECT_BINARY_DIR}/unzipped/bin/clwire.dll)
else()
  set(tested_library $<TARGET_FILE:clwire>)
endif()

add_compile_options(-O0) # the tests take longer to optimise than to run
add_library(test_main STATIC support/main.cpp)
target_compile_definitions(test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_link_libraries(test_main PUBLIC doctest::doctest Threads::Threads)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
list(FILTER support_sources EXCLUDE REGEX "/main\\.cpp$")
add_library(test_support OBJECT ${support_sources})
target_compile_options(test_support PRIVATE -O1)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(test_support PUBLIC test_main PkgConfig::fftw)

# These take PoCL the longest, or need more packages. CI runs them, and a plain scripts/test does not.
set(thorough api.fft blas.routines blas.small_devices blas.small_groups faults.calls faults.lesser_devices labview.vis
  numpy.filters numpy.filters_without_fp64 numpy.matrices numpy.measurements numpy.order numpy.pasted numpy.random numpy.recipes numpy.without_fp64 oclgrind.blas oclgrind.fft oclgrind.formulas
  oclgrind.finds_overrun oclgrind.finds_race python.cluster python.manual python.wheel release.examples)

# Tests run in the source folder and keep their compiled kernels in the build folder. None may make CLBlast print.
function(add_clwire_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 3600 FAIL_REGULAR_EXPRESSION "(^|\n)CLBlast( .unexpected.)?: "
    ENVIRONMENT "CLWIRE_CACHE_DIR=${PROJECT_BINARY_DIR}/cache")
  if(name MATCHES "\\.full$")
    set_tests_properties(${name} PROPERTIES LABELS full)
  elseif(name IN_LIST thorough)
    set_tests_properties(${name} PROPERTIES LABELS thorough)
  endif()
endfunction()

function(add_python_test name cases)
  add_clwire_test(${name} ${PROJECT_SOURCE_DIR}/tests/python.sh $<TARGET_FILE:clwire> -m unittest ${cases})
endfunction()

# These tests see a device without fp64. What the runtime needs preloaded stays.
function(hide_fp64_from)
  set_property(TEST ${ARGN} PROPERTY ENVIRONMENT_MODIFICATION CLWIRE_TEST_DEVICE=set:no-fp64
    "LD_PRELOAD=path_list_prepend:$<TARGET_FILE:opencl_layer>:libOpenCL.so.1")
endfunction()

# Makes the tests of these sources of the program test_AREA.
function(add_tests_of_sources area)
  foreach(source IN LISTS ARGN)
    get_filename_component(name ${source} NAME_WE)
    set(select test_${area} --source-file=*/${area}/${name}.cpp)
    file(STRINGS ${source} cases REGEX "TEST_CASE")
    if(cases)
      add_clwire_test(${area}.${name} ${select} --test-suite-exclude=full)
    endif()
    if(cases MATCHES "full_only")
      add_clwire_test(${area}.${name}.full ${select} --test-suite=full)
    endif()
  endforeach()
endfunction()

# Builds the current folder's *.cpp into the program test_AREA, linked with the given libraries.
function(add_test_area area)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${area} ${sources})
  compile_by_folder(test_${area})
  target_link_libraries(test_${area} PRIVATE test_support ${ARGN})
  set_target_properties(test_${area} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_tests_of_sources(${area} ${sources})
endfunction()

if(WIN32)
  # The areas that need nothing but the public API.
  foreach(area api blas formula kernel stream labview windows)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${area}/CMakeLists.txt)
      add_subdirectory(${area})
    endif()
  endforeach()
elseif(CLWIRE_SANITIZE)
  include(sanitizers/sanitizers.cmake)
else()
  add_subdirectories()
endif()
