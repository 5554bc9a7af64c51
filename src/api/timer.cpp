#include "runtime/timer.hpp"

#include <clwire/timer.h>

#include "api/arguments.hpp"
#include "api/guard.hpp"
#include "api/objects.hpp"

using namespace clw;
using namespace clw::api;

namespace {

class TimerObject : public Object {
public:
    static constexpr const char* kind = "a timer";
    explicit TimerObject(const Object& relative) : Object(relative.context, relative.owner), timer(*context) {}
    const char* describe_kind() const override { return kind; }
    Properties properties() const override { return {context_property()}; }

    const Timer timer;
};

}  // namespace

clw_status clw_timer_start(clw_handle context, clw_handle* timer) {
    return guard(__func__, [&] {
        const auto object = find<ContextObject>(context, "context");
        required(timer, "timer");
        std::shared_ptr<Object> started;
        object->context->call([&] { started = std::make_shared<TimerObject>(*object); });
        *timer = add_handle(started);
    });
}

clw_status clw_timer_read(clw_handle timer, double* seconds) {
    return guard(__func__, [&] {
        const auto object = find<TimerObject>(timer, "timer");
        required(seconds, "seconds");
        object->context->call([&] { *seconds = object->timer.seconds(*object->context); });
    });
}
