#include "models/crowd/kernel.hpp"

#include "math/random.hpp"
#include "models/crowd/guide.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/crowd/kernel.cpp"
#include <hwy/foreach_target.h>

#include "models/crowd/nearest-inl.hpp"
#include "models/crowd/orca-inl.hpp"
#include "space/traversal-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

using crowd::WalkerState;

/// A vector and a number for each lane, filled in one lane at a time.
struct Column {
    std::array<float, lanes> x{};
    std::array<float, lanes> y{};
    std::array<float, lanes> number{};

    HWY_INLINE void set(std::uint32_t lane, crowd::FloatVec vector, double value = 0) {
        x[lane] = vector.x;
        y[lane] = vector.y;
        number[lane] = static_cast<float>(value);
    }
    HWY_INLINE Vectors vectors() const { return load(*this, 0); }
    HWY_INLINE Floats numbers() const { return load(number.data()); }
};

/// Steps the walkers of a chunk a block at a time: each looks round alone, and then all choose
/// their velocities together.
class Stepper {
public:
    /// `next` takes the walkers from `first` on, in cell order.
    Stepper(const crowd::StepInput& input, std::span<WalkerState> next, std::uint32_t first)
        : input_(input),
          parameters_(input.conditions.parameters),
          next_(next),
          first_(first),
          guide_(input.venue, input.conditions),
          search_(input.sorted, parameters_),
          exact_search_(input.walkers, input.sorted, input.conditions),
          local_walls_(input.venue.walls()) {}

    void step(const Block& block) {
        search_.search(block);
        wall_counts_ = {};
        neighbour_counts_ = {};
        for (std::uint32_t lane = 0; lane < block.members.size(); ++lane) look_round(block, lane);
        choose_velocities(block.members);
        for (std::uint32_t lane = 0; lane < block.members.size(); ++lane)
            move(next_[block.members.begin + lane - first_], lane);
    }

    /// After a block of one.
    crowd::Decision decision() const {
        crowd::Decision made{.preferred = first_lane(preferred_.vectors()), .next = next_.front()};
        const std::size_t walls = wall_counts_.most;
        for (std::size_t row = 0; row < walls + neighbours_.count; ++row) {
            const crowd::HalfPlane plane{first_lane(planes_[row].normal),
                                         hn::GetLane(planes_[row].level)};
            row < walls ? made.walls.push_back(plane)
                        : made.neighbours.push_back({neighbours_.places[row - walls], plane});
        }
        return made;
    }

private:
    /// How many rows of some columns each lane has filled.
    struct Tally {
        std::array<float, lanes> of_lane{};
        std::size_t most = 0;

        HWY_INLINE void set(std::uint32_t lane, std::size_t count) {
            of_lane[lane] = static_cast<float>(static_cast<int>(count));
            most = std::max(most, count);
        }
        HWY_INLINE Mask has_row(std::size_t row) const {
            return load(of_lane.data()) > all(static_cast<float>(static_cast<int>(row)));
        }
    };

    HWY_INLINE void look_round(const Block& block, std::uint32_t lane) {
        const std::uint32_t member = block.members.begin + lane;
        const std::uint32_t place = input_.sorted.grid.order()[member];
        WalkerState& walker = next_[member - first_] = input_.walkers[place];
        const Vec2 preferred = guide_.preferred_velocity(
            walker, input_.wishes.empty() ? std::nullopt : input_.wishes[place]);
        preferred_.set(lane, crowd::FloatVec::of(preferred), input_.conditions.top_speed(walker));
        velocities_.set(lane, walker.velocity);

        if (!input_.venue.walls().empty()) heed_walls(walker, lane);
        if (!search_.read(lane, neighbours_) || may_touch_another(walker) ||
            !drop_hidden(walker, near_walls_[lane]))
            exact_search_.find(block, member, near_walls_[lane], neighbours_);

        for (std::size_t row = 0; row < neighbours_.count; ++row) {
            const WalkerState& other = input_.walkers[neighbours_.places[row]];
            Vec2 offset = other.position - walker.position;
            if (dot(offset, offset) < 1e-12) [[unlikely]]
                offset = 1e-4 * parting_direction(input_.conditions.seed, Purpose("crowd parting"),
                                                  walker.id, other.id, input_.conditions.step);
            offsets_[row].set(lane, crowd::FloatVec::of(offset), walker.radius + other.radius);
            others_[row].x[lane] = other.velocity.x;
            others_[row].y[lane] = other.velocity.y;
        }
        neighbour_counts_.set(lane, neighbours_.count);
    }

    /// Whether it could be about to touch someone wide whom the search passed over.
    HWY_INLINE bool may_touch_another(const WalkerState& walker) const {
        const double reach = input_.conditions.contact_reach;
        return reach > 0 && std::cmp_equal(neighbours_.count, parameters_.max_neighbours) &&
               length(input_.walkers[neighbours_.all().back()].position - walker.position) <=
                   walker.radius + reach + 0.05;
    }

    /// False if that leaves room for others whom the search passed over.
    HWY_INLINE bool drop_hidden(const WalkerState& walker, const crowd::NearWalls& walls) {
        if (walls.empty()) return true;
        const auto is_hidden = [&](std::uint32_t place) {
            return walls.hide(input_.walkers[place].position - walker.position);
        };
        if (std::cmp_equal(neighbours_.count, parameters_.max_neighbours))
            return std::ranges::none_of(neighbours_.all(), is_hidden);
        neighbours_.count -= std::ranges::remove_if(
                                 std::span(neighbours_.places).first(neighbours_.count), is_hidden)
                                 .size();
        return true;
    }

