#include "plot/chart.hpp"

#include <fmt/format.h>

#include <cmath>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

#include "text.hpp"

namespace cli {
namespace {

constexpr int page_width = 1000, title_height = 66, chart_pitch = chart_height + 56;
constexpr int left = 84, right = left + chart_width;

std::string escaped(const std::string& text) {
    std::string result;
    for (const char letter : printable(text)) {
        result += letter == '&' ? "&amp;" : letter == '<' ? "&lt;" : letter == '>' ? "&gt;" : std::string(1, letter);
    }
    return result;
}

// From dark blue to yellow, and ever lighter, so that it reads in grey too.
void put_colour(double share, std::vector<unsigned char>& pixels) {
    constexpr double stops[][3] = {{12, 8, 48}, {62, 48, 140}, {32, 130, 145}, {96, 196, 96}, {252, 236, 60}};
    const double place = share * (std::size(stops) - 1);
    const size_t below = std::min(static_cast<size_t>(place), std::size(stops) - 2);
    for (int part = 0; part < 3; ++part) {
        const double low = stops[below][part];
        pixels.push_back(static_cast<unsigned char>(low + (place - below) * (stops[below + 1][part] - low)));
    }
    pixels.push_back(255);
}

std::string png_of(const Picture& picture, const Axis& levels) {
    std::vector<unsigned char> pixels;
    for (int row = picture.height; row-- > 0;) {
        for (int column = 0; column < picture.width; ++column) {
            const double value = picture.values[row * picture.width + column];
            std::isnan(value) ? pixels.resize(pixels.size() + 4) : put_colour(levels.share(value), pixels);
        }
    }
    std::string png;
    const auto append = [](void* target, void* bytes, int count) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(bytes), count);
    };
    if (!stbi_write_png_to_func(append, &png, picture.width, picture.height, 4, pixels.data(), 0))
        throw std::bad_alloc();
    return png;
}

std::string base64(const std::string& bytes) {
    constexpr const char* alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (size_t start = 0; start < bytes.size(); start += 3) {
        const size_t count = std::min<size_t>(3, bytes.size() - start);
        uint32_t bits = 0;
        for (size_t i = 0; i < count; ++i) bits |= static_cast<unsigned char>(bytes[start + i]) << (16 - 8 * i);
        for (size_t i = 0; i < 4; ++i) text += i <= count ? alphabet[bits >> (18 - 6 * i) & 63] : '=';
    }
    return text;
}

}  // namespace

Page::Page(std::FILE* file, int charts, const std::string& title, const std::string& subtitle)
    : file_(file), top_(title_height - chart_pitch) {
    fmt::print(file_,
               "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' width='{0}' "
               "height='{1}' viewBox='0 0 {0} {1}' font-family='Helvetica, Arial, sans-serif' font-size='13' "
               "fill='#222'>\n<title>{2}</title>\n<rect width='{0}' height='{1}' fill='#fff'/>\n",
               page_width, title_height + charts * chart_pitch, escaped(title));
    text(left, 30, "font-size='17' font-weight='bold'", shortened(printable(title), 80));
    text(left, 51, "fill='#555'", subtitle);
}

double Page::x_of(double value) const { return left + chart_width * x_.share(value); }
double Page::y_of(double value) const { return bottom() - chart_height * y_.share(value); }
double Page::column_of(double x) const { return std::floor(x_of(x)); }

void Page::text(double x, double y, const char* attributes, const std::string& words) const {
    fmt::print(file_, "<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, attributes, escaped(words));
}

void Page::axes(const Axis& x, const Axis& y, const std::string& x_label, const std::string& y_label) {
    top_ += chart_pitch;
    x_ = x;
    y_ = y;
    for (const Tick& tick : x_.ticks) {
        fmt::print(file_, "<path d='M{:.1f} {}V{}' stroke='{}'/>\n", x_of(tick.value), top_, bottom() + 3,
                   tick.label.empty() ? "#f0f0f0" : "#ddd");
        if (!tick.label.empty()) text(x_of(tick.value), bottom() + 19, "text-anchor='middle'", tick.label);
    }
    for (const Tick& tick : y_.ticks) {
        fmt::print(file_, "<path d='M{} {:.1f}H{}' stroke='#ddd'/>\n", left - 3, y_of(tick.value), right);
        text(left - 7, y_of(tick.value) + 4.5, "text-anchor='end'", tick.label);
    }
    fmt::print(file_, "<path d='M{} {}H{}V{}H{}z' fill='none' stroke='#777'/>\n", left, top_, right, bottom(), left);
    text((left + right) / 2.0, bottom() + 42, "text-anchor='middle'", x_label);
    text(-(top_ + bottom()) / 2.0, 18, "text-anchor='middle' transform='rotate(-90)'", y_label);
}

void Page::line(const std::vector<Point>& points, size_t index) const {
    if (points.empty()) return;
    const char* colour = colours[index % std::size(colours)];
    if (points.size() == 1) {
        return fmt::print(file_, "<circle cx='{:.1f}' cy='{:.1f}' r='2' fill='{}'/>\n", x_of(points[0].first),
                          y_of(points[0].second), colour);
    }
    fmt::print(file_, "<polyline fill='none' stroke='{}' stroke-linejoin='round' points='", colour);
    for (const auto& [x, y] : points) fmt::print(file_, "{:.1f},{:.1f} ", x_of(x), y_of(y));
    fmt::print(file_, "'/>\n");
}

void Page::legend(const std::vector<std::string>& names) const {
    constexpr size_t most = 16;
    for (size_t i = 0; i < std::min(names.size(), most); ++i) {
        const double y = top_ + 10 + 22.0 * i;
        fmt::print(file_, "<path d='M{} {}h22' stroke='{}' stroke-width='3'/>\n", right + 14, y,
                   colours[i % std::size(colours)]);
        text(right + 42, y + 4.5, "", shortened(names[i], 22));
    }
    if (names.size() > most)
        text(right + 42, top_ + 14.5 + 22.0 * most, "", fmt::format("and {} more", names.size() - most));
}

void Page::image(const Picture& picture, const Axis& levels, int x, int width) const {
    fmt::print(file_,
               "<image x='{}' y='{}' width='{}' height='{}' preserveAspectRatio='none' "
               "image-rendering='optimizeSpeed' style='image-rendering:pixelated' "
               "xlink:href='data:image/png;base64,{}'/>\n",
               x, top_, width, chart_height, base64(png_of(picture, levels)));
}

void Page::picture(const Picture& picture, const Axis& levels, const std::string& label) const {
    image(picture, levels, left, chart_width);
    Picture scale{1, 128, {}};
    for (int i = 0; i < scale.height; ++i)
        scale.values.push_back(levels.low + (levels.high - levels.low) * (i + 0.5) / scale.height);
    image(scale, levels, right + 16, 18);
    for (const Tick& tick : levels.ticks) {
        text(right + 40, bottom() - chart_height * levels.share(tick.value) + 4.5, "", tick.label);
    }
    text(-(top_ + bottom()) / 2.0, right + 130, "text-anchor='middle' transform='rotate(-90)'", shortened(label, 50));
}

void Page::end() const { fmt::print(file_, "</svg>\n"); }

}  // namespace cli
