// Files as recorders write them, and files that are wrong.
#include <sndfile.h>

#include <algorithm>
#include <cstring>

#include "command.hpp"

using namespace test;

namespace {

constexpr int wav16 = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
const Words frame = {"--frame", "64"};

std::string with_sizes(std::string wav, uint32_t riff, uint32_t data) {
    std::memcpy(&wav[4], &riff, 4);
    std::memcpy(&wav[wav.find("data") + 4], &data, 4);
    return wav;
}

// The 36 bits of STREAMINFO that count the samples are 0 when the encoder could not seek back.
std::string without_length(std::string flac) { return flac.replace(22, 4, 4, '\0'); }

struct Clean : Desk {
    Clean() {
        write_sound("clean.wav", wav16, channels);
        expected = csv(Words{"clean.wav"} + frame);
    }
    bool same(const std::string& name) const { return csv(Words{name} + frame) == expected; }
    bool same_bytes(const std::string& bytes) const {
        write("variant", bytes);
        return same("variant");
    }

    Channels channels = noise(2, 20000);
    std::string expected;
};

}  // namespace

TEST_CASE_FIXTURE(Clean, "every lossless format gives the same spectrum, and is noticed when cut off") {
    for (const int format :
         {wav16, wav16 | SF_ENDIAN_BIG, SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, SF_FORMAT_WAV | SF_FORMAT_FLOAT,
          SF_FORMAT_RF64 | SF_FORMAT_PCM_32, SF_FORMAT_W64 | SF_FORMAT_PCM_16, SF_FORMAT_FLAC | SF_FORMAT_PCM_24,
          SF_FORMAT_AIFF | SF_FORMAT_PCM_16, SF_FORMAT_AU | SF_FORMAT_PCM_16, SF_FORMAT_CAF | SF_FORMAT_PCM_16}) {
        CAPTURE(format);
        write_sound("Měření 測定 #1", format, channels);
        CHECK(same("Měření 測定 #1"));
        const std::string bytes = read("Měření 測定 #1");
        write("cut", bytes.substr(0, bytes.size() * 2 / 3));
        REFUSED(run(Words{"spectrum", "cut"} + frame), 1, "cut off");
    }
}

