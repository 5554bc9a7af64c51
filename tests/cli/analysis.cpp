// The numbers of `clwire spectrum`, against FFTW and closed forms.
#include <sndfile.h>

#include <algorithm>
#include <cstring>
#include <sstream>

#include "command.hpp"
#include "support/clfft.hpp"

using namespace test;

namespace {

// Twice the bound of a single-precision FFT of 4096, since power is a square.
constexpr double single_bound = 2 * 2 * 1.2e-7 * 12;

// Read without libsndfile: ALSA's recordings are mono 16-bit WAV with the plain header of 44 bytes.
Values speech(const std::filesystem::path& path) {
    const std::string bytes = read_file(path);
    REQUIRE_EQ(bytes.substr(36, 4), "data");
    std::vector<int16_t> samples((bytes.size() - 44) / 2);
    std::memcpy(samples.data(), &bytes[44], 2 * samples.size());
    return {samples.begin(), samples.end()};
}

std::vector<std::filesystem::path> recordings() {
    std::vector<std::filesystem::path> paths;
    for (const auto& entry :
         std::filesystem::directory_iterator(variable("CLWIRE_RECORDINGS", "/usr/share/sounds/alsa"))) {
        if (entry.path().extension() == ".wav") paths.push_back(std::filesystem::absolute(entry.path()));
    }
    REQUIRE_FALSE(paths.empty());
    std::sort(paths.begin(), paths.end());
    return paths;
}

// Frequency and level: the last two words of each line below the table's heading.
std::vector<std::pair<double, double>> peaks_of(const Run& run) {
    INFO(run.err);
    REQUIRE_EQ(run.status, 0);
    std::istringstream lines(run.out.substr(run.out.find('\n', run.out.find("frequency (")) + 1));
    std::vector<std::pair<double, double>> peaks;
    for (std::string line; std::getline(lines, line);) {
        std::istringstream numbers(line.substr(std::strlen("channel 0")));
        numbers >> peaks.emplace_back().first;
        numbers >> peaks.back().second;
    }
    return peaks;
}

template <class Part>
void check_raw_type(const char* type, bool complex = false, const Words& more = {}) {
    INFO(std::string(type));
    const Desk desk;
    const Channels channels = noise(2, 1000, complex ? CLW_IQ16 : std::is_signed_v<Part> ? CLW_I16 : CLW_U16);
    desk.write("in", interleaved<Part>(channels, complex));
    const Table table =
        parse_csv(desk.csv(Words{"in", "--type", type, "--channels", "2", "--frame", "64", "--scale", "power"} + more));
    for (int i = 0; i < 2; ++i) {
        CHECK_LT(relative_error(table.columns.at(i + 1), reference_power(channels[i], 64, 32, complex)),
                 std::is_same_v<Part, double> ? 1e-14 : single_bound);
    }
}

}  // namespace

TEST_CASE("real recordings agree with FFTW, with every option at its default") {
    const Desk desk;
    for (const auto& path : recordings()) {
        INFO(path.string());
        Table table = parse_csv(desk.csv({path}));
        CHECK_EQ(table.header, "frequency (Hz),channel 0 (dB re 1 FS rms)");
        REQUIRE_EQ(table.columns.at(0).size(), 2049);
        CHECK_EQ(table.columns[0][1], 48000.0 / 4096);
        CHECK_EQ(table.columns[0].back(), 24000.0);
        for (auto& level : table.columns.at(1)) level = std::pow(10, level.real() / 10);
        CHECK_LT(relative_error(table.columns[1], reference_power(speech(path), 4096, 2048, false, 0x1p-15)),
                 single_bound);
    }
}

