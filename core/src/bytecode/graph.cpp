#include "bytecode/graph.hpp"

#include "bytecode/kernel.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace throng::bytecode {
namespace {

bool is_arithmetic(Op op) {
    return op >= Op::Add && op < Op::Chance;
}

Varies variation_of(Op op, Varies of_operands) {
    if (op == Op::State || op == Op::Output || is_over_set(op)) return Varies::ByAgent;
    if (is_of_member(op) || is_set(op)) return Varies::ByPair;
    return is_over_everyone(op) ? Varies::Not : of_operands;
}

}  // namespace

std::optional<double> Graph::constant_in(NodeId id) const {
    const Node& node = nodes_[id];
    return node.op == Op::Constant ? std::optional(std::bit_cast<double>(node.detail))
                                   : std::nullopt;
}

NodeId Graph::constant(double value) {
    // Processors differ in the bits of a NaN.
    if (std::isnan(value)) value = std::numeric_limits<double>::quiet_NaN();
    return intern({.op = Op::Constant, .detail = std::bit_cast<std::uint64_t>(value)});
}

NodeId Graph::make(Op op, std::initializer_list<NodeId> operands, std::uint64_t detail) {
    Node node{.op = op, .detail = detail};
    std::ranges::copy(operands, node.slots.begin());
    return simplified(node);
}

NodeId Graph::simplified(Node node) {
    if (node.op == Op::Other && nodes_[node.slots[0]].varies == Varies::Not) return node.slots[0];
    if (!is_arithmetic(node.op)) return intern(node);

    std::array<double, 3> numbers{};
    std::size_t known = 0;
    for (const NodeId operand : node.operands()) {
        if (const auto number = constant_in(operand)) numbers.at(known++) = *number;
    }
    if (known == node.operands().size()) return constant(work_out(node.op, numbers));
    if (node.op == Op::Select && constant_in(node.slots[0]))
        return node.slots[numbers[0] != 0 ? 1 : 2];
    if (const auto comparison = without_root(node)) return *comparison;
    if (const auto hoisted = of_other_alone(node)) return *hoisted;
    return intern(node);
}

std::optional<NodeId> Graph::without_root(const Node& comparison) {
    if (comparison.op != Op::Less && comparison.op != Op::AtMost) return std::nullopt;
    const bool is_strict = comparison.op == Op::Less;
    for (const std::size_t side : {0, 1}) {
        const Node root = nodes_[comparison.slots.at(side)];
        const NodeId bound = comparison.slots.at(1 - side);
        if (root.op != Op::Sqrt || nodes_[root.slots[0]].op != Op::DistanceSquared ||
            nodes_[bound].varies == Varies::ByPair)
            continue;
        const NodeId square =
            make(is_strict == (side == 0) ? Op::SquareBelow : Op::SquareWithin, {bound});
        return side == 0 ? make(Op::AtMost, {root.slots[0], square})
                         : make(Op::Less, {square, root.slots[0]});
    }
    return std::nullopt;
}

std::optional<NodeId> Graph::of_other_alone(Node node) {
    bool has_other = false;
    for (NodeId& operand : std::span(node.slots).first(node.operands().size())) {
        if (nodes_[operand].varies == Varies::Not) continue;
        if (nodes_[operand].op != Op::Other) return std::nullopt;
        operand = nodes_[operand].slots[0];
        has_other = true;
    }
    return has_other ? std::optional(make(Op::Other, {simplified(node)})) : std::nullopt;
}

NodeId Graph::intern(Node node) {
    const auto [place, is_new] = known_.try_emplace({node.op, node.slots, node.detail}, size());
    if (!is_new) return place->second;
    Varies most = Varies::Not;
    node.sources = {{}, node.op == Op::State, node.op == Op::Chance, is_set(node.op)};
    if (node.op == Op::Input && node.detail < node.sources.inputs.size())
        node.sources.inputs.set(static_cast<std::size_t>(node.detail));
    for (const NodeId operand : node.operands()) {
        most = std::max(most, nodes_[operand].varies);
        node.sources = node.sources | nodes_[operand].sources;
    }
    node.varies = variation_of(node.op, most);
    nodes_.push_back(node);
    return place->second;
}

NodeId Graph::with_member(NodeId value, FunctionRef<NodeId(NodeId)> change) {
    Replacements done;
    return with_member(value, change, done);
}

NodeId Graph::with_member(NodeId value, FunctionRef<NodeId(NodeId)> change, Replacements& done) {
    Node node = nodes_[value];
    if (node.varies != Varies::ByPair) return value;
    if (is_of_member(node.op)) return change(value);
    if (const auto found = done.find(value); found != done.end()) return found->second;
    for (NodeId& operand : std::span(node.slots).first(node.operands().size()))
        operand = with_member(operand, change, done);
    return done[value] = simplified(node);
}

std::vector<NodeId> Graph::substituted(std::span<const NodeId> values, Replacements replacements) {
    const auto replaced = [&](NodeId id) {
        const auto found = replacements.find(id);
        return found != replacements.end() ? found->second : id;
    };
    const std::vector<bool> needed = needed_by(values);
    for (NodeId id = 0; id < needed.size(); ++id) {
        if (!needed[id] || replacements.contains(id)) continue;
        Node node = nodes_[id];
        std::ranges::transform(node.slots, node.slots.begin(), replaced);
        if (node.slots != nodes_[id].slots) replacements[id] = intern(node);
    }
    std::vector<NodeId> results(values.size());
    std::ranges::transform(values, results.begin(), replaced);
    return results;
}

std::vector<bool> Graph::needed_by(std::span<const NodeId> values) const {
    std::vector<bool> needed(size());
    for (const NodeId value : values) needed[value] = true;
    for (NodeId id = size(); id-- > 0;) {
        if (!needed[id]) continue;
        for (const NodeId operand : nodes_[id].operands()) needed[operand] = true;
    }
    return needed;
}

NodeId Graph::search_of(NodeId set) const {
    while (nodes_[set].op == Op::Where) set = nodes_[set].slots[0];
    return set;
}

}  // namespace throng::bytecode
