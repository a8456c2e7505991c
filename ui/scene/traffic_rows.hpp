#pragma once

#include "model/scene.hpp"

#include <deque>

namespace throng::ui {

/// A start area's or a source's traffic as settings, so that the ordinary editors can show it.
class TrafficRows {
public:
    TrafficRows(const Feature& feature, const Scene& scene, Rect stage);
    TrafficRows(const TrafficRows&) = delete;
    TrafficRows(TrafficRows&&) = delete;
    TrafficRows& operator=(const TrafficRows&) = delete;
    TrafficRows& operator=(TrafficRows&&) = delete;
    ~TrafficRows() = default;

    /// Whether the same rows can show this.
    bool fit(const Feature& feature, const Scene& scene) const;

    std::span<const Setting> settings() const { return settings_; }
    Values values_of(const Traffic& traffic) const;
    Traffic traffic_of(const Values& values) const;

private:
    FeatureId id_;
    bool has_goal_;
    Vec2 first_goal_;
    std::vector<std::uint32_t> exits_;
    std::vector<Setting> settings_;
    std::deque<std::string> texts_;
};

}  // namespace throng::ui
