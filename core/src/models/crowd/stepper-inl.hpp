// What every crowd does in a step, however its walkers choose their velocities.

#if defined(THRONG_CROWD_STEPPER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_CROWD_STEPPER_INL
#undef THRONG_CROWD_STEPPER_INL
#else
#define THRONG_CROWD_STEPPER_INL
#endif

#include "math/random.hpp"
#include "models/crowd/kernel.hpp"
#include "models/crowd/nearest-inl.hpp"
#include "models/crowd/route_follower.hpp"
#include "space/traversal-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

/// A vector and a number for each lane, filled in one lane at a time.
struct LaneColumn {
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

/// How many rows of some columns each lane has filled.
struct RowCounts {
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

/// What the walkers of a block want, and whom they see: one in each lane.
struct Surroundings {
    /// With the top speed.
    LaneColumn preferred;
    LaneColumn velocities;
    /// Of neighbours, who have a row each below, nearest first.
    RowCounts counts;
    /// With the sum of the radii.
    std::array<LaneColumn, crowd::most_neighbours> offsets;
    /// Their velocities.
    std::array<LaneColumn, crowd::most_neighbours> others;
};

/// Steps the walkers of a chunk a block at a time: each looks round alone, and then the policy
/// chooses all their velocities together. Whatever that is, nobody passes into a wall.
///
/// A policy is made from the conditions. For each block it gets `begin_block()`, then
/// `heed_walls(lane, walker, walls)` for each walker who is near any, and then
/// `choose(surroundings, members)`, which gives the `velocity` and where a safe one was
/// `impossible`.
template <class Policy>
class Stepper {
public:
    using WalkerState = crowd::WalkerState;

    /// `next` takes the walkers from `first` on, in cell order.
    Stepper(const crowd::StepInput& input, std::span<WalkerState> next, std::uint32_t first)
        : policy_(input.conditions),
          input_(input),
          parameters_(input.conditions.parameters),
          next_(next),
          first_(first),
          follower_(input.prepared, input.conditions),
          search_(input.sorted, parameters_),
          exact_search_(input.walkers, input.sorted, input.conditions),
          local_walls_(input.prepared.walls()) {}

    void step(const Block& block) {
        search_.search(block);
        policy_.begin_block();
        around_.counts = {};
        for (std::uint32_t lane = 0; lane < block.members.size(); ++lane) look_round(block, lane);
        choose_velocities(block.members);
        for (std::uint32_t lane = 0; lane < block.members.size(); ++lane)
            move(next_[block.members.begin + lane - first_], lane);
    }

    const Policy& policy() const { return policy_; }
    const Surroundings& surroundings() const { return around_; }
    const crowd::Neighbours& last_neighbours() const { return neighbours_; }

private:
    HWY_INLINE void look_round(const Block& block, std::uint32_t lane) {
        const std::uint32_t member = block.members.begin + lane;
        const std::uint32_t place = input_.sorted.grid.order()[member];
        WalkerState& walker = next_[member - first_] = input_.walkers[place];
        const Vec2 preferred = follower_.preferred_velocity(
            walker, input_.preferences.empty() ? std::nullopt : input_.preferences[place]);
        around_.preferred.set(lane, crowd::FloatVec::of(preferred),
                              input_.conditions.top_speed(walker));
        around_.velocities.set(lane, walker.velocity);

        if (!input_.prepared.walls().empty()) heed_walls(walker, lane);
        if (!search_.read(lane, neighbours_) || may_touch_another(walker) ||
            !drop_hidden(walker, near_walls_[lane]))
            exact_search_.find(block, member, near_walls_[lane], neighbours_);

        for (std::size_t row = 0; row < neighbours_.count; ++row) {
            const WalkerState& other = input_.walkers[neighbours_.places[row]];
            Vec2 offset = other.position - walker.position;
            if (dot(offset, offset) < 1e-12) [[unlikely]]
                offset = 1e-4 * parting_direction(input_.conditions.seed, Purpose("crowd parting"),
                                                  walker.id, other.id, input_.conditions.step);
            around_.offsets[row].set(lane, crowd::FloatVec::of(offset),
                                     walker.radius + other.radius);
            around_.others[row].x[lane] = other.velocity.x;
            around_.others[row].y[lane] = other.velocity.y;
        }
        around_.counts.set(lane, neighbours_.count);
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
        if (!walls.empty()) policy_.heed_walls(lane, walker, walls);
    }

    HWY_INLINE void choose_velocities(IndexRange members) {
        const auto choice = policy_.choose(around_, hn::FirstN(floats, members.size()));
        const Vectors velocity = choice.velocity;
        // Adding zero turns -0, which depends on the instruction set, into 0.
        store(velocity + Vectors(), chosen_, 0);
        store(hn::IfThenElseZero(choice.impossible, all(1.0F)), jammed_.data());

        const Vectors wanted = limit(around_.preferred.vectors(), around_.preferred.numbers());
        const Floats full = dot(wanted, wanted);
        const Mask in_line = hn::Abs(dot(left_of(wanted), velocity)) <= full * all(1e-5F);
        const Mask slowed =
            hn::And(dot(wanted, velocity) < full * all(0.999F), around_.counts.has_row(0));
        store(hn::IfThenElseZero(hn::And(in_line, slowed), all(1.0F)), balked_.data());
    }

    HWY_INLINE void move(WalkerState& walker, std::uint32_t lane) const {
        walker.jammed = jammed_[lane] != 0;
        walker.balked = balked_[lane] != 0;
        walker.velocity = {chosen_.x[lane], chosen_.y[lane]};
        const Segment stride{walker.position,
                             walker.position + walker.velocity.vec() * parameters_.time_step};
        if (!near_walls_[lane].empty() && !near_walls_[lane].allow(stride, walker.radius)) {
            walker.velocity = {};
            return;
        }
        walker.position = stride.to;
    }

    Policy policy_;
    const crowd::StepInput& input_;
    const CrowdParameters& parameters_;
    std::span<WalkerState> next_;
    std::uint32_t first_;
    crowd::RouteFollower follower_;
    NearestSearch search_;
    crowd::ExactSearch exact_search_;
    crowd::LocalWalls local_walls_;
    crowd::Neighbours neighbours_;
    std::array<crowd::NearWalls, lanes> near_walls_;
    Surroundings around_;
    LaneColumn chosen_;
    std::array<float, lanes> jammed_{};
    std::array<float, lanes> balked_{};
};

}  // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
