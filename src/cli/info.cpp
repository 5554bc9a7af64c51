// clwire info: the channels of a file.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <numeric>

#include "error.hpp"
#include "input/recording.hpp"
#include "subcommand.hpp"
#include "text.hpp"

namespace cli {
namespace {

using InfoRow = std::array<std::string, 7>;

std::string remark_on(const Channel& channel) {
    if (channel.role == Channel::Role::text) return "no numbers";
    for (const std::string* fault : {&channel.fault, &channel.timing_fault, &channel.warning}) {
        if (!fault->empty() && (channel.role == Channel::Role::signal || fault == &channel.fault)) return *fault;
    }
    return channel.role == Channel::Role::time ? "times; read only if selected" : "";
}

InfoRow row_of(const Channel& channel, const std::string& number, const std::string& label, double rate) {
    if (channel.role == Channel::Role::text) return {number, label, "", "", "", "", remark_on(channel)};
    return {number,
            label,
            channel.unit,
            channel.length == 0 ? "" : channel.type.name(),
            channel.length == unknown_length ? "" : std::to_string(channel.length),
            rate > 0 ? fmt::format("{:.10g}", rate) : "",
            remark_on(channel)};
}

void print_table(const std::vector<InfoRow>& rows) {
    const auto characters = [](const std::string& text) {
        return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
    };
    std::array<std::ptrdiff_t, 7> widths{};
    for (const InfoRow& row : rows) {
        for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], characters(row[i]));
    }
    for (const InfoRow& row : rows) {
        std::string line;
        for (size_t i = 0; i < row.size(); ++i) line += row[i] + std::string(widths[i] - characters(row[i]) + 2, ' ');
        fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
    }
}

class Info : public Subcommand {
    void declare(Arguments& arguments) override {
        declare_file(arguments, input_);
        arguments.footer(fmt::format("Types:\n  {}\n", fmt::join(raw_type_names(), " ")));
    }

    void run() override {
        check_description(input_);
        input_.allow_cut_off = true;
        if (!input_.selection.empty()) {
            const Recording recording(input_);
            return describe(recording.file(), recording.file().chosen);
        }
        const std::unique_ptr<Reader> reader = open_reader(input_);
        std::vector<int64_t> all(reader->are_alike() ? 1 : reader->channel_count());
        std::iota(all.begin(), all.end(), 0);
        describe(*reader, all);
    }

    void describe(const Reader& reader, const std::vector<int64_t>& channels) const {
        fmt::print("File      {}\nFormat    {}\n", reader.name, reader.format);
        if (!reader.center_frequencies.empty()) {
            fmt::print("Centre    {} Hz\n",
                       shortened(fmt::format("{:.12g}", fmt::join(reader.center_frequencies, ", ")), 100));
        }
        const std::vector<std::string> labels = channel_labels(reader, channels);
        const bool is_range = input_.selection.empty() && reader.are_alike() && reader.channel_count() > 1;
        std::vector<InfoRow> rows = {{"channel", "name", "unit", "type", "samples", "rate (Hz)", ""}};
        for (size_t i = 0; i < channels.size(); ++i) {
            const Channel& channel = reader.channel(channels[i]);
            rows.push_back(row_of(
                channel, is_range ? fmt::format("0-{}", reader.channel_count() - 1) : std::to_string(channels[i]),
                channel.name.empty() ? "" : labels[i], input_.rate.value_or(channel.rate)));
        }
        fmt::print("\n");
        print_table(rows);
    }

    InputOptions input_;
};

const Registration<Info> info_command("info", "List the channels of a recording");

}  // namespace
}  // namespace cli
