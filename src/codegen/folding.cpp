#include "codegen/folding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "codegen/division.hpp"
#include "core/text.hpp"

namespace clw {
namespace {

// It changes no total. If every term equals it, the first position is the right one.
std::string neutral(KernelWriter& w, Reduction reduction, ElementType type) {
    if (reduction == Reduction::sum) return "0";
    if (reduction == Reduction::product) return constant(type, 1).read(w, {});
    const bool is_min = reduction == Reduction::min;
    if (is_floating(type)) return constant(type, is_min ? INFINITY : -INFINITY).read(w, {});
    return (is_min ? "~" : "") + constant(type, integer_range(type).lowest).read(w, {});
}

// One part of complex terms. Both parts share one read.
LoadHook part_of(const std::shared_ptr<const LoadHook>& terms, const char* part) {
    const ElementType type = info(terms->type).part;
    return {{type, terms->shape, terms->steps, {}}, [=](KernelWriter& w, const Index& index) {
                const std::string key = fmt::format("{}:{}", static_cast<const void*>(terms.get()), join(index, ","));
                return w.let(type, w.once(key, [&] { return terms->read(w, index); }) + part);
            }};
}

}  // namespace

Operation joining(Reduction reduction, ElementType type) {
    if (is_extreme(reduction))
        return {type, fmt::format("$0 {} $1 || $0 != $0 ? $0 : $1", reduction == Reduction::min ? "<" : ">")};
    // Integers of 64 bits wrap, which those with a sign may not.
    if (type == ElementType::i64)
        return {type, fmt::format("(ulong)$0 {} (ulong)$1", reduction == Reduction::sum ? "+" : "*")};
    return reduction == Reduction::sum ? Operation{type, "$0 + $1"} : product(type, type);
}

LoadHook Folding::total(const char* kind, ElementType type, size_t part) const {
    const Shape rows = without(shape, axis);
    return {{type, rows, std::vector<int64_t>(rows.size()), {}},
            [type, text = fmt::format("TOTAL({}{})", kind, part)](KernelWriter& w, const Index&) {
                return w.let(type, text);
            }};
}

// A complex sum is two real ones, which a CPU's compiler can vectorise.
Folding::Totals Folding::add(Reduction reduction, const LoadHook& terms, bool with_position) {
    if (reduction == Reduction::sum && is_complex(terms.type)) {
        const auto shared = std::make_shared<const LoadHook>(terms);
        const LoadHook real = add(reduction, part_of(shared, ".x")).value;
        const Operation paired{terms.type, fmt::format("({})($0, $1)", info(terms.type).cl_name)};
        return {apply(paired, {real, add(reduction, part_of(shared, ".y")).value}), {}};
    }
    Part& part = parts_.emplace_back(Part{reduction, stages_ - 1, terms, {}});
    if (with_position) {
        part.positions = {{ElementType::i64, shape, terms.steps, {}},
                          [axis = axis](KernelWriter&, const Index& index) { return index[axis]; }};
    }
    return {total("t", terms.type, parts_.size() - 1), total("n", ElementType::i64, parts_.size() - 1)};
}

LoadHook Folding::settle(const LoadHook& values) {
    settled_.emplace_back(stages_ - 1, values);
    return total("r", values.type, settled_.size() - 1);
}

void Folding::write_settled(KernelWriter& w, int stage, const Index& row) const {
    for (size_t i = 0; i < settled_.size(); ++i) {
        if (settled_[i].first == stage) w.line(fmt::format("TOTAL(r{}) = {};", i, settled_[i].second.read(w, row)));
    }
}

LoadHook Folding::keep(const LoadHook& values) {
    kept_.push_back(values);
    return {{values.type, values.shape, values.steps, {}},
            [values, is_keeping = is_keeping_, field = fmt::format("kept->k{}", kept_.size() - 1)](KernelWriter& w,
                                                                                                   const Index& index) {
                return *is_keeping ? w.let(values.type, field) : values.read(w, index);
            }};
}

std::string Folding::read_kept(KernelWriter& w, const Index& index) const {
    std::string text;
    for (size_t i = 0; i < kept_.size(); ++i) text += fmt::format(" kept->k{} = {};", i, kept_[i].read(w, index));
    *is_keeping_ = true;
    return text;
}

int64_t Folding::bytes() const {
    int64_t bytes = 0;
    for (const auto& settled : settled_) bytes += info(settled.second.type).bytes;
    for (const LoadHook& values : kept_) bytes += info(values.type).bytes;
    for (const Part& part : parts_)
        bytes += std::max<int64_t>(info(part.terms.type).bytes, 4) + (part.positions ? 8 : 0);
    return bytes;
}

std::string Folding::description() const {
    std::vector<std::string> names;
    for (const Part& part : parts_) {
        const std::string name = fmt::format("{}{}", part.positions ? "arg" : "", name_of(part.reduction));
        if (std::count(names.begin(), names.end(), name) == 0) names.push_back(name);
    }
    return fmt::format("{} of {}{}", join(names, " and "), shape[axis], maps.empty() ? "" : ", then element-wise");
}

// `total` takes in `next`. Where that is known to come later in the row, their positions need no comparing.
void Folding::write_combination(KernelWriter& w, size_t part, const std::string& in_order) const {
    const Reduction reduction = parts_[part].reduction;
    const ElementType type = parts_[part].terms.type;
    const std::string a = w.let(type, fmt::format("total->t{}", part)), b = w.let(type, fmt::format("next->t{}", part));
    if (!parts_[part].positions)
        return w.line(
            fmt::format("total->t{} = {};", part, evaluate(w, joining(reduction, type), {a, b}, {type, type})));
    const Operation beaten{ElementType::i32,
                           fmt::format("($1 {} $0 || $1 != $1) && $0 == $0", reduction == Reduction::min ? "<" : ">")};
    const std::string wins = evaluate(w, beaten, {a, b}, {type, type});
    const std::string loses = evaluate(w, beaten, {b, a}, {type, type});
    const std::string m = w.let("index_t", fmt::format("total->n{}", part));
    const std::string n = w.let("index_t", fmt::format("next->n{}", part));
    const std::string takes = w.let("int", fmt::format("{} | (!{} & !{} & ({} < {}))", wins, in_order, loses, n, m));
    w.line(fmt::format("total->t{0} = {1} ? {2} : {3}; total->n{0} = {1} ? {4} : {5};", part, takes, b, a, n, m));
}

void Folding::write_arithmetic(KernelWriter& w) const {
    std::vector<Field> fields;
    const auto for_parts = [&](const std::string& signature, const std::function<void(size_t, const Part&)>& write) {
        w.procedure(signature, [&] {
            for (size_t i = 0; i < parts_.size(); ++i)
                w.when(fmt::format("stage == {}", parts_[i].stage), [&] { write(i, parts_[i]); });
        });
    };
    for_parts("void clear(PARAMETERS, int stage, tuple_t* total)", [&](size_t i, const Part& part) {
        fields.push_back({info(part.terms.type).cl_name, fmt::format("t{}", i), part.stage});
        w.line(fmt::format("total->t{} = {};", i, neutral(w, part.reduction, part.terms.type)));
        if (!part.positions) return;
        fields.push_back({"index_t", fmt::format("n{}", i), part.stage});
        w.line(fmt::format("total->n{} = 0;", i));
    });
    for (size_t i = 0; i < kept_.size(); ++i)
        fields.push_back({info(kept_[i].type).cl_name, fmt::format("k{}", i), -1});
    for (size_t i = 0; i < settled_.size(); ++i)
        fields.push_back({info(settled_[i].second.type).cl_name, fmt::format("r{}", i), -1});
    define_fields(w, fields);
    for_parts("void combine(int stage, bool in_order, tuple_t* total, const tuple_t* next)",
              [&](size_t i, const Part&) { write_combination(w, i, "in_order"); });
    // Sums follow Kahan, so that their error does not grow with the number of terms.
    for_parts("void accumulate(int stage, tuple_t* total, tuple_t* excess, const tuple_t* next)",
              [&](size_t i, const Part& part) {
                  if (part.reduction != Reduction::sum || !is_native_floating(w.limits(), part.terms.type))
                      return write_combination(w, i, "true");
                  w.line(fmt::format("ADD_COMPENSATED({1}, total->t{0}, excess->t{0}, next->t{0})", i,
                                     info(part.terms.type).cl_name));
              });
}

std::string Folding::read_terms(KernelWriter& w, int stage, const Index& index, const std::string& prefix) const {
    std::string text;
    for (size_t i = 0; i < parts_.size(); ++i) {
        if (parts_[i].stage != stage) continue;
        text += fmt::format(" {}t{} = {};", prefix, i, parts_[i].terms.read(w, index));
        if (const auto& positions = parts_[i].positions)
            text += fmt::format(" {}n{} = {};", prefix, i, positions->read(w, index));
    }
    return text;
}

StoreHook Folding::conclusion() const {
    const std::vector<int64_t> steps = results.empty() ? terms().steps : inserted(results[0].store.steps, axis, 0);
    return {{terms().type, with(shape, axis, 1), steps, {}},
            [results = results, axis = axis](KernelWriter& w, const Index& index, const std::string&) {
                assign(w, results, without(index, axis));
            }};
}

StoreHook Folding::divide(Recipe& recipe, int64_t chunks) {
    shape[axis] = chunks;
    std::vector<Assignment> partials;
    const auto keep = [&](LoadHook& terms, const char* kind, size_t part) {
        const Operand partial = recipe.temporary(terms.type, shape);
        partials.push_back({total(kind, terms.type, part), store_to(partial)});
        terms = load_from(partial);
    };
    for (size_t i = 0; i < parts_.size(); ++i) {
        keep(parts_[i].terms, "t", i);
        if (auto& positions = parts_[i].positions) keep(*positions, "n", i);
    }
    return {{terms().type, shape, terms().steps, {}},
            [partials](KernelWriter& w, const Index& index, const std::string&) { assign(w, partials, index); }};
}

std::vector<Assignment> Folding::store_terms(Recipe& recipe) {
    std::vector<Assignment> assignments;
    for (Part& part : parts_) {
        const Operand all = recipe.temporary(part.terms.type, shape);
        assignments.push_back({part.terms, store_to(all)});
        part.terms = load_from(all);
    }
    return assignments;
}

}  // namespace clw
