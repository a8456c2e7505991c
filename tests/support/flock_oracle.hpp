#pragma once

#include <throng/flock.hpp>

#include <optional>
#include <vector>

namespace throng::test {

/// The flock's equations as written: all pairs, in double precision, sharing no code with the
/// library. It leaves out only the seeded push between boids on one spot.
struct FlockOracle {
    FlockParameters parameters;
    std::vector<Boid> boids;
    std::optional<Vec2> pointer;
    /// By id, where the boids vary.
    std::vector<double> top_speeds;
    std::vector<double> perception_radii;

    void step();

    Vec2 offset(Vec2 from, Vec2 to) const;
    bool is_neighbour(std::size_t self, std::size_t other) const;
    std::size_t neighbour_count(std::size_t self) const;
    double nearest_distance(std::size_t self) const;
    /// Largest first.
    std::vector<std::size_t> group_sizes() const;

private:
    bool in_view(std::size_t self, std::size_t other) const;
    Vec2 force_on(std::size_t self) const;
    double top_speed(std::size_t self) const;
};

}  // namespace throng::test