TEST_CASE("a real recording agrees with FFTW in every bin in double, and on clFFT") {
    const Desk desk;
    const auto path = recordings().front();
    const Values expected = reference_power(speech(path), 64, 32, false, 0x1p-15);
    const Words words = {path, "--frame", "64", "--scale", "power"};
    const Values actual = parse_csv(desk.csv(words + Words{"--precision", "double"})).columns.at(1);
    for (size_t bin = 0; bin < expected.size(); ++bin) CHECK_LT(std::abs(actual.at(bin) / expected[bin] - 1.0), 1e-11);

    const Run forced = desk.run(Words{"spectrum", "--backend", "clfft", "--csv", "-"} + words);
    if (clfft_is_broken() && forced.status != 0) {
        REFUSED(forced, 1, "set fft.backend to auto");
        return;
    }
    CONTAINS(forced.err, "clfft back end");
    CHECK_LT(relative_error(parse_csv(forced.out).columns.at(1), expected), single_bound);
}

TEST_CASE("blocks of any size give the spectrum of the whole") {
    const Desk desk;
    // The level grows, so that a frame lost, repeated or wrongly weighted shows.
    Channels channels = noise(2, 1013);
    for (size_t i = 0; i < channels[1].size(); ++i) channels[1][i] *= i;
    desk.write("in", interleaved<double>(channels));
    for (const auto& [overlap, hop] : {std::pair("0", 64), {"50", 32}, {"70%", 19}}) {
        for (const char* block : {"1", "7", "1000"}) {
            const std::string trial = std::string(overlap) + " in blocks of " + block;
            INFO(trial);
            const Table table =
                parse_csv(desk.csv({"in", "--type", "f64", "--channels", "2", "--frame", "64", "--scale", "power",
                                    "--overlap", overlap, "--block-frames", block}));
            CHECK_LT(relative_error(table.columns.at(2), reference_power(channels[1], 64, hop)), 1e-14);
        }
    }
}

TEST_CASE("raw files of every type") {
    check_raw_type<int8_t>("i8");
    check_raw_type<int16_t>("I16");
    check_raw_type<int32_t>("i32");
    check_raw_type<int64_t>("i64");
    check_raw_type<uint8_t>("u8");
    check_raw_type<uint16_t>("u16");
    check_raw_type<uint32_t>("u32");
    check_raw_type<uint64_t>("u64");
    check_raw_type<float>("f32");
    check_raw_type<double>("f64");
    check_raw_type<float>("c64", true);
    check_raw_type<double>("c128", true);
    check_raw_type<int16_t>("iq16", true);
    check_raw_type<int8_t>("i8", true, {"--iq"});
}

TEST_CASE("scales, gain and units") {
    const Desk desk;
    const Channels channels = noise(2, 1000);
    desk.write("in", interleaved<int16_t>(channels));
    const Values power = reference_power(channels[1], 64, 32, false, 0.5);
    const double noise_bandwidth = 1.5 * 6400 / 64;
    const auto check_scale = [&](const char* scale, const std::string& unit, auto level) {
        const Table table =
            parse_csv(desk.csv({"in", "--type", "i16", "--channels", "2", "--select", "1", "--rate", "6.4k",
                                "--resolution", "100", "--gain", "0.5", "--unit", "V", "--scale", scale}));
        CHECK_EQ(table.header, "frequency (Hz),channel 1 (" + unit + ")");
        Values expected;
        for (const auto& value : power) expected.emplace_back(level(value.real()));
        CHECK_LT(relative_error(table.columns.at(1), expected), single_bound);
    };
    check_scale("amplitude-rms", "V rms", [](double p) { return std::sqrt(p); });
    check_scale("density", "V^2/Hz", [&](double p) { return p / noise_bandwidth; });
    check_scale("Density dB", "dB re 1 V^2/Hz", [&](double p) { return 10 * std::log10(p / noise_bandwidth); });
}

TEST_CASE("samples whose squares leave the range of single precision") {
    const Desk desk;
    Channels channels = noise(2, 1000);
    for (auto& value : channels[0]) value *= 0x1p-90;
    for (auto& value : channels[1]) value *= 0x1p90;
    desk.write("in", interleaved<float>(channels));
    const Table table =
        parse_csv(desk.csv({"in", "--type", "f32", "--channels", "2", "--frame", "64", "--scale", "power"}));
    for (int i = 0; i < 2; ++i) {
        CHECK_LT(relative_error(table.columns.at(i + 1), reference_power(channels[i], 64, 32)), single_bound);
    }
}

