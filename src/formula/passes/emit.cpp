// Turns a list of kernels into hooks, and hands those to the anchors.
#include <algorithm>

#include "codegen/fold.hpp"
#include "codegen/map.hpp"
#include "codegen/rearrange.hpp"
#include "core/text.hpp"
#include "fft/router.hpp"
#include "formula/graph/primitive.hpp"
#include "formula/passes/dependence.hpp"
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
        // From the transform that is fed by none.
        std::shared_ptr<const Feeder> feeder;
        const Relay scanned;
        for (auto node = kernel.feeders.rbegin(); node != kernel.feeders.rend(); ++node) {
            const Value x{*node};
            if (x.node->as<Transforming>())
                feeder = std::make_shared<const Feeder>(Feeder{transform_of(**node, feeder), {}});
            loads_[x] =
                (feeder ? feeder->results : scanned).hook({x.type(), x.shape(), dense_layout(x.shape()).strides, {}});
        }
        if (!kernel.stages.empty()) return launch_folds(kernel, operands, feeder, scanned);
        if (!kernel.anchor) {
            std::vector<Assignment> assignments;
            for (size_t i = 0; i < operands.size(); ++i)
                assignments.push_back({load_of(kernel.stores[i].value()), store_to(operands[i])});
            return add_map(lowering_.recipe, assignments);
        }
        Anchor::Stores stores(kernel.anchor->results.size());
        for (size_t i = 0; i < operands.size(); ++i)
            stores[kernel.stores[i].path.front().result] = store_along(kernel.stores[i].path, store_to(operands[i]));
        if (const auto* anchor = kernel.anchor->as<Anchor>())
            return anchor->add_kernels(lowering_, *kernel.anchor, loads_of(*kernel.anchor), stores);
        if (const auto* scan = kernel.anchor->as<Scanning>())
            return add_scan(lowering_.recipe,
                            scan->scan_of(lowering_, *kernel.anchor, loads_of(*kernel.anchor), stores));
        Transform transform = transform_of(*kernel.anchor, feeder);
        transform.store = stores[0].value();
        lowering_.routed(lowering_.fft_route,
                         [&] { add_transform(lowering_.recipe, lowering_.backends.fft, transform); });
    }

    Transform transform_of(const Node& node, const std::shared_ptr<const Feeder>& feeder) {
        const auto* fft = node.as<Transforming>();
        const int64_t n = node.numbers[0].whole();
        const LoadHook load = resized(load_of(node.inputs[0]), fft->axis, input_length(fft->kind, n));
        return {fft->kind, fft->axis, n, load, {}, {}, feeder};
    }

    Folding folding_of(const Kernel& kernel) {
        const std::vector<Values>& stages = kernel.stages;
        const Node& first = *stages[0][0].node;
        Folding folding(first.inputs[0].shape(), first.as<Reducing>()->axis);
        for (const Value x : kernel.kept) loads_[x] = folding.keep(load_of(x));
        for (const Values& stage : stages) {
            if (&stage != &stages.front()) folding.begin_stage();
            for (const Value total : stage) {
                if (loads_.count(total) != 0) continue;
                const auto has = [&](int result) {
                    return std::count(stage.begin(), stage.end(), Value{total.node, result}) > 0;
                };
                const Folding::Totals totals =
                    folding.add(total.node->as<Reducing>()->reduction, load_of(total.node->inputs[0]), has(1));
                if (has(0)) loads_[{total.node, 0}] = totals.value;
                if (has(1)) loads_[{total.node, 1}] = totals.position;
            }
            for (const Value x : kernel.settled.empty() ? Values() : kernel.settled[&stage - stages.data()])
                loads_[x] =
                    reshaped(folding.settle(reshaped(load_of(x), without(folding.shape, folding.axis))), x.shape());
        }
        return folding;
    }

    void launch_folds(const Kernel& kernel, const std::vector<Operand>& operands,
                      const std::shared_ptr<const Feeder>& feeder, const Relay& scanned) {
        const Node* scan = feeder || kernel.feeders.empty() ? nullptr : kernel.feeders[0];
        Anchor::Stores of_scan(2);
        Folding folding = folding_of(kernel);
        const Shape rows = without(folding.shape, folding.axis);
        for (size_t i = 0; i < operands.size(); ++i) {
            const Kernel::Store& store = kernel.stores[i];
            if (store.path.front().node == scan) {
                of_scan[1] = store_along(store.path, store_to(operands[i]));
                continue;
            }
            Assignment assignment{load_of(store.path.front()), store_along(store.path, store_to(operands[i]))};
            if (!store.is_map && assignment.load.shape != rows)
                assignment = {reshaped(assignment.load, rows), reshaped(assignment.store, rows)};
            (store.is_map ? folding.maps : folding.results).push_back(assignment);
        }
        if (scan) {
            Scan folded_scan = scan->as<Scanning>()->scan_of(lowering_, *scan, loads_of(*scan), of_scan);
            folded_scan.folding = folding;
            folded_scan.relay = scanned;
            return add_scan(lowering_.recipe, folded_scan);
        }
        if (!feeder) return add_folds(lowering_.recipe, folding);
        lowering_.routed(lowering_.fft_route, [&] {
            add_folded_transform(lowering_.recipe, lowering_.backends.fft, feeder->transform, feeder->results, folding);
        });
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
        const Relay relay;
        Dependents dependents;
        dependents[from] = relay.hook({from.type(), to.shape(), store.steps, {}});
        return relayed(relay, from.type(), {{dependent_load(to, dependents).value(), store}});
    }

    // The hook of an element-wise value that depends on one in `dependents`; none if it does not.
    std::optional<LoadHook> dependent_load(Value x, Dependents& dependents) {
        if (const auto found = dependents.find(x); found != dependents.end()) return found->second;
        bool depends = false;
        if (is_element_wise(x) && stored_.count(x) == 0) {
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
        if (const auto in_memory = stored_.find(x); in_memory != stored_.end())
            return loads_[x] = load_from(in_memory->second);
        const Loads inputs = loads_of(*x.node);
        // A fold that has no kernel is a short one.
        const auto* fold = x.node->as<Reducing>();
        return loads_[x] = fold ? folded(fold->reduction, inputs[0], fold->axis) : combine(*x.node, inputs);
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

void emit(Lowering& lowering, const std::vector<Kernel>& kernels, const std::vector<Operand>& roots, int readings) {
    Emitter emitter(lowering, roots);
    for (int pauses = 0; pauses <= readings; ++pauses) {
        for (const Kernel& kernel : kernels) {
            if (kernel.pauses == pauses) emitter.add(kernel);
        }
        lowering.recipe.condition = -1;
        if (pauses < readings)
            lowering.recipe.add(pause_step("the host reads a length", (roots.end() - readings)[pauses].slot));
    }
    lowering.recipe.route = lowering.fft_route.is_used ? lowering.fft_route.text : lowering.blas_route.text;
}

}  // namespace clw::graph
