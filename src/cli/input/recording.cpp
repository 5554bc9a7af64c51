#include "input/recording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <map>
#include <numeric>

#include "error.hpp"
#include "text.hpp"

namespace cli {
namespace {

std::string some_of(std::vector<std::string> items, const char* separator = ", ") {
    constexpr size_t most = 8;
    const std::string rest = items.size() > most ? fmt::format(" and {} more", items.size() - most) : "";
    items.resize(std::min(items.size(), most));
    return fmt::format("{}{}", fmt::join(items, separator), rest);
}

// Those that are called so, exactly if any is, and else in any letter case.
std::vector<int64_t> channels_called(const Reader& reader, const std::string& typed, bool by_group) {
    std::vector<int64_t> exact, similar;
    const std::string wanted = printable(typed);
    const int64_t described = reader.are_alike() ? 1 : reader.channel_count();
    for (int64_t index = 0; index < described; ++index) {
        const Channel& channel = reader.channel(index);
        std::vector<std::string> names = {channel.name, channel.group + "/" + channel.name,
                                          channel.name + " (" + channel.unit + ")",
                                          channel.name + " [" + channel.unit + "]"};
        if (by_group) names = {channel.is_read_by_default() ? channel.group : ""};
        const auto is_similar = [&](const std::string& name) {
            return !name.empty() && folded(name) == folded(wanted);
        };
        if (std::count(names.begin(), names.end(), wanted) > 0) exact.push_back(index);
        if (std::any_of(names.begin(), names.end(), is_similar)) similar.push_back(index);
    }
    return exact.empty() ? similar : exact;
}

}  // namespace

std::optional<std::pair<int64_t, int64_t>> channel_range(const std::string& item) {
    if (item.find_first_not_of("0123456789- ") != std::string::npos) return std::nullopt;
    const std::vector<std::string> ends = split(item, '-');
    const auto first = parse_integer(std::string(trimmed(ends.front())), 0, INT32_MAX);
    const auto last = parse_integer(std::string(trimmed(ends.back())), first.value_or(0), INT32_MAX);
    if (!first || !last || ends.size() > 2) fail<UsageError>("list names, or channels counted from 0, like 0,2,4-7");
    return std::pair(*first, *last);
}

std::vector<std::string> channel_labels(const Reader& reader, const std::vector<int64_t>& channels) {
    bool has_groups = false;
    for (int64_t index = 1; !reader.are_alike() && index < reader.channel_count(); ++index) {
        has_groups = has_groups || reader.channel(index).group != reader.channel(0).group;
    }
    std::vector<std::string> labels;
    for (const int64_t index : channels) {
        const Channel& channel = reader.channel(index);
        labels.push_back(channel.name.empty()                   ? fmt::format("channel {}", index)
                         : has_groups && !channel.group.empty() ? channel.group + "/" + channel.name
                                                                : channel.name);
    }
    return labels;
}

Recording::Recording(const InputOptions& options)
    : reader_(open_reader(options)), is_selected_(!options.selection.empty()) {
    is_selected_ ? choose(options.selection) : choose_all();
    distinct_ = reader_->are_alike() ? 1 : channels();
    type = channel(0).type;
    for (int64_t row = 0; row < distinct_; ++row) {
        const Channel& each = channel(row);
        const std::string fault = each.role == Channel::Role::text ? "it holds no numbers" : each.fault;
        if (!fault.empty()) {
            fail("cannot read {} of {}: {}{}", channel_labels(file(), {file().chosen[row]})[0], name(), fault,
                 channels() > 1 ? ". --select can leave the channel out" : "");
        }
        if (!each.warning.empty()) warn("{}: {}", name(), each.warning);
        type = common_type(type, each.type);
    }
    type = type.in_arrays();
    settle_length();
    rate = options.rate.value_or(0);
    if (!options.rate) settle_rate();
}

void Recording::choose_all() {
    std::vector<int64_t>& chosen = reader_->chosen;
    if (reader_->are_alike() && reader_->channel(0).is_read_by_default()) {
        if (reader_->channel_count() > INT32_MAX) fail("{} has more than {} channels; see --layout", name(), INT32_MAX);
        chosen.resize(reader_->channel_count());
        return std::iota(chosen.begin(), chosen.end(), 0);
    }
    std::vector<int64_t> texts;
    for (int64_t index = 0; !reader_->are_alike() && index < reader_->channel_count(); ++index) {
        if (reader_->channel(index).is_read_by_default()) chosen.push_back(index);
        if (reader_->channel(index).role == Channel::Role::text) texts.push_back(index);
    }
    if (chosen.empty()) fail("{} holds no samples", name());
    if (!texts.empty())
        warn("{} has no numbers in {}, which is left out", name(), some_of(channel_labels(file(), texts)));
}

void Recording::choose(const std::string& selection) {
    // A name may hold a comma.
    if (selection.find(',') != std::string::npos && !channels_called(file(), selection, false).empty()) {
        return choose_by_name(selection);
    }
    for (const std::string& item : split(selection, ',')) {
        const auto range = channel_range(item);
        if (!range) {
            choose_by_name(std::string(trimmed(item)));
            continue;
        }
        if (range->second >= reader_->channel_count()) {
            fail("--select names channel {}, and {} has {}, counted from 0", range->second, name(),
                 counted(reader_->channel_count(), "channel"));
        }
        if (channels() + range->second - range->first >= max_channels) {
            fail<UsageError>("--select may list at most {} channels", max_channels);
        }
        for (int64_t index = range->first; index <= range->second; ++index) reader_->chosen.push_back(index);
    }
}

void Recording::choose_by_name(const std::string& typed) {
    std::vector<int64_t> found = channels_called(file(), typed, false);
    if (found.size() > 1) {
        fail("{} is the name of channels {} of {}; give --select a number, or GROUP/NAME", in_quotes(typed),
             fmt::join(found, " and "), name());
    }
    if (found.empty()) found = channels_called(file(), typed, true);
    if (found.empty()) {
        std::vector<int64_t> all(std::min(reader_->channel_count(), max_channels));
        std::iota(all.begin(), all.end(), 0);
        fail("{} has no channel {}; it has {}. `clwire info` lists their numbers", name(), in_quotes(typed),
             all.empty() ? "none" : some_of(channel_labels(file(), all)));
    }
    reader_->chosen.insert(reader_->chosen.end(), found.begin(), found.end());
}

std::string Recording::contrast(const std::function<std::string(const Channel&)>& describe) const {
    const std::vector<std::string> names = labels();
    std::map<std::string, std::vector<std::string>> alike;
    for (int64_t row = 0; row < channels(); ++row) alike[describe(channel(row))].push_back(names[row]);
    std::vector<std::string> parts;
    for (const auto& [description, members] : alike) parts.push_back(description + " in " + some_of(members));
    return some_of(parts, "; ");
}

void Recording::settle_length() {
    int64_t longest = length = channel(0).length;
    for (int64_t row = 1; row < distinct_; ++row) {
        length = std::min(length, channel(row).length);
        longest = std::max(longest, channel(row).length);
    }
    if (longest == length) return;
    const std::string lengths = contrast([](const Channel& each) { return counted(each.length, "sample"); });
    if (longest - length > reader_->ragged_end || length == 0) {
        fail("the channels of {} differ in length: {}. Choose some of one length with --select", name(), lengths);
    }
    warn("{} has {}; the first {} of each are read", name(), lengths, length);
}

void Recording::settle_rate() {
    for (int64_t row = 0; row < distinct_ && timing_fault.empty(); ++row) {
        if (channel(row).timing_fault.empty()) continue;
        timing_fault = fmt::format("{} is not evenly sampled: {}. --rate takes its samples as evenly spaced", name(),
                                   channel(row).timing_fault);
    }
    if (!timing_fault.empty()) return;
    rate = channel(0).rate;
    for (int64_t row = 1; row < distinct_; ++row) {
        if (std::abs(channel(row).rate - rate) <= 1e-9 * rate) continue;
        fail("the channels of {} differ in rate: {}. Choose some of one rate with --select, or give --rate", name(),
             contrast([](const Channel& each) {
                 return each.rate > 0 ? fmt::format("{:.10g} Hz", each.rate) : std::string("none");
             }));
    }
}

std::vector<int64_t> Recording::shape() const {
    if (reader_->array_shape && !is_selected_) return *reader_->array_shape;
    return channels() == 1 ? std::vector{length} : std::vector{channels(), length};
}

int64_t Recording::read(char* rows, SampleType as, int64_t count, int64_t pitch) {
    count = std::min(count, length - position_);
    const int64_t got = count > 0 ? reader_->read({rows, as, count, pitch}) : 0;
    position_ += got;
    if (got < count) length = position_;
    return got;
}

}  // namespace cli
