#include "drawing/agents_in_frame.hpp"

#include <algorithm>

namespace throng {
namespace {

template <class Visit>
void for_each_agent(const Frame& frame, const Visit& visit) {
    for (const Layer& layer : frame.layers) {
        if (layer.role != Layer::Role::Agents) continue;
        const std::vector<Glyph>& glyphs = std::get<Glyphs>(layer.content).items;
        for (AgentId place = 0; place < glyphs.size(); ++place)
            visit(layer.ids.empty() ? place : layer.ids[place], glyphs[place].position);
    }
}

}  // namespace

std::optional<AgentId> agent_near(const Frame& frame, Vec2 point, double reach) {
    std::optional<AgentId> nearest;
    double least = reach * reach;
    for_each_agent(frame, [&](AgentId id, Spot position) {
        const Vec2 offset = frame.origin + position.point() - point;
        if (dot(offset, offset) >= least) return;
        least = dot(offset, offset);
        nearest = id;
    });
    return nearest;
}

std::optional<AgentId> agent_beside(const Frame& frame, std::optional<AgentId> agent, Along way) {
    // Ids are unsigned, so these differences go round.
    const auto distance = [&](AgentId id) -> AgentId {
        return way == Along::Next ? id - (agent ? *agent + 1 : 0) : agent.value_or(0) - 1 - id;
    };
    std::optional<AgentId> found;
    for_each_agent(frame, [&](AgentId id, Spot /*position*/) {
        if (!found || distance(id) < distance(*found)) found = id;
    });
    return found;
}

double agent_size(const Frame& frame) {
    return std::get<Glyphs>(
               std::ranges::find(frame.layers, Layer::Role::Agents, &Layer::role)->content)
        .size;
}

void add_under_agents(Frame& frame, Layer layer) {
    frame.layers.insert(std::ranges::find(frame.layers, Layer::Role::Agents, &Layer::role),
                        std::move(layer));
}

}  // namespace throng
