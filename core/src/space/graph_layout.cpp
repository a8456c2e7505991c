// Stress minimisation by stochastic gradient descent, after Zheng, Pawar and Goodman (2018). Large
// graphs keep only their edges and each node's distance to a few pivots.

#include "space/graph_layout.hpp"

#include "math/exponential.hpp"
#include "math/random.hpp"

#include <algorithm>
#include <limits>

namespace throng {
namespace {

constexpr std::uint32_t unreached = std::numeric_limits<std::uint32_t>::max();

struct Spring {
    std::uint32_t a;
    std::uint32_t b;
    float hops;
};

/// Nodes in another component count as two hops beyond the furthest in this one.
std::vector<std::uint32_t> hops_from(const Adjacency& graph, std::uint32_t source) {
    std::vector<std::uint32_t> hops(graph.size(), unreached);
    std::vector<std::uint32_t> queue{source};
    hops[source] = 0;
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const std::uint32_t neighbour : graph[queue[next]]) {
            if (hops[neighbour] != unreached) continue;
            hops[neighbour] = hops[queue[next]] + 1;
            queue.push_back(neighbour);
        }
    }
    std::ranges::replace(hops, unreached, hops[queue.back()] + 2);
    return hops;
}

std::vector<Spring> springs_of(const Adjacency& graph) {
    const auto count = static_cast<std::uint32_t>(graph.size());
    const std::uint32_t pivots = std::min(count, std::max(4U, 150'000 / count));
    std::vector<Spring> springs;
    std::vector<std::uint32_t> to_nearest_pivot(count, unreached);
    for (std::uint32_t chosen = 0; chosen < pivots; ++chosen) {
        const auto pivot = static_cast<std::uint32_t>(std::ranges::max_element(to_nearest_pivot) -
                                                      to_nearest_pivot.begin());
        const auto hops = hops_from(graph, pivot);
        for (std::uint32_t node = 0; node < count; ++node) {
            to_nearest_pivot[node] = std::min(to_nearest_pivot[node], hops[node]);
            if (hops[node] > 1 && to_nearest_pivot[node] > 0)
                springs.push_back({node, pivot, static_cast<float>(hops[node])});
        }
    }
    for (std::uint32_t node = 0; node < count; ++node) {
        for (const std::uint32_t neighbour : graph[node]) {
            if (neighbour < node) springs.push_back({node, neighbour, 1});
        }
    }
    return springs;
}

}  // namespace

std::vector<Vec2> lay_out(const Adjacency& graph) {
    if (graph.empty()) return {};
    Random random(1, Purpose("graph layout"), 0);
    std::vector<Vec2> places(graph.size());
    for (Vec2& place : places) place = {random.fraction(), random.fraction()};
    std::vector<Spring> springs = springs_of(graph);
    if (springs.empty()) return places;
    for (std::size_t index = springs.size(); index > 1; --index)
        std::swap(springs[index - 1], springs[random.bits() % index]);

    const int rounds = static_cast<int>(std::clamp<std::size_t>(5'000'000 / springs.size(), 3, 60));
    const double longest = std::ranges::max(springs, {}, &Spring::hops).hops;
    for (int round = 0; round < rounds; ++round) {
        // From a pace that satisfies every spring in turn down to one that only nudges.
        const double pace =
            exponential(std::lerp(2 * logarithm(longest), logarithm(0.03), round / (rounds - 1.0)));
        for (const auto [a, b, hops] : springs) {
            const Vec2 apart = places[a] - places[b];
            const Vec2 move =
                unit(apart) * ((length(apart) - hops) / 2 * std::min(1.0, pace / (hops * hops)));
            places[a] -= move;
            places[b] += move;
        }
    }
    return places;
}

}  // namespace throng
