#include <clwire/context.h>

#include "api/arguments.hpp"
#include "api/guard.hpp"
#include "api/objects.hpp"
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
