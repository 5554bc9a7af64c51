// Times clwire's BLAS and a peer's in turns on the same data, after checking that their results agree.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <random>
#include <thread>

#include "blas/peer.hpp"
#include "support/support.hpp"

using namespace bench;

namespace {

struct Settings {
    std::string device, only;
    int rounds = 3;
    int pause_ms = 200;
    bool clblast = false;
};

bool is_double(const Case& work) { return work.type == CLW_F64 || work.type == CLW_C128; }
int64_t parts_of(const Case& work) { return work.type == CLW_C64 || work.type == CLW_C128 ? 2 : 1; }

std::string name_of(const Case& work) {
    const char letter = "sdcz"[(parts_of(work) - 1) * 2 + is_double(work)];
    return fmt::format("{}{} {}x{}x{}", letter, work.routine, work.rows, work.columns, work.terms);
}

// A heavy diagonal keeps a triangular system well conditioned.
template <class Real>
Buffer random_matrix(std::minstd_rand& random, int64_t rows, int64_t columns, bool heavy_diagonal) {
    Buffer buffer(rows * columns * sizeof(Real));
    Real* reals = reinterpret_cast<Real*>(buffer.data());
    for (int64_t i = 0; i < rows * columns; ++i)
        reals[i] = static_cast<Real>(static_cast<double>(random()) / 0x1p30 - 1);
    for (int64_t i = 0; heavy_diagonal && i < rows; ++i) reals[i * columns + i] = static_cast<Real>(rows);
    return buffer;
}

template <class Real>
double difference(const Buffer& ours, const Buffer& theirs) {
    const auto *a = reinterpret_cast<const Real*>(ours.data()), *b = reinterpret_cast<const Real*>(theirs.data());
    double error = 0, norm = 0;
    for (size_t i = 0; i < ours.size() / sizeof(Real); ++i) {
        error += std::pow(static_cast<double>(a[i]) - b[i], 2);
        norm += std::pow(b[i], 2);
    }
    return std::sqrt(error / norm);
}

clw_status call(const Case& work, clw_handle a, clw_handle b, clw_handle* c) {
    if (work.routine == "gemm") return clw_gemm(CLW_OP_NONE, CLW_OP_NONE, 1, 0, a, b, 0, 0, c);
    if (work.routine == "dot") return clw_dot(a, b, c);
    if (work.routine == "symm") return clw_symm(CLW_SIDE_LEFT, CLW_TRIANGLE_UPPER, 1, 0, a, b, 0, 0, c);
    if (work.routine == "syrk") return clw_syrk(CLW_TRIANGLE_UPPER, CLW_OP_NONE, 1, 0, a, 0, 0, c);
    if (work.routine[0] == 'g')
        return clw_gemv(work.routine == "gemv" ? CLW_OP_NONE : CLW_OP_TRANSPOSE, 1, 0, a, b, 0, 0, c);
    return (work.routine == "trmm" ? clw_trmm : clw_trsm)(CLW_SIDE_LEFT, CLW_TRIANGLE_UPPER, CLW_OP_NONE,
                                                          CLW_DIAGONAL_NON_UNIT, 1, 0, a, b, c);
}

void measure(clw_handle context, const Case& work, const Settings& settings) {
    std::minstd_rand random;
    const auto make = is_double(work) ? random_matrix<double> : random_matrix<float>;
    const Buffer a = make(random, work.rows, work.terms * parts_of(work), work.routine == "trsm");
    const Buffer b = make(random, work.terms, work.columns * parts_of(work), false);
    Buffer result(parts_of(work) * work.rows * work.columns * (is_double(work) ? 8 : 4));
    const PeerCall peer = prepare_peer(work, a, b, result.size());
    const Buffer expected = peer.result();

    std::vector<int32_t> a_shape{work.rows, work.terms}, b_shape{work.terms, work.columns};
    if (work.routine == "gemv_t") std::swap(a_shape[0], a_shape[1]);
    if (work.routine == "dot") a_shape = {work.terms};
    if (work.columns == 1) b_shape.pop_back();
    const clw_handle on_a = upload(context, work.type, a_shape, a.data(), a.size());
    const clw_handle on_b = upload(context, work.type, b_shape, b.data(), b.size());
    clw_handle on_c = 0;
    const auto ours = [&] { check(call(work, on_a, on_b, &on_c)); };
    const auto finish = [&] { check(clw_finish(context)); };
    const auto use = [&](const char* backend) {
        check(clw_set_text(context, "blas.backend", backend));
        ours();
        check(clw_array_read(on_c, result.data(), result.size()));
        const double error = (is_double(work) ? difference<double> : difference<float>)(result, expected);
        if (!(error < (is_double(work) ? 1e-12 : 1e-3)))
            throw std::runtime_error(fmt::format("{} differs by {}", name_of(work), error));
        return error;
    };
    // The pause lets the other side's threads stop spinning, and a GPU's clock recover.
    const auto time = [&](const auto& timed, const auto& wait) {
        std::this_thread::sleep_for(std::chrono::milliseconds(settings.pause_ms));
        return seconds_per_call(timed, wait) * 1e3;
    };

    const double error = use("auto");
    std::vector<double> our_times, peer_times, ratios;
    for (int round = 0; round < settings.rounds; ++round) {
        our_times.push_back(time(ours, finish));
        peer_times.push_back(time(peer.call, peer.finish));
        ratios.push_back(peer_times.back() / our_times.back());
    }
    fmt::print("| {} | {:.4g} | {:.4g} | {:.2f} ({:.2f} to {:.2f}) | {:.0e} |", name_of(work), median(peer_times),
               median(our_times), median(ratios), *std::min_element(ratios.begin(), ratios.end()),
               *std::max_element(ratios.begin(), ratios.end()), error);
    if (settings.clblast) {
        use("clblast");
        fmt::print(" {} |", text(context, "route").rfind("clblast", 0) == 0 ? fmt::format("{:.4g}", time(ours, finish))
                                                                            : "refused");
    }
    fmt::print("\n");
    for (const clw_handle array : {on_a, on_b, on_c}) check(clw_release(array));
}

int measure_all(int argc, char** argv) {
    Settings settings;
    CLI::App app("Times clwire's BLAS against a peer's.");
    app.add_option("--device", settings.device, "As clw_open's argument");
    app.add_option("--only", settings.only, "Only the cases whose names have this text");
    app.add_option("--rounds", settings.rounds, "Turns that each side takes")->check(CLI::PositiveNumber);
    app.add_option("--pause", settings.pause_ms, "Milliseconds before each turn")->check(CLI::NonNegativeNumber);
    app.add_flag("--clblast", settings.clblast, "Also time the back end clblast");
    CLI11_PARSE(app, argc, argv);
    fmt::print("{}\n", peer_name());
    const clw_handle context = open_device(settings.device);
    fmt::print("| case | peer, ms | clwire, ms | speed over peer's | difference |{}\n",
               settings.clblast ? " CLBlast, ms |" : "");
    for (const Case& work : peer_cases()) {
        if (name_of(work).find(settings.only) != std::string::npos) measure(context, work, settings);
    }
    return 0;
}

}  // namespace

int main(int argc, char** argv) {
    return run([&] { return measure_all(argc, argv); });
}
