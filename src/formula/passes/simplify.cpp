#include "formula/graph/operations.hpp"
#include "formula/graph/primitive.hpp"
#include "formula/passes/passes.hpp"

namespace clw::graph {
namespace {

class Simplifier {
public:
    Value simplest(Value root) {
        for (const Node* node : nodes_of({root}, [&](const Node* known) { return done_.count(known) != 0; })) {
            if (done_.count(node) == 0) done_[node] = rewritten(*node);
        }
        return replaced(root);
    }

private:
    Value replaced(Value x) const {
        Value replacement = done_.at(x.node);
        replacement.result += x.result;
        return replacement;
    }

    Value rewritten(const Node& node) {
        node.graph->locate(node.origin);
        try {
            Values inputs;
            for (const Value input : node.inputs) inputs.push_back(replaced(input));
            const Value same_work = rebuilt(node, inputs, node.numbers);
            const bool is_empty = node.results.size() == 1 && element_count(same_work.shape()) == 0;
            const Value simpler =
                is_empty ? zeros(*node.graph, node.results[0]) : node.primitive->simplified(*same_work.node);
            if (!simpler || simpler == same_work) return done_[same_work.node] = same_work;
            return labelled_as(node, simplest(simpler));
        } catch (const Error& error) {
            node.origin->fail(error);
        }
    }

    std::map<const Node*, Value> done_;
};

}  // namespace

Values simplify(const Values& roots) {
    Simplifier simplifier;
    Values simplest;
    for (const Value root : roots) simplest.push_back(simplifier.simplest(root));
    return simplest;
}

}  // namespace clw::graph
