// Results as a plot: lines, or a picture for each channel of a spectrogram.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "error.hpp"
#include "output/writer.hpp"
#include "plot/chart.hpp"

namespace cli {
namespace {

constexpr int64_t most_lines = 256, most_pictures = 16;

// What the indices of an axis stand for.
struct Ruler {
    double first = 0, step = 1;
    std::string label = "Index";

    double at(double index) const { return first + step * index; }
};

// Calls visit(index along each of these axes, value) for every element. An axis of -1 has the index 0.
template <class Visit>
void for_each_element(const Result& result, const std::vector<int>& axes, Visit visit) {
    std::vector<int64_t> index(result.shape.size() + 1);
    int64_t picked[3] = {};
    for (int64_t first = 0; first < result.size(); first += elements_at_once) {
        const std::vector<char> bytes = result.read(first, std::min(elements_at_once, result.size() - first), f64);
        for (size_t at = 0; at < bytes.size(); at += sizeof(double)) {
            double value = 0;
            std::memcpy(&value, &bytes[at], sizeof value);
            for (size_t i = 0; i < axes.size(); ++i) picked[i] = index[axes[i] + 1];
            visit(picked, value);
            for (size_t axis = result.shape.size(); axis > 0 && ++index[axis] == result.shape[axis - 1]; --axis)
                index[axis] = 0;
        }
    }
}

// Of the values that share a column of pixels, the lowest and the highest are drawn, so no peak is lost.
struct Extremes {
    Point low{NAN, INFINITY}, high{NAN, -INFINITY};

    void add(double x, double y) {
        if (y <= low.second) low = {x, y};
        if (y >= high.second) high = {x, y};
    }
};

struct Span {
    double low = INFINITY, high = -INFINITY;

    void add(double value) {
        if (!(std::abs(value) < 1e300)) return;
        low = std::min(low, value);
        high = std::max(high, value);
    }
    Axis axis(int intervals, bool widen) const {
        return low <= high ? linear_axis(low, high, intervals, widen) : linear_axis(0, 1, intervals, widen);
    }
};

class SvgWriter : public Writer {
public:
    explicit SvgWriter(const Labels& labels) : labels_(labels) {}

    bool takes_pieces(const Results& /*first*/) const override { return false; }

    void write(std::FILE* file, const Results& results) override {
        std::string subtitle;
        for (const Result* result : results) {
            if (result->type.is_complex()) fail("cannot plot {}; plot its abs(), real() or angle()", result->heading());
            if (result->size() == 0) fail("cannot plot {}, which is empty", result->heading());
            subtitle += (subtitle.empty() ? "" : "; ") + result->heading();
        }
        if (results.size() == 1 && !is_lines(*results[0])) return draw_pictures(file, *results[0], subtitle);
        draw_lines(file, results, subtitle);
    }

private:
    static std::vector<int> long_axes(const Result& result) {
        std::vector<int> axes;
        for (size_t axis = 0; axis < result.shape.size(); ++axis) {
            if (result.shape[axis] > 1) axes.push_back(static_cast<int>(axis));
        }
        return axes;
    }

    // The axis that lines run along, and that which tells them apart.
    static std::vector<int> line_axes(const Result& result) {
        std::vector<int> axes = long_axes(result);
        if (axes.size() == 2 && axes[0] != result.timing.axis) std::swap(axes[0], axes[1]);
        axes.resize(2, -1);
        return axes;
    }

    bool is_lines(const Result& result) const {
        const std::vector<int> axes = line_axes(result);
        if (axes[1] < 0 || long_axes(result).size() > 2) return axes[1] < 0;
        const int64_t count = result.shape[axes[1]];
        return count <= static_cast<int64_t>(std::size(colours)) ||
               (count == labels_.input_channels && count <= most_lines);
    }

    Ruler ruler_of(const Result& result, int axis) const {
        if (labels_.axis && axis + 1 == static_cast<int>(result.shape.size())) return ruler_from(*labels_.axis, result);
        if (axis < 0 || axis != result.timing.axis || result.timing.rate == 0 || result.timing.is_assumed) return {};
        const double duration = result.shape[axis] / result.timing.rate;
        const auto [factor, unit] = duration < 2e-3 ? std::pair(1e6, "µs")
                                    : duration < 1  ? std::pair(1e3, "ms")
                                                    : std::pair(1.0, "s");
        return {0, factor / result.timing.rate, fmt::format("Time ({})", unit)};
    }

    static Ruler ruler_from(const Result& values, const Result& result) {
        if (values.size() != result.rows() || values.columns() != 1 || values.type.is_complex()) {
            fail("--axis needs a real value for each index of the last axis of {}; it names {}", result.heading(),
                 values.heading());
        }
        double ends[2];
        std::memcpy(&ends[0], values.read(0, 1, f64).data(), sizeof(double));
        std::memcpy(&ends[1], values.read(values.size() - 1, 1, f64).data(), sizeof(double));
        const Ruler ruler{ends[0], (ends[1] - ends[0]) / std::max<int64_t>(values.size() - 1, 1), values.name};
        for_each_element(values, {static_cast<int>(values.shape.size()) - 1}, [&](const int64_t* index, double value) {
            if (ruler.step > 0 && std::abs(value - ruler.at(index[0])) <= (ends[1] - ends[0]) / chart_width) return;
            fail("--axis needs values that rise evenly, and those of {} do not", values.name);
        });
        return ruler;
    }

