pkg_check_modules(both_fftw REQUIRED IMPORTED_TARGET fftw3 fftw3f)
add_executable(bench_fft main.cpp job.cpp clwire_peer.cpp fftw_peer.cpp)
target_link_libraries(bench_fft PRIVATE bench_support PkgConfig::both_fftw fftw3_threads fftw3f_threads)
add_cufft_peer(bench_fft cuda_peer.cu)
# The loop around FFTW gets the vectors that an OpenCL compiler would use.
set_source_files_properties(fftw_peer.cpp PROPERTIES COMPILE_OPTIONS -march=native)
