#pragma once

#include "base/scratch.hpp"
#include "models/vicsek/kernel.hpp"

namespace throng::vicsek {

/// The particles themselves. Their velocities are their headings, as unit vectors.
class Engine {
public:
    /// `parameters.count` of them, placed at random.
    Engine(const Parameters& parameters, std::uint64_t seed);

    bool step(const std::stop_token& stop);
    void scatter();
    void put(std::uint32_t place, Vec2 position, Vec2 heading);
    void set_parameters(const Parameters& parameters);

    const Conditions& conditions() const { return conditions_; }
    const Parameters& parameters() const { return conditions_.parameters; }
    const Particles& particles() const { return particles_; }
    /// Sorted on first use after each change, so that measuring and the next step share one sort.
    const Sorted& sorted() const;
    /// In the order of the sorted particles.
    std::vector<float> neighbour_counts(const std::stop_token& stop = {}) const;

private:
    struct Workspace {
        Sorted sorted;
        bool sorted_is_current = false;
        Particles next;
    };

    Conditions conditions_;
    Particles particles_;
    Scratch<Workspace> workspace_;
};

}  // namespace throng::vicsek
