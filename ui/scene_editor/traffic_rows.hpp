#pragma once

#include "model/setting.hpp"
#include "scene/scene.hpp"

namespace throng::ui {

/// A start area's or a source's traffic as settings, so that the ordinary editors can show it.
class TrafficRows {
public:
    TrafficRows(const Feature& feature, const Scene& scene, Rect stage);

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
};

}  // namespace throng::ui
