#include "models/steering/fleet.hpp"

#include "base/input_error.hpp"
#include "base/overloaded.hpp"
#include "math/random.hpp"
#include "steering/steering.hpp"

#include <throng/spatial_index.hpp>

namespace throng::steering {
namespace {

Vec2 aimed_force(const Vehicle& vehicle, const Aimed& aimed, Sighting target) {
    switch (aimed.aim) {
        case Aim::Flee: return vehicle.flee(target.position);
        case Aim::Arrive: return vehicle.arrive(target.position, aimed.slowing_radius);
        case Aim::Pursue: return vehicle.pursue(target.position, target.velocity);
        case Aim::Evade: return vehicle.evade(target.position, target.velocity);
        case Aim::Seek: break;
    }
    return vehicle.seek(target.position);
}

}  // namespace

Orders::Orders(ListedAgent fields) : listed(std::move(fields)) {
    for (const Part& part : given<Parts>(listed[Behaviours]).value_or(Parts()))
        behaviours.push_back(behaviour_of(part));
}

/// Finds who is near whom in one step. It does nothing until somebody asks.
class Fleet::Crowding {
public:
    explicit Crowding(std::span<const Member> members) : members_(members) {}

    std::span<const Vec2> others_near(std::size_t index, double radius) {
        if (!index_) {
            for (const Member& member : members_) positions_.push_back(member.vehicle.position());
            index_ = SpatialIndex::tree(positions_);
        }
        found_.clear();
        // A little wide, so that the vehicle's own test in floats has the last word.
        index_->for_each_neighbour(index, 1.001 * radius + 0.02, [&](Neighbour other) {
            found_.push_back(positions_[other.index]);
        });
        return found_;
    }

private:
    std::span<const Member> members_;
    std::vector<Vec2> positions_;
    std::optional<SpatialIndex> index_;
    std::vector<Vec2> found_;
};

Fleet::Fleet(const Parameters& parameters, const ListedAgents& vehicles, std::uint64_t seed)
    : parameters_(parameters), seed_(seed), current_(seed, parameters.field_scale) {
    for (const ListedAgent& vehicle : vehicles) add(vehicle);
}

bool Fleet::step(const std::stop_token& stop) {
    Crowding crowding(members_);
    std::vector<Vehicle> moved;
    moved.reserve(members_.size());
    for (const Member& member : members_) {
        if (stop.stop_requested()) return false;
        Vehicle& vehicle = moved.emplace_back(member.vehicle);
        Vec2 total;
        for (const Behaviour& behaviour : member.orders->behaviours)
            total += force_of(behaviour, vehicle, moved.size() - 1, crowding) * behaviour.weight;
        vehicle.step(total);
    }
    for (std::size_t index = 0; index < moved.size(); ++index)
        members_[index].vehicle = moved[index];
    ++step_;
    return true;
}

Vec2 Fleet::force_of(const Behaviour& behaviour, Vehicle& vehicle, std::size_t index,
                     Crowding& crowding) const {
    return std::visit(
        Overloaded{
            [&](const Aimed& aimed) {
                const auto target = sight(aimed.target);
                return target ? aimed_force(vehicle, aimed, *target) : Vec2{};
            },
            [&](const Wander& circle) { return vehicle.wander(circle); },
            [&](const Contain& rule) { return vehicle.contain(parameters_.arena(), rule.margin); },
            [&](const FollowPath& rule) { return vehicle.follow_path(rule.path, rule.corridor); },
            [&](FollowField /*rule*/) {
                return vehicle.follow_field(current_.flow_at(vehicle.position()));
            },
            [&](const Avoid& rule) {
                return vehicle.follow_field(obstacles_.way_round(
                    vehicle.position(), vehicle.velocity(), rule.look_ahead, rule.clearance));
            },
            [&](const Separate& rule) {
                return vehicle.separate(crowding.others_near(index, rule.radius), rule.radius);
            }},
        behaviour.rule);
}

std::optional<Move> Fleet::next_move(AgentId id) const {
    const Member* const member = find(id);
    if (member == nullptr) return std::nullopt;
    Vehicle vehicle = member->vehicle;
    const VehicleParameters limits = vehicle.parameters();
    // For one with no limit on its force that responds in a second, a force is a shortfall.
    Vehicle eager = vehicle;
    eager.set_parameters({.max_speed = limits.max_speed,
                          .max_force = forces.high,
                          .response_time = 1,
                          .time_step = limits.time_step});

    Move move{vehicle.position(), vehicle.velocity(), {},
              limits.max_speed,   limits.max_force,   limits.time_step};
    const Parts parts = given<Parts>(member->orders->listed[Behaviours]).value_or(Parts());
    const std::size_t index = member - members_.data();
    Crowding crowding(members_);
    Vec2 total;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        const Behaviour& behaviour = member->orders->behaviours[part];
        move.urges.push_back({behaviour_kinds()[parts[part].kind].label,
                              static_cast<int>((part + 2) % (category_count - 1)), behaviour.weight,
                              force_of(behaviour, vehicle, index, crowding),
                              force_of(behaviour, eager, index, crowding)});
        total += move.urges.back().force * behaviour.weight;
    }
    vehicle.step(total);
    move.next_velocity = vehicle.velocity();
    return move;
}

