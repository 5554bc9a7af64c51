// Any formula in one node.
#include <atomic>
#include <cmath>
#include <future>
#include <numeric>

#include "diagram.hpp"

namespace {

enum EvaluateMode : int32_t { whole_signal, next_block, last_block, first_block, own_record };

// What a call has left on the node's right side.
struct Evaluated {
    int32_t status = 0;
    Sizes sizes;
    Doubles values;
    double dt = 0;

    Doubles row(int32_t index) const {
        return {values.begin() + int64_t{index} * sizes[1], values.begin() + int64_t{index + 1} * sizes[1]};
    }
};

// A node with constants wired to all but its samples and its mode.
struct EvaluateNode {
    Vi& vi;
    std::string text, names = {};
    Doubles numbers = {};
    double dt = 0;

    template <class T>
    Evaluated operator()(const Array<T>& x, int32_t mode = whole_signal) const {
        Array<double> y({1, 1}, {-99});
        Evaluated result;
        result.dt = dt;
        result.status = vi(x.node("evaluate"), text, x, names, Array(numbers), mode, &result.dt, y.out());
        result.sizes = y.sizes();
        result.values = y.values();
        return result;
    }
    Evaluated operator()(const Doubles& x, int32_t mode = whole_signal) const { return (*this)(Array(x), mode); }
};

Doubles ramp(int32_t count, double first = 0) {
    Doubles values(count);
    std::iota(values.begin(), values.end(), first);
    return values;
}

// NaN matches only NaN.
bool agree(const Doubles& actual, const Doubles& expected, double tolerance = 1e-9) {
    return std::equal(actual.begin(), actual.end(), expected.begin(), expected.end(), [&](double a, double b) {
        return std::isnan(b) ? std::isnan(a) : std::abs(a - b) <= tolerance * (1 + std::abs(b));
    });
}

// y[n] = x[n] + pole y[n - 1]
Doubles leaky_sums(Doubles x, double pole) {
    for (size_t n = 1; n < x.size(); ++n) x[n] += pole * x[n - 1];
    return x;
}

// Each row of the results of a signal in these blocks, joined.
std::vector<Doubles> in_blocks(const EvaluateNode& node, const Doubles& signal, const Sizes& cuts) {
    std::vector<Doubles> rows;
    auto next = signal.begin();
    for (const int32_t& length : cuts) {
        const Evaluated y = node(Doubles(next, next + length), &length == &cuts.back() ? last_block : next_block);
        next += length;
        if (y.status != 0) return {};
        rows.resize(std::max<size_t>(rows.size(), y.sizes[0]));
        for (int32_t i = 0; i < y.sizes[0]; ++i) {
            const Doubles more = y.row(i);
            rows[i].insert(rows[i].end(), more.begin(), more.end());
        }
    }
    return rows;
}

}  // namespace

TEST_CASE_FIXTURE(Diagram, "a waveform's Y and dt give a measurement") {
    Doubles y = ramp(1000);
    for (double& value : y) value = 2 * std::cos(2 * M_PI * 1234.5 / 51200 * value + 0.5);
    const Evaluated found = EvaluateNode{vi, "tone(x, rate)", "", {}, 1 / 51200.0}(y);
    CHECK(vi.take_error() == "ok");
    CHECK(found.sizes == Sizes{3, 1});
    CHECK(agree(found.values, {1234.5, 2, 0.5}));
    CHECK(found.dt == 0);
}

TEST_CASE_FIXTURE(Diagram, "samples of every type go in, and doubles come out") {
    const auto check = [&](auto one) {
        using T = decltype(one);
        const EvaluateNode node{vi, "real(x) * gain", "gain", {0.5}};
        const std::vector<T> values{T(1), T(2), T(3), T(4), T(5), T(6)};
        const Evaluated flat = node(Array<T>(values)), channels = node(Array<T>({2, 3}, values));
        CHECK(vi.take_error() == "ok");
        CHECK((flat.sizes == Sizes{1, 6} && channels.sizes == Sizes{2, 3}));
        CHECK((flat.values == Doubles{0.5, 1, 1.5, 2, 2.5, 3} && channels.values == flat.values));
    };
    std::apply([&](auto... each) { (check(each), ...); },
               std::tuple<int16_t, uint16_t, int32_t, float, double, Csg, Cdb>());
    CHECK(EvaluateNode{vi, "x * 3000000000"}(Array<int16_t>(std::vector<int16_t>{-7})).values == Doubles{-21e9});
    CHECK(EvaluateNode{vi, "x > 1"}(ramp(3)).values == Doubles{0, 0, 1});
}

