# What the fault, sequence and soak tests share. The layer comes first, so that its functions hide the loader's.
add_library(test_jobs STATIC jobs.cpp process.cpp run.cpp)
target_link_libraries(test_jobs PUBLIC opencl_layer clwire test_main)
