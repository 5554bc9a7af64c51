#include <clwire/tune.h>

#include <algorithm>

#include "api/arguments.hpp"
#include "api/guard.hpp"
#include "api/objects.hpp"
#include "blas/search_spaces.hpp"
#include "fft/search_spaces.hpp"

using namespace clw;
using namespace clw::api;

namespace {

// Within a call of the context. FFTs have a problem for every length, so they are tuned only by name.
std::vector<SearchSpace> search_spaces_for(Context& context, std::string_view problems) {
    std::vector<std::string> requests = split_names(problems, ',');
    if (requests.empty()) return blas::search_spaces(context);
    const auto others = std::stable_partition(requests.begin(), requests.end(), names_fft);
    std::vector<SearchSpace> spaces = fft_search_spaces(context, {requests.begin(), others});
    for (SearchSpace& space : selected(blas::search_spaces(context), {others, requests.end()}))
        spaces.push_back(std::move(space));
    return spaces;
}

class TunerObject : public Object {
public:
    static constexpr const char* kind = "a tuner";
    TunerObject(const Object& relative, std::string_view problems, double budget_seconds)
        : Object(relative.context, relative.owner),
          tuner(search_spaces_for(*context, problems), budget_seconds, *tuning_of(*context)) {}
    const char* describe_kind() const override { return kind; }
    Properties properties() const override {
        return {
            {"progress", [this] { return Value(tuner.status().progress); }},
            {"latest", [this] { return Value(tuner.status().latest); }},
            {"report", [this] { return Value(tuner.status().report); }},
            {"file", [this] { return Value(tuning_file(context->device().info).u8string()); }},
            context_property(),
        };
    }

    Tuner tuner;
};

}  // namespace

clw_status clw_tuner_create(clw_handle context, const char* problems, double budget_seconds, clw_handle* tuner) {
    return guard(__func__, [&] {
        const auto owner = find<ContextObject>(context, "context");
        required(tuner, "tuner");
        std::shared_ptr<TunerObject> made;
        owner->context->call(
            [&] { made = std::make_shared<TunerObject>(*owner, problems ? problems : "", budget_seconds); });
        *tuner = add_handle(made);
    });
}

clw_status clw_tuner_step(clw_handle tuner, int32_t* done) {
    return guard(__func__, [&] {
        const auto object = find<TunerObject>(tuner, "tuner");
        required(done, "done");
        object->context->call([&] { *done = object->tuner.step(*object->context); });
    });
}

clw_status clw_tuning_reset(clw_handle context) {
    return guard(__func__, [&] {
        const std::shared_ptr<Context> found = find<ContextObject>(context, "context")->context;
        found->call([&] { reset_tuning(*found); });
    });
}
