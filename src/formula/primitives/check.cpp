// A mistake that only the device can find. The kernel leaves a note, and goes on; see runtime/device_checks.hpp.
#include "formula/primitives/primitives.hpp"
#include "runtime/device_checks.hpp"

namespace clw::graph {
namespace {

class Check : public ElementWise {
public:
    explicit Check(std::string its_message) : message(std::move(its_message)) {}

    const std::string message;

    std::string text() const override { return "check " + message; }
    Types results(const Node& node) const override { return shaped(node, common_shape(node)); }

    // What lies beyond a block's end is no mistake.
    Block in_block(Timing& timing) const override {
        const Block fine = timing.giving(broadcast(timing.value(1), timing.pointwise().value.shape()));
        timing.inputs[1].value = masked(fine, 1);
        return timing.pointwise();
    }

    LoadHook load(Lowering& lowering, const Node& node, const Loads& inputs) const override {
        const Parameter words =
            std::make_shared<Argument>(Argument{Argument::Kind::buffer, lowering.device_checks.slot, 0, {}});
        const Parameter first = index_parameter(words_of_a_check * lowering.checks.at(&node));
        return {{inputs[0].type, inputs[0].shape, inputs[0].steps, {}}, [=](KernelWriter& w, const Index& index) {
                    std::string value = inputs[0].read(w, index);
                    w.when("!" + inputs[1].read(w, index), [&] {
                        const std::string row = w.pointer(words, ElementType::i32, true) + " + " + w.argument(first);
                        // The first to find one gives both details, so that they belong together.
                        w.when(fmt::format("atomic_xchg({}, 1) == 0", row), [&] {
                            for (const int detail : {1, 2}) {
                                w.line(fmt::format("atomic_xchg({} + {}, convert_int_sat({}));", row, detail,
                                                   inputs[1 + detail].read(w, index)));
                            }
                        });
                    });
                    return value;
                }};
    }
};

}  // namespace

Value check(Value x, Value fine, const std::array<Value, 2>& details, const std::string& message) {
    return make<Check>(x.graph(), {x, fine, details[0], details[1]}, {}, message);
}

std::optional<std::string> message_of_check(const Node& node) {
    return node.as<Check>() ? std::optional(node.as<Check>()->message) : std::nullopt;
}

}  // namespace clw::graph
