// A computation as data: arrays made by primitives, and the numbers that the host calculates for them. Equal nodes of a
// graph are one node, so comparing two values compares all that goes into them.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <unordered_map>

#include "core/element_type.hpp"
#include "core/layout.hpp"
#include "formula/syntax/syntax.hpp"

namespace clw::graph {

class Graph;
class Primitive;
struct Node;
struct Calculation;

using Number = std::complex<double>;

// In a shape: a length that differs from one block of a stream to the next. The stream pass leaves none.
constexpr int64_t varies = -1;
bool is_static(const Shape& shape);
// "[3, n]"
std::string spelled(const Shape& shape);
// By NumPy's rule. A clash is an error that names both.
Shape broadcast_shapes(const Shape& a, const Shape& b);

struct Type {
    ElementType element;
    Shape shape;
};
using Types = std::vector<Type>;

// The part of the user's text that a node stands for.
struct Origin {
    formula::Position position;
    std::string function;  // empty for an operator
    std::string place;     // differs between the calls of a function that the user has defined
    std::string callers;   // " (in the call at line 3, column 5)", within such a function

    // The message, with the place before it.
    std::string say(const std::string& message) const;
    [[noreturn]] void fail(const Error& error) const;
};

// One result of a node.
struct Value {
    const Node* node = nullptr;
    int result = 0;

    explicit operator bool() const { return node != nullptr; }
    ElementType type() const;
    const Shape& shape() const;
    int rank() const { return rank_of(shape()); }
    int last_axis() const { return rank() - 1; }
    Graph& graph() const;
};
using Values = std::vector<Value>;

// A number on the host: a constant, or a calculation that each run repeats.
struct Quantity {
    Quantity(int64_t whole = 0) : value(static_cast<double>(whole)) {}
    explicit Quantity(Number number, const Calculation* source = nullptr) : value(number), node(source) {}

    bool is_constant() const { return node == nullptr; }
    bool is(int64_t whole) const { return is_constant() && value == Number(static_cast<double>(whole)); }
    bool is_per_block() const;
    int pauses() const;
    int64_t whole() const { return static_cast<int64_t>(value.real()); }

    Number value;  // in the run that is being planned; NaN while it is per block
    const Calculation* node = nullptr;
};
using Quantities = std::vector<Quantity>;

// Of the values of a node's inputs, in row-major order, and of its numbers.
using HostWork = std::function<HostValues(const std::vector<HostValues>& inputs, const HostValues& numbers)>;

using Arithmetic = Number (*)(const Number* inputs);
constexpr size_t most_operands = 4;

// What nodes and calculations share.
struct Entry {
    Graph* graph = nullptr;
    int id = 0;     // greater than those of all that it depends on
    int depth = 0;  // the most parts of the text on a path to an array that has no inputs
    const Origin* origin = nullptr;
};

struct Node : Entry {
    std::shared_ptr<const Primitive> primitive;  // the operation, with its attributes
    Values inputs;
    Quantities numbers;
    Types results;
    mutable std::string label;  // in the descriptions of kernels

    template <class Kind>
    const Kind* as() const {
        return dynamic_cast<const Kind*>(primitive.get());
    }
};

struct Calculation : Entry {
    enum class Kind {
        given,       // by each run, under the name `text`
        reading,     // from the device, within each run
        length,      // of `array` along `axis`
        arithmetic,  // of the operands
        check,       // fails with `text` where its operand is 0
    } kind = Kind::arithmetic;
    Arithmetic arithmetic = nullptr;
    Quantities operands;
    std::string text;
    Value array;
    int axis = 0;
    Number value;
    bool per_block = false;  // it depends on a length that varies
    int pauses = 0;          // how many numbers a run has read from the device before it is known
};

inline ElementType Value::type() const { return node->results[result].element; }
inline const Shape& Value::shape() const { return node->results[result].shape; }
inline Graph& Value::graph() const { return *node->graph; }
inline bool Quantity::is_per_block() const { return node != nullptr && node->per_block; }
inline int Quantity::pauses() const { return node ? node->pauses : 0; }

inline bool operator==(Value a, Value b) { return a.node == b.node && a.result == b.result; }
inline bool operator!=(Value a, Value b) { return !(a == b); }
inline bool operator<(Value a, Value b) { return std::pair(a.node->id, a.result) < std::pair(b.node->id, b.result); }

// Owns its nodes, and never changes one: a pass adds nodes, and returns new roots.
class Graph {
public:
    Graph() = default;
    Graph(const Graph&) = delete;
    Graph& operator=(const Graph&) = delete;

    // The node's first result. Its types come from the primitive's shape rule.
    Value add(const std::shared_ptr<const Primitive>& primitive, const Values& inputs, const Quantities& numbers = {});
    Quantity add(Calculation calculation);

    // What is added from now on has this origin.
    const Origin* locate(Origin origin) { return origin_ = &origins_.emplace_back(std::move(origin)); }
    void locate(const Origin* origin) { origin_ = origin; }
    const Origin* origin() const { return origin_; }

private:
    Entry next_entry();

    std::deque<Node> nodes_;
    std::deque<Calculation> calculations_;
    std::unordered_map<std::string, const Entry*> known_;
    std::deque<Origin> origins_{Origin{}};
    const Origin* origin_ = &origins_.front();
};

// The same work on other inputs.
Value rebuilt(const Node& node, const Values& inputs, const Quantities& numbers);
// `to` stands for `from`, and takes its label unless it has one.
Value labelled_as(const Node& from, Value to);
// All nodes that the values are computed from, each after its inputs. The search ends at those that are `known`.
std::vector<const Node*> nodes_of(const Values& roots, const std::function<bool(const Node*)>& known = nullptr);

}  // namespace clw::graph
