// Drivers that compile without complaint, and compute wrongly.
#include "jobs/jobs.hpp"
#include "jobs/process.hpp"
#include "layer/layer.hpp"
#include "support/clfft.hpp"
#include "support/fft_case.hpp"

using namespace test;

namespace {

// Nothing that it spoils may reach the shared cache.
struct FaultyDriver {
    const TemporaryFolder cache;
    const ScopedVariable folder{"CLWIRE_CACHE_DIR", cache.path.string()}, untested{"CLWIRE_KNOWN_ANSWERS", "always"};

    static void miscompile(const std::string& text, const std::string& as) {
        layer::Limits limits;
        limits.miscompiles = {text, as};
        layer::set_limits(limits);
    }
};

}  // namespace

TEST_CASE_FIXTURE(FaultyDriver, "a wrong kernel with no other route is an error that names the driver") {
    if (passes_in_own_process()) return;
    miscompile("*flat = rest;", "*flat = rest / 2;");
    const Context context;
    char driver[256];
    OK(clw_device_text(static_cast<int32_t>(number(context, "device")), "driver", driver, sizeof driver));
    clw_handle copy = 0;
    FAILS(clw_array_copy(create(context, CLW_I16, {2}, {1, 2}), CLW_F32, &copy), CLW_ERROR_BUILD, driver);
}

TEST_CASE_FIXTURE(FaultyDriver, "wrong FFTs go to clFFT") {
    if (clfft_is_broken() || passes_in_own_process()) return;
    miscompile("return make(a.y, -a.x);", "return make(-a.y, a.x);");
    const Context context;
    check_fft(context, {CLW_FFT_FORWARD, CLW_C64, {3, 64}});
    CHECK(text(context, "route").rfind("clfft: ", 0) == 0);
}

TEST_CASE_FIXTURE(FaultyDriver, "a wrong routine of CLBlast goes to the native kernels") {
    if (passes_in_own_process()) return;
    miscompile("#define MultiplyAdd(c,a,b) c += a * b", "#define MultiplyAdd(c,a,b) c -= a * b");
    const Context context({{"blas.backend", "clblast"}});
    CHECK(Run::of(job_named("CLBlast"), context).describe() == "right");
    CHECK(text(context, "route").rfind("native: CLBlast failed its check", 0) == 0);
}

TEST_CASE("a pass is remembered by later processes") {
    const auto launches_for_a_copy = [] {
        const Context context;
        clw_handle copy = 0;
        layer::take_calls();
        OK(clw_array_copy(create(context, CLW_I16, {2}, {1, 2}), CLW_F32, &copy));
        CHECK(read(copy) == Values{1, 2});
        CHECK(number(context, "kernels_launched") == 1);
        return layer::take_calls()["clEnqueueNDRangeKernel"];
    };
    if (role().empty()) {
        const TemporaryFolder cache;
        for (int process = 0; process < 2; ++process) CHECK(ending_of(start_copy(cache.path.string())) == "exit 0");
        return;
    }
    const ScopedVariable folder("CLWIRE_CACHE_DIR", role()), untested("CLWIRE_KNOWN_ANSWERS", "always");
    const bool is_first = std::filesystem::is_empty(role());
    CHECK((launches_for_a_copy() > 1) == is_first);
    CHECK(launches_for_a_copy() == 1);
}
