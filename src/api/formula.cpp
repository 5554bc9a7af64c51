#include "formula/formula.hpp"

#include <clwire/formula.h>

#include "api/arguments.hpp"
#include "api/guard.hpp"
#include "api/objects.hpp"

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
    void set_array(std::string_view name, const std::shared_ptr<const Array>& array) override {
        formula.bind(name, array);
    }

    formula::Formula formula;
};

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
        for (int32_t i = 0; i < count; ++i) {
            if (results[i] != 0) given[i] = array_beside(*object, results[i], "a result");
        }
        std::vector<Array> written;
        object->context->call([&] { written = object->formula.run(*object->context, wanted, given); });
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
