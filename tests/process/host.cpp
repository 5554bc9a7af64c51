// host LIBRARY CASE: loads the library by path, as LabVIEW does, and plays one case. Silent unless that fails.
#include <clwire/clwire.h>
#include <dlfcn.h>
#include <sys/resource.h>
#include <unistd.h>

#include <chrono>
#include <clocale>
#include <complex>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <locale>
#include <string>
#include <thread>
#include <vector>

#include "../support/clfft.hpp"

#define CALL(function, ...) reinterpret_cast<decltype(&(function))>(dlsym(library, #function))(__VA_ARGS__)
#define EXPECT(condition) expect(condition, #condition)

namespace {

void* library = nullptr;
constexpr int32_t length = 8192;

void expect(bool holds, const char* condition) {
    if (holds) return;
    std::fprintf(stderr, "failed: %s\n", condition);
    std::exit(1);
}

bool says(clw_status status, const char* part) {
    char message[4096];
    CALL(clw_error_message, status, message, sizeof message);
    return status != CLW_OK && std::string(message).find(part) != std::string::npos;
}

void shut_down() { EXPECT(reinterpret_cast<decltype(&clw_shutdown)>(dlsym(library, "clw_shutdown"))() == CLW_OK); }

// Queues the transform of an impulse at sample 1, and releases nothing.
clw_status queue_fft(const char* backend, int32_t points, clw_handle* output) {
    clw_handle context = 0;
    clw_handle input = 0;
    std::vector<std::complex<float>> impulse(points);
    impulse[1] = 1;
    EXPECT(CALL(clw_open, "", &context) == CLW_OK);
    EXPECT(CALL(clw_set_text, context, "fft.backend", backend) == CLW_OK);
    EXPECT(CALL(clw_array_create, context, CLW_C64, &points, 1, &input) == CLW_OK);
    EXPECT(CALL(clw_array_write, input, impulse.data(), sizeof impulse[0] * points) == CLW_OK);
    return CALL(clw_fft, input, CLW_FFT_FORWARD, nullptr, 0, 0, output);
}

void check_fft(const char* backend, int32_t points) {
    clw_handle output = 0;
    std::vector<std::complex<float>> bins(points);
    EXPECT(queue_fft(backend, points, &output) == CLW_OK);
    EXPECT(CALL(clw_array_read, output, bins.data(), sizeof bins[0] * points) == CLW_OK);
    for (int k = 0; k < points; ++k) {
        EXPECT(std::abs(std::complex<double>(bins[k]) - std::polar(1.0, -2 * M_PI * k / points)) < 1e-5);
    }
}

void check_decimal_point() {
    clw_handle context = 0;
    clw_handle formula = 0;
    clw_handle result = 0;
    float value = 0;
    EXPECT(CALL(clw_open, "", &context) == CLW_OK);
    EXPECT(CALL(clw_formula_create, context, "0.5 * 3", &formula) == CLW_OK);
    EXPECT(CALL(clw_formula_run, formula, "", &result, 1) == CLW_OK);
    EXPECT(CALL(clw_array_read, result, &value, sizeof value) == CLW_OK && value == 1.5F);
}

// Leaves the driver with host memory to unmap, in the queue of a context that has been released.
void leave_memory_to_unmap(bool shuts_down) {
    clw_handle context = 0;
    std::vector<clw_handle> loans(1000);
    void* memory = nullptr;
    EXPECT(CALL(clw_open, "", &context) == CLW_OK);
    for (clw_handle& loan : loans) EXPECT(CALL(clw_host_allocate, context, 64, &memory, &loan) == CLW_OK);
    if (shuts_down) shut_down();
    if (!shuts_down) EXPECT(CALL(clw_release, context) == CLW_OK);
    for (const clw_handle loan : loans) EXPECT(CALL(clw_release, loan) == CLW_OK);
    if (!shuts_down) EXPECT(CALL(clw_open, "", &context) == CLW_OK);  // which frees what has been released
}

// Lets the process's address space grow by this much, as `ulimit -v` does.
void limit_growth(int64_t bytes) {
    int64_t pages = 0;
    EXPECT(static_cast<bool>(std::ifstream("/proc/self/statm") >> pages));
    rlimit limit{};
    EXPECT(getrlimit(RLIMIT_AS, &limit) == 0);
    limit.rlim_cur = pages * getpagesize() + bytes;
    EXPECT(setrlimit(RLIMIT_AS, &limit) == 0);
}

bool is_refused(clw_status status, const char* size) {
    return status == CLW_ERROR_OUT_OF_MEMORY && says(status, size) && says(status, "this process has a limit");
}

// The device would allow each of these. None is ever written, so they cost no memory.
void pass_address_limit() {
    constexpr int32_t gib = 1 << 30;
    constexpr int32_t floats = gib / sizeof(float);
    constexpr int32_t one = 1;
    clw_handle context = 0;
    clw_handle small = 0;
    clw_handle formula = 0;
    clw_handle refused = 0;
    void* memory = nullptr;
    EXPECT(CALL(clw_open, "pocl", &context) == CLW_OK);
    EXPECT(CALL(clw_array_create, context, CLW_F32, &one, 1, &small) == CLW_OK);
    EXPECT(CALL(clw_formula_create, context, "x + ones(268435456)", &formula) == CLW_OK);
    EXPECT(CALL(clw_set_array, formula, "x", small) == CLW_OK);
    EXPECT(CALL(clw_finish, context) == CLW_OK);
    limit_growth(gib - (64 << 20));

    EXPECT(is_refused(CALL(clw_array_create, context, CLW_F32, &floats, 1, &refused), "(1.0 GiB) more do not fit"));
    EXPECT(is_refused(CALL(clw_host_allocate, context, gib, &memory, &refused), "(1.0 GiB) of pinned"));
    EXPECT(is_refused(CALL(clw_formula_run, formula, "", &refused, 1), "(1.0 GiB)"));
    EXPECT(is_refused(CALL(clw_stream_create, &context, 1, "x", "x", CLW_F32, &floats, 1, -1, "", 0, &refused),
                      "(1.0 GiB)"));
    EXPECT(refused == 0);

    float value = 0;
    EXPECT(CALL(clw_array_fill, small, 3, 0) == CLW_OK);
    EXPECT(CALL(clw_array_read, small, &value, sizeof value) == CLW_OK && value == 3);
}

void check_blames_cache(clw_status status, clw_status expected) {
    EXPECT(status == expected);
    EXPECT(says(status, ("cannot write its cache folder " + std::string(std::getenv("FOLDER")) + ". ").c_str()));
    EXPECT(says(status, "POCL_CACHE_DIR") && !says(status, "Install"));
}

clw_status compile_a_kernel() {
    clw_handle context = 0;
    clw_handle kernel = 0;
    EXPECT(CALL(clw_open, "pocl", &context) == CLW_OK);
    return CALL(clw_kernel_create, context, "kernel void zero(global int* x) { x[0] = 0; }", "zero", "", &kernel);
}

void play(const std::string& name) {
    clw_handle handle = 0;
    if (name == "no_runtime") {
        int32_t count = -1;
        EXPECT(CALL(clw_device_count, &count) == CLW_OK && count == 0);
        EXPECT(says(CALL(clw_open, "", &handle), "pocl-opencl-icd"));
    } else if (name == "broken_platform") {
        EXPECT(says(CALL(clw_open, "Broken", &handle), "left out: the driver's clGetDeviceInfo failed"));
        check_fft("auto", 16);
    } else if (name == "unwritable_when_compiling") {
        check_blames_cache(compile_a_kernel(), CLW_ERROR_BUILD);
    } else if (name.rfind("unwritable_", 0) == 0) {
        check_blames_cache(CALL(clw_open, "", &handle), CLW_ERROR_NO_DEVICE);
    } else if (name == "address_limit") {
        pass_address_limit();
    } else if (name == "exit" || name == "unload" || name == "shutdown") {
        EXPECT(queue_fft("auto", 256, &handle) == CLW_OK);
        std::this_thread::sleep_for(std::chrono::milliseconds(100));  // for the driver's threads to get going
        if (name == "shutdown") shut_down();
        if (name == "unload") EXPECT(dlclose(library) == 0);
    } else if (name == "exit_from_thread") {
        std::thread([] { play("exit"); }).join();  // a thread that only ends, before the one that ends the process
        std::thread([] {
            int32_t count = 0;
            EXPECT(CALL(clw_device_count, &count) == CLW_OK);
            std::exit(0);
        }).join();
    } else if (name == "exit_while_freeing" || name == "free_after_shutdown") {
        leave_memory_to_unmap(name == "free_after_shutdown");
    } else if (name == "exit_after_clfft") {
        check_fft("clfft", 16);
    } else if (name == "c_locale") {
        EXPECT(std::setlocale(LC_ALL, "de_DE.UTF-8") != nullptr);
        check_fft("native", length);
        check_decimal_point();
        check_fft("clfft", test::clfft_is_broken() ? 16 : length);
        EXPECT(std::to_string(0.5) == "0,500000");
    } else {
        EXPECT(name == "cpp_locale");
        std::locale::global(std::locale("de_DE.UTF-8"));
        check_fft("auto", length);
        check_decimal_point();
        EXPECT(says(queue_fft("clfft", length, &handle), "global C++ locale"));
        EXPECT(std::locale().name() == "de_DE.UTF-8");
    }
}

}  // namespace

int main(int argc, char** argv) {
    EXPECT(argc == 3);
    library = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
    EXPECT(library != nullptr);
    play(argv[2]);
}
