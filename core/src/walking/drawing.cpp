#include "drawing/legends.hpp"
#include "drawing/scenery.hpp"
#include "model/common_settings.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"
#include "walking/observation.hpp"

#include <algorithm>
#include <cmath>

namespace throng::walking {
namespace {

/// Beyond this many walkers, their goals and routes would hide them.
constexpr std::size_t most_annotated = 1000;
constexpr int group_colours = category_count - 1;

class Painter {
public:
    Painter(const Engine& engine, Frame& frame) : engine_(engine), frame_(frame) {
        double widest = 0;
        for (const std::uint32_t place : engine.places_by_id()) {
            walkers_.push_back(&engine.walkers()[place]);
            widest = std::max(widest, walkers_.back()->radius);
        }
        bodies_ = {Shape::Disc, static_cast<float>(2 * widest)};
        for (const WalkerState* walker : walkers_) {
            const Vec2 facing =
                walker->desire.vec() != Vec2{} ? unit(walker->desire.vec()) : Vec2{1, 0};
            bodies_.items.push_back(
                {frame.spot(walker->position), Spot::at(facing * (walker->radius / widest))});
            frame.extent = frame.extent.including(walker->position);
            frame.focus +=
                (walker->position - frame.stage.centre()) / static_cast<double>(walkers_.size());
        }
    }

    Legend colour(ColourBy by) {
        if (by == ColourBy::Heading) return colour_by_heading(bodies_.items);
        return by == ColourBy::Speed ? colour_by_speed() : colour_by_group();
    }

    Glyphs goals() const {
        Glyphs marks{Shape::Dot, 0.7F * bodies_.size};
        for (std::size_t index = 0; index < walkers_.size(); ++index) {
            if (const auto goal = engine_.prepared().goal_of(*walkers_[index]))
                marks.items.push_back({frame_.spot(*goal), {1, 0}, bodies_.items[index].tone});
        }
        return marks;
    }

    Lines routes() const {
        constexpr float opacity = 0.4F;
        Lines lines;
        for (std::size_t index = 0; index < walkers_.size(); ++index) {
            const Glyph& body = bodies_.items[index];
            Spot from = body.position;
            for (const Vec2 point : way_ahead(engine_, *walkers_[index])) {
                const Spot to = frame_.spot(point);
                lines.items.push_back({std::exchange(from, to), to, opacity, opacity, body.tone});
            }
        }
        return lines;
    }

    Lines trails(const Trails& past, double seconds) const {
        return past.fading(bodies_.items, [&](std::size_t index) { return walkers_[index]->id; },
                           {seconds}, {frame_.origin});
    }

    template <class Test>
    Glyphs marks(Shape shape, float size, const Test& test) const {
        Glyphs glyphs{shape, size * bodies_.size};
        for (std::size_t index = 0; index < walkers_.size(); ++index) {
            if (std::invoke(test, *walkers_[index])) glyphs.items.push_back(bodies_.items[index]);
        }
        return glyphs;
    }

    /// On a map they are specks, which let it show.
    Layer bodies(bool is_mapped) const {
        Layer layer{"walkers", is_mapped ? Ink::Bright : Ink::Toned, bodies_, Layer::Role::Agents};
        if (is_mapped) std::get<Glyphs>(layer.content).shape = Shape::Dot;
        for (const WalkerState* walker : walkers_) layer.ids.push_back(walker->id);
        return layer;
    }

private:
    Legend colour_by_speed() {
        const Habits& habits = engine_.parameters();
        const double brisk = habits.speed_spread > 0
                                 ? std::ceil(habits.max_speed * (1 + habits.speed_spread) * 5) / 5
                                 : habits.max_speed;
        double top = std::max(brisk, 0.01);
        for (const WalkerState* walker : walkers_) top = std::max<double>(top, walker->own_speed);
        for (std::size_t index = 0; index < walkers_.size(); ++index) {
            bodies_.items[index].tone =
                static_cast<float>(std::min(1.0, length(walkers_[index]->velocity.vec()) / top));
        }
        return speed_legend(top, "m/s");
    }

    Legend colour_by_group() {
        int highest = 0;
        for (const Feature& feature : engine_.prepared().scene().features())
            highest = std::max(highest, feature.traffic.group);
        for (std::size_t index = 0; index < walkers_.size(); ++index) {
            highest = std::max<int>(highest, walkers_[index]->group);
            bodies_.items[index].tone = category_tone(walkers_[index]->group % group_colours);
        }
        Legend legend{.title = highest < group_colours ? "Group" : "Group, repeating",
                      .map = ColourMap::Categories};
        for (int group = 0; group <= std::min(highest, group_colours - 1); ++group)
            legend.marks.push_back({category_tone(group), std::to_string(group)});
        return legend;
    }