void Fleet::set_parameters(const Parameters& parameters) {
    parameters_ = parameters;
    current_ = Current(seed_, parameters.field_scale);
    for (Member& member : members_) member.vehicle.set_parameters(limits_of(*member.orders));
}

VehicleParameters Fleet::limits_of(const Orders& orders) const {
    VehicleParameters limits = static_cast<const VehicleParameters&>(parameters_);
    limits.max_speed = given<double>(orders.listed[MaxSpeed]).value_or(limits.max_speed);
    limits.max_force = given<double>(orders.listed[MaxForce]).value_or(limits.max_force);
    return limits;
}

std::optional<Sighting> Fleet::sight(const Target& target) const {
    if (const auto* const point = std::get_if<Vec2>(&target)) return Sighting{*point};
    if (std::holds_alternative<AtPointer>(target) && pointer_) return Sighting{*pointer_};
    const auto* const id = std::get_if<AgentId>(&target);
    const Member* const other = id != nullptr ? find(*id) : nullptr;
    if (other == nullptr) return std::nullopt;
    return Sighting{other->vehicle.position(), other->vehicle.velocity()};
}

std::optional<double> Fleet::target_distance(const Member& member) const {
    for (const Behaviour& behaviour : member.orders->behaviours) {
        const auto* const aimed = std::get_if<Aimed>(&behaviour.rule);
        if (const auto target = aimed != nullptr ? sight(aimed->target) : std::nullopt)
            return length(target->position - member.vehicle.position());
    }
    return std::nullopt;
}

const Member* Fleet::find(AgentId id) const {
    const auto found = std::ranges::lower_bound(members_, id, {}, &Member::id);
    return found != members_.end() && found->id == id ? &*found : nullptr;
}

std::vector<Member>::iterator Fleet::place_of(AgentId id) {
    const Member* const member = find(id);
    if (member == nullptr) throw InputError("there is no vehicle " + std::to_string(id));
    return members_.begin() + (member - members_.data());
}

std::vector<Handle> Fleet::handles() const {
    std::vector<Handle> all;
    all.reserve(members_.size());
    for (const Member& member : members_)
        all.push_back({member.id, member.vehicle.position(), std::nullopt, member.placed_at});
    return all;
}

std::optional<ListedAgent> Fleet::describe(AgentId id) const {
    const Member* const member = find(id);
    if (member == nullptr) return std::nullopt;
    ListedAgent fields = member->orders->listed;
    fields[Position] = member->vehicle.position();
    fields[Velocity] = member->vehicle.velocity();
    fields[MaxSpeed] = member->vehicle.parameters().max_speed;
    fields[MaxForce] = member->vehicle.parameters().max_force;
    return fields;
}

std::string Fleet::name_of(AgentId id) const {
    const Member* const member = find(id);
    return member != nullptr ? given<std::string>(member->orders->listed[Name]).value_or("") : "";
}

void Fleet::add(const ListedAgent& agent) {
    auto orders = std::make_shared<const Orders>(agent);
    const Vehicle vehicle(given<Vec2>(agent[Position]).value_or(Vec2{}),
                          given<Vec2>(agent[Velocity]).value_or(Vec2{}), limits_of(*orders),
                          Random(seed_, Purpose("vehicle"), next_id_).bits());
    members_.push_back({next_id_++, vehicle, std::move(orders)});
}

void Fleet::change(AgentId id, std::size_t field, const FieldValue& value) {
    Member& member = *place_of(id);
    if (field == Position) {
        member.vehicle.set_position(given<Vec2>(value).value_or(Vec2{}));
        member.placed_at = step_;
    } else if (field == Velocity) {
        member.vehicle.set_velocity(given<Vec2>(value).value_or(Vec2{}));
    } else {
        ListedAgent fields = member.orders->listed;
        fields[field] = value;
        auto orders = std::make_shared<const Orders>(std::move(fields));
        member.vehicle.set_parameters(limits_of(*orders));
        member.orders = std::move(orders);
    }
}

void Fleet::remove(AgentId id) {
    members_.erase(place_of(id));
    for (Member& member : members_) {
        ListedAgent fields = member.orders->listed;
        if (forget_agent(vehicle_fields(), fields, id))
            member.orders = std::make_shared<const Orders>(std::move(fields));
    }
}

}  // namespace throng::steering
