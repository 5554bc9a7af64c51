// The command's readers, on any bytes. The first byte picks the format and the options; the rest is the file.
#include <cstdio>
#include <fstream>

#include "input/recording.hpp"

namespace {

void read_all(const cli::InputOptions& options) {
    constexpr int64_t block = 7, most_channels = 4096;
    try {
        cli::Recording recording(options);
        if (recording.channels() > most_channels) return;
        recording.labels();
        std::vector<char> rows(recording.channels() * block * recording.type.bytes());
        while (recording.read(rows.data(), recording.type, block, block) > 0) {
        }
    } catch (const std::runtime_error& error) {
        // A refusal is right, but for one that says that the two passes through a file disagree.
        if (error.what() == options.path + " has changed while it was read") throw;
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    constexpr const char* names[] = {"a.tdms", "a.csv", "a.lvm", "a.npy", "a.sigmf-meta", "a.sigmf", "a.tdms", "a.csv"};
    if (size == 0) return 0;
    cli::InputOptions options;
    options.path = names[data[0] % 8];
    options.allow_cut_off = (data[0] & 8) == 0;
    options.iq = (data[0] & 16) != 0;
    if (data[0] & 32) options.layout = data[0] % 8 == 3 ? "interleaved" : "planar";
    if (data[0] & 64) options.skip_rows = 2;
    if (data[0] & 128) options.time_column = "0";
    if (data[0] % 8 >= 6) options.selection = size % 2 == 0 ? "1,0" : "a";
    std::remove(options.path.c_str());
    std::ofstream(options.path, std::ios::binary).write(reinterpret_cast<const char*>(data + 1), size - 1);
    read_all(options);
    return 0;
}
