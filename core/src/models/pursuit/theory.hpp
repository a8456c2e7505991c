#pragma once

#include <throng/pursuit.hpp>

#include <optional>
#include <vector>

namespace throng::pursuit {

/// The exact future of one chase, for a runner that faces its target at every instant.
struct Chase {
    /// When the forecast was made, and how far the runner had gone by then.
    double from_seconds = 0;
    double from_distance = 0;
    double speed = 0;
    double first_gap = 0;
    /// How fast the gap falls, if that is constant: in a regular ring, or after a still target.
    std::optional<double> closing_speed;
    /// Otherwise the quarry runs straight, at this share of the chaser's speed...
    double speed_ratio = 0;
    /// ...and at first at an angle to the line of sight that has this cosine.
    double first_cosine = 0;

    /// Nothing if the chaser never catches.
    std::optional<double> catch_seconds() const;
    double gap_at(double seconds) const;
    double distance_at(double seconds) const {
        return from_distance + speed * (seconds - from_seconds);
    }
};

/// By id, each chase that has a closed form from this state on.
std::vector<std::optional<Chase>> foresee(const Pursuit& pursuit, double now);

}  // namespace throng::pursuit
