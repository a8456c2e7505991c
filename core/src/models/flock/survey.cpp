#include "models/flock/survey.hpp"

#include "space/disjoint_sets.hpp"

#include <algorithm>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/flock/survey.cpp"
#include <hwy/foreach_target.h>

#include "models/flock/sight-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

/// Floats hold whole numbers exactly up to 16 million, so they can stand for indices here.
HWY_INLINE Floats index_in_all(std::uint32_t index) {
    return all(static_cast<float>(index));
}

void neighbours_kernel(const flock::SortedBoids& sorted, const flock::Conditions& conditions,
                       IndexRange chunk, std::span<float> counts, std::span<float> nearest,
                       const std::stop_token& stop) {
    const SightRules sight{sorted.boids, conditions};
    for_each_block(sorted.grid, chunk, stop, [&](const Block& block) {
        const Perception<true> perception(sight, block);
        const Floats self = hn::Iota(floats, block.members.begin);
        const Floats nobody = all(std::numeric_limits<float>::infinity());
        Floats perceived = zeros();
        Floats least_squared = nobody;
        for_each_candidate(block, [&](std::uint32_t other) {
            const Sighting sighting = perception.look_at(other);
            perceived = add_where(perception.perceive(sighting), perceived, all(1.0F));
            least_squared = hn::Min(
                least_squared,
                hn::IfThenElse(self == index_in_all(other), nobody, sighting.distance_squared));
        });
        store_members(perceived - all(1.0F), block, counts);
        store_members(hn::Sqrt(least_squared), block, nearest);
    });
}

HWY_INLINE Floats groups_of(const Block& block, DisjointSets& sets) {
    std::array<float, lanes> groups{};
    for (std::uint32_t lane = 0; lane < block.members.size(); ++lane) {
        groups[lane] = static_cast<float>(sets.find(block.members.begin + lane));
    }
    return load(groups.data());
}

// Most links are within a group that is already known, and a vector of them is passed over at once.
void groups_kernel(const flock::SortedBoids& sorted, const flock::Conditions& conditions,
                   DisjointSets& sets, const std::stop_token& stop) {
    const SightRules sight{sorted.boids, conditions};
    for_each_block(sorted.grid, {0, sorted.boids.size()}, stop, [&](const Block& block) {
        const Perception<true> perception(sight, block);
        const Mask members = hn::FirstN(floats, block.members.size());
        Floats groups = groups_of(block, sets);
        for_each_candidate(block, [&](std::uint32_t other) {
            const Mask linked = hn::And(members, perception.perceive(perception.look_at(other)));
            const Mask joining = hn::AndNot(groups == index_in_all(sets.find(other)), linked);
            if (!any(joining)) return;
            for_each_lane(
                joining, [&](std::uint32_t lane) { sets.join(block.members.begin + lane, other); });
            // Other lanes' groups may now be out of date, which costs only a needless join.
            groups = hn::IfThenElse(linked, index_in_all(sets.find(other)), groups);
        });
    });
}

void links_kernel(const flock::SortedBoids& sorted, const flock::Conditions& conditions,
                  flock::LinkVisitor visit) {
    const SightRules sight{sorted.boids, conditions};
    for_each_block(sorted.grid, {0, sorted.boids.size()}, {}, [&](const Block& block) {
        const Perception<true> perception(sight, block);
        const Mask members = hn::FirstN(floats, block.members.size());
        for_each_candidate(block, [&](std::uint32_t other) {
            for_each_lane(hn::And(members, perception.perceive(perception.look_at(other))),
                          [&](std::uint32_t lane) {
                              const std::uint32_t self = block.members.begin + lane;
                              if (self != other) visit(self, other);
                          });
        });
    });
}

}  // namespace
}  // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(neighbours_kernel);
HWY_EXPORT(groups_kernel);
HWY_EXPORT(links_kernel);

void flock::survey_neighbours(const SortedBoids& sorted, const Conditions& conditions,
                              std::span<float> counts, std::span<float> nearest,
                              const std::stop_token& stop) {
    const std::uint32_t count = sorted.boids.size();
    for_each_chunk(count, threads_from(count, threaded_neighbours_size), [&](IndexRange chunk) {
        HWY_DYNAMIC_DISPATCH(neighbours_kernel)(sorted, conditions, chunk, counts, nearest, stop);
    });
}

void flock::survey_groups(const SortedBoids& sorted, const Conditions& conditions,
                          std::span<std::uint32_t> groups, const std::stop_token& stop) {
    DisjointSets sets(groups);
    HWY_DYNAMIC_DISPATCH(groups_kernel)(sorted, conditions, sets, stop);
    sets.flatten();
}

void flock::for_each_link(const SortedBoids& sorted, const Conditions& conditions,
                          LinkVisitor visit) {
    HWY_DYNAMIC_DISPATCH(links_kernel)(sorted, conditions, visit);
}

}  // namespace throng
#endif
