#include "models/flock/model.hpp"

#include "math/hasher.hpp"
#include "model/common_settings.hpp"
#include "model/past.hpp"
#include "model/strain.hpp"
#include "models/flock/observation.hpp"
#include "models/flock/parameters.hpp"
#include "steering/settings.hpp"
#include "text/numbers.hpp"

#include <algorithm>
#include <array>

namespace throng {
namespace {

using namespace flock;

enum Field : std::uint8_t { Position, Velocity };

Engine start_engine(const Start& start) {
    const FlockParameters parameters = parameter_table().read(start.parameters);
    if (!start.agents) return {parameters, start.seed};
    std::vector<Boid> boids;
    for (const ListedAgent& agent : *start.agents) {
        boids.push_back({given<Vec2>(agent[Position]).value_or(Vec2{}),
                         given<Vec2>(agent[Velocity]).value_or(Vec2{})});
    }
    return {parameters, boids, start.seed};
}

class FlockSimulation final : public Cloneable<FlockSimulation> {
public:
    explicit FlockSimulation(const Start& start) : engine_(start_engine(start)) {
        engine_.set_obstacles(*scene_of(start));
        if (!start.agents) engine_.clear_obstacles();
    }

    std::size_t checkpoint_bytes() const override { return sizeof(*this) + engine_.state_bytes(); }

    void prepare() const override { engine_.sorted(); }
    bool step(const std::stop_token& stop) override { return engine_.step(stop); }
    void set_parameters(const Values& parameters) override {
        engine_.set_parameters(parameter_table().read(parameters));
    }
    void act(ActionId /*scatter*/) override { engine_.scatter(); }
    void point_at(std::optional<Vec2> pointer) override { engine_.set_pointer(pointer); }
    bool follows_pointer() const override { return engine_.parameters().pointer_weight != 0; }

    std::shared_ptr<const Scene> scene() const override { return engine_.obstacles().scene(); }
    void edit_scene(std::span<const EditScene> edits) override { engine_.edit_obstacles(edits); }

    std::optional<ListedAgent> describe(AgentId id) const override {
        if (id >= agent_count()) return std::nullopt;
        const Boid found = boid(id);
        return ListedAgent{found.position, found.velocity};
    }

    void change(AgentId id, std::size_t field, const FieldValue& value) override {
        Boid changed = boid(id);
        (field == Position ? changed.position : changed.velocity) =
            given<Vec2>(value).value_or(Vec2{});
        engine_.replace(changed);
    }

    std::size_t agent_count() const override { return engine_.boids().size(); }

    std::uint64_t state_hash() const override {
        Hasher hasher = engine_.boids().hashed();
        for (const Vehicle& predator : engine_.predators()) {
            hasher.add(predator.position().x).add(predator.position().y);
            hasher.add(predator.velocity().x).add(predator.velocity().y);
        }
        return hasher.value();
    }

    bool measure(std::span<const MetricId> metrics, std::span<Reading> readings,
                 const std::stop_token& stop) const override {
        Observation observation = Observation::of(engine_, stop);
        metric_table().measure(observation, metrics, readings);
        return !stop.stop_requested();
    }

    bool for_each_agent(FunctionRef<void(const AgentRow&)> visit,
                        const std::stop_token& stop) const override {
        Census census(engine_.sorted(), engine_.conditions(), stop);
        const auto neighbours = census.neighbour_counts();
        if (stop.stop_requested()) return false;
        const SortedBoids& sorted = engine_.sorted();
        for (const std::uint32_t place : sorted.boids.places_by_id()) {
            const Vec2 position = engine_.boids().position_at(sorted.grid.order()[place]);
            const Vec2 velocity = sorted.boids.velocities[place];
            const std::array<Reading, 3> columns{velocity.x, velocity.y, neighbours[place]};
            visit({sorted.boids.ids[place], position, columns});
        }
        return true;
    }

    Topology topology() const override { return motion_topology(engine_.parameters()); }
    std::optional<double> reach() const override { return engine_.parameters().perception_radius; }

    /// Predators are numbered after the boids.
    void locate(std::vector<Location>& all) const override {
        locate_particles(engine_.boids(), all);
        for (const Vehicle& predator : engine_.predators())
            all.push_back({static_cast<AgentId>(all.size()), predator.position()});
    }

    Frame draw(const Values& view_settings, const Past& past) const override {
        return flock::draw(engine_, look_table().read(view_settings), past.trails);
    }

    std::optional<Explanation> explain(AgentId id, Frame& frame) const override {
        if (id >= agent_count()) return std::nullopt;
        return flock::explain(engine_, id, frame);
    }

    Findings examine(const std::stop_token& stop) const override {
        Examination examination{Observation::of(engine_, stop), engine_};
        return ailment_table().examine(examination);
    }

    std::optional<std::string> strain() const override {
        const auto checks = excessive_checks(engine_);
        if (!checks)
            return strain_of_substeps(engine_.substeps(), agent_count(),
                                      "A lower speed or force, or larger radii,");
        return "The boids are so crowded that each must check about " +
               grouped(static_cast<std::int64_t>(*checks / agent_count())) +
               " others in every step. A larger arena, smaller radii or fewer boids would be "
               "faster.";
    }

private:
    Boid boid(AgentId id) const { return engine_.boids()[engine_.boids().place_of(id)]; }

    Engine engine_;
};

}  // namespace

Model flock_model() {
    return {
        .key = "flock",
        .title = "Flock",
        .agent_noun = "boid",
        .revision = 3,
        .parameters = parameter_table().settings(),
        .view_settings = look_table().settings(),
        .metrics = metric_table().metrics(),
        .charts = charts_of(metric_table().metrics()),
        .first_charts = {"polarisation", "nearest_distance"},
        .actions = {scatter_action("Sends every boid away from the flock's centre at top speed.")},
        .columns = {vx_column(),
                    vy_column(),
                    {"neighbours", "Neighbours", "", "How many others it sees."}},
        .ailments = ailment_table().ailments(),
        .agent_fields = {position_field(), steering::velocity_field()},
        .features = {FeatureKind::Obstacle},
        .past_drawn = {.trails = true},
        .start = start_simulation<FlockSimulation>};
}

}  // namespace throng
