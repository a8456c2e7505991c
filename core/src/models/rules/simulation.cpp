#include "models/rules/simulation.hpp"

#include "model/past.hpp"
#include "models/rules/observation.hpp"

#include <algorithm>
#include <cmath>

namespace throng::rules {
namespace {

class RulesSimulation final : public Cloneable<RulesSimulation> {
public:
    RulesSimulation(std::shared_ptr<const Rules> rules, const Start& start)
        : engine_(std::move(rules), start) {}

    std::size_t checkpoint_bytes() const override { return sizeof(*this) + engine_.bytes(); }

    void prepare() const override { engine_.sorted(); }
    bool step(const std::stop_token& stop) override { return engine_.step(stop); }
    void set_parameters(const Values& parameters) override { engine_.set_parameters(parameters); }
    void point_at(std::optional<Vec2> pointer) override {
        if (pointer) engine_.point_at(*pointer);
    }
    bool follows_pointer() const override { return rules().uses_pointer; }

    std::optional<std::string> strain() const override {
        if (!engine_.is_strained()) return std::nullopt;
        return "The rules look at a great many pairs of agents. Fewer agents, or a short within(R) "
               "in place of all or others, would be faster.";
    }

    std::optional<ListedAgent> describe(AgentId id) const override {
        if (id >= agent_count()) return std::nullopt;
        const std::uint32_t place = table().place_of(id);
        ListedAgent fields;
        for (const State& state : rules().states) {
            const Vec2 value = value_at(table(), place, state);
            fields.push_back(state.is_vector ? FieldValue(value) : FieldValue(value.x));
        }
        return fields;
    }
    void change(AgentId id, std::size_t field, const FieldValue& value) override {
        if (const auto given = as_value(value))
            engine_.put(table().place_of(id), rules().states[field], *given);
    }

    std::size_t agent_count() const override { return table().count; }

    std::uint64_t state_hash() const override {
        // By name, so that the order of the lines makes no difference.
        std::map<std::string_view, const State*> states;
        for (const State& state : rules().states) states[state.name] = &state;
        Hasher hasher;
        for (const std::uint32_t place : table().places_by_id()) {
            for (const auto& [name, state] : states) {
                for (std::size_t axis = 0; axis < state->components(); ++axis)
                    hasher.add(table().columns[state->column + axis][place]);
            }
        }
        return hasher.value();
    }

    bool measure(std::span<const MetricId> metrics, std::span<Reading> readings,
                 const std::stop_token& stop) const override {
        if (metrics.empty()) return true;
        if (!std::ranges::equal(metrics, measuring_->metrics)) {
            std::vector<NodeId> wanted;
            wanted.reserve(metrics.size());
            for (const MetricId metric : metrics) wanted.push_back(rules().measures[metric].value);
            measuring_->program = Program(rules().graph, wanted);
            measuring_->metrics.assign(metrics.begin(), metrics.end());
        }
        const bytecode::Evaluator* const values = engine_.run(measuring_->program, stop);
        if (values == nullptr) return false;
        std::ranges::transform(measuring_->program.outputs, readings.begin(),
                               [&](bytecode::Slot output) {
                                   const double value = values->uniform(output) + 0.0;
                                   return std::isfinite(value) ? Reading(value) : std::nullopt;
                               });
        return true;
    }

    bool for_each_agent(FunctionRef<void(const AgentRow&)> visit,
                        const std::stop_token& /*stop*/) const override {
        std::vector<Reading> columns;
        for (const std::uint32_t place : table().places_by_id()) {
            columns.clear();
            for (const State& state : std::span(rules().states).subspan(1)) {
                for (std::size_t axis = 0; axis < state.components(); ++axis)
                    columns.emplace_back(table().columns[state.column + axis][place]);
            }
            visit({table().id_at(place), position_at(table(), place), columns});
        }
        return true;
    }

    Topology topology() const override { return engine_.topology(); }
    std::optional<double> reach() const override { return engine_.largest_radius(); }

    void locate(std::vector<Location>& all) const override {
        all.resize(agent_count());
        for (std::uint32_t place = 0; place < all.size(); ++place)
            all[table().id_at(place)] = {table().id_at(place),
                                         drawable(position_at(table(), place))};
    }

    Frame draw(const Values& view_settings, const Past& past) const override {
        return rules::draw(engine_, display_table().read(view_settings), past.trails);
    }

    std::optional<Explanation> explain(AgentId id, Frame& frame) const override {
        return id < agent_count() ? std::optional(rules::explain(engine_, id, frame))
                                  : std::nullopt;
    }

private:
    /// The same metrics are nearly always asked for again.
    struct Measuring {
        std::vector<MetricId> metrics;
        Program program;
    };

    const Rules& rules() const { return engine_.rules(); }
    const bytecode::Table& table() const { return engine_.state(); }

    Engine engine_;
    Scratch<Measuring> measuring_;
};

}  // namespace

std::unique_ptr<Simulation> simulation_of(std::shared_ptr<const Rules> rules, const Start& start) {
    return std::make_unique<RulesSimulation>(std::move(rules), start);
}

}  // namespace throng::rules
