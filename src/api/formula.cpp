#include "formula/formula.hpp"

#include <clwire/formula.h>

#include <cmath>

#include "api/arguments.hpp"
#include "api/guard.hpp"
#include "api/objects.hpp"
#include "core/text.hpp"
#include "formula/block_runs.hpp"
#include "formula/language/catalogue.hpp"

using namespace clw;
using namespace clw::api;

namespace {

class FormulaObject : public Object {
public:
    static constexpr const char* kind = "a formula";
    FormulaObject(const Object& relative, std::string_view text)
        : Object(relative.context, relative.owner), formula(text), blocks(formula, std::string(text)) {}
    const char* describe_kind() const override { return kind; }

    Properties properties() const override {
        Properties list = formula.properties();
        list.push_back(context_property());
        return list;
    }

    void set(std::string_view name, const Value& value) override { formula.bind(name, number_for(name, value)); }
    void set_array(std::string_view name, const Array& /*array*/, const std::weak_ptr<const Array>& handle) override {
        formula.bind(name, handle);
    }

    formula::Formula formula;
    formula::BlockRuns blocks;
};

std::string function_text(const char* function, const char* property) {
    const std::string name(trim(function ? function : ""));
    const auto text = [](const std::string& value) { return [value] { return Value(value); }; };
    const std::vector<std::string> names = formula::catalogue().names();
    if (name.empty())
        return as_text(read_property({{"names", text(join(names, ","))}}, required_text(property, "property")));
    const formula::Function* found = formula::catalogue().find(name);
    if (!found) fail(CLW_ERROR_ARGUMENT, "there is no function `{}`{}", name, formula::suggest(name, names));
    const Properties properties{{"subject", text(found->subject)},
                                {"signature", text(found->definition.signature())},
                                {"arguments", text(join(found->definition.written(), "\n"))},
                                {"results", text(join(found->results, ","))},
                                {"aliases", text(join(found->aliases, ","))},
                                {"help", text(found->summary)},
                                {"stream", text(found->behaviour)},
                                {"stream_help", text(found->in_stream)},
                                {"example", text(found->example)},
                                {"example_result", text(found->example_result)}};
    return as_text(read_property(properties, required_text(property, "property")));
}

}  // namespace

clw_status clw_formula_create(clw_handle context, const char* text, clw_handle* formula) {
    return guard(__func__, [&] {
        required(formula, "formula");
        *formula = add_handle(
            std::make_shared<FormulaObject>(*find<ContextObject>(context, "context"), required_text(text, "text")));
    });
}

clw_status clw_formula_run(clw_handle formula, const char* names, clw_handle* results, int32_t count) {
    return guard(__func__, [&] {
        const auto object = find<FormulaObject>(formula, "formula");
        const std::vector<std::string> wanted = object->formula.result_names(names ? names : "");
        if (count != static_cast<int32_t>(wanted.size()))
            fail(CLW_ERROR_ARGUMENT, "count is {}, but names asks for {}", count, wanted.size());
        required(results, "results");
        std::vector<std::optional<Array>> given(count);
        std::vector<std::shared_ptr<ArrayObject>> handles(count);
        for (int32_t i = 0; i < count; ++i) {
            if (results[i] == 0) continue;
            given[i] = array_beside(*object, results[i], "a result");
            handles[i] = find<ArrayObject>(results[i], "a result");
        }
        std::vector<Array> written;
        object->context->call([&] {
            written = object->formula.run(*object->context, wanted, given);
            for (int32_t i = 0; i < count; ++i) {
                if (given[i] && written[i].storage != given[i]->storage) handles[i]->take_list(written[i]);
            }
        });
        for (int32_t i = 0; i < count; ++i) {
            if (!given[i]) results[i] = add_array(*object, std::move(written[i]));
        }
    });
}

clw_status clw_formula_run_block(clw_handle formula, const char* input, const char* names, clw_handle* results,
                                 int32_t count) {
    return guard(__func__, [&] {
        const auto object = find<FormulaObject>(formula, "formula");
        const size_t wanted = object->formula.result_names(names ? names : "").size();
        if (count != static_cast<int32_t>(wanted))
            fail(CLW_ERROR_ARGUMENT, "count is {}, but names asks for {}", count, wanted);
        required(results, "results");
        const std::string_view block = trim(input ? input : "");
        std::vector<Array> written;
        object->context->call(
            [&] { written = object->blocks.run(*object->context, block.empty() ? "x" : block, names ? names : ""); });
        for (int32_t i = 0; i < count; ++i) results[i] = add_array(*object, std::move(written[i]));
    });
}

clw_status clw_formula_flush(clw_handle formula, clw_handle* results, int32_t count) {
    return guard(__func__, [&] {
        const auto object = find<FormulaObject>(formula, "formula");
        if (count < 1) fail(CLW_ERROR_ARGUMENT, "count is {}; give that of each block's results", count);
        required(results, "results");
        std::vector<Array> written;
        object->context->call([&] { written = object->blocks.flush(*object->context, count); });
        for (int32_t i = 0; i < count; ++i)
            results[i] = written.empty() ? 0 : add_array(*object, std::move(written[i]));
    });
}

clw_status clw_formula_result_info(clw_handle formula, int32_t index, double dt, double* step, int32_t* time_axis,
                                   int32_t* is_regular) {
    return guard(__func__, [&] {
        const formula::ResultAxes axes = find<FormulaObject>(formula, "formula")->formula.latest_axes(index);
        if (!(dt > 0 && std::isfinite(dt))) fail(CLW_ERROR_ARGUMENT, "dt is {}; use 1 for a step in samples", dt);
        if (step) *step = !std::isfinite(axes.step) ? 0 : axes.is_frequency ? axes.step / dt : axes.step * dt;
        if (time_axis) *time_axis = axes.time_axis;
        if (is_regular) *is_regular = axes.is_regular ? 1 : 0;
    });
}

clw_status clw_formula_reset(clw_handle formula) {
    return guard(__func__, [&] {
        const auto object = find<FormulaObject>(formula, "formula");
        object->context->call([&] {
            object->formula.reset();
            object->blocks.restart();
        });
    });
}

clw_status clw_function_text(const char* function, const char* property, char* text, int32_t size) {
    return guard(__func__, [&] { give_text(function_text(function, property), text, size); });
}

clw_status clw_function_text_length(const char* function, const char* property, int32_t* length) {
    return guard(__func__, [&] { give_length(function_text(function, property), length); });
}
