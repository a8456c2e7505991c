#include "models/pursuit/model.hpp"

#include "base/limits.hpp"
#include "math/hasher.hpp"
#include "model/common_settings.hpp"
#include "models/pursuit/observation.hpp"
#include "models/pursuit/parameters.hpp"

#include <array>

namespace throng {
namespace {

using namespace pursuit;

enum Field : std::uint8_t { Position, Target, Speed, Heading, MaxTurn, FieldCount };
enum ColumnIndex : std::uint8_t { Gap = 2, Distance = 3 };

Runner to_runner(const ListedAgent& agent) {
    const auto target = given<double>(agent[Target]);
    return {given<Vec2>(agent[Position]).value_or(Vec2{}),
            target ? std::optional(static_cast<std::size_t>(*target)) : std::nullopt,
            given<Vec2>(agent[Heading]).value_or(Vec2{}), given<double>(agent[Speed]),
            given<double>(agent[MaxTurn])};
}

ListedAgent to_listed(const Runner& runner) {
    ListedAgent agent(FieldCount);
    agent[Position] = runner.position;
    if (runner.target) agent[Target] = static_cast<double>(*runner.target);
    if (runner.speed) agent[Speed] = *runner.speed;
    if (runner.heading != Vec2{}) agent[Heading] = runner.heading;
    if (runner.max_turn) agent[MaxTurn] = *runner.max_turn;
    return agent;
}

ListedAgents list_runners(const Start& start) {
    if (start.agents) return *start.agents;
    ListedAgents agents;
    for (const Runner& runner : ring_of(parameter_table().read(start.parameters)))
        agents.push_back(to_listed(runner));
    return agents;
}

Pursuit start_pursuit(const Start& start) {
    std::vector<Runner> runners;
    for (const ListedAgent& agent : list_runners(start)) runners.push_back(to_runner(agent));
    return {parameter_table().read(start.parameters), runners};
}

class PursuitSimulation final : public Cloneable<PursuitSimulation>, private AgentEditor {
public:
    explicit PursuitSimulation(const Start& start)
        : pursuit_(start_pursuit(start)),
          parameters_(parameter_table().read(start.parameters)),
          placed_at_(pursuit_.next_id(), -1) {
        if (pursuit_.next_id() > 0) ground_ = Rect::at(pursuit_.runner(0).position);
        adopt_forecast();
        cover_ground();
    }

    std::size_t checkpoint_bytes() const override {
        return sizeof(*this) + pursuit_.next_id() * (2 * (sizeof(Runner) + sizeof(Chase)) + 64);
    }

    bool step(const std::stop_token& stop) override {
        if (forecast_is_stale()) adopt_forecast();
        if (!pursuit_.step(stop)) return false;
        ++step_;
        cover_ground();
        return true;
    }
    bool finished() const override { return pursuit_.finished(); }

    void set_parameters(const Values& parameters) override {
        parameters_ = parameter_table().read(parameters);
        pursuit_.set_parameters(parameters_);
    }
    std::optional<ListedAgent> describe(AgentId id) const override {
        if (!pursuit_.contains(id)) return std::nullopt;
        Runner runner = pursuit_.runner(id);
        runner.speed = runner.speed.value_or(parameters_.speed);
        runner.max_turn = runner.max_turn.value_or(parameters_.max_turn);
        if (runner.heading == Vec2{}) runner.heading = unit(pursuit_.progress(id).velocity);
        return to_listed(runner);
    }

    void change(AgentId id, std::size_t field, const FieldValue& value) override {
        ListedAgent agent = to_listed(pursuit_.runner(id));
        agent[field] = value;
        pursuit_.change(id, to_runner(agent));
        if (field == Position) placed_at_[id] = step_;
        edited_ = true;
    }

    AgentEditor* editor() override { return this; }
    const AgentEditor* editor() const override { return this; }

    std::size_t agent_count() const override { return handles().size(); }

    std::uint64_t state_hash() const override {
        Hasher hasher;
        for (const Handle& handle : handles()) {
            const Vec2 heading = pursuit_.runner(handle.id).heading;
            const RunnerProgress progress = pursuit_.progress(handle.id);
            hasher.add(std::uint64_t{handle.id} << 1U | (progress.caught ? 1U : 0U));
            for (const double part :
                 {handle.position.x, handle.position.y, heading.x, heading.y, progress.distance})
                hasher.add(part + 0.0);
        }
        return hasher.value();
    }

    bool measure(std::span<const MetricId> metrics, std::span<Reading> readings,
                 const std::stop_token& /*stop*/) const override {
        const auto chases = current_chases();
        metric_table().measure({pursuit_, chases, now()}, metrics, readings);
        return true;
    }

    bool for_each_agent(FunctionRef<void(const AgentRow&)> visit,
                        const std::stop_token& /*stop*/) const override {
        for (const Handle& handle : handles()) {
            const auto [velocity, gap, distance, caught] = pursuit_.progress(handle.id);
            const std::array<Reading, 5> columns{velocity.x, velocity.y, gap, distance,
                                                 caught ? 1 : 0};
            visit({handle.id, handle.position, columns});
        }
        return true;
    }

    Frame draw(const Values& view_settings, const Past& past) const override {
        const auto chases = current_chases();
        const double border = std::max(1e-3, 0.08 * std::max(ground_.size().x, ground_.size().y));
        return pursuit::draw(
            {{pursuit_, chases, now()}, handles(), ground_.grown(border), parameters_.record_every},
            look_table().read(view_settings), past.paths);
    }

