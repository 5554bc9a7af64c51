#include "codegen/function_body.hpp"

#include <fmt/core.h>

#include <cctype>

#include "core/text.hpp"

namespace clw {
namespace {

bool mentions(const std::string& text, const std::string& name) {
    for (size_t at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
        if (std::isdigit(static_cast<unsigned char>(text[at + name.size()])) == 0) return true;
    }
    return false;
}

// How a variable waits in an array for a later loop. The parts of a complex one wait apart.
struct Waiting {
    std::string declaration, put, get;
};

Waiting waiting(const std::string& name, const std::string& type) {
    if (type.back() != '2') {
        return {fmt::format("    {} {}_[STRIP];\n", type, name), fmt::format("    {0}_[l - first_lane] = {0};\n", name),
                fmt::format("    {0} {1} = {1}_[l - first_lane];\n", type, name)};
    }
    return {fmt::format("    {0} {1}_x[STRIP], {1}_y[STRIP];\n", type.substr(0, type.size() - 1), name),
            fmt::format("    {0}_x[l - first_lane] = {0}.x; {0}_y[l - first_lane] = {0}.y;\n", name),
            fmt::format("    {0} {1} = ({0})({1}_x[l - first_lane], {1}_y[l - first_lane]);\n", type, name)};
}

}  // namespace

void FunctionBody::note(const std::string& name, const std::string& cl_type) {
    variables_.push_back({name, cl_type, stretches_.size() - 1});
}

void FunctionBody::call_on_vectors(const std::string& result, const std::string& cl_type, const std::string& function,
                                   const std::vector<std::string>& arguments) {
    const int width = cl_type == "float" ? 16 : 8;
    std::string call;
    std::vector<std::string> vectors;
    for (const std::string& name : arguments) {
        call += fmt::format("    for (int i = lanes; i % {} != 0; ++i) {}_[i] = 1;\n", width, name);
        vectors.push_back(fmt::format("vload{}(i, {}_)", width, name));
    }
    stretches_.push_back(call + fmt::format("    for (int i = 0; i * {0} < lanes; ++i) vstore{0}({1}({2}), i, {3}_);\n",
                                            width, function, join(vectors, ", "), result));
    note(result, cl_type);
    stretches_.emplace_back();
}

std::string FunctionBody::for_lanes() const {
    if (stretches_.size() == 1) return "    for (int l = 0; l < count; ++l) {\n" + once() + "    }\n";
    std::string text;
    std::vector<std::string> stretches = stretches_;
    for (const auto& [name, cl_type, own] : variables_) {
        size_t last = stretches_.size() - 1;
        while (last > own && !mentions(stretches_[last], name)) --last;
        if (last == own && own % 2 == 0) continue;
        const Waiting way = waiting(name, cl_type);
        text += way.declaration;
        for (size_t loop = own + own % 2; loop <= last; loop += 2) {
            if (!mentions(stretches_[loop], name)) continue;
            if (loop > own) stretches[loop].insert(0, way.get);
            if (loop < last) stretches[loop] += way.put;
        }
    }
    text += "    for (int first_lane = 0; first_lane < count; first_lane += STRIP) {\n";
    text += "    const int lanes = min(count - first_lane, STRIP);\n";
    for (size_t i = 0; i < stretches.size(); ++i) {
        text += i % 2 != 0 ? stretches[i]
                           : "    for (int l = first_lane; l < first_lane + lanes; ++l) {\n" + stretches[i] + "    }\n";
    }
    return text + "    }\n";
}

}  // namespace clw
