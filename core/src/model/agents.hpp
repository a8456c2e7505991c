#pragma once

#include "base/function_ref.hpp"
#include "base/ids.hpp"
#include "math/rect.hpp"
#include "model/fields.hpp"

#include <throng/edge.hpp>
#include <throng/vec2.hpp>

#include <algorithm>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace throng {

/// How a file spells the target AtPointer.
inline constexpr std::string_view pointer_word = "pointer";

/// One value for each of the model's fields.
using ListedAgent = std::vector<FieldValue>;
using ListedAgents = std::vector<ListedAgent>;

/// Takes away every target that is an agent who has gone.
void forget_absent(std::span<const FieldSpec> fields, ListedAgent& agent,
                   FunctionRef<bool(AgentId)> exists);

// What the window starts new things with.

/// It heads for `other`, if it has a field for that.
ListedAgent new_agent(std::span<const FieldSpec> fields, Vec2 position,
                      std::optional<AgentId> other, Rect stage);
Part new_part(const FieldSpec& field, std::size_t kind, Vec2 position, Rect stage);
Vec2 point_to_head_for(Vec2 from, Rect stage);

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
