#include "model/agents.hpp"

#include "math/trig.hpp"

namespace throng {
namespace {

Vec2 to_whole(Vec2 point) {
    return {std::round(point.x) + 0.0, std::round(point.y) + 0.0};
}

}  // namespace

bool operator==(const Part& a, const Part& b) {
    return a.kind == b.kind && a.fields == b.fields;
}

void forget_absent(std::span<const FieldSpec> fields, ListedAgent& agent,
                   FunctionRef<bool(AgentId)> exists) {
    for_each_leaf(fields, agent, [&](const FieldSpec& field, FieldValue& value) {
        const auto other = given<double>(value);
        if (may_name_an_agent(field) && other && !exists(static_cast<AgentId>(*other))) value = {};
    });
}

Vec2 point_to_head_for(Vec2 from, Rect stage) {
    const double reach = 0.3 * std::min(stage.size().x, stage.size().y);
    const Vec2 inward = unit(stage.centre() - from);
    return to_whole(from + (inward == Vec2{} ? Vec2{1, 0} : inward) * reach);
}

Part new_part(const FieldSpec& field, std::size_t kind, Vec2 position, Rect stage) {
    Part part{kind};
    for (const FieldSpec& inner : field.part_kinds[kind].fields) {
        FieldValue& value = part.fields.emplace_back();
        if (inner.initial) value = *inner.initial;
        if (inner.kind == FieldKind::Target) value = point_to_head_for(position, stage);
        if (inner.kind != FieldKind::Path) continue;
        Polyline& path = value.emplace<Polyline>();
        for (const double turns : {0.0, 0.2, 0.4, 0.6, 0.8}) {
            const Vec2 way = direction_at(turns) * 0.3;
            path.push_back(
                to_whole(stage.centre() + Vec2{way.x * stage.size().x, way.y * stage.size().y}));
        }
    }
    return part;
}

ListedAgent new_agent(std::span<const FieldSpec> fields, Vec2 position,
                      std::optional<AgentId> other, Rect stage) {
    ListedAgent agent(fields.size());
    agent.front() = position;
    for (std::size_t index = 0; index < fields.size(); ++index) {
        const FieldSpec& field = fields[index];
        if (field.kind == FieldKind::Agent && other) agent[index] = static_cast<double>(*other);
        if (field.kind == FieldKind::Parts && field.initial)
            agent[index] =
                Parts{new_part(field, static_cast<std::size_t>(*field.initial), position, stage)};
    }
    return agent;
}

}  // namespace throng
