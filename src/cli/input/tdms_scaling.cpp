// Scale N is described by the properties NI_Scale[N]_..., and reads a source or another scale. The last gives the
// value.
#include "input/tdms_scaling.hpp"

#include <algorithm>
#include <cmath>

#include "error.hpp"
#include "text.hpp"

namespace cli {
namespace {

using Curve = std::function<double(double)>;

// The properties of one scale.
struct ScaleSettings {
    const TdmsProperties& properties;
    std::string prefix;

    double operator[](const std::string& name) const {
        const auto found = properties.numbers.find(prefix + name);
        if (found == properties.numbers.end()) fail("its scale lacks the property {}", in_quotes(prefix + name));
        return found->second;
    }
    std::vector<double> list(const std::string& name, double usual_size) const {
        std::vector<double> values;
        const double size = properties.number(prefix + name + "_Size", usual_size);
        while (values.size() < size) values.push_back((*this)[fmt::format("{}[{}]", name, values.size())]);
        return values;
    }
};

Curve polynomial_curve(const ScaleSettings& scale) {
    return [coefficients = scale.list("Coefficients", 4)](double x) {
        double sum = 0;
        for (auto each = coefficients.rbegin(); each != coefficients.rend(); ++each) sum = sum * x + *each;
        return sum;
    };
}

Curve table_curve(const ScaleSettings& scale) {
    std::vector<double> from = scale.list("Pre_Scaled_Values", 0);
    std::vector<double> to = scale.list("Scaled_Values", 0);
    if (!from.empty() && from.front() > from.back()) {
        std::reverse(from.begin(), from.end());
        std::reverse(to.begin(), to.end());
    }
    const bool rises = std::adjacent_find(from.begin(), from.end(), std::not_fn(std::less<>())) == from.end();
    if (from.size() < 2 || from.size() != to.size() || !rises) fail("the table of its scale is not in order");
    return [from, to](double x) {
        const size_t above = std::upper_bound(from.begin() + 1, from.end() - 1, x) - from.begin();
        const double share = std::clamp((x - from[above - 1]) / (from[above] - from[above - 1]), 0.0, 1.0);
        return to[above - 1] + share * (to[above] - to[above - 1]);
    };
}

// For each bridge, strain = -a r / (gage factor (b + c r)), where r is the output over the excitation.
Curve strain_curve(const ScaleSettings& scale) {
    struct Bridge {
        double code, a, b, c;
    };
    const double poisson = scale["Poisson_Ratio"];
    const double leads = 1 + scale["Lead_Wire_Resistance"] / scale["Gage_Resistance"];
    const Bridge bridges[] = {
        {10183, 1, 1, 0},                                    // full I
        {10184, 2, 1 + poisson, 0},                          // full II
        {10185, 2, 1 + poisson, 1 - poisson},                // full III
        {10188, 4 * leads, 1 + poisson, 2 * (1 - poisson)},  // half I
        {10189, 2 * leads, 1, 0},                            // half II
        {10271, 4 * leads, 1, 2},                            // quarter I
        {10272, 4 * leads, 1, 2},                            // quarter II
    };
    const double gain = scale["Bridge_Shunt_Calibration_Gain_Adjustment"] / scale["Gage_Factor"];
    for (const Bridge& bridge : bridges) {
        if (bridge.code != scale["Configuration"]) continue;
        return
            [bridge, gain, rest = scale["Initial_Bridge_Voltage"], supply = scale["Voltage_Excitation"]](double volts) {
                const double ratio = (volts - rest) / supply;
                return -gain * bridge.a * ratio / (bridge.b + bridge.c * ratio);
            };
    }
    fail("its strain gage has the configuration {}, which clwire does not know", scale["Configuration"]);
}

// What the leads add to a measured resistance.
double lead_ohms(const ScaleSettings& scale, bool by_current) {
    const double wires = scale["Resistance_Configuration"];
    return scale["Lead_Wire_Resistance"] * (wires == 3 ? 1 : wires == 2 && by_current ? 2 : 0);
}

// Callendar-Van Dusen: R / R0 = 1 + A T + B T^2, and below 0 degrees + C (T - 100) T^3. Solved by Newton's method.
Curve rtd_curve(const ScaleSettings& scale) {
    return [a = scale["A"], b = scale["B"], cold = scale["C"], nominal = scale["R0_Nominal_Resistance"],
            current = scale["Current_Excitation"], leads = lead_ohms(scale, true)](double volts) {
        const double rise = (volts / current - leads) / nominal - 1;
        const double c = rise < 0 ? cold : 0;
        double t = 2 * rise / (a + std::sqrt(a * a + 4 * b * rise));
        for (int step = 0; c != 0 && step < 4; ++step) {
            t -= (t * (a + t * (b + c * t * (t - 100))) - rise) / (a + t * (2 * b + c * t * (4 * t - 300)));
        }
        return t;
    };
}

// Steinhart-Hart: 1 / T = A + B ln R + C (ln R)^3.
Curve thermistor_curve(const ScaleSettings& scale) {
    const bool by_current = scale["Excitation_Type"] == 10134;
    return [by_current, a = scale["A"], b = scale["B"], c = scale["C"], supply = scale["Excitation_Value"],
            reference = scale["R1_Reference_Resistance"], leads = lead_ohms(scale, by_current),
            offset = scale["Temperature_Offset"]](double volts) {
        const double ln = std::log((by_current ? volts / supply : reference * volts / (supply - volts)) - leads);
        return 1 / (a + ln * (b + c * ln * ln)) - offset;
    };
}

Curve curve_of(const std::string& type, const ScaleSettings& scale) {
    if (type == "Linear") {
        return [slope = scale["Slope"], intercept = scale["Y_Intercept"]](double x) { return x * slope + intercept; };
    }
    if (type == "Polynomial") return polynomial_curve(scale);
    if (type == "Table") return table_curve(scale);
    if (type == "Strain") return strain_curve(scale);
    if (type == "RTD") return rtd_curve(scale);
    if (type == "Thermistor") return thermistor_curve(scale);
    if (type == "Thermocouple") {
        return thermocouple(scale["Thermocouple_Type"],
                            scale.properties.number(scale.prefix + "Scaling_Direction", 0) == 1);
    }
    if (type == "AdvancedAPI") return [](double x) { return x; };
    fail("it has a scale of the type {}, which clwire does not apply", in_quotes(type));
}

struct ScaleBuilder {
    const TdmsProperties& properties;
    const std::vector<uint32_t>& sources;
    int steps_left = 64;

