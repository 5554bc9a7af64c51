// NI's TDMS. One walk through the segments finds the channels, and another reads them.
#include <deque>

#include "error.hpp"
#include "input/formats.hpp"
#include "input/tdms_scaling.hpp"
#include "input/time_column.hpp"
#include "text.hpp"

namespace cli {
namespace {

// The names in /'group'/'channel', where '' is a quotation mark.
std::vector<std::string> names_in_path(const std::string& path) {
    std::vector<std::string> names;
    bool inside = false;
    for (size_t i = 0; i < path.size(); ++i) {
        if (path[i] == '\'' && !(inside && path[i + 1] == '\'')) {
            inside = !inside;
            if (inside) names.emplace_back();
        } else if (inside) {
            names.back() += path[i];
            i += path[i] == '\'';
        }
    }
    return names;
}

// How a channel's samples come from the file.
struct TdmsChannel {
    size_t object = 0;
    std::vector<uint32_t> sources;
    TdmsScale scale;
};

// Reads some channels side by side. It goes through the file in order, and remembers where the values lie that it has
// passed and not yet been asked for.
class TdmsCursor {
public:
    TdmsCursor(File& file, std::vector<TdmsChannel> channels)
        : file_(file), segments_(file), channels_(std::move(channels)) {
        for (size_t row = 0; row < channels_.size(); ++row) {
            for (const uint32_t source : channels_[row].sources) {
                by_source_.emplace(std::pair(channels_[row].object, source), queues_.size());
                queues_.emplace_back().row = row;
            }
        }
    }

    void read(const Rows& rows) {
        for (Queue& queue : queues_) {
            queue.filled = 0;
            if (channels_[queue.row].scale) queue.unscaled.resize(rows.count);
        }
        for (bool complete = false; !complete;) {
            bool moved = false;
            complete = true;
            for (Queue& queue : queues_) {
                moved = take_piece(queue, rows) || moved;
                complete = complete && queue.filled == rows.count;
            }
            if (!complete && !moved) queue_next_segment();
        }
        for (size_t row = 0, first = 0; row < channels_.size(); first += channels_[row++].sources.size()) {
            if (channels_[row].scale) put_scaled(rows, row, &queues_[first]);
        }
    }

private:
    struct Queue {
        size_t row = 0;
        std::deque<TdmsRun> runs;
        int64_t taken = 0;  // of the first run
        int64_t filled = 0;
        std::vector<double> unscaled;
    };

    void queue_next_segment() {
        if (!segments_.next()) fail("{} has changed while it was read", file_.name());
        for (const TdmsRun& run : segments_.runs) {
            const auto [first, last] = by_source_.equal_range({run.object, run.field.source});
            for (auto entry = first; entry != last; ++entry) queues_[entry->second].runs.push_back(run);
        }
    }

    // Pieces are small, so that interleaved channels find theirs in the file's window.
    bool take_piece(Queue& queue, const Rows& rows) {
        constexpr int64_t piece_bytes = 1 << 18;
        if (queue.runs.empty() || queue.filled == rows.count) return false;
        const TdmsRun& run = queue.runs.front();
        const int64_t within = queue.taken % run.count;
        const int64_t count = std::min({run.count - within, rows.count - queue.filled, piece_bytes / run.stride + 1});
        const int64_t position = run.position + queue.taken / run.count * run.chunk_bytes + within * run.stride;
        const SampleType type = run.field.type;
        Values values{file_.bytes(position, (count - 1) * run.stride + type.bytes()), type, run.stride, run.big_endian};
        std::vector<char> bits;
        if (run.field.bit >= 0) {
            bits.resize(count);
            const char* lowest = values.data + (run.big_endian ? type.part_bytes - 1 : 0);
            for (int64_t i = 0; i < count; ++i)
                bits[i] = static_cast<char>(lowest[i * run.stride] >> run.field.bit & 1);
            values = {bits.data(), {'u', 1}, 1};
        }
        if (channels_[queue.row].scale) {
            convert(values, count, f64, reinterpret_cast<char*>(&queue.unscaled[queue.filled]), sizeof(double));
        } else {
            rows.put(queue.row, queue.filled, values, count);
        }
        queue.filled += count;
        queue.taken += count;
        if (queue.taken == run.count * run.chunks) {
            queue.runs.pop_front();
            queue.taken = 0;
        }
        return true;
    }

