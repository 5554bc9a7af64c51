# Every NAME.c is a program that checks its own result, and so a test. A folder is an example with a build of its own.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
set(CMAKE_C_STANDARD 99)

function(add_example source)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE clwire Threads::Threads $<$<NOT:$<BOOL:${MSVC}>>:m> ${ARGN})
  if(CLWIRE_TESTS)
    add_clwire_test(example.${name} ${name})
  endif()
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.c)
if(MSVC)
  list(FILTER sources EXCLUDE REGEX "/streaming\\.c$") # it takes POSIX threads
endif()
foreach(source IN LISTS sources)
  add_example(${source})
endforeach()
add_subdirectories()
