// What a call of the LabVIEW node costs: doubles through a filter and back. It calls the wizard's form, which has the
// node's body and needs no LabVIEW. The environment variable CLWIRE_DEVICE chooses the device, as it does for the node.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cmath>

#include "support/support.hpp"

extern "C" {
#include "clwire_wizard.h"
}

namespace {

constexpr int whole_signal = 0, next_block = 1;

// Both filters are low-passes, so a level comes through as it is.
double seconds_through(const char* text, int mode, int samples) {
    const std::vector<double> x(samples, 3);
    std::vector<double> y(samples);
    const double cutoff = 5000;
    const auto call = [&] {
        double dt = 1 / 51200.0;
        int length = 0, rows = 0;
        const int status = clw_flat_evaluate_dbl_1d(text, x.data(), samples, "fc", &cutoff, 1, mode, &dt, y.data(),
                                                    samples, &length, &rows, 0);
        if (status == 0) return;
        char message[1024];
        clw_flat_error_message(status, message, sizeof message);
        throw std::runtime_error(message);
    };
    std::vector<double> rounds(7);
    for (double& seconds : rounds) seconds = bench::seconds_per_call(call, [] {});
    if (!(std::abs(y.back() - 3) < 1e-9)) throw std::runtime_error("the filter gave a wrong result");
    return bench::median(rounds);
}

}  // namespace

int main(int argc, char** argv) {
    return bench::run([&] {
        CLI::App app("Times clw_lv_evaluate on doubles through a filter and back.");
        int samples = 4096;
        app.add_option("--samples", samples, "In each call")->check(CLI::Range(256, 1 << 26));
        CLI11_PARSE(app, argc, argv);
        bench::open_device("");
        fmt::print("| formula | a whole signal, us | the next block, us |\n|---|---|---|\n");
        for (const char* text :
             {"sosfilt(butter(4, fc, fs=rate, output='sos'), x)", "fir(x, firwin(63, fc, fs=rate))"}) {
            const double whole = seconds_through(text, whole_signal, samples);
            fmt::print("| `{}` | {:.1f} | {:.1f} |\n", text, 1e6 * whole,
                       1e6 * seconds_through(text, next_block, samples));
        }
        return 0;
    });
}
