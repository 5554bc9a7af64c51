#include <clwire/context.h>

#include "api/arguments.hpp"
#include "api/guard.hpp"
#include "api/objects.hpp"
#include "checks/known_answers.hpp"
#include "core/text.hpp"
#include "runtime/dependents.hpp"

using namespace clw;
using namespace clw::api;

clw_status clw_open(const char* device, clw_handle* context) {
    return guard(__func__, [&] {
        required(context, "context");
        *context = add_handle(std::make_shared<ContextObject>(choose_device(device ? device : "")));
    });
}

clw_status clw_finish(clw_handle context) {
    return guard(__func__, [&] {
        const std::shared_ptr<Context> found = find<ContextObject>(context, "context")->context;
        found->call([&] { found->finish(); });
    });
}

clw_status clw_cancel(clw_handle context) {
    return guard(__func__, [&] {
        const std::shared_ptr<Context> found = find<ContextObject>(context, "context")->context;
        found->cancel();
        found->attachments().get<Dependents>().tell(Dependents::News::cancelled);
    });
}

clw_status clw_known_answer(clw_handle context, const char* name, double* relative_error) {
    return guard(__func__, [&] {
        const std::shared_ptr<Context> found = find<ContextObject>(context, "context")->context;
        required(relative_error, "relative_error");
        const std::string_view wanted = trim(required_text(name, "name"));
        for (const checks::KnownAnswer& known : checks::known_answers()) {
            if (wanted == known.name) return found->call([&] { *relative_error = known.relative_error(*found); });
        }
        fail(CLW_ERROR_ARGUMENT, "name is \"{}\"; use a line of the context's text \"known_answers\"", wanted);
    });
}