TEST_CASE_FIXTURE(Diagram, "several results lie one below the other, and a complex one is two") {
    const Array<double> x({2, 3}, {1, 2, 3, 4, 5, 6});
    const Evaluated mixed = EvaluateNode{vi, "total = sum(x, -1)\nmax(x), total, x[0] + 1j * x[1]"}(x);
    CHECK(mixed.sizes == Sizes{4, 3});
    CHECK(agree(mixed.values, {6, NAN, NAN, 6, 15, NAN, 1, 2, 3, 4, 5, 6}));
    const Evaluated named = EvaluateNode{vi, "def ends(v):\n    return min(v), max(v)\nboth = ends(x)\nboth"}(x);
    CHECK((named.sizes == Sizes{2, 1} && named.values == Doubles{1, 6}));
    CHECK(EvaluateNode{vi, "frames(x, 2, 1)"}(x).sizes == Sizes{4, 2});
    CHECK(vi.take_error() == "ok");
}

TEST_CASE_FIXTURE(Diagram, "dt comes back as the result's dt or df") {
    const auto step = [&](const char* text, double dt = 0.001) {
        return EvaluateNode{vi, text, "", {}, dt}(ramp(16)).dt;
    };
    CHECK(step("x[::2]") == doctest::Approx(0.002));
    CHECK(step("x[::2]", 0) == 2);
    CHECK(step("sum(x), abs(rfft(x))") == doctest::Approx(62.5));
    CHECK(EvaluateNode{vi, "x[::2] * dt", "rate", {50}}(ramp(4)).dt == doctest::Approx(0.04));
    // 1 / (1 / 49.0) is not 49.
    CHECK(EvaluateNode{vi, "x[:rate]", "", {}, 1 / 49.0}(ramp(60)).sizes == Sizes{1, 49});
    CHECK(vi.take_error() == "ok");
}

TEST_CASE_FIXTURE(Diagram, "numbers may change, and the last name may take an array") {
    EvaluateNode node{vi, "gain * fir(x, taps)", " gain,\r\ntaps[] ", {2, 1, -1}};
    CHECK(node({1, 4, 9}).values == Doubles{2, 6, 10});
    node.numbers = {1, 1, 1};
    CHECK(node({1, 4, 9}).values == Doubles{1, 5, 13});
    CHECK(node(Array(Floats{1, 4, 9})).values == Doubles{1, 5, 13});
    node.numbers = {1, 0, 0, 1};
    CHECK(node({1, 4, 9}).values == Doubles{0, 0, 1});
    CHECK(vi.take_error() == "ok");
}

