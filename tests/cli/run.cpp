// `clwire run`: formulas on files.
#include <sndfile.h>

#include <algorithm>

#include "command.hpp"

using namespace test;

namespace {

template <class Part>
std::string bytes_of(const std::vector<Part>& parts, bool big_endian = false) {
    std::string bytes(reinterpret_cast<const char*>(parts.data()), parts.size() * sizeof(Part));
    for (auto part = bytes.begin(); big_endian && part != bytes.end(); part += sizeof(Part)) {
        std::reverse(part, part + sizeof(Part));
    }
    return bytes;
}

struct Files : Desk {
    Files() {
        write("a.bin", bytes_of<int16_t>({1, 10, 2, 20, 3, 30}));
        write_sound("take.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, {{16384, -8192}, {0, 4096}}, 8000);
    }

    Run formula(const std::string& source, const Words& words = {}) const {
        return run(Words{"run", "--formula", source} + words);
    }
    // What a run that must succeed prints.
    std::string output(const std::string& source, const Words& words = {}) const {
        const Run result = formula(source, words);
        INFO(result.err);
        REQUIRE_EQ(result.status, 0);
        return result.out;
    }

    const Words raw = {"--input", "x=a.bin", "--type", "i16"};
    const Words sound = {"--input", "x=take.wav"};
};

}  // namespace

TEST_CASE_FIXTURE(Files, "a recording is channels by samples in full scales, and brings its rate") {
    CHECK_EQ(output("x * rate", sound), "result: F32, shape (2, 2)\n[0]  4000  -2000\n[1]  0  1000\n");
    CONTAINS(output("x * rate", sound + Words{"--number", "rate=1k"}), "[0]  500  -250\n");
    CONTAINS(output("x", sound + Words{"--precision", "double"}), "F64");
    REFUSED(formula("x * rate", raw), 2, "no input states one");
    write_sound("other.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, {{1, 2}}, 44100);
    REFUSED(formula("x * y * rate", sound + Words{"--input", "y=other.wav"}), 2, "the recordings differ");
}

TEST_CASE_FIXTURE(Files, "a long recording gives FFTW's spectrum beside its frequencies") {
    const Channels channels = noise(2, 70000);
    write_sound("long.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, channels, 6400);
    const Table table = parse_csv(output("f = rfftfreq(64, 1 / rate); p = spectrum(x, 64, 32)[:, 0]",
                                         {"--input", "x=long.wav", "--csv", "f,p=-"}));
    CHECK_EQ(table.header, "f,p[0],p[1]");
    CHECK_EQ(table.columns.at(0).at(32).real(), 3200);
    for (const int channel : {0, 1}) {
        CHECK_LT(
            relative_error(table.columns.at(1 + channel), reference_power(channels[channel], 64, 32, false, 0x1p-15)),
            2e-6);
    }
}

TEST_CASE_FIXTURE(Files, "each raw file has its own description, and keeps its type") {
    CHECK_EQ(output("x", raw), "result: I16, shape (6)\n  1  10  2  20  3  30\n");
    CONTAINS(output("x", raw + Words{"--channels", "2"}), "[0]  1  2  3\n[1]  10  20  30\n");
    CONTAINS(output("x", raw + Words{"--channels", "2", "--layout", "planar"}), "[0]  1  10  2\n[1]  20  3  30\n");
    CONTAINS(output("x", {"--input", "x=a.bin", "--type", "iq16"}), "  1+10j  2+20j  3+30j\n");

    write("b.bin", "head" + bytes_of<double>({0.5, -1, 0.25}, true));
    const Words both = {"--input",    "y=b.bin", "--type",   "y=f64", "--channels",   "y=1",
                        "--channels", "2",       "--offset", "y=4",   "--byte-order", "y=big"};
    CHECK_EQ(output("x * y", raw + both), "result: F64, shape (2, 3)\n[0]  0.5  -2  0.75\n[1]  5  -20  7.5\n");
    CONTAINS(output("x[0] + y[:2]", sound + Words{"--input", "y=a.bin", "--type", "y=i16", "--offset", "8"}),
             "  3.5  29.75\n");

    write("time.bin", bytes_of<int64_t>({1700000000000000001, -5}));
    CONTAINS(output("t", {"--input", "t=time.bin", "--type", "i64"}), "  1700000000000000001  -5\n");
}

TEST_CASE_FIXTURE(Files, "results are printed, tabulated and written raw in one run") {
    const std::string out = output("top = max(x); z = x[:2] * (1 - 0.5j); q = [1, 0] / (x[:2] - x[:2]); x * 2",
                                   raw + Words{"--print", "top", "--csv", "z, q=t.csv", "--raw", "./a=b"});
    CHECK_EQ(out,
             "top: I16\n  30\nz: C64, shape (2), in t.csv\nq: F32, shape (2), in t.csv\n"
             "result: I64, shape (6), in ./a=b\n");
    CHECK_EQ(read("t.csv"), "z.real,z.imag,q\n1,-0.5,Inf\n10,-5,NaN\n");
    CHECK(read("a=b") == bytes_of<int64_t>({2, 20, 4, 40, 6, 60}));
    CHECK(output("x", raw + Words{"--raw", "-", "--plan"}) == read("a.bin"));
    CHECK_EQ(output("reshape(x, (3, 1, 2))", raw + Words{"--csv", "-"}),
             "result[0][0],result[1][0],result[2][0]\n1,2,3\n10,20,30\n");
    CHECK_EQ(output("x[:0]", raw + Words{"--csv", "-"}), "result\n");
    CHECK_EQ(output("def ends(a):\n    low = min(a)\n    high = max(a)\n    return low, high\nr = ends(x)",
                    raw + Words{"--print", "r.high"}),
             "r.high: I16\n  30\n");
    CONTAINS(output("max(x)", raw + Words{"--plan"}), "\nPlan\n  ");
    CHECK_EQ(output("state n = 0; n += x[0]", raw + Words{"--print", "n", "--csv", "-"}), "result\n1\n");
}

TEST_CASE_FIXTURE(Files, "a large result is printed by its ends") {
    CHECK_EQ(output("reshape(arange(700), (7, 100))"),
             "result: I64, shape (7, 100); --output writes all of it\n"
             "[0]  0  1  2  ...  97  98  99\n[1]  100  101  102  ...  197  198  199\n"
             "[2]  200  201  202  ...  297  298  299\n...\n[4]  400  401  402  ...  497  498  499\n"
             "[5]  500  501  502  ...  597  598  599\n[6]  600  601  602  ...  697  698  699\n");
}

TEST_CASE_FIXTURE(Files, "a formula's file may come from Windows") {
    const Words words = Words{"run", "--formula-file", "chain.txt"} + raw;
    write("chain.txt", "\xEF\xBB\xBF# 5 µs\r\ny =\tx\r\n\r\nmax(y)\r\n");
    CHECK_EQ(run(words).out, "result: I16\n  30\n");
    write("chain.txt", std::string("x\0 \0*\0 \0x\0", 10));
    REFUSED(run(words), 1, "Save the text as UTF-8");
    write("chain.txt", "y = x\r\nz = y +* 2\r\n");
    REFUSED(run(words), 1, "line 2");
    REFUSED(run({"run", "--formula-file", "none.txt"}), 1, "cannot read none.txt: No such file");
    REFUSED(run({"run", "--formula-file", "."}), 1, "cannot read .: Is a directory");
}

TEST_CASE_FIXTURE(Files, "a wrong command line says what would do") {
    REFUSED(run({"run"}), 2, "--formula TEXT or --formula-file FILE");
    REFUSED(formula("x * gain", raw), 2, "give --input gain=FILE or --number gain=NUMBER");
    REFUSED(formula("x", {"--input", "take.wav"}), 2, "like x=take.wav");
    REFUSED(formula("x", {"--number", "x=0,5"}), 2, "like 2.5");
    REFUSED(formula("x", raw + Words{"--number", "x=1"}), 2, "x is given twice");
    REFUSED(formula("x", raw + Words{"--type", "f32"}), 2, "write NAME=f32");
    REFUSED(formula("x", raw + Words{"--type", "y=f32"}), 2, "no --input has that name");
    REFUSED(formula("x", sound + Words{"--channels", "2"}), 2, "needs an --input with a --type");
    REFUSED(formula("y = x", raw + Words{"--print", "z"}), 2, "no result z; it assigns y");
    REFUSED(formula("x", raw + Words{"--number", "gian=2"}), 1, "gian");
    REFUSED(formula("x", {"--input", "x=a.bin"}), 1, "give --type");
    REFUSED(formula("x", raw + Words{"--channels", "4"}), 1, "is cut off");
    CONTAINS(output("x", raw + Words{"--channels", "4", "--allow-cut-off"}), "shape (4, 1)");
}

TEST_CASE_FIXTURE(Files, "inputs are never overwritten, and a failed run leaves the old results") {
    write("old", "old");
    write("chain.txt", "x");
    REFUSED(formula("x", raw + Words{"--raw", "./a.bin"}), 2, "would overwrite an input");
    REFUSED(run(Words{"run", "--formula-file", "chain.txt", "--csv", "chain.txt"} + raw), 2,
            "would overwrite an input");
    REFUSED(formula("x", raw + Words{"--raw", "old", "--csv", "./old"}), 2, "two results would go to");
    REFUSED(formula("x + x[:4]", raw + Words{"--raw", "old"}), 1, "line 1");
    REFUSED(formula("a = x; b = x[:2]", raw + Words{"--csv", "a=old", "--csv", "a,b=new"}), 1,
            "last axes of one length");
    REFUSED(formula("x", raw + Words{"--csv", "old", "--raw", "/dev/full"}), 1, "No space left");
    CHECK_EQ(read("old"), "old");
    CHECK(files() == Words{"a.bin", "chain.txt", "old", "take.wav"});
}

TEST_CASE_FIXTURE(Files, "a whole number that a double would round is refused, and the advice works") {
    for (const std::string typed : {"1700000000123456789", "-9007199254740993", "009007199254740993.0",
                                    "1700000000123456789k", "1700000000.123456789G"}) {
        REFUSED(formula("start", {"--number", "start=" + typed}), 2, "--input start=FILE --type start=i64");
    }
    for (const std::string typed : {"9007199254740992", "-1152921504606846976", "1700000000G", "1.001k", "-0", "1e23",
                                    "0.1", "9007199254740993.5"}) {
        CHECK_EQ(formula("start", {"--number", "start=" + typed}).status, 0);
    }
    write("start.bin", bytes_of<int64_t>({1700000000123456789}));
    CONTAINS(output("start", {"--input", "start=start.bin", "--type", "start=i64"}), "1700000000123456789");
}
