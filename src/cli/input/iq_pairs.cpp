// --iq: real values taken in pairs, I then Q.
#include "error.hpp"
#include "input/formats.hpp"
#include "text.hpp"

namespace cli {
namespace {

class IqPairs : public Reader {
public:
    IqPairs(std::unique_ptr<Reader> real, std::vector<int64_t> signals, const InputOptions& options)
        : Reader(options), real_(std::move(real)), signals_(std::move(signals)) {
        format = real_->format;
        paths = real_->paths;
        center_frequencies = real_->center_frequencies;
        if (signals_.size() == 1) {
            add(of_successive_values(real_->channel(signals_[0])));
            return;
        }
        if (signals_.size() % 2 != 0) {
            fail("--iq takes channels in pairs, and {} has {}", name, counted(signals_.size(), "channel"));
        }
        for (size_t i = 0; i < signals_.size(); i += 2) {
            add(of_neighbours(real_->channel(signals_[i]), real_->channel(signals_[i + 1])));
        }
    }

    int64_t read(const Rows& rows) override {
        const SampleType part = rows.type.with_parts(1);
        real_->chosen.clear();
        if (signals_.size() == 1) {
            real_->chosen.assign(chosen.size(), signals_[0]);
            return real_->read({rows.data, part, 2 * rows.count, 2 * rows.pitch}) / 2;
        }
        for (const int64_t pair : chosen) {
            real_->chosen.insert(real_->chosen.end(), {signals_[2 * pair], signals_[2 * pair + 1]});
        }
        return real_->read({rows.data, part, rows.count, rows.pitch, true});
    }

private:
    Channel of_successive_values(Channel channel) const {
        if (channel.length % 2 != 0) fail("--iq takes values in pairs, and {} has {}", name, channel.length);
        channel.type.parts = 2;
        channel.length /= 2;
        channel.rate /= 2;
        return channel;
    }

    Channel of_neighbours(Channel i, const Channel& q) const {
        if (i.fault.empty()) i.fault = q.fault;
        if (i.length != q.length || i.rate != q.rate) {
            i.fault = fmt::format("its Q, {}, has another length or rate", in_quotes(q.name));
        }
        i.type = common_type(i.type, q.type).with_parts(2);
        i.warning += q.warning;
        return i;
    }

    std::unique_ptr<Reader> real_;
    std::vector<int64_t> signals_;
};

}  // namespace

std::unique_ptr<Reader> in_iq_pairs(std::unique_ptr<Reader> real, const InputOptions& options) {
    if (real->channel_count() > 2 * max_channels) {
        fail("--iq takes channels in pairs, and {} has {}; see --layout", real->name, real->channel_count());
    }
    std::vector<int64_t> signals;
    for (int64_t index = 0; index < real->channel_count(); ++index) {
        if (!real->channel(index).is_read_by_default()) continue;
        if (real->channel(index).type.is_complex()) return real;
        signals.push_back(index);
    }
    return std::make_unique<IqPairs>(std::move(real), std::move(signals), options);
}

}  // namespace cli
