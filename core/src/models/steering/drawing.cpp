#include "base/overloaded.hpp"
#include "drawing/scenery.hpp"
#include "drawing/shapes.hpp"
#include "model/common_settings.hpp"
#include "models/steering/observation.hpp"
#include "steering/path.hpp"
#include "steering/steering.hpp"

namespace throng::steering {
namespace {

/// Beyond this many vehicles, their overlays and names would hide them.
constexpr std::size_t most_annotated = 60;

/// Gathers what the behaviours have to show. Targets and paths are part of the scene; the rest
/// are overlays.
class Annotations {
public:
    Annotations(const Fleet& fleet, float size)
        : fleet_(fleet),
          size_(size),
          targets_{Shape::Ring, 0.55F * size},
          corners_{Shape::Dot, 0.5F * size},
          aims_{Shape::Dot, 0.45F * size} {}

    void add(const Member& member, float tone) {
        tone_ = tone;
        const Vehicle& vehicle = member.vehicle;
        for (std::size_t part = 0; part < member.orders->behaviours.size(); ++part) {
            std::visit(
                Overloaded{
                    [&](const Aimed& aimed) { add(vehicle, aimed); },
                    [&](const Wander& circle) { add(vehicle, circle); },
                    [&](const FollowPath& rule) { add(vehicle, rule, member.progress_of(part)); },
                    [&](const Separate& rule) { ring(vehicle.position(), rule.radius, 0.3F); },
                    [&](const Contain& rule) { add(rule); },
                    [&](const Avoid& rule) { add(vehicle, fleet_.feeler_of(member, rule)); },
                    [](FollowField /*rule*/) {}},
                member.orders->behaviours[part].rule);
        }
    }

    void move_to(std::vector<Layer>& layers, bool overlays) {
        if (overlays) std::ranges::move(ground_, std::back_inserter(layers));
        layers.push_back({"paths", Ink::Outline, std::move(paths_)});
        layers.push_back({"path points", Ink::Outline, std::move(corners_)});
        if (overlays) {
            layers.push_back({"overlays", Ink::Toned, std::move(guides_)});
            layers.push_back({"aims", Ink::Toned, std::move(aims_)});
        }
        layers.push_back({"targets", Ink::Bright, std::move(targets_)});
    }

private:
    void add(const Vehicle& vehicle, const Aimed& aimed) {
        const auto target = fleet_.sight(aimed.target);
        if (!target) return;
        if (!std::holds_alternative<AgentId>(aimed.target))
            targets_.items.push_back({Spot::at(target->position)});
        if (aimed.aim == Aim::Arrive) ring(target->position, aimed.slowing_radius, 0.6F);
        Vec2 aim = target->position;
        if (aimed.aim == Aim::Pursue || aimed.aim == Aim::Evade) {
            aim = predicted_position(vehicle, target->position, target->velocity);
            line(target->position, aim);
            mark(aim);
        }
        append(guides_, dashed_line(vehicle.position(), aim, size_ / 3), tone_, 0.45F);
    }

    void add(const Vehicle& vehicle, const Wander& wander) {
        append(guides_,
               circle(vehicle.position() + vehicle.heading() * wander.distance, wander.radius, 1),
               tone_, 0.6F);
        line(vehicle.position(), vehicle.wander_point(wander));
        mark(vehicle.wander_point(wander));
    }

    void add(const Vehicle& vehicle, const FollowPath& rule, std::optional<double> progress) {
        const auto& [path, corridor] = rule;
        Lines band = polyline(path, corridor.closed, 0);
        append(paths_, band, 0);
        band.world_width = static_cast<float>(2 * corridor.radius);
        // A dot is half its size across.
        Glyphs joints{Shape::Dot, 2 * band.world_width};
        for (const Vec2 point : path) joints.items.push_back({Spot::at(point)});
        corners_.items.insert(corners_.items.end(), joints.items.begin(), joints.items.end());
        on_ground({"corridor", Ink::Floor, std::move(band)});
        on_ground({"corridor", Ink::Floor, std::move(joints)});

        const PathFix fix = fix_on_path(vehicle, path, corridor, progress);
        if (fix.is_ending) {
            line(vehicle.position(), fix.aim);
            return;
        }
        line(vehicle.position(), fix.ahead);
        if (!fix.astray) return;
        line(fix.ahead, fix.nearest);
        mark(fix.aim);
    }

    void add(const Vehicle& vehicle, Feeler feeler) {
        const Vec2 way =
            fleet_.obstacles().way_round(vehicle.position(), vehicle.velocity(), feeler);
        const Vec2 tip =
            vehicle.position() + (way != Vec2{} ? way : vehicle.heading()) * feeler.length;
        line(vehicle.position(), tip);
        if (way != Vec2{}) mark(tip);
    }

