// The tuning files that release 1.0 wrote must open whole in every later one. They have each kind of problem and
// of variant. Add samples for a new release; never change one.
#include <regex>

#include "blas/router.hpp"
#include "core/system.hpp"
#include "fft/styles.hpp"
#include "support/support.hpp"

using namespace clw;

namespace {

using Offers = std::map<std::string, std::vector<TunedChoice>>;

// What the routers accept for each problem.
Offers offers_for(const DeviceLimits& limits, const blas::Traits& traits) {
    using blas::Routine;
    Offers offers;
    for (const ElementType type : {ElementType::f32, ElementType::f64, ElementType::c64, ElementType::c128}) {
        for (const Routine routine : {Routine::dot, Routine::mv, Routine::mm, Routine::sm}) {
            for (const int64_t n : {16, 8192}) {
                const blas::Tunable tunable = blas::tunable_of(routine, type, {n, n, n, 1}, limits, traits);
                offers[tunable.name] = tunable.choices;
            }
        }
        for (const int64_t length : {4096, 65536}) {
            for (const bool columns : {false, true}) {
                auto& choices = offers[tuning_name(type, length, columns)] = {{"clfft", ""}};
                for (const NamedStyle& style : fft_styles(limits.schedule, length))
                    choices.push_back({"native", style.name});
            }
        }
    }
    return offers;
}

void check_sample(const std::string& kind, const DeviceLimits& limits, const blas::Traits& traits,
                  size_t choices = 36) {
    const test::TemporaryFolder folder;
    const test::ScopedVariable variable("CLWIRE_TUNING_DIR", folder.path.u8string());
    std::filesystem::copy("tests/release/1.0", folder.path);

    // The real device, under the sample's names.
    DeviceInfo device = choose_device("");
    device.platform = "Sample Platform";
    device.platform_version = "OpenCL 3.0";
    device.name = "Sample " + kind + " (TM)";
    device.opencl_version = "OpenCL 1.2";
    device.driver = "1.2.3";
    close_devices();
    Context context(device);
    close_devices();
    Offers offers = offers_for(limits, traits);

    const std::string text = read_file(tuning_file(device)).value();
    const std::regex entry(R"re("([^"]+)": \{\s*"backend": "(\w+)",\s*"variant": "([^"]*)")re");
    std::map<std::string, TunedChoice> stored;
    for (std::sregex_iterator at(text.begin(), text.end(), entry), end; at != end; ++at) {
        stored[at->str(1)] = {at->str(2), at->str(3)};
        const auto& offered = offers[at->str(1)];
        CHECK_MESSAGE(std::count(offered.begin(), offered.end(), stored[at->str(1)]) == 1, at->str());
    }
    CHECK(stored.size() == choices);
    CHECK(tuning_of(context)->fault == "");
    CHECK(tuning_of(context)->choices == stored);

    store_choice(context, "another problem", stored["another problem"] = {"native", ""});
    CHECK(tuning_of(context)->choices == stored);
}

}  // namespace

TEST_CASE("1.0's tuning file of a GPU") {
    check_sample("GPU", {Schedule::gpu, 132, 1024, 49152, true}, {true, 16, 32});
}
TEST_CASE("1.0's tuning file of a GPU without tensor cores") {
    check_sample("Plain GPU", {Schedule::gpu, 60, 256, 65536, true}, {true, 0, 32}, 4);
}
TEST_CASE("1.0's tuning file of a CPU") { check_sample("CPU", {Schedule::cpu, 8, 4096, 1 << 20, true}, {true, 0, 32}); }
