// A libFuzzer target: any text is parsed, checked, grouped and written as kernels, or refused with an Error.
#include "formula/compile.hpp"

using namespace clw;

namespace {

void compile(const formula::Script& script, Schedule schedule, bool streams) {
    const std::map<std::string, formula::Input> known{
        {"x", graph::Type{ElementType::f32, {3, 64}}},
        {"z", graph::Type{ElementType::iq16, {64}}},
        {"u", graph::Type{ElementType::u16, {2, 1, 64}}},
        {"d", graph::Type{ElementType::f64, {3, 0}}},
        {"n", 4.0},
    };
    Recipe recipe({schedule, 16, 256, 32768, true});
    formula::Request request{{}, {""}};
    std::vector<Operand> operands;
    for (const std::string& name : script.inputs) {
        if (streams && name == "x")
            request.blocks = {
                static_cast<int>(request.inputs.size()), 1, {64, 64, false, false, {}, 50, false, {}, {}}};
        request.inputs.push_back(known.count(name) != 0 ? known.at(name) : formula::Input());
        if (const auto* type = std::get_if<graph::Type>(&request.inputs.back()))
            operands.push_back(recipe.bind(type->element, dense_layout(type->shape)));
    }
    request.inputs.resize(script.inputs.size() + script.states.size());
    request.grades.resize(request.inputs.size());
    const blas::Router products{"native", std::make_shared<Tuning>(), {}, nullptr};
    formula::lower(recipe, *formula::translate(script, request), {{}, products}, operands);
}

}  // namespace

// Whether it compiles on whole arrays. It is then compiled as a stream too.
bool compiles(std::string_view text) {
    bool on_whole_arrays = false;
    try {
        const formula::Script script(text);
        const Schedule schedule = text.size() % 2 == 0 ? Schedule::gpu : Schedule::cpu;
        compile(script, schedule, false);
        on_whole_arrays = true;
        compile(script, schedule, true);
    } catch (const Error& error) {
        if (error.status() == CLW_ERROR_INTERNAL) throw;
    }
    return on_whole_arrays;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    compiles({data, size});
    return 0;
}
