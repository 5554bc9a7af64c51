// Tuning FFTs, and the file through which that steers them.
#include <algorithm>
#include <fstream>
#include <regex>
#include <sstream>

#include "support/fft_case.hpp"

using namespace test;

namespace {

bool has(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

struct TunedFft {
    TemporaryFolder folder;
    ScopedVariable variable{"CLWIRE_TUNING_DIR", folder.path.u8string()};
    Context context;
    std::string report, file;

    // Gives each step's line.
    std::string tune(const char* problems) {
        clw_handle tuner = 0;
        OK(clw_tuner_create(context, problems, 3600, &tuner));
        std::string lines;
        for (int32_t done = 0; done == 0; lines += text(tuner, "latest") + "\n") OK(clw_tuner_step(tuner, &done));
        report = text(tuner, "report");
        file = text(tuner, "file");
        return lines;
    }

    // Overrules every winner.
    void choose(const std::string& backend, const std::string& variant) const {
        std::ostringstream content;
        content << std::ifstream(std::filesystem::u8path(file)).rdbuf();
        std::ofstream(std::filesystem::u8path(file))
            << std::regex_replace(content.str(), std::regex("\"backend\"[^}]*"),
                                  R"("backend": ")" + backend + R"(", "variant": ")" + variant + "\"");
    }
};

std::string route_of(const Context& context, const FftCase& call) {
    check_fft(context, call);
    return text(context, "route");
}

}  // namespace

TEST_CASE_FIXTURE(TunedFft, "a tuned length follows its winner, and other lengths the rule") {
    const FftCase call{CLW_FFT_FORWARD, CLW_C64, {3, 16}};
    CHECK(route_of(context, call) == "native: the default for FFTs");
    const std::string lines = tune(" C64 fft 16 ");
    CHECK_MESSAGE((has(lines, "fft c64 16: native: ") && has(lines, "fft c64 16: clfft: ")), lines);
    CHECK_MESSAGE(!has(lines, "wrong"), lines);
    CHECK(has(route_of(context, call), "tuned for \"fft c64 16\""));
    CHECK(route_of(context, {CLW_FFT_FORWARD, CLW_C64, {3, 1}}) == "native: the default for FFTs");

    choose("native", "radix 16");
    CHECK(has(route_of(Context(), call), "tuned for \"fft c64 16\", radix 16"));
    choose("native", "radix 99");
    CHECK(has(route_of(Context(), call), "is ignored, as \"native radix 99\" is no choice here"));
    choose("clfft", "");
    CHECK(route_of(Context(), call) == "clfft: tuned for \"fft c64 16\"");
    CHECK(route_of(Context({{"fft.backend", "native"}}), call) == "native: forced by the option fft.backend");
    CHECK(route_of(Context(), {CLW_FFT_FORWARD, CLW_I8, {3, 16}}) == "native: the default for FFTs");
}

TEST_CASE_FIXTURE(TunedFft, "a shape is tuned axis by axis, and every style is right" * full_only()) {
    for (const char* schedule : {"cpu", "gpu"}) {
        OK(clw_set_text(context, "schedule", schedule));
        const std::string lines = tune("fft f32 24 \u00D7 2048, fft f32 24x2048");
        CHECK_MESSAGE((!has(lines, "left out") && has(lines, "short kernels")), lines);
        CHECK(std::count(report.begin(), report.end(), '\n') == 2);
        CHECK(has(report, "fft f32 2048: "));
        CHECK(has(route_of(context, {CLW_FFT_REAL_FORWARD, CLW_F32, {24, 2048}, {0, 1}}), "\"fft c64 24 columns\""));
    }
}

TEST_CASE_FIXTURE(TunedFft, "an FFT needs a type and lengths") {
    clw_handle tuner = 0;
    for (const char* problems : {"fft", "fft 1024", "fft c64", "fft i16 64", "fft c64 1", "fft c64 8x8x8x8",
                                 "fft c64 -4", "fft c64 99999999999999999999", "fft f32 c64 8", "dot, fft c64 1.5"}) {
        FAILS(clw_tuner_create(context, problems, 1, &tuner), CLW_ERROR_ARGUMENT, "name an FFT by");
    }
}
