// A page of SVG with titles, axes, lines and pictures on it.
#pragma once

#include <cstdio>
#include <iterator>

#include "plot/axis.hpp"

namespace cli {

inline constexpr const char* colours[] = {"#1668b8", "#e0660b", "#1b9150", "#cc2f3d", "#7d4fc2",
                                          "#8a5a2b", "#d650a8", "#555f6b", "#9a9a00", "#0aa5b8"};
inline constexpr int chart_width = 706, chart_height = 378;

using Point = std::pair<double, double>;

// Values in rows from the bottom up. NaN leaves a pixel clear.
struct Picture {
    int width, height;
    std::vector<double> values;
};

// Charts stand one under another, and each is begun with axes().
class Page {
public:
    Page(std::FILE* file, int charts, const std::string& title, const std::string& subtitle);

    void axes(const Axis& x, const Axis& y, const std::string& x_label, const std::string& y_label);
    // Which column of pixels a value falls in.
    double column_of(double x) const;
    // The index picks the colour.
    void line(const std::vector<Point>& points, size_t index) const;
    void legend(const std::vector<std::string>& names) const;
    // Fills the chart, and puts the scale of its colours beside it.
    void picture(const Picture& picture, const Axis& levels, const std::string& label) const;
    void end() const;

private:
    double x_of(double value) const;
    double y_of(double value) const;
    int bottom() const { return top_ + chart_height; }
    void text(double x, double y, const char* attributes, const std::string& words) const;
    void image(const Picture& picture, const Axis& levels, int x, int width) const;

    std::FILE* file_;
    int top_;
    Axis x_{}, y_{};
};

}  // namespace cli
