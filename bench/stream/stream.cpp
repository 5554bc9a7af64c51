// Plain transfers and the streamed spectrum job, against the driver's own transfers in the same run.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cmath>
#include <cstring>
#include <future>
#include <random>

#include "support/bare_opencl.hpp"

namespace {

using bench::check;

constexpr int32_t frame = 4096;
constexpr int32_t average = 16;
constexpr int64_t mib = 1 << 20;
constexpr double forever = -1;

double rate(
    int64_t bytes, const std::function<void()>& call, const std::function<void()>& finish = [] {}) {
    return static_cast<double>(bytes) / bench::seconds_per_call(call, finish) / 1e9;
}

struct Rates {
    double up = 0, down = 0, pinned_up = 0, pinned_down = 0;
};

Rates driver_rates(clw_handle context, std::vector<char>& ordinary) {
    const cl::Context bare = bench::bare_context(context);
    const cl::CommandQueue queue(bare);
    const size_t bytes = ordinary.size();
    const cl::Buffer device(bare, CL_MEM_READ_WRITE, bytes);
    const cl::Buffer host(bare, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes);
    void* const pinned = queue.enqueueMapBuffer(host, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes);
    const auto up = [&](void* data) {
        return rate(
            bytes, [&] { queue.enqueueWriteBuffer(device, CL_TRUE, 0, bytes, data); }, [&] { queue.finish(); });
    };
    const auto down = [&](void* data) {
        return rate(bytes, [&] { queue.enqueueReadBuffer(device, CL_TRUE, 0, bytes, data); });
    };
    const Rates rates{up(ordinary.data()), down(ordinary.data()), up(pinned), down(pinned)};
    queue.enqueueUnmapMemObject(host, pinned);
    queue.finish();
    return rates;
}

Rates our_rates(clw_handle context, std::vector<char>& ordinary) {
    const auto bytes = static_cast<int64_t>(ordinary.size());
    const clw_handle array = bench::upload(context, CLW_U8, {static_cast<int32_t>(bytes)}, ordinary.data(), bytes);
    void* pinned = nullptr;
    clw_handle loan = 0;
    check(clw_host_allocate(context, bytes, &pinned, &loan));
    const auto up = [&](void* data) {
        return rate(
            bytes, [&] { check(clw_array_write(array, data, bytes)); }, [&] { check(clw_finish(context)); });
    };
    const auto down = [&](void* data) { return rate(bytes, [&] { check(clw_array_read(array, data, bytes)); }); };
    Rates rates{up(ordinary.data()), down(ordinary.data())};
    rates.pinned_down = down(pinned);
    rates.pinned_up = up(pinned);
    check(clw_release(loan));
    check(clw_release(array));
    return rates;
}

// The spectrum job on a recording of I/Q noise, block by block, with a producer thread and a consumer.
class StreamedJob {
public:
    StreamedJob(const std::vector<clw_handle>& contexts, const std::vector<char>& recording, int64_t block_bytes)
        : recording_(recording), block_bytes_(block_bytes), spectra_(block_bytes / 4 / average) {
        const auto samples = static_cast<int32_t>(block_bytes / 4);
        const std::string text = fmt::format("spectrum(x, {0}, {0}, {1})", frame, average);
        check(clw_stream_create(contexts.data(), static_cast<int32_t>(contexts.size()), text.c_str(), "x", CLW_IQ16,
                                &samples, 1, -1, "", 0, &stream_));
        check(clw_stream_prepare(stream_));
    }
    ~StreamedJob() { clw_release(stream_); }

    double from_ordinary_memory() {
        return measure([&](const char* block) { check(clw_stream_push(stream_, block, block_bytes_, forever)); });
    }

    // A digitizer's own DMA would fill them. Here they keep the samples that were pushed before.
    double from_borrowed_blocks() {
        return measure([&](const char*) {
            void* data = nullptr;
            clw_handle loan = 0;
            check(clw_stream_borrow(stream_, forever, &data, &loan));
            check(clw_stream_commit(loan, block_bytes_));
        });
    }

