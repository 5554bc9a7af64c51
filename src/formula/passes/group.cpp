// Works back from each root to the anchor in whose store hook it can be computed. All else becomes a load hook, unless
// it is costly and would be repeated, or makes a hook too heavy.
#include <algorithm>
#include <tuple>

#include "formula/graph/primitive.hpp"
#include "formula/passes/dependence.hpp"
#include "formula/passes/passes.hpp"

namespace clw::graph {
namespace {

constexpr int argument_weight = 4;

const Hooked* as_view(Value x) {
    const auto* hooked = x.node->as<Hooked>();
    return hooked && hooked->role() == Hooked::Role::view ? hooked : nullptr;
}
bool is_anchor(Value x) { return x.node->as<Hooked>() == nullptr; }

class Grouping {
public:
    explicit Grouping(const Values& roots) : roots_(roots) {
        for (const Value root : roots) ++uses_[root];
        for (const Node* node : nodes_of(roots)) {
            for (const Value input : node->inputs) ++uses_[input];
        }
    }

    // A root that another depends on comes first, and is then read from its own memory. Each pause comes when it must.
    std::vector<Kernel> run(const Quantities& are_needed) {
        const auto outputs = static_cast<int>(are_needed.size()), all = static_cast<int>(roots_.size());
        std::set<std::tuple<int, Value, int>> order;
        for (int root = 0; root < all; ++root) {
            const int pauses = outputs == all    ? 0
                               : root >= outputs ? root - outputs
                                                 : std::max(pauses_before(roots_[root]), are_needed[root].pauses());
            order.emplace(pauses, roots_[root], root);
        }
        for (const auto& [pauses, value, root] : order) {
            pauses_ = pauses;
            if (element_count(roots_[root].shape()) > 0 && placed_roots_.insert(root).second) store(roots_[root], root);
        }
        return std::move(kernels_);
    }

private:
    bool is_stored(Value x) const { return stored_.count(x) != 0; }
    bool is_leaf(Value x) const { return is_stored(x) || is_anchor(x) || x.node->inputs.empty(); }
    // Whether its one user may compute it straight into a store hook.
    bool is_private(Value x) const { return uses_.at(x) == 1 && !is_stored(x); }

    void store(Value x, int root = -1) {
        Kernel kernel;
        kernel.pauses = pauses_;
        const Values path = path_to(x);
        if (path.empty()) {
            load(x);
            kernel.stores.push_back({{x}, root});
        } else {
            kernel.anchor = path.front().node;
            kernel.stores.push_back({path, root});
            load_beside(path);
            store_other_results(kernel, path.front());
            for (const Value input : kernel.anchor->inputs) load(input);
        }
        for (const Kernel::Store& each : kernel.stores) stored_.insert(each.value());
        if (kernel.anchor && kernel.anchor->as<Reducing>()) {
            kernel.anchor = nullptr;
            kernel.stages.emplace_back();
            for (const Kernel::Store& each : kernel.stores) kernel.stages[0].push_back(each.path.front());
        }
        kernels_.push_back(std::move(kernel));
    }

    void store_other_results(Kernel& kernel, Value taken) {
        for (int result = 0; result < static_cast<int>(taken.node->results.size()); ++result) {
            const Value other{taken.node, result};
            if (other == taken || uses_.count(other) == 0 || is_stored(other) || is_under_way(other)) continue;
            const auto root = static_cast<int>(std::find(roots_.begin(), roots_.end(), other) - roots_.begin());
            const bool is_root = root < static_cast<int>(roots_.size()) && placed_roots_.insert(root).second;
            kernel.stores.push_back({{other}, is_root ? root : -1});
        }
    }
    bool is_under_way(Value x) const { return claimed_.count(x) != 0; }

    // The path of Kernel::Store, or none if x is no anchor's.
    Values path_to(Value x) {
        Values path;
        for (Value next = x; producer_for(next); next = producer_for(next)) {
            path.insert(path.begin(), next);
            if (is_anchor(next)) break;
        }
        if (!path.empty()) claimed_.insert(path.front());
        return path;
    }

    // The next value on the way back to an anchor in whose store hook this one can be computed; itself if it is one.
    Value producer_for(Value x) const {
        if (is_stored(x)) return {};
        if (is_anchor(x)) return x;
        if (weight_of(x) > max_weight) return {};
        if (const Hooked* view = as_view(x)) {
            const Value input = x.node->inputs.front();
            return view->is_invertible() && is_private(input) && producer_for(input) ? input : Value();
        }
        // Walks the element-wise nodes of this shape that serve nothing but this one.
        std::map<Value, int> seen;
        for (Values open{x}; !open.empty();) {
            const Value user = open.back();
            open.pop_back();
            for (const Value input : user.node->inputs) {
                if (++seen[input] != uses_.at(input) || is_stored(input) || input.shape() != x.shape()) continue;
                if (is_element_wise(input)) {
                    open.push_back(input);
                } else if (producer_for(input)) {
                    return input;
                }
            }
        }
        return {};
    }

