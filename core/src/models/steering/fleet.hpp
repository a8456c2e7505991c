#pragma once

#include "model/simulation.hpp"
#include "models/steering/behaviours.hpp"
#include "models/steering/parameters.hpp"
#include "steering/avoid.hpp"
#include "steering/current.hpp"
#include "steering/explain.hpp"

namespace throng::steering {

/// What a vehicle has been told. It never changes, so checkpoints share it.
struct Orders {
    explicit Orders(ListedAgent fields);

    ListedAgent listed;
    std::vector<Behaviour> behaviours;
};

struct Member {
    AgentId id = 0;
    Vehicle vehicle;
    std::shared_ptr<const Orders> orders;
    Step placed_at = -1;
};

/// Where a target is now, and how it moves.
struct Sighting {
    Vec2 position;
    Vec2 velocity;
};

/// Vehicles that steer by their behaviours, and by each other.
class Fleet final : public AgentEditor {
public:
    Fleet(const Parameters& parameters, const ListedAgents& vehicles, std::uint64_t seed);

    bool step(const std::stop_token& stop);
    void set_parameters(const Parameters& parameters);
    void set_pointer(std::optional<Vec2> pointer) { pointer_ = pointer; }
    void set_obstacles(Obstacles obstacles) { obstacles_ = std::move(obstacles); }

    const Parameters& parameters() const { return parameters_; }
    /// In order of id.
    std::span<const Member> members() const { return members_; }
    const Current& current() const { return current_; }
    const Obstacles& obstacles() const { return obstacles_; }
    std::optional<Sighting> sight(const Target& target) const;
    /// To the first of its targets that is there.
    std::optional<double> target_distance(const Member& member) const;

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

private:
    class Crowding;

    const Member* find(AgentId id) const;
    std::vector<Member>::iterator place_of(AgentId id);
    VehicleParameters limits_of(const Orders& orders) const;
    Vec2 force_of(const Behaviour& behaviour, Vehicle& vehicle, std::size_t index,
                  Crowding& crowding) const;

    Parameters parameters_;
    std::uint64_t seed_;
    Current current_;
    Obstacles obstacles_;
    std::optional<Vec2> pointer_;
    std::vector<Member> members_;
    AgentId next_id_ = 0;
    Step step_ = 0;
};

}  // namespace throng::steering
