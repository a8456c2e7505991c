#include "drawing/scenery.hpp"

#include "drawing/shapes.hpp"

namespace throng {
namespace {

Areas areas_of(std::span<const Figure> figures, const Frame& frame, float opacity = 1) {
    Areas areas{.opacity = opacity};
    for (const Figure& figure : figures) {
        if (!figure.closed) continue;
        for (const Polyline& ring : with_inside_on_left(figure).rings) {
            for (const Vec2 point : ring) areas.corners.push_back(frame.spot(point));
            areas.ring_sizes.push_back(static_cast<int>(ring.size()));
        }
    }
    return areas;
}

Lines edges_of(std::span<const Figure> figures, const Frame& frame, float width) {
    Lines lines{.width = width};
    for (const Figure& figure : figures) {
        figure.for_each_edge([&](Stretch edge) {
            lines.items.push_back({frame.spot(edge.from), frame.spot(edge.to)});
        });
    }
    return lines;
}

Lines dashes_of(std::span<const Figure> figures, const Frame& frame, float width) {
    const double pitch = length(frame.stage.size()) / 120;
    Lines lines{.width = width};
    for (const Figure& figure : figures) {
        figure.for_each_edge([&](Stretch edge) {
            append(lines, dashed_line(edge.from - frame.origin, edge.to - frame.origin, pitch), 0);
        });
    }
    return lines;
}

}  // namespace

void draw_scenery(Frame& frame, const Scene& scene, const Walls& walls) {
    if (scene.features().empty()) return;
    const std::vector<Figure> obstacles = scene.figures(FeatureKind::Obstacle);
    const std::vector<Figure> exits = scene.figures(FeatureKind::Exit);
    const std::vector<Figure> sources = scene.figures(FeatureKind::Source);
    const auto add = [&](std::string_view name, Ink ink, auto content) {
        frame.layers.push_back({name, ink, std::move(content)});
    };
    add("floor", Ink::Floor, areas_of(scene.figures(FeatureKind::Room), frame));
    add("start areas", Ink::Outline, dashes_of(scene.figures(FeatureKind::Group), frame, 1));
    add("sources", Ink::Plain, areas_of(sources, frame, 0.1F));
    add("sources", Ink::Outline, dashes_of(sources, frame, 1));
    add("exits", Ink::Safe, areas_of(exits, frame, 0.25F));
    add("obstacles", Ink::Faint, areas_of(obstacles, frame));
    Lines outline{.width = 1.6F};
    for (const Stretch wall : walls.outline())
        outline.items.push_back({frame.spot(wall.from), frame.spot(wall.to)});
    add("walls", Ink::Solid, std::move(outline));
    add("obstacles", Ink::Solid, edges_of(obstacles, frame, 1.6F));
    add("exits", Ink::Safe, edges_of(exits, frame, 2.4F));
    add("counting lines", Ink::Highlight,
        dashes_of(scene.figures(FeatureKind::CountingLine), frame, 1.6F));
}

}  // namespace throng
