#include "drawing/legends.hpp"
#include "drawing/shapes.hpp"
#include "math/round_numbers.hpp"
#include "model/common_settings.hpp"
#include "models/rules/observation.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace throng::rules {
namespace {

using Colours = Display::Colours;

/// The finite ones, widened to round numbers so that the scale seldom moves.
Range round_range_of(std::span<const double> values) {
    std::optional<Range> found;
    for (const double value : values) {
        const Range own{std::clamp(value, -1e300, 1e300), std::clamp(value, -1e300, 1e300)};
        if (std::isfinite(value)) found = found.value_or(own).including(own);
    }
    const auto [low, high] = found.value_or(Range{0, 1});
    // Differences far smaller than the values are rounding, and should not fill the scale.
    const double step = round_step_above(std::max({(high - low) / 2, std::abs(high) / 20, 1e-300}));
    if (low == 0 && high == 0) return {0, 1};
    const double first = std::floor(low / step) * step + 0.0;
    return {first, std::max(first + step, std::ceil(high / step) * step)};
}

Legend colour_by_amount(std::span<float> tones, std::span<const double> values, ColourMap map) {
    const auto [low, high] = map == ColourMap::Glow ? Range{0, 1} : round_range_of(values);
    for (std::size_t place = 0; place < values.size(); ++place) {
        const double share = (values[place] - low) / (high - low);
        tones[place] = share > 0 ? static_cast<float>(std::min(share, 1.0)) : 0;
    }
    return {.map = map,
            .marks = {{0, rounded(low)}, {0.5, rounded((low + high) / 2)}, {1, rounded(high)}}};
}

Legend colour_by_angle(std::span<float> tones, std::span<const double> values) {
    for (std::size_t place = 0; place < values.size(); ++place) {
        const double turns = values[place] / full_turn;
        tones[place] = std::isfinite(turns) ? static_cast<float>(turns - std::floor(turns)) : 0;
    }
    return phase_legend();
}

Legend colour_by_category(std::span<float> tones, std::span<const double> values,
                          const Look& look) {
    constexpr int other = category_count - 1;
    std::set<int> shown;
    for (const auto& [value, name] : look.categories)
        shown.insert(value >= 0 && value < other ? value : other);
    for (std::size_t place = 0; place < values.size(); ++place) {
        const int category =
            values[place] >= 0 && values[place] < other ? static_cast<int>(values[place]) : other;
        shown.insert(category);
        tones[place] = category_tone(category);
    }
    Legend legend{.map = ColourMap::Categories};
    for (const int category : shown) {
        const auto named = look.categories.find(category);
        const std::string plain = category == other ? "other" : std::to_string(category);
        legend.marks.push_back(
            {category_tone(category),
             category != other && named != look.categories.end() ? named->second : plain});
    }
    return legend;
}

Legend colour(std::span<float> tones, std::span<const double> values, const Look& look,
              Colours colours) {
    if (colours == Colours::Auto && look.colour == Look::Kind::Angle) colours = Colours::Angle;
    if (colours == Colours::Auto && look.colour == Look::Kind::Categories)
        colours = Colours::Categories;
    if (colours == Colours::Angle) return colour_by_angle(tones, values);
    if (colours == Colours::Categories) return colour_by_category(tones, values, look);
    return colour_by_amount(tones, values,
                            colours == Colours::Glow ? ColourMap::Glow : ColourMap::Sequential);
}

Shape shape_for(const Display& display, bool has_colour) {
    if (has_colour && display.colours == Colours::Glow) return Shape::Glow;
    return display.glyph == Display::Form::Tile ? Shape::Square : static_cast<Shape>(display.glyph);
}

Setting form_setting() {
    Setting setting = glyph_setting();
    setting.options.push_back({"tile", "Tile"});
    return setting;
}

/// Tiles share the arena between them. Any other shape is small enough for an even crowd not to
/// overlap, and large enough to be seen.
double glyph_size_for(Shape shape, Rect arena, std::size_t count) {
    const Vec2 size = arena.size();
    const double spacing =
        std::sqrt(size.x * size.y / static_cast<double>(std::max<std::size_t>(count, 1)));
    if (shape == Shape::Square) return spacing;
    const double across = std::max(size.x, size.y * 16 / 9);
    return std::clamp(0.5 * spacing, across / 2000, across / 80) * (shape == Shape::Dot ? 0.7 : 1);
}

Frame staged(const Engine& engine) {
    const bytecode::Table& state = engine.state();
    Frame frame{.stage = engine.arena(), .enclosed = engine.boundary() != Boundary::Open};
    frame.focus = frame.stage.centre();
    frame.extent = frame.stage;
    if (frame.enclosed || state.count == 0) return frame;
    Vec2 sum;
    frame.extent = Rect::at(drawable(position_at(state, 0)));
    for (std::uint32_t place = 0; place < state.count; ++place) {
        sum += drawable(position_at(state, place));
        frame.extent = frame.extent.including(drawable(position_at(state, place)));
    }
    frame.focus = sum / state.count;
    frame.origin = origin_near(frame.focus);
    return frame;
}

void add_links(Frame& frame, const Engine& engine, std::span<const Glyph> glyphs) {
    const Links& network = *engine.network();
    if (network.link_count() > most_segments) {
        frame.omissions.emplace_back("Too many links to draw");
        return;
    }
    Lines links;
    for (std::uint32_t id = 0; id < glyphs.size(); ++id) {
        for (const Links::Link link : network.links_of(id))
            links.items.push_back({glyphs[id].position, glyphs[link.heard].position, 0.5F, 0.1F});
    }
    frame.layers.push_back({"links", Ink::Outline, std::move(links)});
}

}  // namespace

