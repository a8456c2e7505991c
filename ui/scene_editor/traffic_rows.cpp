#include "scene_editor/traffic_rows.hpp"

#include "base/limits.hpp"
#include "scene_editor/picking.hpp"

#include <algorithm>

namespace throng::ui {
namespace {

enum Row : std::uint8_t { Amount, Group, Destination, GoalX, GoalY };
enum Choice : std::uint8_t { NearestExit, APoint, FirstExit };

std::vector<std::uint32_t> exits_of(const Scene& scene) {
    std::vector<std::uint32_t> numbers;
    for (const Feature& exit : scene.all(FeatureKind::Exit)) numbers.push_back(exit.id.number);
    return numbers;
}

}  // namespace

TrafficRows::TrafficRows(const Feature& feature, const Scene& scene, Rect stage)
    : id_(feature.id), has_goal_(feature.traffic.goal), exits_(exits_of(scene)) {
    first_goal_ =
        on_grid(scene.walls().nearest_room(stage.centre(), 0.5).value_or(stage.centre()), 0.01);
    // clang-format off
    const Setting count{
        .key = "walkers", .label = "Walkers", .limits = {0, limits::agents}, .slider = {0, 300},
        .help = "How many start here. Once the run is under way, it counts from the next restart.",
        .kind = Kind::Whole, .initial = static_cast<double>(Traffic().count)};
    const Setting rate{
        .key = "source_rate", .label = "Rate", .unit = "1/s", .limits = Traffic::rates, .slider = {0, 10},
        .help = "How many come in each second, while there is room.", .initial = Traffic().rate};
    const Setting group{
        .key = "group", .label = "Group", .limits = {0, Traffic::highest_group}, .slider = {0, 5},
        .help = "Their colour, and their side in the lane order.", .kind = Kind::Whole};
    Setting destination{
        .key = "destination", .label = "They go to", .options = {{"nearest", "Nearest exit"}, {"point", "A point"}},
        .help = "While there is no exit, \"Nearest exit\" gives each a random goal.", .kind = Kind::Choice};
    // clang-format on
    for (const std::uint32_t exit : exits_) {
        const std::string label = "Exit " + std::to_string(exit);
        destination.options.push_back({label, label});
    }
    destination.limits = {0, static_cast<double>(destination.options.size() - 1)};
    settings_ = {id_.kind == FeatureKind::Group ? count : rate, group, destination};
    if (!has_goal_) return;
    const auto add_axis = [&](const char* key, const char* label, double Vec2::* axis) {
        settings_.push_back({.key = key,
                             .label = label,
                             .limits = {-limits::coordinate, limits::coordinate},
                             .slider = {std::floor(stage.low.*axis), std::ceil(stage.high.*axis)},
                             .help = "The goal can be dragged in the view, too.",
                             .initial = first_goal_.*axis});
    };
    add_axis("goal_x", "Goal x", &Vec2::x);
    add_axis("goal_y", "Goal y", &Vec2::y);
}

bool TrafficRows::fit(const Feature& feature, const Scene& scene) const {
    return feature.id == id_ && feature.traffic.goal.has_value() == has_goal_ &&
           exits_of(scene) == exits_;
}

Values TrafficRows::values_of(const Traffic& traffic) const {
    Values values{id_.kind == FeatureKind::Group ? traffic.count : traffic.rate,
                  static_cast<double>(traffic.group),
                  static_cast<double>(traffic.goal ? APoint : NearestExit)};
    if (traffic.exit)
        values[Destination] = static_cast<double>(
            FirstExit + (std::ranges::find(exits_, *traffic.exit) - exits_.begin()));
    if (traffic.goal) values.insert(values.end(), {traffic.goal->x, traffic.goal->y});
    return values;
}

Traffic TrafficRows::traffic_of(const Values& values) const {
    Traffic traffic{.group = static_cast<int>(values[Group])};
    if (id_.kind == FeatureKind::Group) {
        traffic.count = static_cast<int>(values[Amount]);
    } else {
        traffic.rate = values[Amount];
    }
    const auto choice = static_cast<std::size_t>(values[Destination]);
    if (choice == APoint)
        traffic.goal = has_goal_ ? Vec2{values[GoalX], values[GoalY]} : first_goal_;
    if (choice >= FirstExit) traffic.exit = exits_[choice - FirstExit];
    return traffic;
}

}  // namespace throng::ui
