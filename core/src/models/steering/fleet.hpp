#pragma once

#include "model/simulation.hpp"
#include "models/steering/behaviours.hpp"
#include "models/steering/parameters.hpp"
#include "steering/avoid.hpp"
#include "steering/current.hpp"
#include "steering/explain.hpp"
#include "steering/steering.hpp"

namespace throng::steering {

/// What a vehicle has been told. It never changes, so checkpoints share it.
struct Orders {
    explicit Orders(ListedAgent fields);

    ListedAgent listed;
    std::vector<Behaviour> behaviours;
    Demands demands;
    /// Whether obstacles stop it.
    bool avoids = false;
};

struct Member {
    AgentId id = 0;
    Vehicle vehicle;
    /// Null once it has been removed.
    std::shared_ptr<const Orders> orders;
    Step placed_at = -1;
    /// For each behaviour, how far it has got along its path. Empty unless it has one.
    std::vector<std::optional<double>> progress;

    std::optional<double> progress_of(std::size_t behaviour) const {
        return behaviour < progress.size() ? progress[behaviour] : std::nullopt;
    }
};

/// Where a target is now, and how it moves.
struct Sighting {
    Vec2 position;
    Vec2 velocity;
};

/// Vehicles that steer by their behaviours, and by each other.
class Fleet final : public AgentEditor {
public:
    Fleet(const Parameters& parameters, const ListedAgents& vehicles, Scene scene,
          std::uint64_t seed);

    bool step(const std::stop_token& stop);
    void set_parameters(const Parameters& parameters);
    void set_pointer(std::optional<Vec2> pointer) { pointer_ = pointer; }
    void edit_obstacles(std::span<const EditScene> edits) { obstacles_.edit(edits); }

    const Parameters& parameters() const { return parameters_; }
    /// In order of id.
    std::span<const Member> members() const { return members_; }
    const Current& current() const { return current_; }
    const Obstacles& obstacles() const { return obstacles_; }
    std::optional<Sighting> sight(const Target& target) const;
    /// To the first of its targets that is there.
    std::optional<double> target_distance(const Member& member) const;
    Feeler feeler_of(const Member& member, const Avoid& rule) const;
    /// Into how many the next step is cut.
    std::int64_t substeps() const;
    std::size_t state_bytes() const;

    std::optional<ListedAgent> describe(AgentId id) const;
    void change(AgentId id, std::size_t field, const FieldValue& value);
    /// Nothing if there is no such vehicle.
    std::optional<Move> next_move(AgentId id) const;

    /// Whether any vehicle has a behaviour of this type that passes the test.
    template <class Rule, class Test>
    bool any(const Test& test) const {
        return std::ranges::any_of(members_, [&](const Member& member) {
            return std::ranges::any_of(member.orders->behaviours, [&](const Behaviour& behaviour) {
                const auto* const rule = std::get_if<Rule>(&behaviour.rule);
                return rule != nullptr && test(*rule);
            });
        });
    }

    std::vector<Handle> handles() const override;

    std::string name_of(AgentId id) const override;
    AgentId next_id() const override { return next_id_; }
    void add(const ListedAgent& agent) override;

    void remove(AgentId id) override;
    void close_ranks() override;

private:
    class Crowding;

    const Member* find(AgentId id) const;
    std::vector<Member>::iterator place_of(AgentId id);
    VehicleParameters limits_of(const Orders& orders) const;
    std::optional<Vec2> stopping_place(const Member& member, std::size_t behaviour) const;
    bool substep(double seconds, const std::stop_token& stop);
    /// `member` is a copy of the one at `index`, in which wandering and progress are kept.
    Vec2 force_of(std::size_t behaviour, Member& member, std::size_t index,
                  Crowding& crowding) const;

    Parameters parameters_;
    std::uint64_t seed_;
    Current current_;
    Obstacles obstacles_;
    std::optional<Vec2> pointer_;
    std::vector<Member> members_;
    AgentId next_id_ = 0;
    Step step_ = 0;
    bool has_gaps_ = false;
};

}  // namespace throng::steering
