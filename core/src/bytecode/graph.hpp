#pragma once

#include "base/function_ref.hpp"
#include "bytecode/op.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

namespace throng::bytecode {

using NodeId = std::uint32_t;
inline constexpr NodeId no_node = ~NodeId{0};

enum class Varies : std::uint8_t { Not, ByAgent, ByPair };

/// What a value is worked out from, however indirectly.
struct Sources {
    /// Which of the first inputs.
    std::bitset<8> inputs;
    bool state = false;
    bool chance = false;
    bool set = false;

    friend Sources operator|(Sources a, Sources b) {
        return {a.inputs | b.inputs, a.state || b.state, a.chance || b.chance, a.set || b.set};
    }
};

struct Node {
    Op op = Op::Constant;
    std::array<NodeId, 4> slots{no_node, no_node, no_node, no_node};
    std::uint64_t detail = 0;
    Varies varies = Varies::Not;
    Sources sources;

    std::span<const NodeId> operands() const {
        return {slots.begin(), std::ranges::find(slots, no_node)};
    }
};

/// Arithmetic on agents and pairs of them, with each distinct value once. A node comes after its
/// operands.
class Graph {
public:
    using Replacements = std::map<NodeId, NodeId>;

    const Node& operator[](NodeId id) const { return nodes_[id]; }
    NodeId size() const { return static_cast<NodeId>(nodes_.size()); }
    std::optional<double> constant_in(NodeId id) const;

    NodeId constant(double value);
    /// It may make something simpler that has the same value: arithmetic on constants is done now,
    /// and that on the other agent alone is done once for each agent, and not for each pair.
    NodeId make(Op op, std::initializer_list<NodeId> operands, std::uint64_t detail = 0);

    /// A value of a pair, with each leaf that is of the member put as `change` has it.
    NodeId with_member(NodeId value, FunctionRef<NodeId(NodeId)> change);
    /// The same values, with some nodes in the place of others.
    std::vector<NodeId> substituted(std::span<const NodeId> values, Replacements replacements);
    /// For each node, whether any of these values depends on it.
    std::vector<bool> needed_by(std::span<const NodeId> values) const;
    /// A set without its conditions.
    NodeId search_of(NodeId set) const;

private:
    NodeId simplified(Node node);
    std::optional<NodeId> without_root(const Node& comparison);
    std::optional<NodeId> of_other_alone(Node node);
    NodeId intern(Node node);
    NodeId with_member(NodeId value, FunctionRef<NodeId(NodeId)> change, Replacements& done);

    std::vector<Node> nodes_;
    std::map<std::tuple<Op, std::array<NodeId, 4>, std::uint64_t>, NodeId> known_;
};

}  // namespace throng::bytecode