TEST_CASE_FIXTURE(Diagram, "a mistake is named in the node's terms, and leaves no result") {
    const auto status = [&](const EvaluateNode& node, int32_t mode = whole_signal) {
        const Evaluated y = node(ramp(4), mode);
        CHECK(y.values.empty());
        return y.status;
    };
    REFUSES(status({vi, "x +"}), CLW_ERROR_FORMULA, "line 1, column");
    REFUSES(status({vi, "x * gain"}), CLW_ERROR_FORMULA, "`gain` has no value: put it into names");
    REFUSES(status({vi, "x * gain", "gian", {1}}), CLW_ERROR_ARGUMENT, "did you mean `gain`");
    REFUSES(status({vi, "x * gain", "gain"}), CLW_ERROR_SHAPE, "numbers has 0 values for the 1 names");
    REFUSES(status({vi, "x * a", "a, a", {1, 2}}), CLW_ERROR_ARGUMENT, "names has a twice");
    REFUSES(status({vi, "x * a * b", "a[], b", {1, 2}}), CLW_ERROR_ARGUMENT, "a[] before its end");
    REFUSES(status({vi, "x * rate"}), CLW_ERROR_ARGUMENT, "reads `rate`, but dt is 0");
    REFUSES(status({vi, "x", "", {}, -1}), CLW_ERROR_ARGUMENT, "dt is -1");
    REFUSES(status({vi, "x"}, 5), CLW_ERROR_ARGUMENT, "mode is 5");
    REFUSES(status({vi, "x - mean(x)"}, next_block), CLW_ERROR_FORMULA, "use the mode 0 or 4");
    REFUSES(status({vi, "x[int32(x) + 1]"}), CLW_ERROR_FORMULA, "index 4 is outside");
}

TEST_CASE_FIXTURE(Diagram, "blocks of any lengths join to the whole signal, and the last brings the rest") {
    const Doubles signal = ramp(700, 1);
    const EvaluateNode node{vi, "y = convolve(lfilter([1], [1, -0.5], x), [1, 0, 0, 0, 0], 'same')\nx, y"};
    Doubles early = leaky_sums(signal, 0.5);
    early.erase(early.begin(), early.begin() + 2);
    early.resize(signal.size());
    for (const Sizes& cuts : {Sizes{0, 1, 10, 0, 300, 9, 380}, Sizes{350, 350, 0}, Sizes{700}}) {
        const std::vector<Doubles> rows = in_blocks(node, signal, cuts);
        REQUIRE(vi.take_error() == "ok");
        REQUIRE(rows.size() == 2);
        CHECK(rows[0] == signal);
        CHECK(agree(rows[1], early));
    }
}

TEST_CASE_FIXTURE(Diagram, "a list has its own length, and its positions count from the signal's start") {
    const Doubles signal{0, 5, 1, 2, 0, 7, 7, 7, 3, 9, 0};
    EvaluateNode node{vi, "p = find_peaks(x, height=least).peaks\np, x[p]", "least", {3}};
    const Evaluated whole = node(signal);
    CHECK((whole.sizes == Sizes{2, 3} && whole.values == Doubles{1, 6, 9, 5, 7, 9} && whole.dt == 0));
    CHECK(in_blocks(node, signal, {2, 4, 0, 4, 1}) == std::vector<Doubles>{{1, 6, 9}, {5, 7, 9}});
    node.numbers = {10};
    CHECK(node(signal).values.empty());
    CHECK(vi.take_error() == "ok");
}

TEST_CASE_FIXTURE(Diagram, "the mode says what is carried over") {
    const EvaluateNode sums{vi, "cumsum(x, -1)"};
    const std::pair<int32_t, double> steps[] = {{next_block, 1}, {next_block, 2},   {first_block, 1},
                                                {last_block, 2}, {next_block, 1},   {own_record, 1},
                                                {next_block, 1}, {whole_signal, 1}, {last_block, 1}};
    for (const auto& [mode, expected] : steps) CHECK(sums(Doubles{1}, mode).values == Doubles{expected});
    const EvaluateNode held{vi, "state total = 0.0\ntotal += x - mean(x)"};
    CHECK(held({0, 2}, own_record).values == Doubles{-1, 1});
    CHECK(held({0, 4}, own_record).values == Doubles{-3, 3});
    CHECK(held({0, 4}, whole_signal).values == Doubles{-2, 2});
    CHECK(vi.take_error() == "ok");
}

TEST_CASE_FIXTURE(Diagram, "a block that is refused, or empty, leaves the signal as it was") {
    const EvaluateNode node{vi, "cumsum(x, -1)"};
    CHECK(node(Array<double>({2, 1}, {1, 10}), next_block).values == Doubles{1, 10});
    REFUSES(node(Array<double>({3, 1}, {1, 1, 1}), next_block).status, CLW_ERROR_SHAPE, "its channels change");
    CHECK(node(Array<double>(2), next_block).values.empty());
    CHECK(node(Array<double>({2, 2}, {1, 1, 10, 10}), last_block).values == Doubles{2, 3, 20, 30});
    CHECK(vi.take_error() == "ok");
}

