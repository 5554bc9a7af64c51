// The files that `clwire spectrum` writes, and those that it must leave alone.
#include <fcntl.h>
#include <sndfile.h>
#include <unistd.h>

#include <algorithm>
#include <sstream>

#include "command.hpp"

using namespace test;

namespace {

struct Recorded : Desk {
    Recorded() { write_sound("in.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, noise(2, 1000)); }
    Run spectrum(const Words& words, const std::string& before = "", const std::string& after = "") const {
        return run(Words{"spectrum", "in.wav", "--frame", "64"} + words, before, after);
    }
};

using Line = std::vector<std::pair<double, double>>;

std::vector<Line> lines_of(const std::string& svg) {
    std::vector<Line> lines;
    for (size_t at = svg.find("points='"); at != std::string::npos; at = svg.find("points='", at + 1)) {
        std::istringstream points(svg.substr(at + 8, svg.find('\'', at + 8) - at - 8));
        Line& line = lines.emplace_back();
        char comma = 0;
        for (double x = 0, y = 0; points >> x >> comma >> y;) line.emplace_back(x, y);
        CHECK(points.eof());
    }
    return lines;
}

// A coordinate of the first text that reads so.
double place_of(const std::string& svg, const std::string& label, const std::string& coordinate) {
    const size_t at = svg.find(">" + label + "</text>");
    REQUIRE_NE(at, std::string::npos);
    return std::stod(svg.substr(svg.rfind(" " + coordinate + "='", at) + 4));
}

}  // namespace

TEST_CASE_FIXTURE(Recorded, "the recording is never overwritten, by any of its names") {
    const std::string before = read("in.wav");
    std::filesystem::create_symlink("in.wav", path("soft"));
    std::filesystem::create_hard_link(path("in.wav"), path("hard"));
    for (const char* name : {"./in.wav", "soft", "hard"}) {
        REFUSED(spectrum({"--csv", name}), 2, "would overwrite the recording");
        REFUSED(spectrum({"--svg", name}), 2, "would overwrite the recording");
    }
    REFUSED(spectrum({"--csv", "out", "--svg", "./out"}), 2, "the same file");
    CHECK(read("in.wav") == before);
}

TEST_CASE_FIXTURE(Recorded, "a failed write is reported, and a failed run leaves the old outputs") {
    write("old.csv", "old");
    REFUSED(spectrum({"--csv", "old.csv", "--svg", "nowhere/a.svg"}), 1, "cannot write nowhere/a.svg: No such file");
    REFUSED(spectrum({"--csv", "old.csv", "--svg", "."}), 1, "it is a folder");
    REFUSED(spectrum({"--csv", "old.csv", "--svg", "/dev/full"}), 1, "cannot write /dev/full: No space left");
    REFUSED(spectrum({"--csv", "old.csv"}, "", ">/dev/full"), 1, "cannot write to standard output");
    REFUSED(spectrum({"--csv", "old.csv", "--device", "no such card"}), 1, "no device matches");
    REFUSED(spectrum({"--csv", "/dev/stdout"}, "", ">>old.csv"), 1, "redirected to");
    CHECK_EQ(read("old.csv"), "old");
    CHECK(files() == Words{"in.wav", "old.csv"});

    std::filesystem::create_symlink("old.csv", path("link"));
    CHECK_EQ(spectrum({"--csv", "link"}).status, 0);
    CONTAINS(read("old.csv"), "frequency (Hz),channel 0");
    CHECK(files() == Words{"in.wav", "link", "old.csv"});
}

TEST_CASE_FIXTURE(Recorded, "names stay text in the plot, the table and the terminal") {
    const std::string name = "<b>&\x1B[2J\xFF µ.wav";
    std::filesystem::rename(path("in.wav"), path(name));
    const Run result = run({"spectrum", name, "--frame", "64", "--names", "=1+1,a \"b\"\n</text>", "--unit", "{}",
                            "--svg", "a.svg", "--csv", "a.csv"});
    CONTAINS(result.out, "<b>&�[2J� µ.wav");
    CONTAINS(read("a.svg"), "<title>&lt;b&gt;&amp;�[2J� µ.wav</title>");
    CONTAINS(read("a.svg"), ">a \"b\"�&lt;/text&gt;</text>");
    CHECK_EQ(parse_csv(read("a.csv")).header,
             "frequency (Hz),'=1+1 (dB re 1 {} rms),\"a \"\"b\"\"�</text> (dB re 1 {} rms)\"");
}

TEST_CASE_FIXTURE(Desk, "a peak one bin wide is drawn where the axes say, among more bins than pixels") {
    Values samples = tone(4096, 0.25, 0.1 * std::sqrt(2));
    const Values floor = noise(1, 4096)[0];
    for (size_t i = 0; i < samples.size(); ++i) samples[i] += 1e-5 * floor[i];
    write("in", interleaved<float>({samples}));
    const Words words = {"spectrum", "in", "--type",   "f32",       "--rate", "48k",
                         "--unit",   "V",  "--window", "rectangle", "--svg",  "-"};
    const std::string svg = run(words).out;
    CONTAINS(svg, ">Frequency (kHz)<");
    CONTAINS(svg, ">Power (dB re 1 V rms)<");
    CONTAINS(svg, ">channel 0<");
    const Line line = lines_of(svg).at(0);
    CHECK_LT(line.size(), 2049);
    const auto top = *std::min_element(line.begin(), line.end(), [](auto a, auto b) { return a.second < b.second; });
    CHECK_LT(std::abs(top.first - place_of(svg, "12", "x")), 0.2);
    CHECK_LT(std::abs(top.second + 4.5 - place_of(svg, "-20", "y")), 0.2);

    const std::string log = run(words + Words{"--log-frequency"}).out;
    const double decade = place_of(log, "1000", "x") - place_of(log, "100", "x");
    CHECK_GT(decade, 100);
    CHECK_LT(std::abs(place_of(log, "10000", "x") - place_of(log, "1000", "x") - decade), 0.3);
}

TEST_CASE_FIXTURE(Desk, "silence and many channels still give a plot") {
    const Words words = {"spectrum", "in", "--type", "i16", "--frame", "64", "--svg", "a.svg", "--csv", "a.csv"};
    write("in", std::string(2000, '\0'));
    CONTAINS(run(words).out, "channel 0  silent");
    CONTAINS(read("a.csv"), "\n0,-Inf\n");
    CONTAINS(read("a.svg"), ">channel 0 (silent)<");
    CHECK_EQ(lines_of(read("a.svg")).at(0).size(), 33);

    Channels channels = noise(300, 256);
    channels[7].assign(256, 0);
    write("in", interleaved<int16_t>(channels));
    CONTAINS(run(words + Words{"--channels", "300"}).out, "channel 299");
    CONTAINS(read("a.svg"), ">highest of 300<");
    for (const Line& line : lines_of(read("a.svg"))) CHECK_EQ(line.size(), 33);
    CHECK_EQ(parse_csv(read("a.csv")).columns.size(), 301);
}

TEST_CASE_FIXTURE(Recorded, "progress shows on a terminal and nowhere else") {
    CHECK_EQ(spectrum({}).err.find("Analysing"), std::string::npos);
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    REQUIRE((terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0));
    CHECK_EQ(spectrum({}, "", std::string("2>") + ptsname(terminal)).status, 0);
    std::string shown;
    for (char letter = 0; ::read(terminal, &letter, 1) == 1;) shown += letter;
    close(terminal);
    CONTAINS(shown, "\rAnalysing [#");
    CONTAINS(shown, "   \r");
}
