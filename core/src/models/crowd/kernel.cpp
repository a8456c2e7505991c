#include "models/crowd/kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/crowd/kernel.cpp"
#include <hwy/foreach_target.h>

#include "models/crowd/orca-inl.hpp"
#include "models/crowd/stepper-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

using crowd::WalkerState;

/// The velocity nearest to the preferred one among those that ORCA allows.
class OrcaPolicy {
public:
    explicit OrcaPolicy(const crowd::Conditions& conditions) : conditions_(conditions) {}

    HWY_INLINE void begin_block() { wall_counts_ = {}; }

    void heed_walls(std::uint32_t lane, const WalkerState& walker, const crowd::NearWalls& walls) {
        std::array<crowd::HalfPlane, crowd::most_wall_planes> planes;
        const std::size_t count = walls.limit(walker, conditions_, planes);
        for (std::size_t row = 0; row < count; ++row)
            walls_[row].set(lane, crowd::FloatVec::of(planes[row].normal), planes[row].level);
        wall_counts_.set(lane, count);
    }

    HWY_INLINE Choice choose(const Surroundings& around, Mask members) {
        const CrowdParameters& parameters = conditions_.parameters;
        const std::size_t walls = wall_counts_.most;
        for (std::size_t row = 0; row < walls; ++row)
            planes_[row] = {wall_counts_.has_row(row), walls_[row].vectors(),
                            walls_[row].numbers()};
        const Floats rate = all(1 / std::max(parameters.time_horizon, parameters.time_step));
        const Floats step_rate = all(1 / parameters.time_step);
        for (std::size_t row = 0; row < around.counts.most; ++row) {
            planes_[walls + row] =
                give_way(around.counts.has_row(row), around.velocities.vectors(),
                         {around.offsets[row].vectors(), around.others[row].vectors(),
                          around.offsets[row].numbers()},
                         rate, step_rate);
        }

        const std::span<const HalfPlanes> planes(planes_.data(), walls + around.counts.most);
        const Floats top_speed = around.preferred.numbers();
        Choice choice = nearest_allowed(members, planes, around.preferred.vectors(), top_speed);
        if (any(choice.impossible))
            choice.velocity = least_unsafe(choice.impossible, planes, walls, choice.velocity,
                                           top_speed, scratch_);
        return choice;
    }

    /// After a block of one.
    void explain(const crowd::Neighbours& neighbours, crowd::Decision& decision) const {
        const auto plane = [this](std::size_t row) {
            return crowd::HalfPlane{first_lane(planes_[row].normal),
                                    hn::GetLane(planes_[row].level)};
        };
        for (std::size_t row = 0; row < wall_counts_.most; ++row)
            decision.walls.push_back(plane(row));
        for (std::size_t row = 0; row < neighbours.count; ++row)
            decision.neighbours.push_back({neighbours.places[row], plane(wall_counts_.most + row)});
    }

private:
    std::array<HalfPlanes, crowd::most_wall_planes + crowd::most_neighbours> planes_;
    std::array<HalfPlanes, crowd::most_wall_planes + crowd::most_neighbours> scratch_;
    const crowd::Conditions& conditions_;
    RowCounts wall_counts_;
    /// The normal and the level.
    std::array<LaneColumn, crowd::most_wall_planes> walls_;
};

crowd::Decision decide_for(const crowd::StepInput& input, std::uint32_t place) {
    const auto order = input.sorted.grid.order();
    const auto member = static_cast<std::uint32_t>(std::ranges::find(order, place) - order.begin());
    WalkerState next;
    Stepper<OrcaPolicy> stepper(input, {&next, 1}, member);
    stepper.step(input.sorted.grid.block_of(member));
    crowd::Decision decision{.preferred = first_lane(stepper.surroundings().preferred.vectors()),
                             .next = next};
    stepper.policy().explain(stepper.last_neighbours(), decision);
    return decision;
}

void step_walkers(const crowd::StepInput& input, IndexRange chunk, std::span<WalkerState> next,
                  const std::stop_token& stop) {
    Stepper<OrcaPolicy> stepper(input, next, 0);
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