Vec2 drawable(Vec2 position) {
    constexpr double furthest = 1e15;
    return {std::clamp(position.x, -furthest, furthest),
            std::clamp(position.y, -furthest, furthest)};
}

const SettingTable<Display>& display_table() {
    // clang-format off
    static const SettingTable<Display> table{
        {&Display::colours, {
            .key = "colours", .label = "Colours",
            .options = {{"auto", "Automatic"}, {"amount", "Low to high"}, {"angle", "An angle"},
                        {"categories", "Kinds 0 to 5"}, {"glow", "A glow, 0 to 1"}},
            .level = Level::Basic, .help = "How the value of the colour line is shown."}},
        {&Display::trail_length, trail_setting()},
        {&Display::glyph, form_setting()},
        {&Display::glyph_scale, {
            .key = "glyph_scale", .label = "Glyph scale", .limits = {0.01, 100}, .slider = {0.25, 4},
            .scale = Scale::Logarithmic, .help = "Each is drawn larger than suits the arena, and behaves the same."}},
    };
    // clang-format on
    return table;
}

Frame draw(const Engine& engine, const Display& display, const Trails& trails) {
    const Look& look = engine.rules().look;
    const bytecode::Table& table = engine.sorted();
    Frame frame = staged(engine);
    const Program* program = &look.program;
    bytecode::Evaluator* values = engine.run(*program, {}, most_work_for_picture);
    if (values == nullptr) {
        frame.omissions.emplace_back("The colours or headings would take too long to work out");
        program = &look.without_colour;
        values = engine.run(*program, {}, most_work_for_picture);
    }
    const auto output = [&](std::size_t number) {
        return std::span(values->column(program->outputs[number])).first(table.count);
    };

    std::vector<float> tones(table.count);
    const bool has_colour = look.colour != Look::Kind::Plain && program == &look.program;
    if (has_colour) {
        frame.legend = colour(tones, output(2), look, display.colours);
        frame.legend->title = look.colour_title;
    }
    const Shape shape = shape_for(display, has_colour);
    const double size = glyph_size_for(shape, frame.stage, table.count) * display.glyph_scale;
    Glyphs glyphs{shape, static_cast<float>(size), std::vector<Glyph>(table.count)};
    for (std::uint32_t place = 0; place < table.count; ++place) {
        const Vec2 heading = values != nullptr && shape != Shape::Square
                                 ? unit({output(0)[place], output(1)[place]})
                                 : Vec2{};
        glyphs.items[table.id_at(place)] = {frame.spot(drawable(position_at(table, place))),
                                            length(heading) > 0 ? Spot::at(heading) : Spot{1, 0},
                                            tones[place]};
    }
    if (!has_colour && look.has_heading) frame.legend = colour_by_heading(glyphs.items);

    const Ink ink = frame.legend ? Ink::Toned : Ink::Plain;
    if (frame.enclosed)
        frame.layers.push_back({"arena", Ink::Outline,
                                engine.boundary() == Boundary::Torus
                                    ? dashed_outline(frame.stage, 1.5)
                                    : outline(frame.stage, 1.5)});
    if (engine.network() != nullptr) add_links(frame, engine, glyphs.items);
    frame.layers.push_back(
        {"trails", ink,
         trails.fading(glyphs.items, {display.trail_length}, {frame.origin, engine.topology()})});
    frame.layers.push_back({"agents", ink, std::move(glyphs), Layer::Role::Agents});
    return frame;
}

}  // namespace throng::rules
