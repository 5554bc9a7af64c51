// clwire devices: what this machine can compute on.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "library.hpp"
#include "subcommand.hpp"
#include "text.hpp"

namespace cli {
namespace {

// The device that a program gets when it names none, or -1. A wrong CLWIRE_DEVICE must not hide the list.
int32_t default_device() {
    try {
        return device_of(open_context(""));
    } catch (const LibraryError& error) {
        fmt::print(stderr, "clwire: there is no default device: {}\n", error.what());
        return -1;
    }
}

void print_for_people() {
    const int32_t count = require_devices();
    const int32_t chosen = default_device();
    for (int32_t device = 0; device < count; ++device) {
        const auto text = [&](const char* property) { return printable(device_text(device, property)); };
        const auto number = [&](const char* property) { return device_number(device, property); };
        const auto row = [](const char* label, const std::string& value) { fmt::print("   {:<15}{}\n", label, value); };
        fmt::print("{}{}: {}{}\n", device > 0 ? "\n" : "", device, text("name"), device == chosen ? " (default)" : "");
        row("type", fmt::format("{}, {} at {} MHz", text("type"), counted(number("compute_units"), "compute unit"),
                                number("clock_mhz")));
        row("vendor", text("vendor"));
        row("driver", fmt::format("{} {}", text("platform"), text("driver")));
        row("memory", bytes_text(number("memory_bytes")) +
                          (number("shares_host_memory") != 0 ? ", shared with the computer" : ""));
        row("largest array", bytes_text(number("max_array_bytes")));
        row("precision", number("fp64") != 0 ? "single and double" : "single only");
    }
}

nlohmann::ordered_json property_value(int32_t device, const std::string& property) {
    double number = 0;
    if (clw_device_number(device, property.c_str(), &number) != CLW_OK) return printable(device_text(device, property));
    const auto whole = static_cast<int64_t>(number);
    return whole == number ? nlohmann::ordered_json(whole) : nlohmann::ordered_json(number);
}

void print_json() {
    int32_t count = 0;
    check(clw_device_count(&count));
    const int32_t chosen = default_device();
    auto list = nlohmann::ordered_json::array();
    for (int32_t device = 0; device < count; ++device) {
        nlohmann::ordered_json entry = {{"index", device}, {"default", device == chosen}};
        for (const std::string& property : split(device_text(device, "properties"), ',')) {
            if (property != "properties") entry[property] = property_value(device, property);
        }
        list.push_back(entry);
    }
    fmt::print("{}\n", list.dump(2));
}

class Devices : public Subcommand {
    void declare(Arguments& arguments) override {
        arguments.flag("--json", "Print every property of every device, as a JSON array", json_);
    }
    void run() override { json_ ? print_json() : print_for_people(); }

    bool json_ = false;
};

const Registration<Devices> devices_command("devices", "List the OpenCL devices of this machine");

}  // namespace
}  // namespace cli
