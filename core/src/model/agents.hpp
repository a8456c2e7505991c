#pragma once

#include "model/setting.hpp"

#include <throng/edge.hpp>
#include <throng/vec2.hpp>

#include <algorithm>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace throng {

/// Never reused within a run.
using AgentId = std::uint32_t;

enum class FieldKind : std::uint8_t {
    Point,
    /// A vector of which only the angle matters.
    Direction,
    Number,
    /// Another agent's id.
    Agent,
};

/// A key of `[[agents]]`.
struct AgentField {
    std::string_view key;
    std::string_view label;
    std::string_view unit;
    FieldKind kind = FieldKind::Point;
    /// Of a number, or of each coordinate.
    Range limits;
    Range slider;
    bool required = false;
    std::string_view help;
};

/// Empty where the field is not given.
using FieldValue = std::variant<std::monostate, double, Vec2>;

template <class Type>
std::optional<Type> given(const FieldValue& value) {
    const auto* const held = std::get_if<Type>(&value);
    return held != nullptr ? std::optional(*held) : std::nullopt;
}

/// One value for each of the model's fields.
using ListedAgent = std::vector<FieldValue>;
using ListedAgents = std::vector<ListedAgent>;

/// Who is connected to whom, by id.
struct Network {
    /// What an imported list called each node. Empty if it called them by their ids.
    std::vector<std::string> labels;
    std::vector<Edge> edges;

    std::size_t node_count() const {
        std::size_t count = labels.size();
        for (const Edge& edge : edges) count = std::max({count, edge.from + 1, edge.to + 1});
        return count;
    }
    friend bool operator==(const Network&, const Network&) = default;
};

}  // namespace throng
