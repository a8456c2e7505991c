#include "drawing/legends.hpp"
#include "drawing/shapes.hpp"
#include "math/moments.hpp"
#include "math/trig.hpp"
#include "model/charts.hpp"
#include "models/kuramoto/observation.hpp"
#include "models/kuramoto/pacing.hpp"
#include "models/kuramoto/theory.hpp"
#include "text/numbers.hpp"

#include <algorithm>

namespace throng::kuramoto {
namespace {

constexpr std::uint32_t most_on_circle = 1500;
/// The colours of frequency run this many spreads each side of the mean.
constexpr double frequency_reach = 2;

/// The frequencies that the colours span.
Range paces_of(const Engine& engine) {
    const KuramotoParameters& parameters = engine.parameters();
    double mean = parameters.mean_frequency;
    double spread = std::max(parameters.spread, engine.has_listed_frequencies() ? 0.5 : 0.01);
    if (parameters.distribution == Distribution::Degree) {
        Moments degrees;
        for (const float frequency : engine.frequencies()) degrees.add(frequency);
        mean = degrees.mean();
        spread = std::max(0.5, degrees.standard_deviation());
    }
    return {mean - frequency_reach * spread, mean + frequency_reach * spread};
}

class Painter {
public:
    Painter(const Engine& engine, const Look& look)
        : engine_(engine),
          look_(look),
          paces_(paces_of(engine)),
          turns_back_(look.rotating_frame ? turns_of(engine.order()) : 0),
          turn_back_(direction_at(-turns_back_)) {
        if (look.colour_by == ColourBy::Locked && engine.size() > 0) pacing_.emplace(engine);
    }

    float tone(std::uint32_t id) const {
        if (pacing_) return category_tone(pacing_->is_locked(id) ? 0 : 1);
        if (look_.colour_by == ColourBy::Glow) return static_cast<float>((1 + direction(id).x) / 2);
        if (look_.colour_by == ColourBy::Frequency) return static_cast<float>((1 + pace(id)) / 2);
        const double turns = to_radians(engine_.phases()[id]) / full_turn - turns_back_;
        return static_cast<float>(turns - std::floor(turns));
    }

    Legend legend() const {
        if (look_.colour_by == ColourBy::Glow)
            return {.title = "Phase",
                    .map = ColourMap::Glow,
                    .marks = {{0, "π"}, {0.5, "±π/2"}, {1, "0"}}};
        if (look_.colour_by == ColourBy::Locked)
            return {.map = ColourMap::Categories,
                    .marks = {{category_tone(0), "Locked"}, {category_tone(1), "Drifting"}}};
        if (look_.colour_by == ColourBy::Phase) return phase_legend();
        const auto [low, high] = paces_;
        return {.title = "Own frequency",
                .unit = "rad/s",
                .marks = {{0, rounded(low)}, {0.5, rounded((low + high) / 2)}, {1, rounded(high)}}};
    }

    /// Faster oscillators sit a little outside the circle, and slower ones inside.
    Inset phase_circle() const {
        const std::uint32_t count = engine_.size();
        Glyphs dots{Shape::Dot,
                    std::clamp(2 / std::sqrt(static_cast<float>(count) + 1), 0.075F, 0.3F)};
        for (std::uint32_t id = 0; id < count; id += count / most_on_circle + 1) {
            dots.items.push_back(
                {.position = Spot::at(direction(id) * (1 + 0.1 * pace(id))), .tone = tone(id)});
        }
        Inset inset{.stage = {{-1.2, -1.2}, {1.2, 1.2}}};
        inset.layers.push_back({"circle", Ink::Outline, circle({}, 1, 1.5)});
        if (theory_applies(engine_)) {
            const double predicted =
                predicted_coherence(engine_.parameters(), engine_.parameters().coupling);
            inset.layers.push_back({"predicted", Ink::Highlight, dashed(circle({}, predicted, 1)),
                                    Layer::Role::Theory});
        }
        inset.layers.push_back({"phases",
                                look_.colour_by == ColourBy::Glow ? Ink::Plain : Ink::Toned,
                                std::move(dots)});
        add_arrow(inset.layers, {"order", Ink::Highlight}, {}, rotated(engine_.order(), turn_back_),
                  0.16);
        return inset;
    }

private:
    Vec2 direction(std::uint32_t id) const { return rotated(engine_.directions()[id], turn_back_); }
    /// From -1 for slow to 1 for fast.
    double pace(std::uint32_t id) const {
        return std::clamp(
            2 * (engine_.frequencies()[id] - paces_.low) / (paces_.high - paces_.low) - 1, -1.0,
            1.0);
    }

