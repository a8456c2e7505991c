#pragma once

#include "model/setting.hpp"

#include <throng/vec2.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace throng {

class Simulation;

/// A count of time steps since the start.
using Step = std::int64_t;

using MetricId = std::size_t;
using ActionId = std::size_t;

/// A number measured over the whole crowd.
struct Metric {
    std::string_view key;
    std::string_view label;
    std::string_view unit;
    /// Its chart's fixed range; without one, the axis follows the data.
    std::optional<Range> range;
    /// The key of a metric to draw dashed beside it, if any.
    std::string_view reference;
    std::string_view help;
};

/// Something that can be done to a running model.
struct Action {
    std::string_view key;
    std::string_view label;
    /// The letter that does it in the window.
    char shortcut = 0;
    std::string_view help;
};

/// A number that each agent has, beyond its id and position.
struct Column {
    std::string_view key;
    std::string_view help;
};

/// A key of `[[agents]]`.
struct AgentField {
    std::string_view key;
    /// Each coordinate lies within plus or minus this.
    double limit = 0;
    bool required = false;
    std::string_view help;
};

/// One entry of `[[agents]]`: for each of the model's fields, its value if given.
using ListedAgent = std::vector<std::optional<Vec2>>;
using ListedAgents = std::vector<ListedAgent>;

struct Start;

/// All that the lab knows of a model.
struct Model {
    std::string_view key;
    std::string_view title;
    /// Rises whenever a released model's arithmetic changes.
    int revision = 1;

    std::vector<Setting> parameters;
    std::vector<Setting> view_settings;
    std::vector<Metric> metrics;
    /// The keys of the metrics that are charted until the user chooses.
    std::vector<std::string_view> first_charts;
    std::vector<Action> actions;
    std::vector<Column> columns;
    std::vector<AgentField> agent_fields;

    std::unique_ptr<Simulation> (*start)(const Start&) = nullptr;
};

/// Everything that decides a model's state at step 0.
struct Start {
    const Model* model = nullptr;
    std::uint64_t seed = 1;
    Values parameters;
    /// Null unless the experiment lists its agents. Shared, because it can be long.
    std::shared_ptr<const ListedAgents> agents;

    friend bool operator==(const Start& a, const Start& b) {
        const bool same_agents =
            a.agents == b.agents || (a.agents && b.agents && *a.agents == *b.agents);
        return a.model == b.model && a.seed == b.seed && a.parameters == b.parameters &&
               same_agents;
    }
};

/// Every model, in the order in which they are shown.
std::span<const Model* const> all_models();

/// Throws InputError, naming the nearest, if there is none of that name.
const Model& find_model(std::string_view name);

}  // namespace throng
