#include "math/mean.hpp"
#include "models/pursuit/observation.hpp"

#include <algorithm>

namespace throng::pursuit {

const SettingTable<Look>& look_table() {
    // clang-format off
    static const SettingTable<Look> table{
        {&Look::paths, {
            .key = "paths", .label = "Paths", .level = Level::Basic,
            .help = "When on, each runner leaves its path behind it."}},
        {&Look::chase_lines, {
            .key = "chase_lines", .label = "Chase lines", .level = Level::Basic,
            .help = "When on, past lines of sight are kept, as a web."}},
    };
    // clang-format on
    return table;
}

Frame draw(const Subject& subject, const Look& look, const Paths& paths) {
    const Pursuit& pursuit = subject.observation.pursuit;
    const auto next_id = static_cast<AgentId>(pursuit.next_id());
    const auto size =
        static_cast<float>(std::max(subject.stage.size().x / 2, subject.stage.size().y) / 22);
    Glyphs running{Shape::Triangle, size};
    Glyphs stopped{Shape::Dot, size};
    std::vector<AgentId> running_ids;
    std::vector<AgentId> stopped_ids;
    for (const Handle& runner : subject.handles) {
        const Vec2 direction = unit(pursuit.progress(runner.id).velocity);
        const bool moves = direction != Vec2{};
        (moves ? running : stopped)
            .items.push_back({Spot::at(runner.position), moves ? Spot::at(direction) : Spot{1, 0},
                              agent_tone(runner.id, next_id)});
        (moves ? running_ids : stopped_ids).push_back(runner.id);
    }
    Lines sight{.width = 1.5};
    add_sight_lines(sight, subject.handles, next_id, 0.8F);

    Frame frame{.stage = subject.stage, .extent = subject.stage};
    frame.focus =
        mean_over(subject.handles, std::mem_fn(&Handle::position)).value_or(subject.stage.centre());
    if (subject.handles.size() > most_segments / 4) {
        frame.omissions.emplace_back("Too many runners to draw their lines");
    } else {
        if (look.chase_lines)
            frame.layers.push_back({"web", Ink::Toned, paths.web(subject.web_interval, next_id)});
        frame.layers.push_back({"sight", Ink::Toned, std::move(sight)});
        if (look.paths)
            frame.layers.push_back({"paths", Ink::Toned, paths.lines(subject.handles, next_id)});
    }
    frame.layers.push_back(
        {"stopped", Ink::Toned, std::move(stopped), Layer::Role::Agents, std::move(stopped_ids)});
    frame.layers.push_back(
        {"runners", Ink::Toned, std::move(running), Layer::Role::Agents, std::move(running_ids)});
    frame.legend = agent_legend("Runner", next_id);
    frame.caption = caption(subject.observation);
    frame.caption_without_theory = caption_without_theory(subject.observation);
    return frame;
}

}  // namespace throng::pursuit
