#include "walking/simulation.hpp"

#include "geometry/wkt.hpp"
#include "math/hasher.hpp"
#include "model/common_settings.hpp"
#include "model/past.hpp"
#include "model/strain.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"
#include "walking/editing.hpp"
#include "walking/layouts.hpp"
#include "walking/parameters.hpp"
#include "walking/population.hpp"

#include <algorithm>

namespace throng::walking {
namespace {

/// Pairs to check in one step, which take about a second.
constexpr std::uint64_t straining_pairs = 500'000'000;

/// If all who are on their way have long been held up, or one has for very long.
std::optional<std::string> standstill_in(const Engine& engine) {
    constexpr double long_wait = 20;
    constexpr double very_long_wait = 180;
    const WalkerState* longest = nullptr;
    bool is_anyone_moving = false;
    for (const WalkerState& walker : engine.walkers()) {
        if (engine.has_arrived(walker) || walker.desire.vec() == Vec2{}) continue;
        is_anyone_moving = is_anyone_moving || walker.headway.waited < long_wait;
        if (longest == nullptr || std::pair(walker.headway.waited, longest->id) >
                                      std::pair(longest->headway.waited, walker.id))
            longest = &walker;
    }
    if (longest == nullptr || (is_anyone_moving && longest->headway.waited < very_long_wait))
        return std::nullopt;
    return "walker " + std::to_string(longest->id) + ", at " + place_in_words(longest->position) +
           ", has made no headway for " + fixed(longest->headway.waited, 0) + " s" +
           (is_anyone_moving ? "" : ", and nobody else is getting anywhere");
}

class WalkingSimulation final : public Cloneable<WalkingSimulation> {
public:
    WalkingSimulation(const Start& start, Species species)
        : species_(species),
          start_(start),
          has_own_scene_(start.scene != nullptr),
          engine_(populate(start, species.gait_of(start.parameters))),
          stage_(stage_for(engine_)) {
        start_.scene = nullptr;
    }

    std::size_t checkpoint_bytes() const override {
        return sizeof(*this) + engine_.walkers().size_bytes() + engine_.counters().bytes() +
               engine_.departures().bytes() + std::span(start_.parameters).size_bytes() +
               2 * Points::empty_bytes;
    }

    void prepare() const override { engine_.sorted(); }

    bool step(const std::stop_token& stop) override {
        if (!engine_.step(stop)) return false;
        changes_.clear();
        return true;
    }

    bool finished() const override {
        const auto has_arrived = [&](const WalkerState& walker) {
            return engine_.has_arrived(walker) || (walker.is_fixed() && engine_.out() > 0);
        };
        return engine_.admitted() > 0 && std::ranges::all_of(engine_.walkers(), has_arrived) &&
               !engine_.prepared().is_fed();
    }

    std::optional<std::string> strain() const override {
        if (engine_.sorted().grid.adjacent_pairs() < straining_pairs)
            return strain_of_substeps(engine_.substeps(), agent_count(), "Slower or wider walkers");
        return "Each walker has thousands of others in sight. A smaller perception radius or fewer "
               "walkers would be faster.";
    }

    std::optional<std::string> trouble() const override {
        if (absentee_)
            return "an event changes walker " + std::to_string(*absentee_) + ", who was not there";
        if (engine_.left_out() > 0)
            return "a start area that was drawn had no room for " + grouped(engine_.left_out()) +
                   " of its walkers";
        if (has_own_scene_ && engine_.admitted() == 0 && scene()->all(FeatureKind::Source).empty())
            return "the experiment has no walkers; its [scene] takes the place of `layout`";
        const auto count = std::ranges::count_if(engine_.walkers(), &WalkerState::stranded);
        if (count == 0) return standstill_in(engine_);
        const WalkerState& first = *std::ranges::min_element(
            engine_.walkers(), {},
            [](const WalkerState& walker) { return std::pair(!walker.stranded(), walker.id); });
        return "walker " + std::to_string(first.id) + ", at " + place_in_words(first.position) +
               ", has no path to its goal or exit" +
               (count > 1 ? ", and nor have " + grouped(count - 1) + " more" : "");
    }

    void set_parameters(const Values& parameters) override {
        start_.parameters = parameters;
        engine_.set_gait(species_.gait_of(parameters));
    }

    std::shared_ptr<const Scene> scene() const override {
        return engine_.prepared().shared_scene();
    }

    void edit_scene(std::span<const EditScene> edits) override {
        if (engine_.has_stepped()) {
            std::vector<EditScene> tied(edits.begin(), edits.end());
            for (EditScene& edit : tied) edit.feature = as_tied(edit.feature, start_);
            engine_.edit_scene(tied);
            if (engine_.admitted() == 0) add_counted(engine_, start_);
            changes_.clear();
        } else {
            // Until someone has walked, an edit is as if the scene had always been so.
            auto scene = std::make_shared<Scene>(engine_.prepared().scene());
            for (const EditScene& edit : edits) scene->apply(edit);
            Start start = start_;
            start.scene = scene;
            engine_ = populate(start, species_.gait_of(start.parameters));
            for (WalkerChange& change : changes_) {
                if (const WalkerState* const walker = find(change.before.id)) {
                    change.before = *walker;
                    make(change);
                }
            }
        }
        has_own_scene_ = true;
    }

