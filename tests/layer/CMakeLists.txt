add_library(opencl_layer SHARED entry_points.cpp state.cpp)
target_include_directories(opencl_layer PUBLIC .. PRIVATE ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(opencl_layer PUBLIC CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(opencl_layer PRIVATE ${CMAKE_DL_LIBS})

add_clwire_test(layer.complete ${CMAKE_CURRENT_SOURCE_DIR}/complete.sh $<TARGET_FILE:opencl_layer> $<TARGET_FILE:clwire>)
