#include "experiment/agent_reader.hpp"

#include "base/limits.hpp"
#include "text/numbers.hpp"

#include <array>
#include <map>

namespace throng {

FieldValue read_field(const Field& field, const AgentField& declared) {
    if (!declared.required && field.is_false()) return {};
    switch (declared.kind) {
        case FieldKind::Number: return field.number(declared.limits);
        case FieldKind::Agent: return static_cast<double>(field.whole_number(0, limits::agents));
        case FieldKind::Point:
        case FieldKind::Direction: break;
    }
    return field.point(declared.limits.high);
}

ListedAgent read_agent(const Section& section, const Model& model) {
    ListedAgent agent;
    for (const AgentField& declared : model.agent_fields) {
        const auto field =
            declared.required ? section.require(declared.key) : section.find(declared.key);
        agent.push_back(field ? read_field(*field, declared) : FieldValue());
    }
    return agent;
}

std::shared_ptr<const Network> read_network(const Field& table) {
    static constexpr std::array<std::string_view, 2> keys{"labels", "edges"};
    const Section section(table, keys);
    auto network = std::make_shared<Network>();
    if (const auto labels = section.find("labels")) {
        for (const Field& label : labels->items()) network->labels.push_back(label.text());
    }
    const Field list = section.require("edges");
    const std::vector<Field> rows = list.items();
    if (rows.size() > limits::edges) list.fail("the limit is " + grouped(limits::edges) + " edges");

    std::map<std::pair<std::size_t, std::size_t>, double> weights;
    for (const Field& row : rows) {
        const std::vector<Field> cells = row.items();
        if (cells.size() != 2 && cells.size() != 3)
            row.fail("each edge must be [from, to] or [from, to, weight]");
        const Edge edge{static_cast<std::size_t>(cells[0].whole_number(0, limits::agents - 1)),
                        static_cast<std::size_t>(cells[1].whole_number(0, limits::agents - 1)),
                        cells.size() == 3 ? cells[2].number({-limits::weight, limits::weight}) : 1};
        if (weights.try_emplace({edge.from, edge.to}, edge.weight).first->second != edge.weight) {
            row.fail("this edge was already given, with another weight");
        }
        network->edges.push_back(edge);
    }
    return network;
}

}  // namespace throng
