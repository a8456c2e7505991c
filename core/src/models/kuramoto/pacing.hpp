#pragma once

#include "math/trig.hpp"
#include "models/kuramoto/engine.hpp"

#include <algorithm>

namespace throng::kuramoto {

/// How fast each oscillator is turning now, apart from noise, in rad/s. There must be at least one.
class Pacing {
public:
    explicit Pacing(const Engine& engine)
        : engine_(engine), heard_(engine.heard()), gain_(engine.gain()) {
        std::vector<double> rates(engine.size());
        for (std::uint32_t id = 0; id < engine.size(); ++id) rates[id] = rate(id);
        const auto median = rates.begin() + std::ssize(rates) / 2;
        std::ranges::nth_element(rates, median);
        common_rate_ = *median;
    }

    /// The mean of e^(i phase) over those that it hears.
    Vec2 heard_by(std::uint32_t id) const {
        return heard_ != nullptr ? (*heard_)[id] : engine_.order();
    }
    double pull(std::uint32_t id) const {
        return cross(engine_.directions()[id], rotated(heard_by(id), gain_));
    }
    double strongest_pull(std::uint32_t id) const { return length(rotated(heard_by(id), gain_)); }
    double rate(std::uint32_t id) const { return engine_.frequencies()[id] + pull(id); }
    double common_rate() const { return common_rate_; }

    /// Whether the pull could hold it at the common rate.
    bool can_lock(std::uint32_t id) const {
        return std::abs(engine_.frequencies()[id] - common_rate_) <= strongest_pull(id) + slack;
    }
    /// One that drifts also lingers near the common rate, so being near it is not enough.
    bool is_locked(std::uint32_t id) const {
        return can_lock(id) && std::abs(rate(id) - common_rate_) <= strongest_pull(id) / 10 + slack;
    }

private:
    static constexpr double slack = 1e-3;

    const Engine& engine_;
    const Points* heard_;
    Vec2 gain_;
    double common_rate_ = 0;
};

}  // namespace throng::kuramoto
