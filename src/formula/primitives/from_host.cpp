// Small arrays that the host computes from others, in double, and again only when those change. Where they are made of
// numbers alone, that is a table. Else the host waits for them and reads them.
#include <algorithm>

#include "codegen/map.hpp"
#include "core/hash.hpp"
#include "formula/primitives/primitives.hpp"
#include "runtime/transfer.hpp"

namespace clw::graph {
namespace {

// A value as a function of numbers.
struct HostForm {
    std::string name;
    Quantities numbers;
    Tabulate tabulate;
};

// Of work on the inputs and on more numbers, which come first. None unless the host has every input.
std::optional<HostForm> composed(const std::string& name, const Values& inputs, const Quantities& numbers,
                                 const HostWork& work) {
    HostForm whole{name, numbers, nullptr};
    std::vector<HostForm> parts;
    for (const Value input : inputs) {
        const Node& node = *input.node;
        const HostWork own = node.primitive->on_host(node);
        const std::optional<HostForm> part =
            own ? composed(node.primitive->text() + spelled(input.shape()), node.inputs, node.numbers, own)
                : std::nullopt;
        if (!part) return std::nullopt;
        whole.name += "(" + part->name + ")";
        whole.numbers.insert(whole.numbers.end(), part->numbers.begin(), part->numbers.end());
        parts.push_back(*part);
    }
    std::vector<std::pair<size_t, Tabulate>> sources;
    for (const HostForm& part : parts) sources.emplace_back(part.numbers.size(), part.tabulate);
    whole.tabulate = [sources, work, own = numbers.size()](const HostValues& all) {
        std::vector<HostValues> arrays;
        auto next = all.begin() + own;
        for (const auto& [count, tabulate] : sources) {
            arrays.push_back(tabulate({next, next + count}));
            next += count;
        }
        return work(arrays, {all.begin(), all.begin() + own});
    };
    return whole;
}

class FromHost : public View {
public:
    FromHost(std::string name, Type type, HostWork work)
        : name_(std::move(name)), type_(std::move(type)), work_(std::move(work)) {}

    std::string text() const override { return fmt::format("{} {} from the host", name_, info(type_.element).name); }
    Types results(const Node& /*node*/) const override { return {type_}; }
    Path path(const Node& /*node*/, size_t /*input*/, int /*axis*/) const override { return Path::consumed(); }
    bool only_moves(size_t /*input*/) const override { return false; }

    Block in_block(Timing& timing) const override {
        if (timing.result.depends_on_signal)
            fail(CLW_ERROR_FORMULA, "in a stream, {} cannot come from the signal; bind them, or make them of numbers",
                 name_);
        return timing.pointwise();
    }

    LoadHook load(Lowering& lowering, const Node& node, const Loads& inputs) const override {
        Recipe& recipe = lowering.recipe;
        std::vector<Operand> arrays;
        std::vector<int> read, sources;
        for (const LoadHook& input : inputs) {
            arrays.push_back(input.plain && is_dense(input.plain->layout) ? *input.plain : materialise(recipe, input));
            read.push_back(arrays.back().slot);
        }
        for (const Node* source : nodes_of(node.inputs)) {
            if (lowering.inputs.count(source) != 0) sources.push_back(lowering.inputs.at(source).slot);
            for (const Quantity& number : source->numbers) {
                if (!number.is_constant()) sources.push_back(lowering.number(number).slot);
            }
        }
        const Operand table = recipe.own_table(type_.element, type_.shape);
        const auto refill = [=, work = work_, latest = std::make_shared<std::optional<Versions>>()](
                                Context& context, const std::vector<Binding>& bindings) {
            const std::optional<Versions> versions = versions_of(bindings, sources);
            if (versions && versions == *latest) return;
            latest->reset();
            std::vector<HostValues> values;
            for (const Operand& array : arrays) values.push_back(fetched(context, bindings[array.slot], array));
            HostValues results = work(values, {});
            for (Number& result : results) result = overflowed(table.type, result);
            const Bytes bytes = encode(table.type, results);
            upload(context, *bindings[table.slot].storage, 0, bytes.data(), static_cast<int64_t>(bytes.size()));
            *latest = versions;
        };
        recipe.add(host_step(name_ + ", on the host when an array changes", read, refill));
        return load_from(table);
    }

private:
    using Versions = std::vector<std::tuple<uint64_t, int64_t, Number>>;

    // None if one of them may have changed unnoticed.
    static std::optional<Versions> versions_of(const std::vector<Binding>& bindings, const std::vector<int>& slots) {
        Versions versions;
        for (const int slot : slots) {
            const Binding& binding = bindings[slot];
            const std::optional<uint64_t> version = binding.storage ? binding.storage->version.get() : 0;
            if (!version) return std::nullopt;
            versions.emplace_back(*version, binding.offset, binding.number);
        }
        return versions;
    }

    static HostValues fetched(Context& context, const Binding& binding, const Operand& array) {
        const int64_t size = info(array.type).bytes;
        Bytes bytes(element_count(array.layout.shape) * size);
        download(context, *binding.storage, (binding.offset + array.layout.offset) * size, bytes.data(),
                 static_cast<int64_t>(bytes.size()));
        return decode(array.type, bytes);
    }

    std::string name_;
    Type type_;
    HostWork work_;
};

}  // namespace

Value from_host(const std::string& name, const Values& inputs, const Type& type, const HostWork& work) {
    Graph& graph = inputs.front().graph();
    const HostWork located = [work, origin = *graph.origin()](const std::vector<HostValues>& arrays,
                                                              const HostValues& numbers) {
        try {
            return work(arrays, numbers);
        } catch (const Error& error) {
            origin.fail(error);
        }
    };
    const std::optional<HostForm> form = composed(name, inputs, {element_count(type.shape)}, located);
    if (!form) return make<FromHost>(graph, inputs, {}, name, type, located);
    return reshape(refusing_table(graph, name + " " + digest(form->name).substr(0, 16), type.element, form->numbers,
                                  form->tabulate),
                   type.shape);
}

}  // namespace clw::graph
