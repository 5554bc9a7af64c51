add_executable(bench_octaves octaves.cpp)
target_link_libraries(bench_octaves PRIVATE bench_support)

if(TARGET clwire_labview)
  add_executable(bench_node node.cpp)
  target_include_directories(bench_node PRIVATE ${PROJECT_BINARY_DIR}/labview)
  target_link_libraries(bench_node PRIVATE bench_support)
  add_dependencies(bench_node clwire_labview)
endif()
