#include "fft/search_spaces.hpp"

#include <algorithm>
#include <cfloat>
#include <charconv>
#include <cmath>
#include <random>
#include <set>

#include "array/copy.hpp"
#include "core/text.hpp"
#include "fft/host_math.hpp"
#include "fft/router.hpp"
#include "fft/styles.hpp"

namespace clw {
namespace {

constexpr int64_t longest_tuned = 1 << 22;
constexpr int largest_sample = 100;
constexpr int least_gain = 252;

// Forward transforms along one axis of a matrix.
struct Problem {
    ElementType type;
    int64_t length;
    bool columns;
    int64_t count = 0;

    std::string name() const { return tuning_name(type, length, columns); }
    FftKind kind() const { return is_complex(type) ? FftKind::forward : FftKind::real_forward; }
    Shape shape(int64_t values) const { return columns ? Shape{values, count} : Shape{count, values}; }
    int64_t bins() const { return output_length(kind(), length); }

    void add_to(Recipe& recipe, const Tuning& tuning, const Operand& input, const Operand& output) const {
        add_transform(recipe, {FftBackend::Name::automatic, &tuning},
                      {kind(), columns ? 0 : 1, length, load_from(input), store_to(output), {}});
    }

    // The line in every transform's place, each time with another whole gain.
    HostValues repeated(const HostValues& line) const {
        const auto values = static_cast<int64_t>(line.size());
        HostValues all(values * count);
        for (int64_t i = 0; i < values * count; ++i)
            all[i] = line[columns ? i / count : i % values] *
                     static_cast<double>((columns ? i % count : i / values) % (least_gain - 1) + least_gain);
        return all;
    }
};

[[noreturn]] void refuse(const std::string& request) {
    fail(CLW_ERROR_ARGUMENT,
         "problems has \"{}\"; name an FFT by f32, f64, c64 or c128 and 1 to 3 lengths from 2 to {}, as in \"fft c64 "
         "1000\", \"fft f32 480x640\" or \"fft f32 4096 columns\"",
         request, longest_tuned);
}

// The last axis has the request's own type; the others are columns of its complex result.
std::vector<Problem> problems_in(const std::string& request) {
    std::string spaced = request;
    for (const std::string_view times : {"x", "*", "\u00D7"}) {
        for (size_t at = spaced.find(times); at != std::string::npos; at = spaced.find(times))
            spaced.replace(at, times.size(), " ");
    }
    std::vector<ElementType> types;
    Shape lengths;
    bool columns = false;
    for (const std::string& word : split_names(spaced, ' ')) {
        const auto named = std::find_if(all_types().begin(), all_types().end(),
                                        [&](const TypeInfo& type) { return fold(type.name) == "clw_" + word; });
        int64_t length = 0;
        if (word == "columns") {
            columns = true;
        } else if (named != all_types().end() && is_floating(named->type)) {
            types.push_back(named->type);
        } else if (std::from_chars(word.data(), word.data() + word.size(), length).ptr == word.data() + word.size() &&
                   length >= 2 && length <= longest_tuned) {
            lengths.push_back(length);
        } else if (word != "fft") {
            refuse(request);
        }
    }
    if (types.size() != 1 || lengths.empty() || lengths.size() > 3) refuse(request);
    std::vector<Problem> problems{{types[0], lengths.back(), columns}};
    for (size_t axis = 0; axis + 1 < lengths.size(); ++axis)
        problems.push_back({complex_type(types[0]), lengths[axis], true});
    return problems;
}

// The styles that differ in their kernels, and clFFT where the router would take it.
std::vector<TunedChoice> candidates_of(const Problem& problem, const DeviceLimits& limits) {
    std::vector<TunedChoice> all, distinct;
    for (const NamedStyle& named : fft_styles(limits.schedule, problem.length)) all.push_back({"native", named.name});
    all.push_back({"clfft", ""});
    std::set<std::string> seen;
    for (const TunedChoice& choice : all) {
        Recipe recipe(limits);
        const Operand input = recipe.bind(problem.type, dense_layout(problem.shape(problem.length)));
        const Operand output = recipe.bind(complex_type(problem.type), dense_layout(problem.shape(problem.bins())));
        problem.add_to(recipe, *tuning_with(problem.name(), choice), input, output);
        std::string sources;
        for (const Step& step : recipe.steps()) sources += step.source;
        if (seen.insert(sources).second) distinct.push_back(choice);
    }
    return distinct;
}

template <class Real>
bool matches(Context& context, const Array& output, const HostValues& expected, double largest_error) {
    std::vector<std::complex<Real>> actual(expected.size());
    read_array(context, output, actual.data());
    return std::equal(actual.begin(), actual.end(), expected.begin(),
                      [&](std::complex<double> a, std::complex<double> b) {
                          return std::norm(a - b) <= largest_error * largest_error;
                      });
}

Trial set_up(Context& context, const Problem& problem) {
    std::minstd_rand random;
    const auto draw = [&] { return static_cast<double>(random() / 16 % (2 * largest_sample + 1)) - largest_sample; };
    HostValues line(problem.length);
    for (auto& value : line) value = {draw(), is_complex(problem.type) ? draw() : 0};
    const Array input = allocate(context, problem.type, problem.shape(problem.length));
    const Array output = allocate(context, complex_type(problem.type), problem.shape(problem.bins()));
    write_array(context, input, encode(problem.type, problem.repeated(line)).data());
    line = host_dft(line);
    line.resize(problem.bins());
    const auto expected = std::make_shared<HostValues>(problem.repeated(line));
    // Four times the error bound, at the largest gain, leaves room for the worst of millions of values.
    const auto length = static_cast<double>(problem.length);
    const double largest_error = largest_sample * 2 * least_gain * std::sqrt(length) * 16 * std::log2(length) *
                                 (is_double(problem.type) ? DBL_EPSILON : FLT_EPSILON);

    const auto run = [=, &context](const TunedChoice& choice) {
        const std::shared_ptr<const Tuning> tuning = tuning_with(problem.name(), choice);
        compute(context, PlanKey("fft trial", tuning->stamp), {&input, &output},
                [&](Recipe& recipe, const std::vector<Operand>& operands) {
                    problem.add_to(recipe, *tuning, operands[0], operands[1]);
                });
    };
    const auto gives_right_result = [=, &context](const TunedChoice& choice) {
        fill(context, output, NAN);
        run(choice);
        return (is_double(problem.type) ? matches<double> : matches<float>)(context, output, *expected, largest_error);
    };
    return {run, gives_right_result};
}

}  // namespace

bool names_fft(const std::string& request) {
    const std::vector<std::string> words = split_names(request, ' ');
    return std::count(words.begin(), words.end(), "fft") > 0;
}

std::vector<SearchSpace> fft_search_spaces(Context& context, const std::vector<std::string>& requests) {
    // Enough to fill the device and to overflow its caches, yet brief on a small one.
    const int64_t bytes = std::clamp<int64_t>(context.limits().compute_units << 21, 8 << 20, 64 << 20);
    std::vector<SearchSpace> spaces;
    for (const std::string& request : requests) {
        for (Problem problem : problems_in(request)) {
            context.require_support(problem.type);
            problem.count = std::max<int64_t>(bytes / info(problem.type).bytes / problem.length, 2);
            const auto is_same = [&](const SearchSpace& space) { return space.problem == problem.name(); };
            if (std::any_of(spaces.begin(), spaces.end(), is_same)) continue;
            spaces.push_back({problem.name(), candidates_of(problem, context.limits()),
                              [problem](Context& in) { return set_up(in, problem); }});
        }
    }
    return spaces;
}

}  // namespace clw