    // Readies what the element-wise work on a path reads besides the path's own values.
    void load_beside(const Values& path) {
        for (size_t step = 1; step < path.size(); ++step) {
            std::map<Value, bool> dependents{{path[step - 1], true}};
            if (is_element_wise(path[step])) load_beside(path[step], dependents);
        }
    }

    bool load_beside(Value x, std::map<Value, bool>& dependents) {
        if (const auto found = dependents.find(x); found != dependents.end()) return found->second;
        bool depends = false;
        if (is_element_wise(x) && !is_stored(x)) {
            for (const Value input : x.node->inputs) depends = load_beside(input, dependents) || depends;
        }
        if (!depends) return dependents[x] = false;
        store_repeated_inputs(x);
        for (const Value input : x.node->inputs) {
            if (!dependents.at(input)) load(input);
        }
        return dependents[x] = true;
    }

    // Stores all that x's load hook cannot compute.
    void load(Value x) {
        if (is_stored(x) || !loaded_.insert(x).second) return;
        if (is_anchor(x)) return store(x);
        store_repeated_inputs(x);
        for (const Value input : x.node->inputs) load(input);
        lighten(x);
    }

    // Costly work is done once where a broadcast or a view would repeat it.
    void store_repeated_inputs(Value x) {
        for (size_t i = 0; i < x.node->inputs.size(); ++i) {
            const Value input = x.node->inputs[i];
            std::set<Value> seen;
            if ((as_view(x) ? as_view(x)->repeats(*x.node, i) : input.shape() != x.shape()) && is_costly(input, seen))
                store(input);
        }
    }

    bool is_costly(Value x, std::set<Value>& seen) const {
        if (is_leaf(x) || !seen.insert(x).second) return false;
        const Values& inputs = x.node->inputs;
        return x.node->as<Hooked>()->is_costly() ||
               std::any_of(inputs.begin(), inputs.end(), [&](Value input) { return is_costly(input, seen); });
    }

    // Stores the heaviest inputs until x's hook is light enough.
    void lighten(Value x) {
        if (weight_of(x) <= max_weight) return;
        Values inputs = x.node->inputs;
        std::stable_sort(inputs.begin(), inputs.end(), [&](Value a, Value b) { return weight_of(a) > weight_of(b); });
        for (const Value input : inputs) {
            if (weight_of(x) > max_weight && !is_leaf(input) && element_count(input.shape()) > 0) store(input);
        }
    }

    int weight_of(Value x) const {
        int weight = 0;
        std::set<Value> seen;
        add_weight(x, seen, weight);
        return weight;
    }

    // Element-wise nodes share their inputs' values. A view reads at an index of its own, and so shares nothing.
    void add_weight(Value x, std::set<Value>& seen, int& weight) const {
        if (weight > max_weight || !seen.insert(x).second) return;
        weight += own_weight(x, is_leaf(x));
        if (is_leaf(x)) return;
        for (const Value input : x.node->inputs) {
            std::set<Value> apart;
            add_weight(input, as_view(x) ? apart : seen, weight);
        }
    }

    const Values& roots_;
    std::map<Value, int> uses_;
    std::set<Value> stored_, loaded_, claimed_;
    std::set<int> placed_roots_;
    int pauses_ = 0;
    std::vector<Kernel> kernels_;
};

// A node is needed in the runs in which something that is needed reads it.
std::map<const Node*, Quantity> needs_of(const Values& roots, const Quantities& are_needed) {
    std::map<const Node*, Quantity> needs;
    for (size_t i = 0; i < roots.size(); ++i)
        needs[roots[i].node] = either(needs[roots[i].node], i < are_needed.size() ? are_needed[i] : 1);
    const std::vector<const Node*> nodes = nodes_of(roots);
    for (auto user = nodes.rbegin(); user != nodes.rend(); ++user) {
        for (size_t i = 0; i < (*user)->inputs.size(); ++i) {
            Quantity& need = needs[(*user)->inputs[i].node];
            need = either(need, both(needs[*user], (*user)->primitive->reads(**user, i)));
        }
    }
    return needs;
}

}  // namespace

int own_weight(Value x, bool is_leaf) {
    if (is_leaf) return argument_weight * (1 + x.rank());
    return as_view(x) ? argument_weight * std::max(2, static_cast<int>(x.node->numbers.size())) : 1;
}

int pauses_before(Value x) {
    int pauses = 0;
    for (const Node* node : nodes_of({x})) {
        for (const Quantity& number : node->numbers) pauses = std::max(pauses, number.pauses());
    }
    return pauses;
}

std::vector<Kernel> group(const Values& roots, const Quantities& are_needed) {
    std::vector<Kernel> kernels = Grouping(roots).run(are_needed);
    const std::map<const Node*, Quantity> needs = needs_of(roots, are_needed);
    for (Kernel& kernel : kernels) {
        kernel.is_needed = 0;
        for (const Kernel::Store& store : kernel.stores)
            kernel.is_needed = either(kernel.is_needed, needs.at(store.value().node));
    }
    return kernels;
}

}  // namespace clw::graph