    const Engine& engine_;
    const Look& look_;
    Range paces_;
    double turns_back_;
    Vec2 turn_back_;
    std::optional<Pacing> pacing_;
};

/// A directed edge brightens towards the one who hears.
void draw_links(Frame& frame, const Engine& engine, const Points& places) {
    const Topology topology = engine.graph().topology();
    const std::uint32_t count = engine.size();
    const std::uint32_t range = std::min<std::uint32_t>(engine.parameters().range, count / 2);
    if (topology != Topology::Ring && topology != Topology::Graph) return;
    if ((topology == Topology::Ring ? std::size_t{count} * range : engine.graph().link_count()) >
        most_segments) {
        frame.omissions.emplace_back("Too many links to draw");
        return;
    }
    const bool directed = engine.graph().is_directed();
    Lines lines;
    for (std::uint32_t id = 0; id < count; ++id) {
        const auto add = [&](std::uint32_t heard) {
            lines.items.push_back({Spot::at(places[heard]), Spot::at(places[id]),
                                   directed ? 0.1F : 0.8F, directed ? 1 : 0.8F});
        };
        if (topology == Topology::Ring) {
            for (std::uint32_t ahead = 1; ahead <= range; ++ahead) add((id + ahead) % count);
            continue;
        }
        for (const CouplingGraph::Link link : engine.graph().links_of(id)) {
            if (directed || link.heard < id) add(link.heard);
        }
    }
    frame.layers.push_back({"links", Ink::Outline, std::move(lines)});
}

Glyphs blank_glyphs(const Engine& engine, const Look& look) {
    if (engine.graph().topology() == Topology::Grid) {
        return {engine.parameters().lattice == Lattice::Square ? Shape::Square : Shape::Hexagon, 1};
    }
    // On a ring they fill a line, not an area, and may overlap.
    const float scale = engine.graph().topology() == Topology::Ring
                            ? std::max(1.4F, static_cast<float>(engine.size()) / 200)
                            : 1;
    return look.colour_by == ColourBy::Glow ? Glyphs{Shape::Glow, 2.2F * scale}
                                            : Glyphs{Shape::Dot, 1.25F * scale};
}

std::string caption(const Engine& engine, const Look& look, Theory theory) {
    if (engine.size() == 0) return {};
    std::string text = "Coherence r = " + fixed(length(engine.order()), 2);
    if (theory == Theory::Shown && theory_applies(engine))
        text += ", theory " +
                fixed(predicted_coherence(engine.parameters(), engine.parameters().coupling), 2);
    return look.rotating_frame ? text + " (the view turns with the crowd)" : text;
}

}  // namespace

const SettingTable<Look>& look_table() {
    // clang-format off
    static const SettingTable<Look> table{
        {&Look::colour_by, {
            .key = "colour_by", .label = "Colour by",
            .options = {{"glow", "Glow"}, {"phase", "Phase"}, {"frequency", "Frequency"},
                        {"locked", "Locked", 2}},
            .level = Level::Basic,
            .help = "Each glows as (1 + cos phase) / 2, or shows its phase, its own frequency, or whether it is locked or drifting."}},
        {&Look::phase_circle, {
            .key = "phase_circle", .label = "Phase circle",
            .help = "When on, the phases are also shown round a circle, with their mean as an arrow."}},
        {&Look::rotating_frame, {
            .key = "rotating_frame", .label = "Turn with the crowd", .level = Level::Basic,
            .help = "When on, phases are shown from the mean phase, so that locked ones stand still."}},
    };
    // clang-format on
    return table;
}

Frame draw(const Engine& engine, const Points& places, const Look& look) {
    const Painter painter(engine, look);
    Glyphs oscillators = blank_glyphs(engine, look);
    oscillators.items.resize(engine.size());
    for (std::uint32_t id = 0; id < engine.size(); ++id)
        oscillators.items[id] = {.position = Spot::at(places[id]), .tone = painter.tone(id)};

    const Rect extent = bounds_of(places);
    Frame frame{
        .stage = extent.grown(0.55 * oscillators.size), .focus = extent.centre(), .extent = extent};
    draw_links(frame, engine, places);
    frame.layers.push_back(
        {"oscillators", Ink::Toned, std::move(oscillators), Layer::Role::Agents});
    if (look.phase_circle) frame.inset = painter.phase_circle();
    frame.legend = painter.legend();
    frame.caption = caption(engine, look, Theory::Shown);
    frame.caption_without_theory = caption(engine, look, Theory::Hidden);
    return frame;
}

}  // namespace throng::kuramoto
