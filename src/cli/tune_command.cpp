// clwire tune: find and store the fastest routes on a device.
#include <fmt/core.h>

#include <cstdio>

#include "error.hpp"
#include "library.hpp"
#include "subcommand.hpp"
#include "text.hpp"

namespace cli {
namespace {

constexpr int64_t default_seconds = 120;
constexpr int64_t most_seconds = 86400;

class Tune : public Subcommand {
    void declare(Arguments& arguments) override {
        arguments.text("--device", "DEVICE", device_help, device_);
        arguments.integer("--seconds", "N",
                          fmt::format("Start no measurement after this long (default: {})", default_seconds), 1,
                          most_seconds, seconds_);
        arguments.text(
            "--only", "PROBLEMS",
            "Only these, as in \"gemm f64, dot\". FFTs are tuned only when named: \"fft c64 1000, fft f32 480x640\"",
            only_);
        arguments.flag("--reset", "Measure nothing, and remove the device's tuning file", reset_);
        arguments.footer(
            "Winners are stored as they are found, and the next run starts with the problems not yet tuned.\n"
            "Close other programs that use the device first.");
    }

    void run() override {
        if (reset_ && !only_.empty())
            fail<UsageError>("--reset removes all of the device's tuning, so it takes no --only");
        const Handle context = open_context(device_);
        const std::string name = printable(device_text(device_of(context), "name"));
        if (reset_) {
            check(clw_tuning_reset(context));
            return fmt::print("{} now uses the defaults.\n", name);
        }
        const int64_t seconds = seconds_.value_or(default_seconds);
        Handle tuner;
        check(clw_tuner_create(context, only_.c_str(), static_cast<double>(seconds), tuner.result()));
        fmt::print(stderr, "Tuning {} for up to {}\n", name, counted(seconds, "second"));
        for (int32_t done = 0; done == 0;) {
            check(clw_tuner_step(tuner, &done));
            double progress = 0;
            check(clw_get_number(tuner, "progress", &progress));
            fmt::print(stderr, "{:3.0f}% {}\n", 100 * progress, printable(object_text(tuner, "latest")));
        }
        fmt::print("{}Tuning file: {}\n", object_text(tuner, "report"), object_text(tuner, "file"));
    }

    std::string device_, only_;
    std::optional<int64_t> seconds_;
    bool reset_ = false;
};

const Registration<Tune> tune_command("tune", "Measure which routes are fastest on a device, and store them");

}  // namespace
}  // namespace cli
