#include "models/steering/fleet.hpp"

#include "base/input_error.hpp"
#include "base/overloaded.hpp"
#include "math/random.hpp"
#include "math/substeps.hpp"
#include "steering/steering.hpp"

#include <throng/spatial_index.hpp>

#include <utility>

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

/// The distance within which a behaviour acts; 0 if there is none.
double length_in(const Behaviour& behaviour) {
    return std::visit(Overloaded{[](const Aimed& rule) { return rule.slowing_radius; },
                                 [](const Contain& rule) { return rule.margin; },
                                 [](const FollowPath& rule) { return rule.corridor.look_ahead; },
                                 [](const Separate& rule) { return rule.radius; },
                                 [](const Avoid& rule) { return rule.look_ahead; },
                                 [](const auto& /*rule*/) { return 0.0; }},
                      behaviour.rule);
}

void set_time_step(Vehicle& vehicle, double seconds) {
    VehicleParameters limits = vehicle.parameters();
    if (std::exchange(limits.time_step, seconds) != seconds) vehicle.set_parameters(limits);
}

}  // namespace

Orders::Orders(ListedAgent fields) : listed(std::move(fields)) {
    for (const Part& part : given<Parts>(listed[Behaviours]).value_or(Parts()))
        behaviours.push_back(behaviour_of(part));
    for (const Behaviour& behaviour : behaviours) {
        demands.add(behaviour.weight, length_in(behaviour));
        avoids = avoids || (std::holds_alternative<Avoid>(behaviour.rule) && behaviour.weight > 0);
    }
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

Fleet::Fleet(const Parameters& parameters, const ListedAgents& vehicles, Scene scene,
             std::uint64_t seed)
    : parameters_(parameters),
      seed_(seed),
      current_(seed, parameters.field_scale),
      obstacles_(std::move(scene)) {
    for (const ListedAgent& vehicle : vehicles) add(vehicle);
}

std::int64_t Fleet::substeps() const {
    double longest = parameters_.time_step;
    for (const Member& member : members_)
        longest =
            std::min(longest, longest_step(member.vehicle.parameters(), member.orders->demands));
    return substeps_in(parameters_.time_step, longest);
}

std::size_t Fleet::state_bytes() const {
    constexpr std::size_t allocator_share = 32;
    std::size_t bytes = members().size_bytes();
    for (const Member& member : members_)
        bytes +=
            member.progress.empty() ? 0 : std::span(member.progress).size_bytes() + allocator_share;
    return bytes;
}

bool Fleet::step(const std::stop_token& stop) {
    const std::int64_t parts = substeps();
    std::vector<Member> before = parts > 1 ? members_ : std::vector<Member>();
    for (std::int64_t taken = 0; taken < parts; ++taken) {
        if (substep(parameters_.time_step / static_cast<double>(parts), stop)) continue;
        if (taken > 0) members_ = std::move(before);
        return false;
    }
    ++step_;
    return true;
}

bool Fleet::substep(double seconds, const std::stop_token& stop) {
    Crowding crowding(members_);
    std::vector<Member> moved = members_;
    for (std::size_t index = 0; index < moved.size(); ++index) {
        if (stop.stop_requested()) return false;
        Member& member = moved[index];
        const Orders& orders = *member.orders;
        set_time_step(member.vehicle, seconds);
        Vec2 total;
        for (std::size_t part = 0; part < orders.behaviours.size(); ++part)
            total += force_of(part, member, index, crowding) * orders.behaviours[part].weight;
        member.vehicle.step(total);
        if (orders.avoids) obstacles_.hold_back(member.vehicle, members_[index].vehicle.position());
    }
    members_ = std::move(moved);
    return true;
}

Feeler Fleet::feeler_of(const Member& member, const Avoid& rule) const {
    const Vehicle& vehicle = member.vehicle;
    const Feeler feeler = Feeler{rule.look_ahead, rule.clearance}.at_speed(
        length(vehicle.velocity()), vehicle.parameters().max_force);
    for (std::size_t part = 0; part < member.orders->behaviours.size(); ++part) {
        if (const auto place = stopping_place(member, part))
            return obstacles_.short_of({vehicle.position(), *place}, feeler);
    }
    return feeler;
}

std::optional<Vec2> Fleet::stopping_place(const Member& member, std::size_t behaviour) const {
    const auto& [weight, rule] = member.orders->behaviours[behaviour];
    if (weight == 0) return std::nullopt;
    if (const auto* const aimed = std::get_if<Aimed>(&rule)) {
        const auto target = aimed->aim == Aim::Arrive ? sight(aimed->target) : std::nullopt;
        return target ? std::optional(target->position) : std::nullopt;
    }
    const auto* const follow = std::get_if<FollowPath>(&rule);
    return follow != nullptr && !follow->corridor.closed ? std::optional(follow->path.back())
                                                         : std::nullopt;
}

Vec2 Fleet::force_of(std::size_t behaviour, Member& member, std::size_t index,
                     Crowding& crowding) const {
    Vehicle& vehicle = member.vehicle;
    return std::visit(
        Overloaded{
            [&](const Aimed& aimed) {
                const auto target = sight(aimed.target);
                return target ? aimed_force(vehicle, aimed, *target) : Vec2{};
            },
            [&](const Wander& circle) { return vehicle.wander(circle); },
            [&](const Contain& rule) { return vehicle.contain(parameters_.arena(), rule.margin); },
            [&](const FollowPath& rule) {
                member.progress.resize(member.orders->behaviours.size());
                return vehicle.follow_path(rule.path, rule.corridor, member.progress[behaviour]);
            },
            [&](FollowField /*rule*/) {
                return vehicle.follow_field(current_.flow_at(vehicle.position()));
            },
            [&](const Avoid& rule) {
                return vehicle.follow_field(obstacles_.way_round(
                    vehicle.position(), vehicle.velocity(), feeler_of(members_[index], rule)));
            },
            [&](const Separate& rule) {
                return vehicle.separate(crowding.others_near(index, rule.radius), rule.radius);
            }},
        member.orders->behaviours[behaviour].rule);
}

std::optional<Move> Fleet::next_move(AgentId id) const {
    const Member* const member = find(id);
    if (member == nullptr) return std::nullopt;
    Member next = *member;
    Vehicle& vehicle = next.vehicle;
    set_time_step(vehicle, parameters_.time_step / static_cast<double>(substeps()));
    const VehicleParameters limits = vehicle.parameters();
    // For one with no limit on its force that responds in a second, a force is a shortfall.
    Member eager = next;
    eager.vehicle.set_parameters({.max_speed = limits.max_speed,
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
                              force_of(part, next, index, crowding),
                              force_of(part, eager, index, crowding)});
        total += move.urges.back().force * behaviour.weight;
    }
    vehicle.step(total);
    move.next_velocity = vehicle.velocity();
    return move;
}

