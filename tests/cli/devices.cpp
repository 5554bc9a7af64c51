// `clwire devices` and `clwire selftest`.
#include <nlohmann/json.hpp>

#include "command.hpp"
#include "support/clfft.hpp"

using namespace test;

namespace {

std::string default_device() { return std::to_string(static_cast<int>(number(Context(), "device"))); }

// A copy of the kernels in which one file is changed.
std::string with_changed_kernel(const Desk& desk, const std::string& file, const std::string& from,
                                const std::string& to) {
    using Options = std::filesystem::copy_options;
    std::filesystem::copy("cl", desk.path("cl"), Options::recursive | Options::skip_existing);
    std::string source = desk.read("cl/" + file);
    REQUIRE_NE(source.find(from), std::string::npos);
    desk.write("cl/" + file, source.replace(source.find(from), from.size(), to));
    return "CLWIRE_KERNEL_DIR=cl";
}

}  // namespace

TEST_CASE_FIXTURE(Desk, "devices lists what the library reports") {
    const auto list = nlohmann::json::parse(run({"devices", "--json"}).out);
    const std::string text = run({"devices"}).out;
    int32_t count = 0;
    OK(clw_device_count(&count));
    REQUIRE_EQ(list.size(), count);
    for (int32_t device = 0; device < count; ++device) {
        char name[256];
        double memory = 0;
        OK(clw_device_text(device, "name", name, sizeof name));
        OK(clw_device_number(device, "local_memory_bytes", &memory));
        const bool chosen = std::to_string(device) == default_device();
        CHECK_EQ(list[device]["name"].get<std::string>(), std::string(name));
        CHECK_EQ(list[device]["local_memory_bytes"].get<double>(), memory);
        CHECK_EQ(list[device]["default"].get<bool>(), chosen);
        CONTAINS(text, std::to_string(device) + ": " + name + (chosen ? " (default)\n" : "\n"));
    }
    const Run misdirected = run({"devices"}, "CLWIRE_DEVICE='no such card'");
    REFUSED(misdirected, 0, "no device matches CLWIRE_DEVICE");
    CONTAINS(misdirected.out, "largest array");
}

TEST_CASE_FIXTURE(Desk, "with no runtime, the command says what to install") {
    const std::string hidden = "env -u OCL_ICD_FILENAMES OCL_ICD_VENDORS=\"$PWD\"";
    REFUSED(run({"devices"}, hidden), 1, "Install the driver");
    REFUSED(run({"selftest"}, hidden), 1, "Install the driver");
    CHECK_EQ(run({"devices", "--json"}, hidden).out, "[]\n");
}

TEST_CASE_FIXTURE(Desk, "an unusable clFFT is advice, unless it was asked for") {
    const auto mock = std::filesystem::read_symlink("/proc/self/exe").parent_path() / "libbroken_clfft.so";
    std::filesystem::copy(mock, path("mock.so"));
    const std::string preload = "LD_PRELOAD=./mock.so:$LD_PRELOAD";
    const Words words = {"selftest", "--device", default_device(), "--only", "fft"};
    const Run all = run(words, preload);
    CHECK_EQ(all.status, 0);
    CONTAINS(all.out, "native   complex, 1024                     ok");
    CONTAINS(all.out, "clfft    complex, 1024                     unusable");
    CONTAINS(all.out, "; platform ");
    CONTAINS(all.out, "the default route is right");
    REFUSED(run(words + Words{"--backend", "clfft"}, preload), 1, "failed on 1 of 1 device");
}

TEST_CASE_FIXTURE(Desk, "the self-test fails on a kernel that computes wrongly") {
    with_changed_kernel(*this, "map/cpu.cl", "locate(ARGUMENTS, strip)", "locate(ARGUMENTS, 0)");
    const Run result = run({"selftest", "--device", default_device(), "--only", "arrays"},
                           with_changed_kernel(*this, "map/tile.cl", "(int)(n / LOAD_SIDE)", "0"));
    REFUSED(result, 1, "failed on 1 of 1 device");
    CONTAINS(result.out, "transpose and convert             FAILED: ");
    CONTAINS(result.out, "wrong answer");
    CONTAINS(result.out, "Advice: CLWIRE_KERNEL_DIR");
}

TEST_CASE_FIXTURE(Desk, "the self-test fails on kernels that do not compile") {
    const Run result =
        run({"selftest", "--device", default_device(), "--backend", "native"},
            with_changed_kernel(*this, "prelude.cl", "#define KERNEL", "#error spoiled\n#define KERNEL"));
    REFUSED(result, 1, "failed on 1 of 1 device");
    CONTAINS(result.out, "complex, 1024                     FAILED");
    CONTAINS(result.out, "spoiled");
}

TEST_CASE_FIXTURE(Desk, "the whole self-test passes" * full_only()) {
    const Run result = run({"selftest", "--device", default_device()});
    CONTAINS(result.out,
             std::string("clfft    complex, 1024                     ") + (clfft_is_broken() ? "unusable" : "ok"));
    CONTAINS(result.out, "clblast  complex matrices                  ok");
    CONTAINS(result.out, "passed on 1 device");
    CHECK_EQ(result.status, 0);
}
