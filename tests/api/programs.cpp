// Where kernels come from: the disk cache, and CLWIRE_KERNEL_DIR.
#include <fstream>

#include "support/fft_case.hpp"

using namespace test;
namespace fs = std::filesystem;

namespace {

// Runs one kernel as a new process would, and tells where its program came from.
std::string origin_of_program() {
    OK(clw_shutdown());
    const Context context;
    clw_handle result = 0;
    OK(clw_array_copy(create(context, CLW_U8, {2}, {1, 2}), CLW_I32, &result));
    CHECK(read(result) == Values{1, 2});
    CHECK(number(context, "programs_built") + number(context, "programs_loaded") == 1);
    return number(context, "programs_built") == 1 ? "source" : "disk";
}

}  // namespace

TEST_CASE("the disk cache saves a compile, and damage to it costs only that") {
    const TemporaryFolder folder;
    const ScopedVariable cache("CLWIRE_CACHE_DIR", folder.path.u8string());
    const ScopedVariable only_one_file("CLWIRE_KNOWN_ANSWERS", "never");
    CHECK(origin_of_program() == "source");
    CHECK(origin_of_program() == "disk");
    const fs::path file = fs::directory_iterator(folder.path / "programs")->path();
    for (const uintmax_t size : {fs::file_size(file) / 2, uintmax_t{0}}) {
        fs::resize_file(file, size);
        CHECK(origin_of_program() == "source");
    }
    std::fstream(file, std::ios::in | std::ios::out | std::ios::binary).seekp(200) << "damage";
    CHECK(origin_of_program() == "source");
    CHECK(origin_of_program() == "disk");
    const ScopedVariable off("CLWIRE_CACHE_MB", "0");
    CHECK(origin_of_program() == "source");
}

TEST_CASE("a cache folder that cannot be written costs only time") {
    const TemporaryFolder folder;
    std::ofstream(folder.path / "file") << "not a folder";
    const ScopedVariable cache("CLWIRE_CACHE_DIR", (folder.path / "file").u8string());
    CHECK(origin_of_program() == "source");
    CHECK(origin_of_program() == "source");
}

TEST_CASE("where a native kernel does not compile, auto takes clFFT and native gives the log") {
    const TemporaryFolder folder;
    fs::copy("cl", folder.path, fs::copy_options::recursive);
    std::ofstream(folder.path / "fft" / "butterflies.cl", std::ios::app) << "#error broken on purpose\n";
    const ScopedVariable kernels("CLWIRE_KERNEL_DIR", folder.path.u8string());
    const Context context;
    check_fft(context, {CLW_FFT_FORWARD, CLW_C64, {5, 16}});
    CHECK(text(context, "route") == "clfft: the native kernel does not compile on this device");

    clw_handle output = 0;
    OK(clw_set_text(context, "fft.backend", "native"));
    const clw_handle input = create(context, CLW_C64, {5, 16});
    FAILS(clw_fft(input, CLW_FFT_FORWARD, nullptr, 0, 0, &output), CLW_ERROR_BUILD, "broken on purpose");
    fs::remove(folder.path / "prelude.cl");
    FAILS(clw_fft(input, CLW_FFT_FORWARD, nullptr, 0, 0, &output), CLW_ERROR_FILE, "prelude.cl is missing");
}