    void heed_walls(const WalkerState& walker, std::uint32_t lane) {
        crowd::NearWalls& walls = near_walls_[lane];
        walls.look(walker, input_.conditions, local_walls_);
        if (walls.empty()) return;
        std::array<crowd::HalfPlane, crowd::most_wall_planes> planes;
        const std::size_t count = walls.limit(walker, input_.conditions, planes);
        for (std::size_t row = 0; row < count; ++row)
            walls_[row].set(lane, crowd::FloatVec::of(planes[row].normal), planes[row].level);
        wall_counts_.set(lane, count);
    }

    HWY_INLINE void choose_velocities(IndexRange members) {
        const std::size_t walls = wall_counts_.most;
        for (std::size_t row = 0; row < walls; ++row)
            planes_[row] = {wall_counts_.has_row(row), walls_[row].vectors(),
                            walls_[row].numbers()};
        const Floats rate = all(1 / std::max(parameters_.time_horizon, parameters_.time_step));
        const Floats step_rate = all(1 / parameters_.time_step);
        for (std::size_t row = 0; row < neighbour_counts_.most; ++row) {
            planes_[walls + row] =
                give_way(neighbour_counts_.has_row(row), velocities_.vectors(),
                         {offsets_[row].vectors(), others_[row].vectors(), offsets_[row].numbers()},
                         rate, step_rate);
        }

        const std::span<const HalfPlanes> planes(planes_.data(), walls + neighbour_counts_.most);
        const Floats top_speed = preferred_.numbers();
        const Choice choice = nearest_allowed(hn::FirstN(floats, members.size()), planes,
                                              preferred_.vectors(), top_speed);
        const Vectors velocity = any(choice.impossible)
                                     ? least_unsafe(choice.impossible, planes, walls,
                                                    choice.velocity, top_speed, scratch_)
                                     : choice.velocity;
        // Adding zero turns -0, which depends on the instruction set, into 0.
        store(velocity + Vectors(), velocities_, 0);
        store(hn::IfThenElseZero(choice.impossible, all(1.0F)), jammed_.data());

        const Vectors wanted = limit(preferred_.vectors(), top_speed);
        const Floats full = dot(wanted, wanted);
        const Mask in_line = hn::Abs(dot(left_of(wanted), velocity)) <= full * all(1e-5F);
        const Mask slowed =
            hn::And(dot(wanted, velocity) < full * all(0.999F), neighbour_counts_.has_row(0));
        store(hn::IfThenElseZero(hn::And(in_line, slowed), all(1.0F)), balked_.data());
    }

    HWY_INLINE void move(WalkerState& walker, std::uint32_t lane) const {
        walker.jammed = jammed_[lane] != 0;
        walker.balked = balked_[lane] != 0;
        walker.velocity = {velocities_.x[lane], velocities_.y[lane]};
        const Stretch stride{walker.position,
                             walker.position + walker.velocity.vec() * parameters_.time_step};
        if (!near_walls_[lane].empty() && !near_walls_[lane].allow(stride, walker.radius)) {
            walker.velocity = {};
            return;
        }
        walker.position = stride.to;
    }

    std::array<HalfPlanes, crowd::most_wall_planes + crowd::most_neighbours> planes_;
    std::array<HalfPlanes, crowd::most_wall_planes + crowd::most_neighbours> scratch_;
    const crowd::StepInput& input_;
    const CrowdParameters& parameters_;
    std::span<WalkerState> next_;
    std::uint32_t first_;
    crowd::Guide guide_;
    NearestSearch search_;
    crowd::ExactSearch exact_search_;
    crowd::LocalWalls local_walls_;
    crowd::Neighbours neighbours_;
    std::array<crowd::NearWalls, lanes> near_walls_;
    Tally wall_counts_;
    Tally neighbour_counts_;

    /// With the top speed.
    Column preferred_;
    Column velocities_;
    /// The normal and the level.
    std::array<Column, crowd::most_wall_planes> walls_;
    /// With the sum of the radii.
    std::array<Column, crowd::most_neighbours> offsets_;
    /// Their velocities.
    std::array<Column, crowd::most_neighbours> others_;
    std::array<float, lanes> jammed_{};
    std::array<float, lanes> balked_{};
};

crowd::Decision decide_for(const crowd::StepInput& input, std::uint32_t place) {
    const auto order = input.sorted.grid.order();
    const auto member = static_cast<std::uint32_t>(std::ranges::find(order, place) - order.begin());
    WalkerState next;
    Stepper stepper(input, {&next, 1}, member);
    stepper.step(input.sorted.grid.block_of(member));
    return stepper.decision();
}

void step_walkers(const crowd::StepInput& input, IndexRange chunk, std::span<WalkerState> next,
                  const std::stop_token& stop) {
    Stepper stepper(input, next, 0);
    for_each_block(input.sorted.grid, chunk, stop,
                   [&](const Block& block) { stepper.step(block); });
}

}  // namespace
}  // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(step_walkers);
HWY_EXPORT(decide_for);

crowd::Decision crowd::decide(const StepInput& input, std::uint32_t place) {
    return HWY_DYNAMIC_DISPATCH(decide_for)(input, place);
}

void crowd::step_chunk(const StepInput& input, IndexRange chunk, std::span<WalkerState> next,
                       const std::stop_token& stop) {
    HWY_DYNAMIC_DISPATCH(step_walkers)(input, chunk, next, stop);
}

}  // namespace throng
#endif
