#include "formula/formula.hpp"

#include <clwire/formula.h>

#include "api/arguments.hpp"
#include "api/guard.hpp"
#include "api/objects.hpp"
#include "core/text.hpp"
#include "formula/language/catalogue.hpp"

using namespace clw;
using namespace clw::api;

namespace {

class FormulaObject : public Object {
public:
    static constexpr const char* kind = "a formula";
    FormulaObject(const Object& relative, std::string_view text)
        : Object(relative.context, relative.owner), formula(text) {}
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
};

std::string function_text(const char* function, const char* property) {
    const std::string name(trim(function ? function : ""));
    const auto text = [](const std::string& value) { return [value] { return Value(value); }; };
    const std::vector<std::string> names = formula::catalogue().names();
    if (name.empty())
        return as_text(read_property({{"names", text(join(names, ","))}}, required_text(property, "property")));
    const formula::Function* found = formula::catalogue().find(name);
    if (!found) fail(CLW_ERROR_ARGUMENT, "there is no function `{}`{}", name, formula::suggest(name, names));
    std::vector<std::string> arguments;
    for (const formula::Definition::Formal& parameter : found->definition.parameters)
        arguments.push_back(parameter.written);
    const Properties properties{{"subject", text(found->subject)},
                                {"signature", text(found->definition.signature())},
                                {"arguments", text(join(arguments, "\n"))},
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

clw_status clw_formula_reset(clw_handle formula) {
    return guard(__func__, [&] {
        const auto object = find<FormulaObject>(formula, "formula");
        object->context->call([&] { object->formula.reset(); });
    });
}

clw_status clw_function_text(const char* function, const char* property, char* text, int32_t size) {
    return guard(__func__, [&] { give_text(function_text(function, property), text, size); });
}

clw_status clw_function_text_length(const char* function, const char* property, int32_t* length) {
    return guard(__func__, [&] { give_length(function_text(function, property), length); });
}
