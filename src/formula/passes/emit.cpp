// Turns a list of kernels into hooks, and hands those to the anchors.
#include "codegen/basic_kernels.hpp"
#include "codegen/index_maps.hpp"
#include "core/text.hpp"
#include "formula/graph/primitive.hpp"
#include "formula/passes/passes.hpp"

namespace clw::graph {
namespace {

class Emitter {
public:
    Emitter(Lowering& lowering, const std::vector<Operand>& roots) : lowering_(lowering), roots_(roots) {}

    void add(const Kernel& kernel) {
        Recipe& recipe = lowering_.recipe;
        recipe.condition = kernel.is_needed.is(1) ? -1 : lowering_.condition(kernel.is_needed);
        std::vector<Operand> operands;
        for (const Kernel::Store& store : kernel.stores) {
            const Value x = store.value();
            operands.push_back(store.root < 0 ? recipe.temporary(x.type(), x.shape()) : roots_[store.root]);
        }
        if (element_count(operands[0].layout.shape) > 0) launch(kernel, operands);
        for (size_t i = 0; i < operands.size(); ++i) stored_.emplace(kernel.stores[i].value(), operands[i]);
        loads_.clear();
    }

private:
    void launch(const Kernel& kernel, const std::vector<Operand>& operands) {
        if (!kernel.anchor) return add_map(lowering_.recipe, load_of(kernel.stores[0].value()), store_to(operands[0]));
        Anchor::Stores stores(kernel.anchor->results.size());
        for (size_t i = 0; i < operands.size(); ++i)
            stores[kernel.stores[i].path.front().result] = store_along(kernel.stores[i].path, store_to(operands[i]));
        const auto* anchor = kernel.anchor->as<Anchor>();
        if (kernel.summed.empty())
            return anchor->add_kernels(lowering_, *kernel.anchor, loads_of(*kernel.anchor), stores);
        const Node& feeder = *kernel.summed.front().node;
        const auto to_terms = [&](const StoreHook& sink) { return store_along(kernel.summed, sink); };
        feeder.as<Anchor>()->add_summed(lowering_, feeder, loads_of(feeder), to_terms, *anchor->summed_axis(),
                                        *stores[0]);
    }

    // A hook that takes the values of the path's first, and stores those of its last.
    StoreHook store_along(const Values& path, StoreHook store) {
        for (size_t step = path.size() - 1; step > 0; --step) {
            const Node& node = *path[step].node;
            const bool is_view = node.as<Hooked>()->role() == Hooked::Role::view;
            store = is_view ? through_view(node, store) : through_work(path[step - 1], path[step], store);
        }
        return store;
    }

    StoreHook through_view(const Node& view, const StoreHook& store) {
        StoreHook inverse = view.as<Hooked>()->store(lowering_, view, store);
        inverse.write = [write = inverse.write, label = view.label](KernelWriter& w, const Index& index,
                                                                    const std::string& value) {
            if (!label.empty()) w.mention(label);
            write(w, index, value);
        };
        return inverse;
    }

    using Dependents = std::map<Value, std::optional<LoadHook>>;

    StoreHook through_work(Value from, Value to, const StoreHook& store) {
        const auto current = std::make_shared<std::string>();
        const Space space{from.type(), to.shape(), store.steps, {}};
        Dependents dependents;
        dependents[from] = {space, [current](KernelWriter&, const Index&) { return *current; }};
        const LoadHook result = dependent_load(to, dependents).value();
        return {space, [=](KernelWriter& w, const Index& index, const std::string& value) {
                    *current = value;
                    store.write(w, index, result.read(w, index));
                }};
    }

    // The hook of an element-wise value that depends on one in `dependents`; none if it does not.
    std::optional<LoadHook> dependent_load(Value x, Dependents& dependents) {
        if (const auto found = dependents.find(x); found != dependents.end()) return found->second;
        const auto* hooked = x.node->as<Hooked>();
        bool depends = false;
        if (hooked && hooked->role() == Hooked::Role::element_wise && stored_.count(x) == 0) {
            for (const Value input : x.node->inputs) depends = dependent_load(input, dependents) || depends;
        }
        if (!depends) return dependents[x] = std::nullopt;
        Loads loads;
        for (const Value input : x.node->inputs)
            loads.push_back(dependents[input] ? *dependents[input] : load_of(input));
        return dependents[x] = combine(*x.node, loads);
    }

    LoadHook load_of(Value x) {
        if (const auto found = loads_.find(x); found != loads_.end()) return found->second;
        const auto in_memory = stored_.find(x);
        return loads_[x] =
                   in_memory != stored_.end() ? load_from(in_memory->second) : combine(*x.node, loads_of(*x.node));
    }

    Loads loads_of(const Node& node) {
        Loads loads;
        for (const Value input : node.inputs) loads.push_back(load_of(input));
        return loads;
    }

    // The node's hook from those of its inputs. A value that is read twice at one index is computed once.
    LoadHook combine(const Node& node, Loads loads) {
        const auto* hooked = node.as<Hooked>();
        if (hooked->role() == Hooked::Role::element_wise) {
            for (LoadHook& load : loads) load = clw::broadcast(load, node.results[0].shape);
        }
        LoadHook hook = hooked->load(lowering_, node, loads);
        const auto inner = std::make_shared<const LoadHook>(hook);
        hook.read = [inner, id = std::to_string(++hooks_), label = node.label](KernelWriter& w, const Index& index) {
            std::string value = w.once(id + ":" + join(index, ","), [&] { return inner->read(w, index); });
            if (!label.empty()) w.mention(label);
            return value;
        };
        return hook;
    }

    Lowering& lowering_;
    const std::vector<Operand>& roots_;
    std::map<Value, Operand> stored_;
    std::map<Value, LoadHook> loads_;  // of the kernel in hand
    int hooks_ = 0;
};

}  // namespace

void emit(Lowering& lowering, const std::vector<Kernel>& kernels, const std::vector<Operand>& roots) {
    Emitter emitter(lowering, roots);
    for (const Kernel& kernel : kernels) emitter.add(kernel);
    lowering.recipe.route = lowering.fft_route.is_used ? lowering.fft_route.text : lowering.blas_route.text;
}

}  // namespace clw::graph
