// Which device gets a stream's next block.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace clw::stream {

// What is known of one device.
struct Pace {
    int load = 0;             // blocks that it has not finished
    double latest_start = 0;  // when it last got one, in seconds
    size_t measured = 0;
    std::array<double, 3> recent{};  // seconds a full block

    void record(double seconds) { recent[measured++ % recent.size()] = seconds; }
};

// The one that will finish the block first. Results leave in order, so a block on a slow device holds up all behind it.
size_t choose_device(const std::vector<Pace>& paces, double now);

}  // namespace clw::stream