TEST_CASE_FIXTURE(Diagram, "each node has a state of its own, in parallel loops too") {
    const Doubles signal = ramp(600);
    const auto loop = [&](double pole) {
        Vi own;
        return in_blocks({own, "lfilter([1], [1, -pole], x)", "pole", {pole}}, signal, Sizes(20, 30));
    };
    std::vector<std::future<std::vector<Doubles>>> loops;
    for (const double pole : {0.1, 0.2, 0.3, 0.4}) loops.push_back(std::async(std::launch::async, loop, pole));
    for (size_t i = 0; i < loops.size(); ++i) {
        const std::vector<Doubles> rows = loops[i].get();
        CHECK((rows.size() == 1 && agree(rows[0], leaky_sums(signal, 0.1 * static_cast<double>(i + 1)))));
    }
}

TEST_CASE_FIXTURE(Diagram, "a repeated call takes no more memory, and an Abort ends its wait and its signal") {
    Vi watcher;
    const clw_handle meter = watcher.open();
    const double available = watcher.number(meter, "bytes_available");
    const EvaluateNode node{vi, "cumsum(x, -1)"};
    const Array<double> x(Doubles(1 << 16, 1));
    for (int run = 0; run < 5; ++run) {
        CHECK(node(x, next_block).values.at(0) == 1);
        for (int call = 0; call < 3; ++call) node(x, next_block);
        const double while_running = watcher.number(meter, "bytes_available");
        CHECK(while_running < available);
        for (int call = 0; call < 10; ++call) node(x, next_block);
        CHECK(watcher.number(meter, "bytes_available") == while_running);
        REQUIRE(vi.take_error() == "ok");

        // There is no telling when a call waits, so the loop goes on until an Abort has reached one.
        auto loop = std::async(std::launch::async, [&] {
            int32_t status = 0;
            for (int call = 0; call < 100000 && status == 0; ++call) status = node(x, next_block).status;
            return status;
        });
        while (loop.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) vi.abort("evaluate_dbl_1d");
        REFUSES(loop.get(), CLW_ERROR_CANCELLED, "clw_lv_evaluate_dbl_1d");
        vi.stop();
        REQUIRE(watcher.number(meter, "bytes_available") == available);
    }
}

TEST_CASE_FIXTURE(Diagram, "the wizard's form takes a number for its state, and loses no block to a small output") {
    Doubles y(4);
    int32_t length = 0, rows = 0;
    const auto run = [&](const Doubles& x, int32_t x_rows, int32_t room, int32_t state) {
        double dt = 0;
        return vi.run([&] {
            return call_export("clw_flat_evaluate_dbl_2d", "cumsum(x, -1)", x.data(), static_cast<int32_t>(x.size()),
                               x_rows, "", nullptr, 0, int32_t{next_block}, &dt, y.data(), room, &length, &rows, state);
        });
    };
    CHECK(run({1, 1, 10, 10}, 2, 4, 1) == 0);
    CHECK((y == Doubles{1, 2, 10, 20} && length == 4 && rows == 2));
    CHECK(run({5, 5, 5, 5}, 1, 4, -2) == 0);
    CHECK((y == Doubles{5, 10, 15, 20} && rows == 1));
    CHECK(run({1, 1, 1}, 2, 4, 1) == CLW_ERROR_SHAPE);
    CHECK(run({1, 1, 10, 10}, 2, 3, 1) == CLW_ERROR_SHAPE);
    CHECK(length == 0);
    CHECK(run({}, 0, 4, 1) == 0);
    CHECK(y == Doubles{3, 4, 30, 40});
    vi.stop();
    CHECK(run({1, 1, 10, 10}, 2, 4, 1) == 0);
    CHECK(y == Doubles{1, 2, 10, 20});
}