    std::optional<ListedAgent> describe(AgentId id) const override {
        const WalkerState* const walker = find(id);
        return walker != nullptr ? std::optional(fields_of(*walker, engine_)) : std::nullopt;
    }

    void change(AgentId id, std::size_t field, const FieldValue& value) override {
        const WalkerState* const walker = find(id);
        if (walker == nullptr) {
            absentee_ = id;
            return;
        }
        // A script keeps only the last change of a drag, so the others must leave no trace.
        if (changes_.empty() || changes_.back().before.id != id || changes_.back().field != field)
            changes_.push_back({.before = *walker, .field = field});
        changes_.back().value = value;
        make(changes_.back());
    }

    std::size_t agent_count() const override { return engine_.walkers().size(); }

    std::uint64_t state_hash() const override {
        Hasher hasher;
        hasher.add(engine_.departures_hash());
        for (const std::uint32_t place : engine_.places_by_id()) {
            const WalkerState& walker = engine_.walkers()[place];
            hasher.add(std::uint64_t{walker.id}).add(walker.position.x).add(walker.position.y);
            hasher.add(walker.velocity.x, walker.velocity.y);
        }
        return hasher.value();
    }

    bool measure(std::span<const MetricId> metrics, std::span<Reading> readings,
                 const std::stop_token& /*stop*/) const override {
        metric_table().measure(engine_, metrics, readings);
        return true;
    }

    bool for_each_agent(FunctionRef<void(const AgentRow&)> visit,
                        const std::stop_token& /*stop*/) const override {
        for (const std::uint32_t place : engine_.places_by_id()) {
            const WalkerState& walker = engine_.walkers()[place];
            const std::array<Reading, 4> columns{walker.velocity.x, walker.velocity.y, walker.group,
                                                 walker.jammed ? 1 : 0};
            visit({walker.id, walker.position, columns});
        }
        return true;
    }

    std::vector<Departure> departures() const override {
        std::vector<Departure> all(engine_.out());
        for (std::size_t index = 0; index < all.size(); ++index)
            all[index] = engine_.departures()[index];
        return all;
    }

    void locate(std::vector<Location>& all) const override {
        all.clear();
        for (const std::uint32_t place : engine_.places_by_id()) {
            const WalkerState& walker = engine_.walkers()[place];
            all.push_back({walker.id, walker.position});
        }
    }

    Frame draw(const Values& view_settings, const Past& past) const override {
        return walking::draw(engine_, stage_, look_table().read(view_settings), past.trails);
    }

    std::optional<Explanation> explain(AgentId id, Frame& frame) const override {
        const WalkerState* const walker = find(id);
        return walker != nullptr ? std::optional(walking::explain(engine_, *walker, frame))
                                 : std::nullopt;
    }

    Findings examine(const std::stop_token& /*stop*/) const override {
        Start start = start_;
        if (has_own_scene_) start.scene = scene();
        return species_.ailments->examine({engine_, start});
    }

private:
    struct WalkerChange {
        WalkerState before;
        std::size_t field = 0;
        FieldValue value;
    };

    void make(const WalkerChange& change) {
        engine_.replace(with_field(change.before, change.field, change.value, engine_));
    }

    const WalkerState* find(AgentId id) const {
        const auto found = std::ranges::find(engine_.walkers(), id, &WalkerState::id);
        return found != engine_.walkers().end() ? &*found : nullptr;
    }

    Species species_;
    /// With the parameters as they are now, and no scene: only the engine holds that.
    Start start_;
    /// Or else it is the layout's.
    bool has_own_scene_;
    Engine engine_;
    /// It stays as it began, so that the view holds still while the scene is edited.
    Rect stage_;
    std::optional<AgentId> absentee_;
    /// Since the last step, or an edit to the scene that did not place everyone afresh.
    std::vector<WalkerChange> changes_;
};

}  // namespace

Model walking_model(Model model, Species species) {
    model.agent_noun = "walker";
    model.length_unit = "m";
    model.view_settings = look_table().settings();
    model.metrics = metric_table().metrics();
    model.charts = charts_for(model.parameters);
    model.first_charts = {"arrived", "jammed"};
    model.columns = {vx_column("m/s"),
                     vy_column("m/s"),
                     {"group", "Group", "", "The number of its group."},
                     {"jammed", "Jammed", "", "1 if it counts as `jammed`, and otherwise 0."}};
    model.ailments = species.ailments->ailments();
    model.agent_fields = walker_fields();
    for (const FeatureKindSpec& spec : feature_kinds) model.features.push_back(spec.kind);
    model.past_drawn = {.trails = true};
    model.has_end = model.has_turnover = true;
    model.start = [species](const Start& start) {
        return std::make_unique<WalkingSimulation>(start, species);
    };
    model.check = [species](const Start& start) {
        check_population(start, species.gait_of(start.parameters));
    };
    model.why_unused = why_layout_ignores;
    model.lay_out = lay_out;
    return model;
}

}  // namespace throng::walking