    const Engine& engine_;
    Frame& frame_;
    /// In order of id, as the bodies are.
    std::vector<const WalkerState*> walkers_;
    Glyphs bodies_;
};

/// Each has its name, and "shut" or how many have left by it. A lone open one with no name has
/// none.
void label_exits(Frame& frame, const Engine& engine) {
    constexpr std::size_t most_labelled = 24;
    const auto exits = engine.prepared().scene().all(FeatureKind::Exit);
    for (const Feature& exit : exits.size() <= most_labelled ? exits : exits.first(0)) {
        const std::string name =
            exit.name.empty() ? capitalised(name_of(exit.id)) : excerpt(exit.name);
        const Rect box = exit.geometry.bounds();
        // Towards the middle, where there is room for it.
        const Vec2 inward =
            unit(frame.stage.centre() - box.centre()) * (0.1 * length(frame.stage.size()));
        const Vec2 place{box.centre().x + inward.x, box.size().y > box.size().x
                                                        ? box.high.y - 0.1 * box.size().y
                                                        : box.centre().y + std::min(inward.y, 0.0)};
        const std::string out = grouped(static_cast<std::int64_t>(engine.out_by(exit.id.number)));
        if (exit.is_shut || exits.size() > 1 || !exit.name.empty())
            frame.labels.push_back(
                {frame.spot(place), name + ": " + (exit.is_shut ? "shut" : out + " out")});
    }
}

std::string caption_of(const Engine& engine, std::size_t jammed, bool are_ringed,
                       std::size_t stranded) {
    const auto number = [](std::size_t count) { return grouped(static_cast<std::int64_t>(count)); };
    std::string text = number(engine.walkers().size()) + " walking";
    if (engine.prepared().has_exits()) text += "  ·  " + number(engine.out()) + " out";
    if (engine.walkers().empty() && engine.out() > 0)
        return text + ", the last at " + fixed(engine.departures()[engine.out() - 1].seconds, 1) +
               " s";
    text += "  ·  " + number(jammed) + (are_ringed ? " jammed (ringed)" : " jammed");
    if (stranded > 0) text += "  ·  " + number(stranded) + " with no way to go (hollow)";
    return text;
}

}  // namespace

const SettingTable<Look>& look_table() {
    // clang-format off
    static const SettingTable<Look> table{
        {&Look::colour_by, {
            .key = "colour_by", .label = "Colour by",
            .options = {{"group", "Group"}, {"heading", "Heading"}, {"speed", "Speed"}, {"density", "Density map", 2}},
            .level = Level::Basic,
            .help = "What a walker's colour shows. Its heading is the way that it wants to go. A density map colours the floor."}},
        {&Look::trail_length, trail_setting()},
        {&Look::routes, {
            .key = "routes", .label = "Routes",
            .help = "When on, each walker shows the way that it means to take."}},
        {&Look::goals, {
            .key = "goals", .label = "Goals",
            .help = "When on, a dot marks each walker's goal."}},
    };
    // clang-format on
    return table;
}

Polyline way_ahead(const Engine& engine, const WalkerState& walker) {
    const Route& route = walker.route;
    Polyline way;
    for (int turn = route.turn_count; turn-- > 0;)
        way.push_back(engine.prepared().router(walker.radius).turn(route.turns[turn]).position);
    const auto goal = engine.prepared().goal_of(walker);
    if (route.state == Route::State::Whole) way.push_back(route.end);
    if (route.state == Route::State::Unplanned && route.turn_count == 0 && goal)
        way.push_back(*goal);
    return way;
}

Rect stage_for(const Engine& engine) {
    std::optional<Rect> all = engine.prepared().scene().bounds();
    for (const WalkerState& walker : engine.walkers()) {
        const Rect body = Rect::at(walker.position).grown(walker.radius);
        all = all.value_or(body).including(body).including(
            engine.prepared().goal_of(walker).value_or(walker.position));
    }
    if (!all) return {{0, 0}, {24, 14}};
    const Rect least = Rect::at(all->centre()).grown(2);
    return all->grown(0.015 * length(all->size())).including(least);
}

Frame draw(const Engine& engine, Rect stage, const Look& look, const Trails& trails) {
    Frame frame{.origin = origin_near(stage.centre()),
                .stage = stage,
                .focus = stage.centre(),
                .extent = engine.prepared().scene().bounds().value_or(stage)};
    draw_scenery(frame, engine.prepared().scene(), engine.prepared().walls());
    label_counting_lines(frame, engine.prepared().scene(), engine.counters().tallies());
    label_exits(frame, engine);

    Painter painter(engine, frame);
    frame.legend = painter.colour(look.colour_by);
    const bool is_mapped = look.colour_by == ColourBy::Density;
    if (is_mapped) add_density_map(frame, engine);
    if (engine.walkers().size() <= most_annotated) {
        if (look.routes)
            frame.layers.push_back(
                {"routes", is_mapped ? Ink::Outline : Ink::Toned, painter.routes()});
        if (look.goals && !is_mapped)
            frame.layers.push_back({"goals", Ink::Toned, painter.goals()});
    } else if (look.routes) {
        frame.omissions.emplace_back("Too many walkers to show their routes");
    }
    Glyphs jammed = painter.marks(Shape::Ring, 1.1F, &WalkerState::jammed);
    Glyphs stranded = painter.marks(Shape::Dot, 1.1F, &WalkerState::stranded);
    frame.caption = caption_of(engine, jammed.items.size(), !is_mapped, stranded.items.size());
    if (!is_mapped)
        frame.layers.push_back({"trails", Ink::Toned, painter.trails(trails, look.trail_length)});
    frame.layers.push_back(painter.bodies(is_mapped));
    if (!is_mapped) frame.layers.push_back({"jammed", Ink::Bright, std::move(jammed)});
    frame.layers.push_back({"stranded", Ink::Floor, std::move(stranded)});
    return frame;
}

}  // namespace throng::walking
