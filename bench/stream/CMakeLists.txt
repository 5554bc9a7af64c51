add_executable(bench_stream stream.cpp)
target_link_libraries(bench_stream PRIVATE bench_support OpenCL::OpenCL Threads::Threads)