TEST_CASE_FIXTURE(Clean, "a recording whose length was never written is read to its end") {
    const std::string wav = read("clean.wav");
    for (const uint32_t size : {0U, 0x7FFFF000U, 0x80000000U, 0xFFFFFFFFU}) {
        CAPTURE(size);
        CHECK(same_bytes(with_sizes(wav, std::max(size, size + 36), size)));
    }
    write_sound("rf64", SF_FORMAT_RF64 | SF_FORMAT_PCM_24, channels);
    CHECK(same_bytes(read("rf64").replace(20, 24, 24, '\0')));
    write_sound("flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, channels);
    CHECK(same_bytes(without_length(read("flac"))));
}

TEST_CASE_FIXTURE(Clean, "what follows the samples is not taken for samples, nor dropped in silence") {
    const std::string wav = read("clean.wav");
    const std::string chunk = std::string("note\x00\x01\0\0", 8) + std::string(256, 'x');
    CHECK(same_bytes(with_sizes(wav + chunk, wav.size() + chunk.size() - 8, wav.size() - 44)));
    write("stale.wav", with_sizes(wav, 4036, 4000));
    REFUSED(run(Words{"spectrum", "stale.wav"} + frame), 0, "the last 76000 bytes of stale.wav are not counted");
}

TEST_CASE_FIXTURE(Clean, "--allow-cut-off analyses what is there") {
    write("cut.wav", read("clean.wav").substr(0, 44 + 4 * 5000 + 3));
    REFUSED(run({"spectrum", "cut.wav"}), 1, "promises 20000 samples a channel, and 5000 can be read");
    const Run allowed = run(Words{"spectrum", "cut.wav", "--allow-cut-off", "--csv", "-"} + frame);
    REFUSED(allowed, 0, "warning: cut.wav is cut off");
    for (Values& channel : channels) channel.resize(5000);
    write_sound("short.wav", wav16, channels);
    CHECK(allowed.out == csv(Words{"short.wav"} + frame));
}

TEST_CASE_FIXTURE(Desk, "a 2D array as LabVIEW writes it: sizes first, big-endian, a channel at a time") {
    const Channels channels = noise(2, 1000);
    const Words words = frame + Words{"in", "--type", "f32", "--channels", "2", "--block-frames", "7"};
    write("in", interleaved<float>(channels));
    const std::string expected = csv(words);
    std::string bytes = "12345678" + interleaved<float>({channels[0]}) + interleaved<float>({channels[1]});
    for (auto part = bytes.begin(); part != bytes.end(); part += 4) std::reverse(part, part + 4);
    write("in", bytes);
    CHECK(csv(words + Words{"--offset", "8", "--byte-order", "big", "--layout", "planar"}) == expected);
}

TEST_CASE_FIXTURE(Desk, "a file that cannot be analysed is refused with the cause") {
    write("empty", "");
    write("raw", interleaved<int16_t>(noise(1, 1001)));
    write_sound("good.wav", wav16, noise(1, 1000));
    write_sound("none.wav", wav16, noise(1, 0));
    write_sound("one.wav", wav16, noise(1, 1));
    write("header.wav", read("good.wav").substr(0, 30));
    REFUSED(run({"spectrum", "missing.wav"}), 1, "cannot read missing.wav: No such file");
    REFUSED(run({"spectrum", "."}), 1, "is a folder");
    REFUSED(run({"spectrum", "/dev/null"}), 1, "is a pipe or a device");
    REFUSED(run({"spectrum", "empty"}), 1, "empty is empty");
    REFUSED(run({"spectrum", "raw"}), 1, "For raw samples, give --type");
    REFUSED(run({"spectrum", "header.wav"}), 1, "damaged or cut off");
    REFUSED(run({"spectrum", "none.wav"}), 1, "holds no samples");
    REFUSED(run({"spectrum", "one.wav"}), 1, "too short");
    REFUSED(run({"spectrum", "good.wav", "--frame", "1024"}), 1,
            "it has 1000 samples a channel, and a frame takes 1024");
    REFUSED(run({"spectrum", "good.wav", "--type", "i16"}), 1, "is a WAV file");
    REFUSED(run({"spectrum", "good.wav", "--iq"}), 1, "in pairs");
    REFUSED(run({"spectrum", "good.wav", "--select", "1"}), 1, "has 1 channel, counted from 0");
    REFUSED(run({"spectrum", "good.wav", "--names", "a,b"}), 1, "2 names for 1 channel");
    REFUSED(run({"spectrum", "good.wav", "--device", "no such card"}), 1, "no device matches");
    REFUSED(run({"spectrum", "raw", "--type", "i16", "--channels", "2"}), 1, "ends 2 bytes into a sample of 4 bytes");
    REFUSED(run({"spectrum", "raw", "--type", "i16", "--offset", "5000"}), 1, "nothing follows --offset 5000");
    std::filesystem::resize_file(path("raw"), 1 << 28);
    REFUSED(run({"spectrum", "raw", "--type", "i8", "--channels", "2", "--frame", "all"}), 1, "the limit is 33554432");
}

TEST_CASE_FIXTURE(Desk, "a NaN is reported by its place, and its channel can be left out") {
    Channels channels = noise(2, 1000);
    channels[1][777] = NAN;
    write("in", interleaved<float>(channels));
    const Words words = frame + Words{"in", "--type", "f32", "--channels", "2", "--block-frames", "7"};
    REFUSED(run(Words{"spectrum"} + words), 1, "sample 777 of channel 1 of in is NaN");
    CHECK_EQ(parse_csv(csv(words + Words{"--select", "0"})).columns.size(), 2);
}

TEST_CASE_FIXTURE(Desk, "a wrong command line says what would do") {
    const auto spectrum = [&](const Words& words) { return run(Words{"spectrum", "in.wav"} + words); };
    REFUSED(run({"spectra"}), 2, "selftest, spectrum");
    REFUSED(run({"spectrum"}), 2, "FILE is required");
    REFUSED(spectrum({"--window", "hunning"}), 2, "--window cannot be \"hunning\"; use one of hanning");
    REFUSED(spectrum({"--frame", "1e12"}), 2, "from 2 to 67108864");
    REFUSED(spectrum({"--overlap", "100"}), 2, "below 100");
    REFUSED(spectrum({"--overlap", "0.75"}), 2, "write 75");
    REFUSED(spectrum({"--rate", "44,1k"}), 2, "written like 2.5");
    REFUSED(spectrum({"--select", "3-1"}), 2, "like 0,2,4-7");
    REFUSED(spectrum({"--channels", "2"}), 2, "use --select");
    REFUSED(spectrum({"--type", "i16", "--scale", "density"}), 2, "give --rate");
    REFUSED(spectrum({"--frame", "64", "--resolution", "1"}), 2, "not both");
    REFUSED(spectrum({"--window-parameter", "3"}), 2, "hanning takes no");
    REFUSED(spectrum({"--window", "kaiser"}), 2, "needs its beta; give --window-parameter");
}