void Fleet::set_parameters(const Parameters& parameters) {
    parameters_ = parameters;
    current_ = Current(seed_, parameters.field_scale);
    close_ranks();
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
    return found != members_.end() && found->id == id && found->orders ? &*found : nullptr;
}

std::vector<Member>::iterator Fleet::place_of(AgentId id) {
    const Member* const member = find(id);
    if (member == nullptr)
        throw InputError(Cause::Unknown, "there is no vehicle " + std::to_string(id));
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
    forget_absent(vehicle_fields(), fields, [&](AgentId other) { return find(other) != nullptr; });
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
        member.progress.clear();
    } else if (field == Velocity) {
        member.vehicle.set_velocity(given<Vec2>(value).value_or(Vec2{}));
    } else {
        ListedAgent fields = member.orders->listed;
        fields[field] = value;
        if (field == Behaviours) member.progress.clear();
        auto orders = std::make_shared<const Orders>(std::move(fields));
        member.vehicle.set_parameters(limits_of(*orders));
        member.orders = std::move(orders);
    }
}

/// Ids are not used again, so a target that has gone needs only not to be found.
void Fleet::remove(AgentId id) {
    place_of(id)->orders = nullptr;
    has_gaps_ = true;
}

void Fleet::close_ranks() {
    if (std::exchange(has_gaps_, false))
        std::erase_if(members_, [](const Member& member) { return !member.orders; });
}

}  // namespace throng::steering