    void add(const Contain& rule) {
        const Rect inner = Rect{{}, fleet_.parameters().arena()}.grown(-rule.margin);
        if (inner.size().x > 0 && inner.size().y > 0)
            on_ground({"margin", Ink::Faint, dashed_outline(inner, 1)});
    }

    void on_ground(Layer layer) {
        if (std::ranges::find(ground_, layer) == ground_.end()) ground_.push_back(std::move(layer));
    }
    void ring(Vec2 centre, double radius, float opacity) {
        append(guides_, dashed(circle(centre, radius, 1)), tone_, opacity);
    }
    void line(Vec2 from, Vec2 to) {
        guides_.items.push_back({Spot::at(from), Spot::at(to), 0.6F, 0.6F, tone_});
    }
    void mark(Vec2 point) { aims_.items.push_back({Spot::at(point), {1, 0}, tone_}); }

    const Fleet& fleet_;
    float size_;
    float tone_ = 0;
    std::vector<Layer> ground_;
    Lines paths_{.width = 1.2F};
    Lines guides_{.width = 1.2F};
    Glyphs targets_;
    Glyphs corners_;
    Glyphs aims_;
};

Lines trails_of(const Fleet& fleet, const Glyphs& vehicles, const Look& look, const Past& past) {
    if (look.trails == TrailStyle::None) return {};
    Lines lines =
        look.trails == TrailStyle::Stay
            ? past.paths.lines(fleet.handles(), fleet.next_id())
            : past.trails.fading(vehicles.items,
                                 [&](std::size_t index) { return fleet.members()[index].id; },
                                 {look.trail_length});
    lines.width = 2;
    return lines;
}

}  // namespace

const SettingTable<Look>& look_table() {
    // clang-format off
    static const SettingTable<Look> table{
        {&Look::trails, {
            .key = "trails", .label = "Trails",
            .options = {{"fade", "Fade"}, {"stay", "Stay"}, {"none", "None"}}, .level = Level::Basic,
            .help = "Trails fade away, or stay for the whole run."}},
        {&Look::overlays, {
            .key = "overlays", .label = "Overlays", .level = Level::Basic,
            .help = "When on, each behaviour shows its radius, circle, predicted point, corridor or field."}},
        {&Look::trail_length, {
            .key = "trail_length", .label = "Fading time", .unit = "s", .limits = {0, 10},
            .help = "Trails that fade take longer over it."}},
        {&Look::names, {
            .key = "names", .label = "Names",
            .help = "When on, a vehicle that has a name shows it."}},
        {&Look::glyph_size, glyph_size_setting({0.1, 10'000}, {4, 100})},
    };
    // clang-format on
    return table;
}

Frame draw(const Fleet& fleet, const Look& look, const Past& past) {
    const Rect arena{{}, fleet.parameters().arena()};
    Frame frame{.stage = arena, .extent = arena};
    const bool annotated = fleet.members().size() <= most_annotated;
    if (!annotated && look.overlays) frame.omissions.emplace_back("Too many vehicles for overlays");

    Glyphs vehicles{Shape::Triangle, static_cast<float>(look.glyph_size)};
    Annotations annotations(fleet, vehicles.size);
    std::vector<AgentId> ids;
    for (const Member& member : fleet.members()) {
        const Vec2 position = member.vehicle.position();
        const float tone = agent_tone(member.id, fleet.next_id());
        vehicles.items.push_back({Spot::at(position), Spot::at(member.vehicle.heading()), tone});
        ids.push_back(member.id);
        frame.extent = frame.extent.including(position);
        frame.focus += position / static_cast<double>(fleet.members().size());
        if (vehicles.items.size() <= most_annotated) annotations.add(member, tone);
        if (std::string name = fleet.name_of(member.id); annotated && look.names && !name.empty())
            frame.labels.push_back(
                {Spot::at(position + Vec2{0, 0.5 * look.glyph_size}), std::move(name), tone});
    }

    frame.layers.push_back({"arena", Ink::Outline, outline(arena, 1.5)});
    if (look.overlays && fleet.any<FollowField>([](FollowField /*rule*/) { return true; })) {
        frame.layers.push_back({"field", Ink::Faint, streaks(arena, [&](Vec2 place) {
                                    return fleet.current().flow_at(place);
                                })});
    }
    draw_scenery(frame, *fleet.obstacles().scene(), fleet.obstacles().walls());
    annotations.move_to(frame.layers, look.overlays && annotated);
    frame.layers.push_back({"trails", Ink::Toned, trails_of(fleet, vehicles, look, past)});
    frame.layers.push_back(
        {"vehicles", Ink::Toned, std::move(vehicles), Layer::Role::Agents, std::move(ids)});
    frame.legend = agent_legend("Vehicle", fleet.next_id());
    return frame;
}

}  // namespace throng::steering
