#include "space/particles.hpp"

#include "compute/aligned.hpp"

#include <algorithm>

namespace throng {
namespace {

bool within_period(Rect bounds, Vec2 period) {
    const Vec2 rounded{static_cast<float>(period.x), static_cast<float>(period.y)};
    const Rect torus{{}, rounded};
    return torus.contains(bounds.low) && torus.contains(bounds.high);
}

/// The order is nearly the old one, so what will be wanted soon lies just ahead in both arrays.
template <class Value>
void gather_chunk(const Value* __restrict from, std::span<const std::uint32_t> order,
                  IndexRange chunk, Value* __restrict to) {
    constexpr std::size_t line = cache_line / sizeof(Value);
    const std::size_t last = order.size() - 1;
    std::size_t place = chunk.begin;
    for (; place + line <= chunk.end; place += line) {
        __builtin_prefetch(from + std::min(place + std::size_t{3} * chunk_size, last));
        __builtin_prefetch(to + std::min(place + chunk_size, last), 1);
        for (std::size_t next = 0; next < line; ++next)
            to[place + next] = from[order[place + next]];
    }
    for (; place < chunk.end; ++place) to[place] = from[order[place]];
}

}  // namespace

std::vector<std::uint32_t> Particles::places_by_id() const {
    const std::uint32_t vacant = size();
    std::vector<std::uint32_t> places(ids.empty() ? 0 : std::ranges::max(ids) + 1, vacant);
    for (std::uint32_t place = 0; place < size(); ++place) places[ids[place]] = place;
    std::erase(places, vacant);
    return places;
}

Hasher Particles::hashed() const {
    Hasher hasher;
    for (const std::uint32_t place : places_by_id()) {
        hasher.add(positions.x[place], positions.y[place]);
        hasher.add(velocities.x[place], velocities.y[place]);
    }
    return hasher;
}

void Particles::sort_from(const Particles& unsorted, CellGrid& grid, double radius,
                          Topology topology) {
    const Rect bounds = bounds_of(unsorted.positions);
    // They lie off a torus only at the start, or just after it has been changed.
    std::optional<Points> wrapped;
    if (topology.period && !within_period(bounds, *topology.period))
        wrap_onto(wrapped.emplace(unsorted.positions), *topology.period);
    const Points& at_home = wrapped ? *wrapped : unsorted.positions;
    grid.build(at_home, bounds, radius, topology);

    resize(unsorted.size());
    const auto order = grid.order();
    for_each_chunk(size(), threads_from(size(), CellGrid::threaded_size), [&](IndexRange chunk) {
        // One array at a time: ten at once evict each other from the first-level cache.
        const auto gather = [&](const auto& from, auto& to) {
            gather_chunk(from.data(), order, chunk, to.data());
        };
        gather(at_home.x, positions.x);
        gather(at_home.y, positions.y);
        gather(unsorted.velocities.x, velocities.x);
        gather(unsorted.velocities.y, velocities.y);
        gather(unsorted.ids, ids);
    });
}

}  // namespace throng
