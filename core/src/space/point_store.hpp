#pragma once

#include "base/function_ref.hpp"
#include "math/rect.hpp"
#include "space/torus.hpp"

#include <cstdint>
#include <memory>
#include <span>

namespace throng {

struct StoredPoint {
    Vec2 position;
    std::uint32_t index = 0;
};

/// What one form of SpatialIndex does its own way: narrowing a search down. The exact tests and the
/// order of the results are common to all.
class PointStore {
public:
    using Sink = FunctionRef<void(std::span<const StoredPoint>)>;

    PointStore() = default;
    PointStore(const PointStore&) = delete;
    PointStore(PointStore&&) = delete;
    PointStore& operator=(const PointStore&) = delete;
    PointStore& operator=(PointStore&&) = delete;
    virtual ~PointStore() = default;

    /// Hands over every point in the box, and perhaps others, each once. Allocates nothing.
    virtual void gather(Rect box, Sink sink) const = 0;
    /// A radius at which to start looking for the nearest `count`.
    virtual double likely_reach(Vec2 centre, std::size_t count) const = 0;
};

class PointTree : public PointStore {
public:
    virtual void insert(const StoredPoint& point) = 0;
};

/// On a torus the points must lie within its period.
std::unique_ptr<PointStore> make_point_grid(std::span<const Vec2> points, double cell_size,
                                            Topology topology);
std::unique_ptr<PointTree> make_point_tree(std::span<const Vec2> points);

}  // namespace throng
