// Between real values and their keys. It takes only a value's bits, so it needs no fp64.
#include "formula/graph/order.hpp"
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

ElementType key_type(ElementType type) {
    const int64_t bytes = info(type).bytes;
    return bytes == 1   ? ElementType::u8
           : bytes == 2 ? ElementType::u16
           : bytes == 4 ? ElementType::u32
                        : ElementType::u64;
}

std::string sign_bit(ElementType type) {
    return fmt::format("(({})1 << {})", info(key_type(type)).cl_name, 8 * info(type).bytes - 1);
}

class Key : public ElementWise {
public:
    enum class Way { to_key, to_signed_key, back };
    Key(ElementType type, Way way) : type_(type), way_(way) {}

    std::string text() const override { return fmt::format("key {} {}", info(type_).name, static_cast<int>(way_)); }
    Types results(const Node& node) const override {
        return {{way_ == Way::back ? type_ : key_type(type_), common_shape(node)}};
    }
    Block in_block(Timing& timing) const override { return timing.pointwise(); }

    LoadHook load(Lowering& /*lowering*/, const Node& node, const Loads& inputs) const override {
        return {{node.results[0].element, inputs[0].shape, inputs[0].steps, {}},
                [x = inputs[0], key = *this, type = node.results[0].element](KernelWriter& w, const Index& index) {
                    const std::string value = x.read(w, index);
                    if (is_whole(key.type_)) return w.let(type, value + " ^ " + sign_bit(key.type_));
                    return key.way_ == Way::back ? key.floating(w, value) : key.of_floating(w, value);
                }};
    }

private:
    std::string of_floating(KernelWriter& w, const std::string& value) const {
        const ElementType type = key_type(type_);
        const std::string sign = sign_bit(type_),
                          bits = w.let(type, fmt::format("as_{}({})", info(type).cl_name, value));
        const std::string size = w.let(type, bits + " & ~" + sign);
        return w.let(type, fmt::format("{0} > {1} ? ~({2})0 : {3} {4} {5} ? ~{3} : {3} | {5}", size,
                                       is_double(type_) ? "0x7FF0000000000000UL" : "0x7F800000U", info(type).cl_name,
                                       bits, way_ == Way::to_key ? ">" : ">=", sign));
    }

    std::string floating(KernelWriter& w, const std::string& key) const {
        const std::string bits =
            w.let(key_type(type_), fmt::format("{0} >= {1} ? {0} ^ {1} : ~{0}", key, sign_bit(type_)));
        const bool is_imitated = is_double(type_) && !w.limits().fp64;
        return w.let(type_, is_imitated ? bits : fmt::format("as_{}({})", info(type_).cl_name, bits));
    }

    ElementType type_;
    Way way_;
};

}  // namespace

Value key_of(Value x, bool keeps_sign) {
    if (is_unsigned(x.type())) return x;
    return make<Key>(x.graph(), {x}, {}, x.type(), keeps_sign ? Key::Way::to_signed_key : Key::Way::to_key);
}

Value value_of_key(Value key, ElementType type) {
    return is_unsigned(type) ? key : make<Key>(key.graph(), {key}, {}, type, Key::Way::back);
}

}  // namespace clw::graph