    void put_scaled(const Rows& rows, size_t row, Queue* queues) const {
        const TdmsChannel& channel = channels_[row];
        std::vector<double> sources(channel.sources.size());
        for (int64_t i = 0; i < rows.count; ++i) {
            for (size_t source = 0; source < sources.size(); ++source) sources[source] = queues[source].unscaled[i];
            queues[0].unscaled[i] = channel.scale(sources.data());
        }
        rows.put(row, 0, Values::of(queues[0].unscaled.data()), rows.count);
    }

    File& file_;
    TdmsSegments segments_;
    std::vector<TdmsChannel> channels_;
    std::vector<Queue> queues_;
    std::multimap<std::pair<size_t, uint32_t>, size_t> by_source_;
};

class TdmsFile : public Reader {
public:
    explicit TdmsFile(const InputOptions& options) : Reader(options), file_(options.path) {
        format = "TDMS";
        TdmsSegments segments(file_);
        survey(segments);
        std::map<std::vector<std::string>, const TdmsProperties*> parents;
        for (const TdmsObject& object : segments.objects) {
            const std::vector<std::string> names = names_in_path(object.path);
            if (names.size() < 2) parents[names] = &object.properties;
        }
        std::vector<Channel> found;
        for (size_t index = 0; index < segments.objects.size(); ++index) {
            const TdmsObject& object = segments.objects[index];
            const std::vector<std::string> names = names_in_path(object.path);
            if (names.size() != 2) continue;
            origins_.push_back({index, {}, {}});
            Channel& channel = found.emplace_back(describe(object, origins_.back()));
            channel.group = printable(names[0]);
            channel.name = printable(names[1]);
            find_scale({&object.properties, parents[{names[0]}], parents[{}]}, channel, origins_.back());
        }
        if (!options.rate) take_rates_from_times(found);
        for (const Channel& channel : found) add(channel);
    }

    int64_t read(const Rows& rows) override {
        if (!cursor_) {
            std::vector<TdmsChannel> wanted;
            for (const int64_t index : chosen) wanted.push_back(origins_[index]);
            cursor_.emplace(file_, std::move(wanted));
        }
        cursor_->read(rows);
        return rows.count;
    }

private:
    struct Tally {
        int64_t length = 0;
        SampleType type;
    };

    void survey(TdmsSegments& segments) {
        int64_t longest_chunk = 0;
        while (segments.next()) {
            for (const TdmsRun& run : segments.runs) {
                const SampleType type = run.field.bit < 0 ? run.field.type : SampleType{'u', 1};
                Tally& tally = tallies_[run.object][run.field.source];
                tally.type = tally.length == 0 ? type : common_type(tally.type, type);
                tally.length += run.count * run.chunks;
                longest_chunk = std::max(longest_chunk, segments.objects[run.object].count);
            }
        }
        if (!segments.cut_off.empty()) report_cut_off(segments.cut_off);
        if (segments.is_unfinished) warn("{} was never closed, as after a crash; it is read as far as it goes", name);
        if (segments.is_unfinished || !segments.cut_off.empty()) ragged_end = longest_chunk;
    }

