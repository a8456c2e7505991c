#pragma once

#include "drawing/frame.hpp"
#include "model/clock.hpp"
#include "model/simulation.hpp"
#include "space/particles.hpp"

#include <deque>
#include <span>
#include <vector>

namespace throng {

/// Where every agent has lately been. It is kept whether or not trails are shown, so that they
/// appear whole when switched on. Its size is bounded: the larger the crowd, the shorter the past.
class Trails {
public:
    Trails() = default;
    Trails(Clock clock, std::size_t agents);

    /// How many steps must be seen, one after another, to fill the trails.
    Step span() const { return static_cast<Step>(capacity_) * stride; }

    /// To be called on arriving at each step.
    void observe(Step step, const Simulation& simulation);

    struct Fade {
        double seconds = 0;
        /// The share of its opacity that a trail loses with each step; 0 spreads the fading over
        /// `seconds`.
        double each_step = 0;
    };

    /// What the heads are measured from, and the space that they move in.
    struct Ground {
        Vec2 origin;
        Topology topology;
    };

    /// A line behind each of `heads`, in its tone. `id_of` gives a head's id, which must rise.
    Lines fading(std::span<const Glyph> heads, FunctionRef<AgentId(std::size_t)> id_of, Fade fade,
                 Ground ground = {}) const;
    /// The same for heads whose ids count from 0.
    Lines fading(std::span<const Glyph> heads, Fade fade, Ground ground = {}) const {
        return fading(
            heads, [](std::size_t index) { return static_cast<AgentId>(index); }, fade, ground);
    }

private:
    struct Record {
        Step step = 0;
        std::vector<Location> agents;
    };

    static constexpr Step stride = 2;

    Clock clock_;
    bool kept_ = false;
    std::size_t capacity_ = 0;
    Step now_ = 0;
    /// The newest is first.
    std::deque<Record> records_;
};

/// For `Simulation::locate`, where ids count from 0.
void locate_particles(const Particles& particles, std::vector<Location>& all);

}  // namespace throng
