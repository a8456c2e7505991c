#pragma once

#include "models/flock/sorted_boids.hpp"

// The flock's step as a capable programmer would write it without vectors: in floats, from the
// default rules, compiled with the same options as the library.

namespace throng::benchmarks {

/// One boid at a time, over the library's own grid.
class ScalarGridFlock {
public:
    ScalarGridFlock(const FlockParameters& parameters, flock::Boids boids)
        : parameters_(parameters), boids_(std::move(boids)) {}
    void step();
    const flock::Boids& boids() const { return boids_; }

private:
    FlockParameters parameters_;
    flock::Boids boids_;
    flock::SortedBoids sorted_;
};

/// One boid at a time, over a k-d tree that is built anew for each step.
class NanoflannFlock {
public:
    NanoflannFlock(const FlockParameters& parameters, flock::Boids boids)
        : parameters_(parameters), boids_(std::move(boids)), next_(boids_) {}
    void step();
    const flock::Boids& boids() const { return boids_; }

private:
    FlockParameters parameters_;
    flock::Boids boids_;
    flock::Boids next_;
};

}  // namespace throng::benchmarks
