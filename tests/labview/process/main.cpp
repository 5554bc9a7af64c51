// labview_process ROUND: queues work, releases nothing, and ends in the way that this round has. Silent unless it
// fails.
#include <clwire/clwire.h>

#include <cstdio>
#include <cstdlib>
#include <thread>

#include "host/host.hpp"

using namespace host;

namespace {

void expect(bool holds, const std::string& what) {
    if (holds) return;
    std::fprintf(stderr, "failed: %s\n", what.c_str());
    std::exit(1);
}

// Each back end keeps programs in static objects of its own.
void use_back_ends(Vi& vi, clw_handle context) {
    Array<Csg> bins;
    Array<float> product(2);
    const Array<float> matrix({2, 2}, {1, 2, 3, 4});
    vi("set_text", context, "fft.backend", "clfft");
    vi("set_text", context, "blas.backend", "clblast");
    vi("fft_csg_1d", context, Array(std::vector<Csg>(16, 1)), 0, bins.out());
    vi("matrix_product_sgl_2d", context, matrix, matrix, product.out());
    expect(!vi.error.status(), vi.error.source());
    expect(bins.values().at(0) == 16.0F && product.values().at(3) == 22, "the back ends' results");
}

void queue_work(Vi& vi, clw_handle context) {
    const char* source = "kernel void spin(global uint* x, int n) { while (n--) x[0] = x[0] * x[0] % 1000003 + n; }";
    clw_handle kernel = 0;
    clw_handle array = 0;
    vi("kernel_create", context, source, "", "", &kernel);
    vi("array_write_u32_1d", context, Array(std::vector<uint32_t>{2}), &array);
    vi("set_array", kernel, "x", array);
    vi("set_number", kernel, "n", 1.0);
    vi("kernel_run", kernel, integers({1}), Array<int32_t>());
    vi("finish", context);
    // About a second in all, since a driver may wait for it at exit. One work-item is far slower on a GPU.
    double device = 0, on_host = 0;
    vi("get_number", context, "device", &device);
    vi("device_number", static_cast<int32_t>(device), "shares_host_memory", &on_host);
    vi("set_number", kernel, "n", on_host != 0 ? 2e7 : 1e6);
    for (int launch = 0; launch < 10; ++launch) vi("kernel_run", kernel, integers({1}), Array<int32_t>());
    vi("set_number", context, "timeout_ms", 0.0);
    expect(!vi.error.status(), vi.error.source());
    expect(vi("finish", context) == CLW_ERROR_TIMEOUT, "work is still queued");
    vi.take_error();
}

void play(int round) {
    static Vi& vi = *new Vi;  // never stopped unless the round says so
    const clw_handle context = vi.open();
    if (round % 5 == 0) use_back_ends(vi, context);
    queue_work(vi, context);
    if (round % 4 == 0) return;
    if (round % 4 == 1) std::thread([] { std::exit(0); }).join();
    unload();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));  // for the driver's threads to come back to it
    if (round % 4 == 2) return;
    // The cleanup points into the library that was unloaded. Then the VI is opened again.
    manager_run_cleanups(&vi);
    expect(vi("finish", context) == CLW_ERROR_HANDLE, "the cleanup has run");
    vi.take_error();
    expect(vi("finish", vi.open()) == 0, "the library works after a new load");
}

}  // namespace

int main(int argc, char** argv) {
    try {
        expect(argc == 2, "one argument");
        play(std::stoi(argv[1]));
    } catch (const std::exception& error) {
        expect(false, error.what());
    }
}