    void print_counters() const {
        for (const char* name :
             {"blocks_by_context", "upload_seconds", "compute_seconds", "download_seconds", "copy_seconds"})
            fmt::print("  {} {:.9}", name, bench::text(stream_, name));
        fmt::print("\n");
    }

private:
    // Each call is a whole signal, from an empty stream to its last result.
    double measure(const std::function<void(const char*)>& send) {
        constexpr int64_t blocks = 64;
        const int64_t recorded = static_cast<int64_t>(recording_.size()) / block_bytes_;
        return rate(blocks * block_bytes_, [&] {
            auto consumer = std::async(std::launch::async, [&] {
                for (int64_t block = 0; block != CLW_STREAM_END;)
                    check(clw_stream_pop(stream_, "", spectra_.data(), spectra_.size() * sizeof(float), forever,
                                         nullptr, nullptr, nullptr, &block));
            });
            for (int64_t i = 0; i < blocks; ++i) send(recording_.data() + i % recorded * block_bytes_);
            check(clw_stream_flush(stream_));
            consumer.get();
        });
    }

    const std::vector<char>& recording_;
    int64_t block_bytes_;
    std::vector<float> spectra_;
    clw_handle stream_ = 0;
};

std::vector<char> noise(int64_t bytes) {
    std::vector<uint64_t> words(bytes / 8);
    std::generate(words.begin(), words.end(), std::mt19937_64());
    return {reinterpret_cast<char*>(words.data()), reinterpret_cast<char*>(words.data()) + bytes};
}

void print_row(const std::string& name, double ours, double driver) {
    fmt::print("{:<50} {:8.1f} {:8.1f} {:6.2f}\n", name, ours, driver, ours / driver);
}

}  // namespace

int main(int argc, char** argv) {
    return bench::run([&] {
        std::vector<std::string> devices{""};
        std::vector<int64_t> sizes{128};
        std::vector<int64_t> block_sizes{32};
        CLI::App app("Transfers and streams against the driver's own transfers, in GB/s");
        app.add_option("--device", devices, "several share the stream; the first is the yardstick");
        app.add_option("--mib", sizes, "of a plain transfer; the last is the stream's yardstick")
            ->check(CLI::Range(1, 1024));
        app.add_option("--block-mib", block_sizes, "of a stream's block")->check(CLI::Range(1, 256));
        CLI11_PARSE(app, argc, argv);

        std::vector<clw_handle> contexts(devices.size());
        std::transform(devices.begin(), devices.end(), contexts.begin(), bench::open_device);
        fmt::print("{:<50} {:>8} {:>8} {:>6}\n", "GB/s", "clwire", "driver", "ratio");
        Rates driver;
        for (const int64_t size : sizes) {
            std::vector<char> ordinary = noise(size * mib);
            driver = driver_rates(contexts.front(), ordinary);
            const Rates ours = our_rates(contexts.front(), ordinary);
            print_row(fmt::format("write {} MiB, ordinary memory", size), ours.up, driver.up);
            print_row(fmt::format("read {} MiB, ordinary memory", size), ours.down, driver.down);
            print_row(fmt::format("write {} MiB, pinned memory", size), ours.pinned_up, driver.pinned_up);
            print_row(fmt::format("read {} MiB, pinned memory", size), ours.pinned_down, driver.pinned_down);
        }
        const std::vector<char> recording = noise(256 * mib);
        for (const int64_t size : block_sizes) {
            StreamedJob job(contexts, recording, size * mib);
            print_row(fmt::format("spectrum job, {} MiB blocks, ordinary memory", size), job.from_ordinary_memory(),
                      driver.up);
            print_row(fmt::format("spectrum job, {} MiB blocks, borrowed", size), job.from_borrowed_blocks(),
                      driver.pinned_up);
            job.print_counters();
        }
        return 0;
    });
}
