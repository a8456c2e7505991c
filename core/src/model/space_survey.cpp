#include "model/space_survey.hpp"

#include "base/run_fault.hpp"
#include "math/trig.hpp"
#include "text/numbers.hpp"

#include <limits>

namespace throng {
namespace {

using measure::Configuration;
using VelocityReader = std::function<Vec2(const AgentRow&)>;

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

/// Null if no column says how agents move. Only a built-in model's heading is sure to be an angle.
VelocityReader velocity_reader(const Model& model) {
    const Names keys = keys_of(model.columns);
    for (const auto& [x_key, y_key] :
         {std::pair("vx", "vy"), std::pair("velocity_x", "velocity_y")}) {
        const auto x = find_name(x_key, keys);
        const auto y = find_name(y_key, keys);
        if (x && y)
            return [x = *x, y = *y](const AgentRow& row) {
                return Vec2{row.columns[x].value_or(unknown), row.columns[y].value_or(unknown)};
            };
    }
    const auto heading = find_name("heading", keys);
    if (!heading || model.source) return nullptr;
    return [column = *heading](const AgentRow& row) {
        return direction_at(row.columns[column].value_or(0) / full_turn);
    };
}

std::vector<Vec2> positions_of(const Simulation& simulation) {
    std::vector<Location> locations;
    simulation.locate(locations);
    std::vector<Vec2> positions(std::min(locations.size(), simulation.agent_count()));
    const Topology topology = simulation.topology();
    for (std::size_t index = 0; index < positions.size(); ++index)
        positions[index] = topology.at_home(locations[index].position);
    return positions;
}

/// Where no column has them, they are the moves of the next step.
std::vector<Vec2> velocities_of(const Model& model, const Simulation& simulation,
                                const Configuration& agents, const std::stop_token& stop) {
    std::vector<Vec2> velocities;
    if (const VelocityReader read = velocity_reader(model)) {
        simulation.for_each_agent([&](const AgentRow& row) { velocities.push_back(read(row)); },
                                  stop);
    } else {
        try {
            if (const auto next = simulation.clone(); next->step(stop))
                velocities = positions_of(*next);
        } catch (const RunFault&) {
            return {};
        }
        for (std::size_t index = 0; index < std::min<std::size_t>(velocities.size(), agents.size());
             ++index)
            velocities[index] = agents.topology.offset(agents.positions[index], velocities[index]);
    }
    if (velocities.size() != agents.size()) velocities.clear();
    return velocities;
}

}  // namespace

void SpaceSurvey::add(const Model& model, const Simulation& simulation,
                      const std::stop_token& stop) {
    Configuration agents{.positions = positions_of(simulation), .topology = simulation.topology()};
    if (agents.size() == 0 || stop.stop_requested()) return;
    if (takes(SpatialChart::VelocityCorrelation)) {
        agents.velocities = velocities_of(model, simulation, agents, stop);
        if (stop.stop_requested()) return;
        velocities_.add(agents.with_known_velocities(), options_.effort);
    }
    if (takes(SpatialChart::PairCorrelation)) pairs_.add(agents, options_.effort);
    if (takes(SpatialChart::NumberFluctuations)) numbers_.add(agents);
    if (takes(SpatialChart::ClusterSizes)) {
        Reading link = options_.link ? options_.link : simulation.reach();
        if (link.value_or(0) <= 0)
            link = first_link_ ? first_link_ : as_rounded(agents.spacing(), 1);
        if (!first_link_) first_link_ = link;
        clusters_.add(agents, link.value_or(1));
    }
}

std::vector<Vec2> SpaceSurvey::curve(SpatialChart chart, Clock clock) const {
    switch (chart) {
        case SpatialChart::VelocityCorrelation: return velocities_.curve();
        case SpatialChart::PairCorrelation: return pairs_.curve();
        case SpatialChart::NumberFluctuations: return numbers_.curve();
        case SpatialChart::MeanSquaredDisplacement: return displacements_.curve(clock);
        case SpatialChart::ClusterSizes: return clusters_.curve();
        case SpatialChart::CorrelationLength: break;
    }
    return {};
}

}  // namespace throng
