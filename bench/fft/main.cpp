// Times FFTs and spectra through the public API against cuFFT, FFTW and the clFFT route, and checks what it times.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>

#include "peer.hpp"
#include "support/support.hpp"

using namespace bench;

namespace {

struct Settings {
    std::string device;
    int64_t mebibytes = 512;
    int64_t most_rows = INT64_MAX;
    int rounds = 1;
    std::vector<std::string> peers{"cufft", "fftw", "clfft"};
    std::vector<std::string> jobs = default_jobs();
};

std::unique_ptr<Peer> make_peer(const std::string& name, clw_handle context, const Job& job, int64_t rows,
                                const Bytes& input) {
    if (name == "fftw") return fftw_peer(job, rows, input);
    if (name != "cufft") return clwire_peer(context, name.c_str(), job, rows, input);
#ifdef HAVE_CUDA
    return cuda_peer(job, rows, input);
#else
    return nullptr;
#endif
}

// A wrong result ends the benchmark.
void check_result(const std::string& name, Peer& peer, const Job& job, int64_t rows, const Bytes& input) {
    Bytes output(job.output_bytes());
    for (const int64_t row : {int64_t{0}, rows - 1}) {
        peer.read_row(row, output);
        const double error = row_error(job, &input[row * job.input_bytes()], output);
        if (!(error <= 4 * (job.in_double ? 0x1p-52 : 0x1p-23) * std::log2(2 * job.points()))) {
            throw std::runtime_error(
                fmt::format("\n{} is wrong in row {} of {}: error {:.2g}", name, row, job.name(), error));
        }
    }
}

// Seconds a call of clwire and then of each peer; infinite where a peer cannot do the job. They take turns, so that a
// busy machine slows them alike, and the best round of each counts.
std::vector<double> measure(const Settings& settings, clw_handle context, const Job& job) {
    const int64_t rows = std::min(job.rows(settings.mebibytes << 20), settings.most_rows);
    const Bytes& input = input_for(job, settings.mebibytes << 20);
    std::vector<std::string> names{"auto"};
    names.insert(names.end(), settings.peers.begin(), settings.peers.end());
    std::vector<std::unique_ptr<Peer>> peers;
    peers.reserve(names.size());
    for (const std::string& name : names) peers.push_back(make_peer(name, context, job, rows, input));
    std::vector<double> seconds(names.size(), INFINITY);
    for (int round = 0; round < settings.rounds; ++round) {
        for (size_t i = 0; i < peers.size(); ++i) {
            Peer* const peer = peers[i].get();
            if (!peer) continue;
            peer->prepare();
            seconds[i] = std::min(seconds[i], seconds_per_call([&] { peer->run(); }, [&] { peer->finish(); }));
            if (round == 0) check_result(names[i], *peer, job, rows, input);
        }
    }
    return seconds;
}

// With three digits or more.
std::string milliseconds(double seconds) {
    return fmt::format("{:.{}f}", 1e3 * seconds,
                       std::max(0, 2 - static_cast<int>(std::floor(std::log10(1e3 * seconds)))));
}

void print_first_calls(const Settings& settings) {
    const clw_handle context = open_device(settings.device);
    fmt::print("| job | first call, s |\n|---|---|\n");
    for (const std::string& text : settings.jobs) {
        const Job job = parse_job(text);
        if (job.rows(settings.mebibytes << 20) == 0) continue;
        fmt::print("| {} | {:.3f} |\n", job.name(),
                   first_call_seconds(context, job, 1, input_for(job, settings.mebibytes << 20)));
    }
    check(clw_shutdown());
}

void print_table(const Settings& settings) {
    const clw_handle context = open_device(settings.device);
    const int64_t bytes = settings.mebibytes << 20;
    fmt::print("| job | clwire ms |");
    for (const std::string& peer : settings.peers) fmt::print(" {0} ms | clwire / {0} |", peer);
    fmt::print("\n|---|---|");
    for (size_t i = 0; i < settings.peers.size(); ++i) fmt::print("---|---|");
    fmt::print("\n");
    std::vector<double> log_sums(settings.peers.size());
    std::vector<int> counts(settings.peers.size());
    for (const std::string& text : settings.jobs) {
        const Job job = parse_job(text);
        if (job.rows(bytes) == 0) continue;
        const std::vector<double> seconds = measure(settings, context, job);
        const double ours = seconds.front();
        // A row is printed whole, as drivers' compilers write to the terminal too.
        std::string row = fmt::format("| {} | {} |", job.name(), milliseconds(ours));
        for (size_t i = 0; i < settings.peers.size(); ++i) {
            const double theirs = seconds[i + 1];
            row += std::isinf(theirs) ? " - | - |" : fmt::format(" {} | {:.2f} |", milliseconds(theirs), ours / theirs);
            if (std::isinf(theirs) || job.is_spectrum) continue;
            log_sums[i] += std::log(ours / theirs);
            ++counts[i];
        }
        fmt::print("{}\n", row);
    }
    fmt::print("| geometric mean of the FFTs | |");
    for (size_t i = 0; i < settings.peers.size(); ++i) {
        fmt::print(" | {} |", counts[i] == 0 ? "-" : fmt::format("{:#.3g}", std::exp(log_sums[i] / counts[i])));
    }
    fmt::print("\n");
    check(clw_shutdown());
}

}  // namespace

int main(int argc, char** argv) {
    return run([&] {
        Settings settings;
        CLI::App app("Times FFTs and spectra against other libraries, and prints a Markdown table.");
        app.add_option("--device", settings.device, "As in clw_open");
        app.add_option("--mib", settings.mebibytes, "Input a job, in MiB; a job that needs more is left out")
            ->check(CLI::Range(1, 4096));
        app.add_option("--peers", settings.peers)->delimiter(',')->check(CLI::IsMember({"cufft", "fftw", "clfft"}));
        app.add_option("--rows", settings.most_rows, "At most this many transforms or spectra a call")
            ->check(CLI::PositiveNumber);
        app.add_option("--rounds", settings.rounds, "Turns that each library takes; its best counts")
            ->check(CLI::Range(1, 1000));
        CLI::Option* jobs =
            app.add_option("--jobs", settings.jobs,
                           "Such as c2c:f32:1024, r2c:f64:64x64, spectrum:iq16:4096 or spectrum:u16:1024")
                ->delimiter(',');
        uint32_t seed = 0;
        const CLI::Option* random =
            app.add_option("--random", seed, "The seed of 30 lengths from 16 to 100000, in place of --jobs")
                ->excludes(jobs);
        const CLI::Option* first = app.add_flag("--first-call", "Time each job's first call, on one row, and no peer");
        CLI11_PARSE(app, argc, argv);
        if (*random) settings.jobs = random_jobs(30, seed);
        *first ? print_first_calls(settings) : print_table(settings);
        return 0;
    });
}