    std::optional<Explanation> explain(AgentId id, Frame& frame) const override {
        if (!pursuit_.contains(id)) return std::nullopt;
        return pursuit::explain(pursuit_, id, frame);
    }

    std::vector<Vec2> forecast(ColumnId column, AgentId agent, double until) const override {
        const std::optional<Chase> chase =
            forecast_is_stale() ? current_chases()[agent] : chases_[agent];
        if (!chase) return {};
        const double end = std::min(until, chase->catch_seconds().value_or(until));
        const int pieces = column == Gap && !chase->closing_speed ? 100 : 1;
        std::vector<Vec2> curve;
        for (int piece = 0; piece <= pieces; ++piece) {
            // Closer together at first, where the curve bends.
            const double share = static_cast<double>(piece * piece) / (pieces * pieces);
            const double seconds = std::lerp(chase->from_seconds, end, share);
            curve.push_back(
                {seconds, column == Gap ? chase->gap_at(seconds) : chase->distance_at(seconds)});
        }
        return curve;
    }

private:
    std::vector<Handle> handles() const override {
        std::vector<Handle> all;
        for (AgentId id = 0; id < next_id(); ++id) {
            if (!pursuit_.contains(id)) continue;
            const Runner& runner = pursuit_.runner(id);
            all.push_back(
                {id, runner.position,
                 runner.target ? std::optional(static_cast<AgentId>(*runner.target)) : std::nullopt,
                 placed_at_[id]});
        }
        return all;
    }

    AgentId next_id() const override { return static_cast<AgentId>(pursuit_.next_id()); }

    void add(const ListedAgent& agent) override {
        pursuit_.add(to_runner(agent));
        placed_at_.push_back(step_);
        edited_ = true;
    }

    void remove(AgentId id) override {
        pursuit_.remove(id);
        edited_ = true;
    }

    double now() const { return static_cast<double>(step_) * parameters_.time_step; }

    // Theory is worked out from the state at the last edit, so that measurement can drift from it.
    bool forecast_is_stale() const {
        return edited_ || parameters_.speed != foreseen_under_.speed ||
               parameters_.max_turn != foreseen_under_.max_turn ||
               parameters_.update != foreseen_under_.update;
    }
    std::vector<std::optional<Chase>> current_chases() const {
        return forecast_is_stale() ? foresee(pursuit_, now()) : chases_;
    }
    void adopt_forecast() {
        chases_ = foresee(pursuit_, now());
        foreseen_under_ = pursuit_.parameters();
        edited_ = false;
    }

    /// The stage grows with running, and not with dragging, which would move it under the pointer.
    void cover_ground() {
        for (const Handle& runner : handles()) {
            ground_ = ground_.including(runner.position);
            const auto& chase = chases_[runner.id];
            if (step_ > 0 || !chase || !runner.target || chase->closing_speed) continue;
            const double seconds = std::min(chase->catch_seconds().value_or(6), 10.0);
            ground_ = ground_.including(pursuit_.runner(*runner.target).position +
                                        pursuit_.progress(*runner.target).velocity * seconds);
        }
    }

    Pursuit pursuit_;
    Parameters parameters_;
    Step step_ = 0;
    std::vector<Step> placed_at_;
    Rect ground_{{-300, -300}, {300, 300}};

    std::vector<std::optional<Chase>> chases_;
    PursuitParameters foreseen_under_;
    bool edited_ = false;
};

}  // namespace

Model pursuit_model() {
    constexpr Range anywhere{-limits::coordinate, limits::coordinate};
    // clang-format off
    return {
        .key = "pursuit",
        .title = "Pursuit",
        .agent_noun = "runner",
        .revision = 2,
        .parameters = parameter_table().settings(),
        .view_settings = look_table().settings(),
        .metrics = metric_table().metrics(),
        .charts = charts_of(metric_table().metrics(), {
            {.key = "gap", .label = "Each gap", .unit = "u",
             .help = "Each runner's distance to its target, with the exact curve dashed.",
             .content = AgentChart{Gap}},
            {.key = "distance", .label = "Each distance run", .unit = "u",
             .help = "How far each runner has gone, with the exact curve dashed.",
             .content = AgentChart{Distance}}}),
        .first_charts = {"gap", "distance"},
        .columns = {
            vx_column(),
            vy_column(),
            {"gap", "Gap", "u", "The distance to its target, frozen at the catch; empty if it has none."},
            {"distance", "Distance run", "u", "How far it has run."},
            {"caught", "Caught", "", "1 once it has caught its target, else 0."}},
        .agent_fields = {
            position_field(),
            {.key = "target", .label = "Chases", .kind = FieldKind::Agent,
             .help = "The id of the runner that it chases."},
            {.key = "speed", .label = "Speed", .unit = "u/s", .kind = FieldKind::Number,
             .limits = speed_limits, .slider = speed_slider,
             .help = "Its own speed, in place of the parameter."},
            {.key = "heading", .label = "Heading", .kind = FieldKind::Direction, .limits = anywhere,
             .help = "The way it runs if it chases nobody, or first faces if its turning is limited."},
            {.key = "max_turn", .label = "Turn limit", .unit = "rad/s", .kind = FieldKind::Number,
             .limits = turn_limits, .slider = turn_slider,
             .help = "Its own turn limit, in place of the parameter; 0 is no limit."}},
        .past_drawn = {.paths = true},
        .has_end = true,
        .start = start_simulation<PursuitSimulation>,
        .check = [](const Start& start) { list_runners(start); },
        .list_agents = list_runners};
    // clang-format on
}

}  // namespace throng
