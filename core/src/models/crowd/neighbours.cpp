#include "models/crowd/neighbours.hpp"

#include <algorithm>
#include <bit>

namespace throng::crowd {

void SortedWalkers::sort(std::span<const WalkerState> walkers, double perception_radius) {
    const auto count = static_cast<std::uint32_t>(walkers.size());
    const Threads threads = threads_from(count, 8 * std::size_t{chunk_size});
    const Vec2 origin = walkers.empty() ? Vec2{} : origin_near(walkers.front().position);
    unsorted.resize(count);
    positions.resize(count);
    for_each_chunk(count, threads, [&](IndexRange chunk) {
        for (std::uint32_t place = chunk.begin; place < chunk.end; ++place)
            unsorted.set(place, walkers[place].position - origin);
    });
    grid.build(unsorted, bounds_of(unsorted), perception_radius, {});
    for_each_chunk(count, threads_from(count, CellGrid::threaded_size), [&](IndexRange chunk) {
        for (std::uint32_t place = chunk.begin; place < chunk.end; ++place)
            positions.set(place, unsorted[grid.order()[place]]);
    });
}

void ExactSearch::find(const Block& block, std::uint32_t member, const NearWalls& walls,
                       Neighbours& neighbours) {
    const Points& positions = sorted_.positions;
    const auto order = sorted_.grid.order();
    candidates_.clear();
    for (const IndexRange range : block.candidates()) {
        for (std::uint32_t other = range.begin; other < range.end; ++other) {
            const float x = positions.x[other] - positions.x[member];
            const float y = positions.y[other] - positions.y[member];
            const float squared = x * x + y * y;
            if (squared > range_squared(parameters_) || other == member) continue;
            const std::uint64_t distance_bits = std::bit_cast<std::uint32_t>(squared);
            candidates_.push_back({distance_bits << 32U | walkers_[order[other]].id, order[other]});
        }
    }
    const auto wanted = static_cast<std::size_t>(parameters_.max_neighbours);
    const Vec2 position = walkers_[order[member]].position;
    neighbours.count = 0;
    std::ranges::make_heap(candidates_, std::greater(), &Candidate::rank);
    for (; neighbours.count < wanted && !candidates_.empty(); candidates_.pop_back()) {
        std::ranges::pop_heap(candidates_, std::greater(), &Candidate::rank);
        const std::uint32_t place = candidates_.back().place;
        if (!walls.hide(position, walkers_[place].position))
            neighbours.places[neighbours.count++] = place;
    }
}

}  // namespace throng::crowd
