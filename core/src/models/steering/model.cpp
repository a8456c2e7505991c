#include "models/steering/model.hpp"

#include "drawing/agents_in_frame.hpp"
#include "math/random.hpp"
#include "model/common_settings.hpp"
#include "model/strain.hpp"
#include "models/steering/observation.hpp"

#include <array>

namespace throng {
namespace {

using namespace steering;

enum ColumnIndex : std::uint8_t { Speed = 2, TargetDistance = 3 };

ListedAgents list_vehicles(const Start& start) {
    if (start.agents) return *start.agents;
    const Parameters parameters = parameter_table().read(start.parameters);
    Part contain = plain_behaviour("contain");
    contain.fields.front() = 3.0;
    ListedAgents vehicles(parameters.count, ListedAgent(vehicle_fields().size()));
    for (std::size_t id = 0; id < vehicles.size(); ++id) {
        Random random(start.seed, Purpose("vehicle start"), id);
        const double x = random.between(0.2, 0.8) * parameters.width;
        const double y = random.between(0.2, 0.8) * parameters.height;
        vehicles[id][Position] = Vec2{std::round(x), std::round(y)};
        vehicles[id][Behaviours] = Parts{plain_behaviour("wander"), contain};
    }
    return vehicles;
}

class SteeringSimulation final : public Cloneable<SteeringSimulation> {
public:
    explicit SteeringSimulation(const Start& start)
        : fleet_(parameter_table().read(start.parameters), list_vehicles(start), *scene_of(start),
                 start.seed) {}

    std::size_t checkpoint_bytes() const override { return sizeof(*this) + fleet_.state_bytes(); }

    bool step(const std::stop_token& stop) override { return fleet_.step(stop); }
    void set_parameters(const Values& parameters) override {
        fleet_.set_parameters(parameter_table().read(parameters));
    }
    void point_at(std::optional<Vec2> pointer) override { fleet_.set_pointer(pointer); }
    bool follows_pointer() const override {
        return fleet_.any<Aimed>(
            [](const Aimed& aimed) { return std::holds_alternative<AtPointer>(aimed.target); });
    }
    std::shared_ptr<const Scene> scene() const override { return fleet_.obstacles().scene(); }
    void edit_scene(std::span<const EditScene> edits) override { fleet_.edit_obstacles(edits); }
    std::optional<std::string> strain() const override {
        return strain_of_substeps(fleet_.substeps(), agent_count(), "A lower speed or force");
    }
    std::optional<ListedAgent> describe(AgentId id) const override { return fleet_.describe(id); }
    void change(AgentId id, std::size_t field, const FieldValue& value) override {
        fleet_.change(id, field, value);
    }
    AgentEditor* editor() override { return &fleet_; }
    const AgentEditor* editor() const override { return &fleet_; }

    std::size_t agent_count() const override { return fleet_.members().size(); }

    std::uint64_t state_hash() const override {
        Hasher hasher;
        for (const Member& member : fleet_.members()) {
            hasher.add(std::uint64_t{member.id});
            for (const Vec2 vector : {member.vehicle.position(), member.vehicle.velocity()})
                hasher.add(vector.x).add(vector.y);
        }
        return hasher.value();
    }

    bool measure(std::span<const MetricId> metrics, std::span<Reading> readings,
                 const std::stop_token& /*stop*/) const override {
        metric_table().measure(fleet_, metrics, readings);
        return true;
    }

    bool for_each_agent(FunctionRef<void(const AgentRow&)> visit,
                        const std::stop_token& /*stop*/) const override {
        for (const Member& member : fleet_.members()) {
            const Vec2 velocity = member.vehicle.velocity();
            const std::array<Reading, 4> columns{velocity.x, velocity.y, length(velocity),
                                                 fleet_.target_distance(member)};
            visit({member.id, member.vehicle.position(), columns});
        }
        return true;
    }

    void locate(std::vector<Location>& all) const override {
        all.clear();
        for (const Member& member : fleet_.members())
            all.push_back({member.id, member.vehicle.position()});
    }

    Frame draw(const Values& view_settings, const Past& past) const override {
        return steering::draw(fleet_, look_table().read(view_settings), past);
    }

    std::optional<Explanation> explain(AgentId id, Frame& frame) const override {
        const std::optional<Move> move = fleet_.next_move(id);
        if (!move) return std::nullopt;
        return steering::explain(*move, 4 * agent_size(frame), frame);
    }

private:
    Fleet fleet_;
};

}  // namespace

Model steering_model() {
    // clang-format off
    return {
        .key = "steering",
        .title = "Steering",
        .agent_noun = "vehicle",
        .revision = 2,
        .parameters = parameter_table().settings(),
        .view_settings = look_table().settings(),
        .metrics = metric_table().metrics(),
        .charts = charts_of(metric_table().metrics(), {
            {.key = "speed", .label = "Each speed", .unit = "u/s",
             .help = "Each vehicle's speed.", .content = AgentChart{Speed}},
            {.key = "target_distance", .label = "Each distance to target", .unit = "u",
             .help = "Each vehicle's distance to its target.", .content = AgentChart{TargetDistance}}}),
        .first_charts = {"speed", "target_distance"},
        .columns = {
            vx_column(),
            vy_column(),
            {"speed", "Speed", "u/s", "Along its way."},
            {"target_distance", "Distance to target", "u", "To the first of its targets; empty if it has none."}},
        .agent_fields = vehicle_fields(),
        .features = {FeatureKind::Obstacle},
        .past_drawn = {.trails = true, .paths = true},
        .start = start_simulation<SteeringSimulation>,
        .list_agents = list_vehicles};
    // clang-format on
}

}  // namespace throng
