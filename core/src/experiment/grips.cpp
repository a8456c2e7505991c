#include "experiment/grips.hpp"

namespace throng {
namespace {

constexpr std::size_t most_agents_with_grips = 200;

template <class Visit>
void for_each_point(const Model& model, ChangeAgent& change, const Visit& visit) {
    for_each_leaf(model.agent_fields[change.field], change.value,
                  [&](const FieldSpec& field, FieldValue& value) {
                      auto* const point = std::get_if<Vec2>(&value);
                      if (point != nullptr && (field.kind == FieldKind::Target || field.has_grip))
                          visit(*point);
                      if (auto* const path = std::get_if<Polyline>(&value))
                          std::ranges::for_each(*path, visit);
                  });
}

}  // namespace

std::vector<Grip> grips_of(const Model& model, const Simulation& simulation,
                           std::optional<AgentId> selected) {
    std::vector<AgentId> agents;
    if (simulation.editor() != nullptr && simulation.agent_count() <= most_agents_with_grips) {
        for (const Handle& handle : simulation.editor()->handles()) agents.push_back(handle.id);
    } else if (selected) {
        agents.push_back(*selected);
    }
    std::vector<Grip> grips;
    for (const AgentId agent : agents) {
        ListedAgent fields = simulation.describe(agent).value_or(ListedAgent());
        for (std::size_t index = 0; index < fields.size(); ++index) {
            const auto field =
                std::make_shared<ChangeAgent>(ChangeAgent{agent, index, std::move(fields[index])});
            for_each_point(model, *field, [&](Vec2 point) { grips.push_back({point, field}); });
        }
    }
    return grips;
}

std::vector<ChangeAgent> drag_grips(const Model& model, std::span<const Grip> grips, Vec2 from,
                                    Vec2 to) {
    std::vector<ChangeAgent> changes;
    const ChangeAgent* last = nullptr;
    for (const Grip& grip : grips) {
        if (grip.position != from || grip.field.get() == last) continue;
        last = grip.field.get();
        for_each_point(model, changes.emplace_back(*last), [&](Vec2& point) {
            if (point == from) point = to;
        });
    }
    return changes;
}

}  // namespace throng
