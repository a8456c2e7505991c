#include "plain_flocks.hpp"

#include <nanoflann.hpp>

#include <array>
#include <cmath>

namespace throng::benchmarks {
namespace {

struct Pair {
    float x = 0;
    float y = 0;

    Pair operator+(Pair other) const { return {x + other.x, y + other.y}; }
    Pair operator-(Pair other) const { return {x - other.x, y - other.y}; }
    Pair operator*(float factor) const { return {x * factor, y * factor}; }
    float squared() const { return x * x + y * y; }
};

Pair at(const Points& points, std::uint32_t index) {
    return {points.x[index], points.y[index]};
}

float narrow(double value) {
    return static_cast<float>(value);
}

Pair limit(Pair vector, float most) {
    const float size = std::sqrt(vector.squared());
    return size > most ? vector * (most / size) : vector;
}

class PlainBoid {
public:
    PlainBoid(const FlockParameters& parameters, const flock::Boids& boids, std::uint32_t self)
        : parameters_(parameters),
          boids_(boids),
          self_(self),
          position_(at(boids.positions, self)),
          sight_squared_(narrow(parameters.perception_radius * parameters.perception_radius)),
          room_squared_(narrow(parameters.separation_radius * parameters.separation_radius)) {}

    float sight_squared() const { return sight_squared_; }

    void consider(std::uint32_t other) {
        const Pair offset = at(boids_.positions, other) - position_;
        const float squared = offset.squared();
        if (squared > sight_squared_ || other == self_) return;
        offsets_ = offsets_ + offset;
        velocities_ = velocities_ + at(boids_.velocities, other);
        if (squared <= room_squared_ && squared > 0) push_ = push_ - offset * (1 / squared);
    }

    void move_into(flock::Boids& next) const {
        const Pair inward{away_from_edge(position_.x, narrow(parameters_.width)),
                          away_from_edge(position_.y, narrow(parameters_.height))};
        const Pair total = steer_along(push_) * narrow(parameters_.separation_weight) +
                           steer_along(velocities_) * narrow(parameters_.alignment_weight) +
                           steer_along(offsets_) * narrow(parameters_.cohesion_weight) +
                           steer_along(inward) * narrow(parameters_.boundary_weight);
        const float time_step = narrow(parameters_.time_step);
        const Pair velocity = limit(
            at(boids_.velocities, self_) + limit(total, narrow(parameters_.max_force)) * time_step,
            narrow(parameters_.max_speed));
        const Pair position = position_ + velocity * time_step;
        next.positions.set(self_, {position.x, position.y});
        next.velocities.set(self_, {velocity.x, velocity.y});
        next.ids[self_] = boids_.ids[self_];
    }

private:
    float away_from_edge(float place, float size) const {
        if (place < parameters_.margin) return 1;
        return size - place < parameters_.margin ? -1 : 0;
    }

    Pair steer_along(Pair direction) const {
        if (direction.squared() == 0) return {};
        const Pair desired =
            direction * (narrow(parameters_.max_speed) / std::sqrt(direction.squared()));
        return limit(
            (desired - at(boids_.velocities, self_)) * (1 / narrow(parameters_.response_time)),
            narrow(parameters_.max_force));
    }

    const FlockParameters& parameters_;
    const flock::Boids& boids_;
    std::uint32_t self_;
    Pair position_;
    float sight_squared_;
    float room_squared_;
    Pair offsets_;
    Pair velocities_;
    Pair push_;
};

// NOLINTBEGIN(readability-identifier-naming): nanoflann chooses these names.
struct Cloud {
    const Points& points;

    std::size_t kdtree_get_point_count() const { return points.size(); }
    float kdtree_get_pt(std::size_t index, std::size_t axis) const {
        return axis == 0 ? points.x[index] : points.y[index];
    }
    template <class Box>
    bool kdtree_get_bbox(Box& /*box*/) const {
        return false;
    }
};

/// Takes each neighbour as it is found, which spares nanoflann a list and a sort.
struct Gatherer {
    using DistanceType = double;

    PlainBoid& boid;

    static bool full() { return true; }
    static void sort() {}
    float worstDist() const { return boid.sight_squared(); }
    bool addPoint(float /*squared*/, std::uint32_t other) {
        boid.consider(other);
        return true;
    }
};
// NOLINTEND(readability-identifier-naming)

}  // namespace

void AllPairsFlock::step() {
    for (std::uint32_t self = 0; self < now.size(); ++self) {
        PlainBoid boid(parameters, now, self);
        for (std::uint32_t other = 0; other < now.size(); ++other) boid.consider(other);
        boid.move_into(next);
    }
    std::swap(now, next);
}

void ScalarGridFlock::step() {
    sorted_.boids.sort_from(now, sorted_.grid, flock::domain_of(parameters));
    for (std::uint32_t self = 0; self < now.size(); ++self) {
        PlainBoid boid(parameters, sorted_.boids, self);
        const Block block = sorted_.grid.block_of(self);
        for (const IndexRange others : block.candidates()) {
            for (std::uint32_t other = others.begin; other < others.end; ++other)
                boid.consider(other);
        }
        boid.move_into(now);
    }
}

void NanoflannFlock::step() {
    using Tree =
        nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, 2>;
    constexpr std::size_t leaf_size = 24;
    const Cloud cloud{now.positions};
    const Tree tree(2, cloud, {leaf_size});
    for (std::uint32_t self = 0; self < now.size(); ++self) {
        PlainBoid boid(parameters, now, self);
        Gatherer gatherer{boid};
        const std::array position{now.positions.x[self], now.positions.y[self]};
        tree.findNeighbors(gatherer, position.data(), {});
        boid.move_into(next);
    }
    std::swap(now, next);
}

}  // namespace throng::benchmarks
