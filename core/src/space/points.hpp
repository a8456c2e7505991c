#pragma once

#include "compute/parallel.hpp"
#include "math/rect.hpp"
#include "space/torus.hpp"

#include <cstdint>
#include <vector>

namespace throng {

/// Plane vectors, laid out for kernels: one array for each axis, padded by a vector's width.
struct Points {
    /// What the padding alone takes from the heap.
    static constexpr std::size_t empty_bytes = 2 * (max_lanes * sizeof(float) + 16);

    std::vector<float> x = std::vector<float>(max_lanes);
    std::vector<float> y = std::vector<float>(max_lanes);

    std::uint32_t size() const { return static_cast<std::uint32_t>(x.size() - max_lanes); }
    void resize(std::uint32_t count) {
        x.resize(count + max_lanes);
        y.resize(count + max_lanes);
    }

    Vec2 operator[](std::uint32_t index) const { return {x[index], y[index]}; }
    void set(std::uint32_t index, Vec2 value) {
        x[index] = static_cast<float>(value.x);
        y[index] = static_cast<float>(value.y);
    }
};

/// The smallest rectangle that holds every point; the origin if there are none.
Rect bounds_of(const Points& points);

/// Nothing if there are none.
std::optional<Vec2> mean_of(const Points& points);

/// The index of the point nearest to `centre`; of two equally near, the one with the lower id.
/// There must be one, and on a torus all must lie within its period.
std::uint32_t nearest_point(const Points& points, std::span<const std::uint32_t> ids, Vec2 centre,
                            Topology topology);

}  // namespace throng