    Channel describe(const TdmsObject& object, TdmsChannel& origin) {
        Channel channel;
        for (const auto& [source, tally] : tallies_[origin.object]) {
            channel.length = origin.sources.empty() ? tally.length : std::min(channel.length, tally.length);
            channel.type = origin.sources.empty() ? tally.type : common_type(channel.type, tally.type);
            origin.sources.push_back(source);
        }
        const TdmsProperties& properties = object.properties;
        channel.unit = printable(properties.text("unit_string"));
        if (channel.unit.empty()) channel.unit = printable(properties.text("NI_UnitDescription"));
        const std::string x_unit = properties.text("wf_xunit_string");
        const double seconds = x_unit.empty() ? 1 : seconds_in(x_unit).value_or(0);
        channel.rate = rate_of_interval(properties.number("wf_increment", 0) * seconds);
        if (object.changes_increment) {
            channel.rate = 0;
            channel.timing_fault = fmt::format("the wf_increment of {} changes", in_quotes(object.path));
        }
        if (object.type == tdms_string) channel.role = Channel::Role::text;
        if (object.type == tdms_time_stamp && origin.sources == std::vector{tdms_seconds, tdms_fraction}) {
            channel.role = Channel::Role::time;
            channel.unit = "s";
            origin.scale = [](const double* parts) { return parts[tdms_seconds] + parts[tdms_fraction] * 0x1p-64; };
        }
        return channel;
    }

    // The channel's own scale, or else its group's or the file's.
    static void find_scale(std::initializer_list<const TdmsProperties*> owners, Channel& channel, TdmsChannel& origin) {
        if (origin.sources.empty()) return;
        try {
            for (const TdmsProperties* owner : owners) {
                if (owner && !origin.scale) origin.scale = tdms_scale(*owner, origin.sources);
                if (owner && owner->text("NI_Scaling_Status") == "scaled") break;
            }
            if (origin.scale && channel.type.is_complex()) fail("it is complex and has a scale");
            if (!origin.scale && origin.sources.size() > 1) fail("it has several raw parts, and no scale to join them");
        } catch (const std::runtime_error& error) {
            channel.fault = error.what();
        }
        if (origin.scale) channel.type = f64;
        if (!origin.scale && channel.unit.empty() && channel.type.kind != 'f') channel.unit = "count";
    }

    // Channels that are no waveforms take their rate from a channel of times in their group, if it is as long.
    void take_rates_from_times(std::vector<Channel>& found) {
        std::map<std::string, std::vector<Channel*>> groups;
        for (Channel& channel : found) groups[channel.group].push_back(&channel);
        for (const auto& [group, members] : groups) {
            const auto is_time = [](const Channel* each) {
                return (each->role == Channel::Role::time || is_name_of_time(each->name)) && each->fault.empty() &&
                       !each->type.is_complex() && each->length > 1 && (each->unit.empty() || seconds_in(each->unit));
            };
            const auto time = std::find_if(members.begin(), members.end(), is_time);
            if (time == members.end()) continue;
            std::optional<TimeColumn> column;
            for (Channel* member : members) {
                if (member->rate > 0 || member->length != (*time)->length) continue;
                if (!column) column = read_times(**time, origins_[*time - found.data()]);
                column->apply(*member, in_quotes((*time)->name), "sample");
            }
        }
    }

    TimeColumn read_times(const Channel& time, const TdmsChannel& origin) {
        constexpr int64_t step = 65536;
        TdmsCursor cursor(file_, {origin});
        TimeColumn column;
        const double seconds = seconds_in(time.unit).value_or(1);
        while (column.count() < time.length) {
            std::vector<double> times(std::min(step, time.length - column.count()));
            cursor.read({reinterpret_cast<char*>(times.data()), f64, static_cast<int64_t>(times.size()), 0});
            for (const double value : times) column.add(value * seconds, column.count());
        }
        return column;
    }

    File file_;
    std::unordered_map<size_t, std::map<uint32_t, Tally>> tallies_;  // by object and source
    std::vector<TdmsChannel> origins_;
    std::optional<TdmsCursor> cursor_;
};

}  // namespace

std::unique_ptr<Reader> open_tdms(const InputOptions& options) { return std::make_unique<TdmsFile>(options); }

}  // namespace cli
