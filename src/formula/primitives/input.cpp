// An array that each run binds.
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

class Input : public Source {
public:
    Input(std::string name, Type type) : name_(std::move(name)), type_(std::move(type)) {}

    std::string text() const override { return "input " + name_; }
    Types results(const Node& /*node*/) const override { return {type_}; }
    Block in_block(Timing& timing) const override { return timing.pointwise(); }
    LoadHook load(Lowering& lowering, const Node& node, const Loads& /*inputs*/) const override {
        return load_from(lowering.inputs.at(&node));
    }

private:
    std::string name_;
    Type type_;
};

}  // namespace

Value input(Graph& graph, const std::string& name, const Type& type) { return make<Input>(graph, {}, {}, name, type); }

}  // namespace clw::graph
