#pragma once

#include "drawing/frame.hpp"
#include "model/clock.hpp"
#include "model/simulation.hpp"
#include "space/torus.hpp"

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

    /// A line behind each glyph, in its tone, that fades out over `seconds`.
    Lines fading(std::span<const Glyph> heads, double seconds, Topology topology) const;

private:
    struct Record {
        Step step = 0;
        std::vector<Vec2> positions;
    };

    static constexpr Step stride = 2;

    Clock clock_;
    std::size_t capacity_ = 0;
    Step now_ = 0;
    /// The newest is first.
    std::deque<Record> records_;
};

}  // namespace throng
