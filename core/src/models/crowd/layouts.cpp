#include "models/crowd/layouts.hpp"

#include "math/trig.hpp"
#include "models/crowd/parameters.hpp"

#include <cmath>

namespace throng::crowd {
namespace {

constexpr double corridor_length = 24;
constexpr double corridor_width = 5;

Geometry box(double left, double bottom, double right, double top) {
    return Geometry::rectangle({{left, bottom}, {right, top}});
}

/// The room grows with the crowd, which always starts at fewer than two to a square metre.
Scene door(const Parameters& parameters) {
    constexpr double thickness = 0.3;
    const double area_each = 16 * parameters.radius * parameters.radius;
    const double half = std::ceil(
        std::max({8.0, std::sqrt(parameters.count * area_each), parameters.door_width + 2}) / 2);
    const double jamb = parameters.door_width / 2;
    Scene scene;
    scene.add(FeatureKind::Room, box(-2 * half - 1, -half, 5, half));
    scene.add(FeatureKind::Obstacle, box(0, jamb, thickness, half));
    scene.add(FeatureKind::Obstacle, box(0, -half, thickness, -jamb));
    scene.add(FeatureKind::Exit, box(4.5, -half, 5, half));
    scene.add(FeatureKind::CountingLine,
              Geometry::line({{thickness / 2, -jamb}, {thickness / 2, jamb}}));
    scene.add(FeatureKind::Group, box(-2 * half - 1, -half, -1, half), {.count = parameters.count});
    return scene;
}

/// A stream from the end of each arm to the end opposite. There are two arms or four.
Scene crossing(int arms, double rate) {
    constexpr double end = corridor_length / 2;
    constexpr double side = corridor_width / 2;
    const auto on_arm = [](int arm, Geometry geometry) {
        constexpr std::array<Vec2, 4> turns{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
        for (Vec2& point : geometry.rings.front()) point = rotated(point, turns[arm]) + Vec2{};
        return geometry;
    };
    Scene scene;
    for (int arm = 0; arm < arms; ++arm) {
        if (arm % 2 == 0) scene.add(FeatureKind::Room, on_arm(arm, box(-end, -side, end, side)));
        scene.add(FeatureKind::Exit, on_arm(arm, box(end - 0.5, -side, end, side)));
    }
    for (int arm = 0; arm < arms; ++arm) {
        scene.add(FeatureKind::Source, on_arm(arm, box(0.5 - end, -side, 2 - end, side)),
                  {.rate = rate, .group = arm, .exit = arm});
    }
    const double middle = arms == 2 ? 0 : side + 2;
    scene.add(FeatureKind::CountingLine, Geometry::line({{middle, -side}, {middle, side}}));
    return scene;
}

}  // namespace

Scene lay_out(const Start& start) {
    if (start.agents) return {};
    const Parameters parameters = parameter_table().read(start.parameters);
    switch (parameters.layout) {
        case Layout::Door: return door(parameters);
        case Layout::Corridor: return crossing(2, parameters.rate);
        case Layout::FourStreams: return crossing(4, parameters.rate);
        case Layout::Ring:
        case Layout::Empty: break;
    }
    return {};
}

}  // namespace throng::crowd
