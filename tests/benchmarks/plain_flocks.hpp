#pragma once

#include "models/flock/engine.hpp"

// The flock's step as a capable programmer would write it without vectors: in floats, from the
// default rules, compiled with the same options as the library.

namespace throng::benchmarks {

class PlainFlock {
public:
    explicit PlainFlock(const flock::Engine& start)
        : parameters(start.parameters()), now(start.boids()), next(now) {}
    const flock::Boids& boids() const { return now; }

protected:
    FlockParameters parameters;
    flock::Boids now;
    flock::Boids next;
};

/// Each boid looks at every other.
class AllPairsFlock : public PlainFlock {
public:
    using PlainFlock::PlainFlock;
    void step();
};

/// One boid at a time, over the library's own grid.
class ScalarGridFlock : public PlainFlock {
public:
    using PlainFlock::PlainFlock;
    void step();

private:
    flock::SortedBoids sorted_;
};

/// One boid at a time, over a k-d tree that is built anew for each step.
class NanoflannFlock : public PlainFlock {
public:
    using PlainFlock::PlainFlock;
    void step();
};

}  // namespace throng::benchmarks