    std::string with_unit(const std::string& name) const {
        return labels_.unit.empty() ? name : fmt::format("{} ({})", name, labels_.unit);
    }

    void draw_lines(std::FILE* file, const Results& results, const std::string& subtitle) const {
        std::vector<std::vector<Extremes>> lines;
        std::vector<std::string> names;
        std::string x_label;
        Span across, up;
        for (const Result* result : results) {
            if (!is_lines(*result)) fail("{} makes a picture, which needs a file of its own", result->heading());
            const std::vector<int> axes = line_axes(*result);
            const Ruler ruler = ruler_of(*result, axes[0]);
            if (!x_label.empty() && ruler.label != x_label) {
                fail("{} and {} do not run along one axis; plot each in a file of its own", results[0]->name,
                     result->name);
            }
            x_label = ruler.label;
            const int64_t length = axes[0] < 0 ? 1 : result->shape[axes[0]];
            const int64_t count = result->size() / length;
            const int64_t columns = std::min<int64_t>(length, chart_width);
            const size_t first = lines.size();
            lines.resize(first + count, std::vector<Extremes>(columns));
            for (int64_t i = 0; i < count; ++i)
                names.push_back(count == 1 ? result->name : fmt::format("{}[{}]", result->name, i));
            for_each_element(*result, axes, [&](const int64_t* index, double value) {
                lines[first + index[1]][index[0] * columns / length].add(ruler.at(index[0]), value);
                up.add(value);
            });
            across.add(ruler.at(0));
            across.add(ruler.at(length - 1));
        }
        Page page(file, 1, labels_.title, subtitle);
        page.axes(across.axis(10, false), up.axis(8, true), x_label, labels_.unit);
        // The first is drawn last, on top.
        for (size_t i = lines.size(); i-- > 0;) draw_line(page, lines[i], i);
        page.legend(labels_.instead_of(names));
        page.end();
    }

    // It breaks where there is nothing but NaN.
    static void draw_line(const Page& page, const std::vector<Extremes>& columns, size_t index) {
        std::vector<Point> points;
        for (const auto& [low, high] : columns) {
            if (std::isnan(low.first)) {
                page.line(std::exchange(points, {}), index);
                continue;
            }
            points.push_back(std::min(low, high));
            if (low != high) points.push_back(std::max(low, high));
        }
        page.line(points, index);
    }

    // A pixel shows the highest of its values.
    void draw_pictures(std::FILE* file, const Result& result, const std::string& subtitle) const {
        std::vector<int> axes = long_axes(result);
        if (axes.size() == 2) axes.insert(axes.begin(), -1);
        const int64_t count = axes[0] < 0 ? 1 : result.shape[axes[0]];
        if (axes.size() > 3 || count > most_pictures) {
            fail("cannot plot {}: a plot has at most {} pictures, of two axes each", result.heading(), most_pictures);
        }
        if (axes[2] == result.timing.axis) std::swap(axes[1], axes[2]);
        const int64_t length = result.shape[axes[1]];
        const int64_t bins = result.shape[axes[2]];
        const auto width = static_cast<int>(std::min<int64_t>(length, chart_width));
        const auto height = static_cast<int>(std::min<int64_t>(bins, chart_height));
        std::vector<Picture> pictures(count, {width, height, std::vector<double>(width * height, NAN)});
        for_each_element(result, axes, [&](const int64_t* index, double value) {
            double& pixel = pictures[index[0]].values[index[2] * height / bins * width + index[1] * width / length];
            pixel = std::fmax(pixel, value);
        });
        std::vector<std::string> names;
        for (int64_t i = 0; i < count; ++i)
            names.push_back(count == 1 ? result.name : fmt::format("{}[{}]", result.name, i));
        names = labels_.instead_of(names);
        const Ruler across = ruler_of(result, axes[1]);
        const Ruler up = ruler_of(result, axes[2]);
        const Axis levels = level_axis(pictures);
        Page page(file, static_cast<int>(count), labels_.title, subtitle);
        for (int64_t i = 0; i < count; ++i) {
            page.axes(linear_axis(across.at(-0.5), across.at(length - 0.5), 10, false),
                      linear_axis(up.at(-0.5), up.at(bins - 0.5), 8, false), across.label, up.label);
            page.picture(pictures[i], levels, with_unit(names[i]));
        }
        page.end();
    }

    // The lowest hundredth, such as the nulls of a spectrum in dB, would take most of the colours.
    static Axis level_axis(const std::vector<Picture>& pictures) {
        std::vector<double> values;
        for (const Picture& picture : pictures) {
            std::copy_if(picture.values.begin(), picture.values.end(), std::back_inserter(values),
                         [](double value) { return std::isfinite(value); });
        }
        std::sort(values.begin(), values.end());
        Span span;
        if (!values.empty()) span.add(values[values.size() / 100]);
        if (!values.empty()) span.add(values.back());
        return span.axis(8, false);
    }

    const Labels& labels_;
};

}  // namespace

std::unique_ptr<Writer> svg_writer(const Labels& labels) { return std::make_unique<SvgWriter>(labels); }

}  // namespace cli
