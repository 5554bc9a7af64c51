#include "codegen/hooks.hpp"

#include <fmt/core.h>

#include "codegen/index_maps.hpp"
#include "codegen/soft_double.hpp"

namespace clw {
namespace {

// An operand's kernel arguments. Of its layout, only a last stride of 1 becomes part of the source.
class Address {
public:
    explicit Address(const Operand& operand)
        : type_(operand.type),
          buffer_(std::make_shared<Argument>(Argument{Argument::Kind::buffer, operand.slot, 0, {}})),
          offset_(
              std::make_shared<Argument>(Argument{Argument::Kind::offset, operand.slot, operand.layout.offset, {}})) {
        for (const int64_t stride : operand.layout.strides) strides_.push_back(index_parameter(stride));
        if (!strides_.empty() && strides_.back()->value == 1) strides_.back() = nullptr;
    }

    std::string element(KernelWriter& writer, const Index& index, bool writable) const {
        std::string text = writer.pointer(buffer_, type_, writable);
        text += "[" + writer.argument(offset_);
        for (size_t axis = 0; axis < index.size(); ++axis) {
            text += " + " + index[axis] + (strides_[axis] ? " * " + writer.argument(strides_[axis]) : "");
        }
        return text + "]";
    }

    // A complex element as a pointer to its two parts, where the kernel wants them apart; else nothing.
    std::optional<std::string> parts(KernelWriter& writer, const Index& index, bool writable) const {
        if (!is_complex(type_) || !writer.parts_apart) return std::nullopt;
        const std::string pointer =
            fmt::format("global {}{}*", writable ? "" : "const ", info(info(type_).part).cl_name);
        return writer.let(pointer, fmt::format("({})&{}", pointer, element(writer, index, writable)));
    }

private:
    ElementType type_;
    Parameter buffer_, offset_;
    std::vector<Parameter> strides_;
};

Space space_of(const Operand& operand) {
    Space space{operand.type, operand.layout.shape, operand.layout.strides, operand};
    for (int64_t& step : space.steps) step = std::abs(step);
    return space;
}

std::vector<LoadHook> broadcast_all(std::vector<LoadHook> hooks, const Shape& shape) {
    for (LoadHook& hook : hooks) hook = broadcast(hook, shape);
    return hooks;
}

// Complex work that treats both parts alike, with no vector in its arithmetic.
Operation by_parts(Operation operation, const std::vector<ElementType>& types) {
    if (!is_complex(operation.type) || operation.expression.find_first_of(".(") != std::string::npos) return operation;
    const auto on = [&](const char* part) {
        std::string text;
        for (const char c : operation.expression) {
            const bool is_operand = !text.empty() && text.back() == '$';
            text += std::string(1, c) + (is_operand && is_complex(types.at(c - '0')) ? part : "");
        }
        return text;
    };
    operation.expression = fmt::format("({})({}, {})", info(operation.type).cl_name, on(".x"), on(".y"));
    return operation;
}

std::string convert_part(const std::string& value, ElementType from, ElementType to) {
    if (from == to) return value;
    if (is_floating(to)) return fmt::format("({}){}", info(to).cl_name, value);
    const std::string saturated = fmt::format("convert_{}_sat({})", info(to).cl_name, value);
    return is_floating(from) ? fmt::format("({})(isnan({}) ? 0 : {})", info(to).cl_name, value, saturated) : saturated;
}

}  // namespace

void assign(KernelWriter& writer, const std::vector<Assignment>& assignments, const Index& index) {
    std::vector<std::string> values;
    for (const Assignment& each : assignments) values.push_back(each.load.read(writer, index));
    for (size_t i = 0; i < values.size(); ++i) assignments[i].store.write(writer, index, values[i]);
}

LoadHook Relay::hook(const Space& space) const {
    return {{space.type, space.shape, space.steps, {}},
            [value = value_](KernelWriter&, const Index&) { return *value; }};
}

StoreHook relayed(const Relay& relay, ElementType type, const std::vector<Assignment>& assignments) {
    const StoreHook& first = assignments.front().store;
    return {{type, first.shape, first.steps, {}}, [=](KernelWriter& w, const Index& index, const std::string& value) {
                relay.hold(value);
                assign(w, assignments, index);
            }};
}

LoadHook load_from(const Operand& operand) {
    return {space_of(operand), [address = Address(operand), type = operand.type](KernelWriter& w, const Index& index) {
                const std::optional<std::string> parts = address.parts(w, index, false);
                return w.let(type, parts ? fmt::format("({0})({1}[0], {1}[1])", info(type).cl_name, *parts)
                                         : address.element(w, index, false));
            }};
}

StoreHook store_to(const Operand& operand) {
    return {space_of(operand),
            [address = Address(operand)](KernelWriter& w, const Index& index, const std::string& value) {
                const std::optional<std::string> parts = address.parts(w, index, true);
                w.line(parts ? fmt::format("{0}[0] = ({1}).x; {0}[1] = ({1}).y;", *parts, value)
                             : address.element(w, index, true) + " = " + value + ";");
            }};
}

LoadHook constant(ElementType type, std::complex<double> value) {
    const Parameter parameter =
        std::make_shared<Argument>(Argument{Argument::Kind::bytes, 0, 0, encode(type, {value})});
    return {{type, {}, {}, {}},
            [=](KernelWriter& w, const Index&) { return w.argument(parameter, info(type).cl_name); }};
}

LoadHook number_from(const Operand& operand) {
    const ElementType type = operand.type;
    const Parameter parameter =
        std::make_shared<Argument>(Argument{Argument::Kind::number, operand.slot, static_cast<int64_t>(type), {}});
    return {{type, {}, {}, {}},
            [=](KernelWriter& w, const Index&) { return w.argument(parameter, info(type).cl_name); }};
}

int fastest_axis(const std::vector<int64_t>& steps) {
    int fastest = rank_of(steps) - 1;
    for (int axis = fastest - 1; axis >= 0; --axis) {
        if (steps[axis] != 0 && (steps[axis] < steps[fastest] || steps[fastest] == 0)) fastest = axis;
    }
    return fastest;
}

int fastest_axis(const Space& space) {
    std::vector<int> axes;
    std::vector<int64_t> steps;
    for (int axis = 0; axis < rank_of(space.shape); ++axis) {
        if (space.shape[axis] == 1) continue;
        axes.push_back(axis);
        steps.push_back(space.steps[axis]);
    }
    return axes.empty() ? rank_of(space.shape) - 1 : axes[fastest_axis(steps)];
}

Operation conversion(ElementType from, ElementType to) {
    const auto part = [&](const char* value) { return convert_part(value, info(from).part, info(to).part); };
    if (!is_complex(to)) return {to, part("$0")};
    return {to, fmt::format("({})({}, {})", info(to).cl_name, part(is_complex(from) ? "$0.x" : "$0"),
                            is_complex(from) ? part("$0.y") : "0")};
}

Operation product(ElementType first, ElementType second) {
    if (!is_complex(first)) return {first, "$0 * $1"};
    if (!is_complex(second)) return {first, fmt::format("({})($0.x * $1, $0.y * $1)", info(first).cl_name)};
    return {first, fmt::format("({})($0.x * $1.x - $0.y * $1.y, $0.x * $1.y + $0.y * $1.x)", info(first).cl_name)};
}

Operation conjugate(ElementType type) { return {type, fmt::format("({})($0.x, -$0.y)", info(type).cl_name)}; }

std::string evaluate(KernelWriter& writer, const Operation& operation, const std::vector<std::string>& values) {
    if (operation.elementary) writer.use_elementary(*operation.elementary);
    std::string text;
    for (size_t i = 0; i < operation.expression.size(); ++i) {
        const char c = operation.expression[i];
        text += c == '$' ? values.at(operation.expression[++i] - '0') : std::string(1, c);
    }
    if (is_floating(operation.type)) text = writer.with_vector_calls(info(operation.type).part, text);
    return writer.let(operation.type, text);
}

std::string evaluate(KernelWriter& writer, const Operation& operation, const std::vector<std::string>& values,
                     const std::vector<ElementType>& types) {
    const Operation own = writer.limits().fp64 ? operation : softened(operation, types);
    return evaluate(writer, writer.parts_apart ? by_parts(own, types) : own, values);
}

LoadHook apply(const Operation& operation, const std::vector<LoadHook>& operands) {
    const LoadHook& first = operands.front();
    return {{operation.type, first.shape, first.steps, {}},
            [operation, hooks = broadcast_all(operands, first.shape)](KernelWriter& w, const Index& index) {
                std::vector<std::string> values;
                std::vector<ElementType> types;
                for (const LoadHook& hook : hooks) {
                    values.push_back(hook.read(w, index));
                    types.push_back(hook.type);
                }
                return evaluate(w, operation, values, types);
            }};
}

StoreHook apply_before(const StoreHook& store, ElementType input, const Operation& operation,
                       const std::vector<LoadHook>& others) {
    return {
        {input, store.shape, store.steps, {}},
        [=, hooks = broadcast_all(others, store.shape)](KernelWriter& w, const Index& index, const std::string& value) {
            std::vector<std::string> values{value};
            for (const LoadHook& hook : hooks) values.push_back(hook.read(w, index));
            store.write(w, index, evaluate(w, operation, values));
        }};
}

LoadHook converted(const LoadHook& load, ElementType type) {
    return load.type == type ? load : apply(conversion(load.type, type), {load});
}

}  // namespace clw