    TdmsScale source(double number) const {
        const size_t index = std::find(sources.begin(), sources.end(), number) - sources.begin();
        if (index < sources.size()) return [index](const double* values) { return values[index]; };
        if (sources.size() != 1 || (number != 0 && number != tdms_plain_source)) {
            fail("its scale reads the input {}, which the file does not describe", number);
        }
        return [](const double* values) { return values[0]; };
    }

    TdmsScale build(double number) {
        if (--steps_left < 0) fail("its scales read each other without end");
        const std::string type = properties.text(fmt::format("NI_Scale[{}]_Scale_Type", number));
        if (type.empty()) return source(number);
        const ScaleSettings scale{properties, fmt::format("NI_Scale[{}]_{}_", number, type)};
        if (type == "Add" || type == "Subtract") {
            // NI's own readers take the left operand from the right.
            return
                [left = build(scale["Left_Operand_Input_Source"]), right = build(scale["Right_Operand_Input_Source"]),
                 sign = type == "Add" ? 1 : -1](const double* values) { return right(values) + sign * left(values); };
        }
        const Curve curve = curve_of(type, scale);
        const TdmsScale input = build(properties.number(scale.prefix + "Input_Source", tdms_plain_source));
        return [curve, input](const double* values) { return curve(input(values)); };
    }
};

}  // namespace

TdmsScale tdms_scale(const TdmsProperties& properties, const std::vector<uint32_t>& sources) {
    double described = 0;
    for (const auto& [name, text] : properties.texts) {
        const std::vector<std::string> parts = split(name, ']');
        if (!starts_with(name, "NI_Scale[") || parts.back() != "_Scale_Type") continue;
        described = std::max(described, parse_number(parts[0].substr(parts[0].find('[') + 1)).value_or(-1) + 1);
    }
    const double count = properties.number("NI_Number_Of_Scales", described);
    if (!(count >= 1) || properties.text("NI_Scaling_Status") == "scaled") return {};
    if (described == 0 && count == 1 && sources.size() == 1) return {};
    return ScaleBuilder{properties, sources}.build(count - 1);
}

}  // namespace cli