TEST_CASE("a short recording is one frame, and an odd two-sided axis is in order") {
    const Desk desk;
    const Channels channels = noise(1, 15, CLW_IQ16);
    desk.write("in", interleaved<int16_t>(channels, true));
    const Table table = parse_csv(desk.csv({"in", "--type", "iq16", "--scale", "power"}));
    CONTAINS(table.header, "frequency (cycles/sample)");
    for (int i = 0; i < 15; ++i) CHECK_EQ(table.columns.at(0).at(i).real(), doctest::Approx((i - 7) / 15.0));
    CHECK_LT(relative_error(table.columns.at(1), reference_power(channels[0], 15, 15, true)), single_bound);
}

TEST_CASE("a tone between bins is reported at its own frequency and level") {
    const Desk desk;
    Values samples = tone(2000, 1037.0 / 6400, 2);
    const Values weaker = tone(2000, 2380.0 / 6400, 0.2);
    for (size_t i = 0; i < samples.size(); ++i) samples[i] += weaker[i] + 0.5;
    desk.write("in", interleaved<float>({samples}));
    for (const char* window : {"hanning", "Flat Top", "blackman_harris_4"}) {
        INFO(std::string(window));
        const auto peaks = peaks_of(desk.run({"spectrum", "in", "--type", "f32", "--rate", "6400", "--frame", "64",
                                              "--peaks", "3", "--scale", "amplitude-rms", "--window", window}));
        const std::pair<double, double> expected[] = {{1037, std::sqrt(2)}, {0, 0.5}, {2380, std::sqrt(0.02)}};
        REQUIRE_EQ(peaks.size(), 3);
        for (int i = 0; i < 3; ++i) {
            CHECK_LE(std::abs(peaks[i].first - expected[i].first), 1);
            CHECK_LT(std::abs(peaks[i].second / expected[i].second - 1), 2e-3);
        }
    }
}

TEST_CASE("a stereo file of I and Q shows on which side of the carrier a tone is") {
    const Desk desk;
    Channels pair(2);
    for (const auto& value : tone(2000, -1230.0 / 6400, 16384)) {
        pair[0].emplace_back(value.real());
        pair[1].emplace_back(value.imag());
    }
    desk.write_sound("iq.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, pair, 6400);
    const auto peaks =
        peaks_of(desk.run({"spectrum", "iq.wav", "--iq", "--center-frequency", "433.92M", "--frame", "64"}));
    CHECK_LE(std::abs(peaks.at(0).first - (433.92e6 - 1230)), 1);
    CHECK_LT(std::abs(peaks[0].second - 20 * std::log10(0.5)), 0.01);
}

TEST_CASE("thousands of blocks are summed to single precision's last digits") {
    const Desk desk;
    Values samples = tone(64 * 3000, 5.0 / 64, 1.37);
    for (auto& value : samples) value = value.real();
    desk.write("in", interleaved<float>({samples}));
    const Table table =
        parse_csv(desk.csv({"in", "--type", "f32", "--frame", "64", "--scale", "power", "--block-frames", "1"}));
    CHECK_LT(relative_error(table.columns.at(1), reference_power(samples, 64, 32)), 5e-7);
}

TEST_CASE("a tone at the end of a two-sided spectrum is one peak") {
    const Desk desk;
    Values samples = tone(2000, -31.8 / 64, 1);
    const Values weaker = tone(2000, 10.0 / 64, 0.1);
    for (size_t i = 0; i < samples.size(); ++i) samples[i] += weaker[i];
    desk.write("in", interleaved<float>({samples}, true));
    const auto peaks = peaks_of(desk.run({"spectrum", "in", "--type", "c64", "--rate", "6400", "--frame", "64"}));
    CHECK_LE(std::abs(peaks.at(0).first + 3180), 1);
    CHECK_LE(std::abs(peaks.at(1).first - 1000), 1);
}
